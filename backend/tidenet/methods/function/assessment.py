"""How good held-out probabilities are."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.function.problem import Singles

BINS, _Z_95 = 10, 1.96


@dataclass(frozen=True)
class Reliability:
    """For each tenth of the scale that is used: what was promised, and what came true."""

    counts: Ints
    predicted: Floats
    observed: Floats

    @property
    def error(self) -> float:
        return float(np.average(np.abs(self.predicted - self.observed), weights=self.counts))


def hits(scores: Singles, truth: Bools) -> Bools:
    """Whether each node's best label is one of its own."""
    return truth[np.arange(len(truth)), scores.argmax(axis=1)]


def brier(chances: Singles, truth: Bools) -> float:
    """The squared error of a node's probabilities, on average."""
    return float(((chances - truth) ** 2).sum(axis=1).mean())


def interval(share: Floats, count: Ints) -> tuple[Floats, Floats]:
    """Wilson's 95% interval."""
    extra = _Z_95**2 / count
    middle = (share + extra / 2) / (1 + extra)
    half = np.sqrt(extra * share * (1 - share) + extra**2 / 4) / (1 + extra)
    return np.maximum(middle - half, 0), np.minimum(middle + half, 1)


def reliability(chances: Singles, outcomes: Bools) -> Reliability:
    bins = np.minimum(chances.ravel() * BINS, BINS - 1).astype(np.int64)
    counts = np.bincount(bins)
    used = counts > 0
    predicted, observed = (
        np.bincount(bins, values.ravel())[used] / counts[used] for values in (chances, outcomes)
    )
    return Reliability(counts[used], predicted, observed)


def chance_of_no_help(chances: Singles, truth: Bools, folds: Ints) -> float:
    """The p-value of: a node's probabilities fit it no better than any other node of its fold.

    Base rates are the same throughout a fold, so only what the network adds can pass.
    """
    agreement, freedom = np.zeros(len(folds)), len(folds) - len(np.unique(folds))
    for fold in np.unique(folds):
        said, true = (values[folds == fold].astype(np.float64) for values in (chances, truth))
        agreement[folds == fold] = np.vecdot(said - said.mean(axis=0), true - true.mean(axis=0))
    if freedom < 2 or agreement.mean() < 1e-9:
        return 1.0
    # Two neighbours that agree by chance predict each other, which doubles the variance.
    error = np.sqrt(2 * agreement.var() / freedom) + 1e-12
    return float(stdtr(freedom, -agreement.mean() / error))
