"""What would pass for edges if it were ignored: unlike baselines, slow curves and spikes."""

from dataclasses import replace

import numpy as np

from tidenet.methods.arrays import Bools
from tidenet.methods.parts import Parts
from tidenet.methods.state_space.expectation import States
from tidenet.methods.state_space.grid import Grid
from tidenet.methods.state_space.model import Model
from tidenet.methods.state_space.prior import Prior
from tidenet.methods.state_space.regression import (
    Regression,
    about_baselines,
    regress,
    shocks,
    steps,
)
from tidenet.methods.state_space.support import explore, weigh

_LEVEL = 0.01
_SPIKY = 5.0  # the mean square of a product of standard normal values is at most 3
_FEWEST_STEPS = 4


def baselines_differ(grid: Grid, model: Model, states: States) -> bool:
    """Whether the shocks of any variable, or of all together, have another mean in each series."""
    from scipy.special import chdtrc, fdtrc

    series = np.unique(grid.series[grid.arrivals], return_inverse=True)[1]
    count, lengths = series.max() + 1, grid.lengths[grid.arrivals]
    spare = np.count_nonzero(grid.sampled[grid.arrivals]) - count
    if count == 1 or spare < 3 * count:
        return False
    residuals = shocks(grid, model.weights, states)
    residuals -= np.average(residuals, axis=0, weights=lengths)
    shares = (series == np.arange(count)[:, None]) * lengths
    between = (1 / shares.sum(axis=1)) @ (shares @ residuals) ** 2
    within = (lengths @ residuals**2 - between).clip(1e-12)
    chances = fdtrc(count - 1, spare, between * spare / (within * (count - 1))).clip(1e-300)
    together = chdtrc(2 * len(chances), -2 * np.log(chances).sum())
    return bool(min(chances.min() * len(chances), together) < _LEVEL)


def caution(grid: Grid, model: Model, states: States, parts: Parts) -> float:
    """The factor on the evidence that an edge needs, from a model of each variable's own past.

    Run backwards, a variable is as smooth as before but is nobody's source. Such decoys show how
    far chance exceeds theory. That excess counts as far as they compete with the real variables.
    """
    regression = _with_decoys(grid, model, states)
    size = len(regression.cross)
    excess = _excess(regression)
    if excess <= 1:
        return 1.0
    prior = Prior.open_minded(size)
    real = prior.log_odds(regression.cases)
    others = ~np.eye(size, dtype=np.bool_)
    log_odds = np.c_[real, np.where(others, real[:, :-1], -np.inf)]
    support = weigh(explore(regression, log_odds, parts), log_odds, prior.by_size).support
    share = (support[:, -size:].sum() + 1) / (support[:, :size][others].sum() + 1)
    # A fast oscillation run backwards can stand in for a real source, so rough data get room.
    room = 0.05 + 0.15 * _roughness(model)
    return float(np.interp(share, [room, 0.2 + 2 * room], [1, excess]))


def coincidences(grid: Grid, model: Model, states: States) -> Bools:
    """Targets x sources: pairs that go together only by spikes in a very few steps."""
    columns = shocks(grid, model.weights, states), states.means[grid.arrivals - 1]
    targets, sources = (about_baselines(grid, model, part) for part in columns)
    squares = (targets**2).T @ sources**2
    usual = np.outer(np.mean(targets**2, axis=0), np.sum(sources**2, axis=0))
    return (squares > _SPIKY * usual) & ((targets.T @ sources) ** 2 < _FEWEST_STEPS * squares)


def boldness(own_past: Model, caution: float) -> float:
    """1 where the variables are rough, falling to 0 as either measure finds them smooth."""
    return min(_roughness(own_past), float(np.interp(caution, [1.1, 1.4], [1, 0])))


def _roughness(own_past: Model) -> float:
    return float(np.interp(own_past.system.diagonal().mean(), [0.2, 0.6], [1, 0]))


def _with_decoys(grid: Grid, model: Model, states: States) -> Regression:
    """The candidates are the variables, the clock, and then the variables run backwards."""
    regression, size = regress(grid, model, states), len(model.system)
    sources, responses = (about_baselines(grid, model, part) for part in steps(grid, states))
    backwards = np.concatenate([states.means[part][:0:-1] for part in grid.stretches()])
    decoys = about_baselines(grid, model, backwards)
    between, among = sources.T @ decoys, decoys.T @ decoys + states.among_sources
    return replace(
        regression,
        gram=np.block([[regression.gram, between], [between.T, among + 1e-6 * np.eye(size)]]),
        cross=np.c_[regression.cross, responses.T @ decoys],
    )


def _excess(regression: Regression) -> float:
    """The mean squared partial correlation of targets with decoys, over what theory expects."""
    size = len(regression.cross)
    own, memory = regression.gram.diagonal()[:size, None], regression.cross.diagonal()[:, None]
    between = regression.gram[:size, -size:]
    unexplained = regression.cross[:, -size:] - between * memory / own
    spread = regression.gram.diagonal()[-size:] - between**2 / own
    shares = unexplained**2 / (spread * (regression.squares[:, None] - memory**2 / own)).clip(1e-12)
    np.fill_diagonal(shares, 0)
    return float(shares.sum() * (regression.cases - 1) / max(1, size * (size - 1)))
