"""A classifier that learns how far to trust the votes from each range.

It learns from labelled nodes, each seen with its own fold hidden. To test it, one more fold is
hidden throughout. Votes add up, so each fold's votes are spread once and summed as needed.
"""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.special import expit

from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.function.logistic import fit_logistic, log_odds, sample_pairs
from tidenet.methods.function.problem import FAINTEST, UNLABELLED, Problem, Scores, Singles, shares
from tidenet.methods.function.ranges import Ranges, gather
from tidenet.methods.parts import Parts, blocks

PENALTY, CROSS_PENALTY = 2.0, 30.0
_CROSS_LABELS = 60  # the commonest labels, which may speak for or against any other
_CROSS_RANGES = 3  # the nearest of each layer
_PAIRS_PER_BLOCK = 50_000


@dataclass(frozen=True)
class _Seen:
    """What some nodes see of the labels that are shown to them."""

    votes: Singles  # ranges x nodes x (labels and turnout)
    rates: Singles  # nodes x labels
    degrees: Singles

    @cached_property
    def shares(self) -> Singles:
        return shares(self.votes, self.rates)


@dataclass(frozen=True)
class _Scale:
    """What is usual among the nodes that the model learns from."""

    turnout: Singles  # of each range
    degree: float
    floor: float  # the rate of a label that no one was seen to carry
    cross_ranges: Ints
    cross_labels: Ints

    def profile(self, seen: _Seen) -> Singles:
        """Nodes x predictors: which labels are around, and the degree."""
        near = seen.shares[self.cross_ranges][..., self.cross_labels]
        return np.column_stack([*np.sqrt(near), 0.3 * self._busy(seen)])

    def features(self, seen: _Seen, cross: Singles, nodes: Ints, labels: Ints) -> Singles:
        """Features x pairs. None is standardised: that would blow up what differs by fold alone."""
        rate, share = seen.rates[nodes, labels], seen.shares[:, nodes, labels]
        rate, lift = np.clip(rate, self.floor, 1 - self.floor), cross[nodes, labels]
        base, busy = log_odds(rate), self._busy(seen)[nodes]
        gain = log_odds(0.9 * share + 0.1 * rate, self.floor / 10) - base
        crossed = log_odds(np.clip(rate + lift, rate / 4, 0.75 + rate / 4)) - base
        turnout = seen.votes[..., -1]
        trust = (2 * turnout / (turnout + self.turnout[:, None]) - 1)[:, nodes]
        rival, crowd = seen.shares.max(axis=2)[:, nodes], np.log1p(seen.shares.sum(axis=2))
        general = [base, np.ones_like(base), busy, busy * base / 4, 4 * lift, crossed]
        by_range = [gain, gain * trust, 2 * share, 2 * share * trust, trust, rival, crowd[:, nodes]]
        return np.vstack([*general, *by_range])

    def _busy(self, seen: _Seen) -> Singles:
        return np.log1p(seen.degrees) - np.float32(self.degree)


@dataclass(frozen=True)
class _Model:
    scale: _Scale
    centre: Singles
    cross: Singles  # from a node's profile to how much likelier each label is
    coefficients: Singles

    def score(self, votes: Singles, rates: Singles, degrees: Singles) -> Scores:
        values = np.empty((len(degrees), len(rates)), np.float32)
        for block in blocks(len(degrees), max(1, _PAIRS_PER_BLOCK // len(rates))):
            shape = values[block].shape
            seen = _Seen(votes[:, block], np.broadcast_to(rates, shape), degrees[block])
            cross = (self.scale.profile(seen) - self.centre) @ self.cross
            features = self.scale.features(seen, cross, *np.indices(shape).reshape(2, -1))
            values[block] = expit(self.coefficients @ features).reshape(shape)
        return Scores(values, np.any(votes[..., -1] > FAINTEST, axis=0))


def stack(problem: Problem, ranges: list[Ranges], tested: Ints, parts: Parts) -> list[Scores]:
    """Scores for the tested nodes of each fold, and last for the unlabelled nodes."""
    folds = range(problem.fold_count)
    voters = [problem.folds == fold for fold in folds]
    spread = partial(gather, problem, ranges, tested)
    by_fold = parts.during(0, 0.4).map(spread, voters, "Spreading the labels")
    fit = partial(_fit_and_score, problem, ranges, tested, by_fold)
    return parts.during(0.4, 1).map(fit, [*folds, UNLABELLED], "Learning and testing")


def _fit_and_score(
    problem: Problem, ranges: list[Ranges], tested: Ints, by_fold: list[Singles], hidden: int
) -> Scores:
    folds, shown = problem.folds[tested], problem.shown(hidden)
    degrees = np.diff(problem.links.indptr).astype(np.float32)

    def votes_for(fold: int) -> Singles:
        # Summed, as taking a fold away from a total would leave its trace in the rounding.
        rows = np.flatnonzero(folds == fold)
        others = [votes for at, votes in enumerate(by_fold) if at not in (fold, hidden)]
        return sum((votes[:, rows] for votes in others[1:]), others[0][:, rows])

    teaching = np.unique(folds[folds != hidden])
    nodes = np.concatenate([tested[folds == fold] for fold in teaching])
    rates = np.array([problem.base_rates(shown & problem.shown(fold)) for fold in teaching])
    seen = _Seen(
        np.concatenate([votes_for(fold) for fold in teaching], axis=1),
        rates[np.searchsorted(teaching, problem.folds[nodes])],
        degrees[nodes],
    )
    model = _fit(seen, problem.labels[nodes], ranges, int(shown.sum()), problem.seed)
    if hidden == UNLABELLED:
        asked = problem.unlabelled
        votes = gather(problem, ranges, asked, shown)
    else:
        asked, votes = tested[folds == hidden], votes_for(hidden)
    return model.score(votes, problem.base_rates(shown), degrees[asked])


def _fit(seen: _Seen, truth: Bools, ranges: list[Ranges], voters: int, seed: int) -> _Model:
    turnout = seen.votes[..., -1]
    starts = np.cumsum([0, *map(len, ranges[:-1])])
    scale = _Scale(
        turnout=np.array([np.median(row[row > 0]) if row.any() else 1 for row in turnout], "f4"),
        degree=float(np.log1p(seen.degrees).mean()),
        floor=0.5 / voters,
        cross_ranges=(starts[:, None] + np.arange(_CROSS_RANGES)).ravel(),
        cross_labels=np.argsort(-truth.sum(axis=0), kind="stable")[:_CROSS_LABELS],
    )
    profile = scale.profile(seen)
    centre = profile.mean(axis=0)
    cross, left_out = _ridge(profile - centre, truth - seen.rates)
    pairs = sample_pairs(truth, seen.shares[scale.cross_ranges].mean(axis=0), seed)
    features = scale.features(seen, left_out, pairs.nodes, pairs.labels)
    return _Model(scale, centre, cross, fit_logistic(features, pairs, PENALTY))


def _ridge(predictors: Singles, targets: Singles) -> tuple[Singles, Singles]:
    """The coefficients, and what they would predict for each row had it been left out."""
    gram = predictors.T @ predictors + CROSS_PENALTY * np.eye(predictors.shape[1])
    weights = predictors @ np.linalg.inv(gram).astype(np.float32)
    leverage = np.vecdot(weights, predictors)[:, None]
    coefficients = weights.T @ targets
    return coefficients, (predictors @ coefficients - leverage * targets) / (1 - leverage)
