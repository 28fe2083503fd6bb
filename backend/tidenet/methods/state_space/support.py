"""The R step: which weights are not zero."""

from functools import partial
from typing import Literal

import numpy as np

from tidenet.methods.arrays import Bools, Floats, joined
from tidenet.methods.parts import Parts, blocks
from tidenet.methods.state_space import lasso, spike_slab
from tidenet.methods.state_space.prior import Prior
from tidenet.methods.state_space.regression import Regression
from tidenet.methods.state_space.spike_slab import Level, Posterior

Penalty = Literal["spike-slab", "row", "matrix"]
_BLOCK = 100  # targets
_LABEL = "Choosing the edges"
_UPDATES = 3  # of the prior, in one step


def choose(
    regression: Regression, penalty: Penalty, prior: Prior, parts: Parts
) -> tuple[Bools, Prior]:
    """The support, and the prior that it suggests."""
    if penalty == "spike-slab":
        posterior, prior = learn(regression, prior, parts)
        return posterior.support, prior
    log_odds = prior.log_odds(regression.cases)
    follow = partial(_path, regression, lasso.pilot(regression, log_odds))
    path = joined(parts.map(follow, blocks(prior.variables, _BLOCK), _LABEL), axis=1)
    select = lasso.by_row if penalty == "row" else lasso.by_matrix
    support = select(path, regression.cases, log_odds)
    return support, prior.after(support.astype(np.float64))


def learn(regression: Regression, prior: Prior, parts: Parts) -> tuple[Posterior, Prior]:
    """The posterior and the prior, each in turn."""
    explored = explore(regression, prior.log_odds(regression.cases), parts)
    for _ in range(_UPDATES):
        posterior = weigh(explored, prior.log_odds(regression.cases), prior.by_size)
        prior = prior.after(posterior.inclusion).with_sizes(posterior.sizes)
    return posterior, prior


def explore(regression: Regression, log_odds: Floats, parts: Parts) -> list[list[Level]]:
    each = partial(_explore, regression, log_odds)
    return parts.map(each, blocks(len(log_odds), _BLOCK), _LABEL)


def weigh(explored: list[list[Level]], log_odds: Floats, by_size: Floats) -> Posterior:
    pieces = [
        spike_slab.weigh(levels, log_odds[rows], by_size)
        for levels, rows in zip(explored, blocks(len(log_odds), _BLOCK), strict=True)
    ]
    return Posterior(
        np.concatenate([piece.support for piece in pieces]),
        np.concatenate([piece.inclusion for piece in pieces]),
        np.sum([piece.sizes for piece in pieces], axis=0),
    )


def _path(regression: Regression, pilots: Floats, rows: slice) -> lasso.Path:
    return lasso.follow(regression.take(rows), pilots[rows])


def _explore(regression: Regression, log_odds: Floats, rows: slice) -> list[Level]:
    width = min(max(400 // log_odds.shape[1], 4), 16)  # as many as time allows
    return spike_slab.explore(regression.take(rows), log_odds[rows], width)
