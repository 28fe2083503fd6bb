"""Both models of a target, learnt from some of the cases."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.expression.cases import Cases
from tidenet.methods.expression.gaussian import Gaussians, fit_gaussians, gap_weights, persistence
from tidenet.methods.expression.trees import Trees, grow_trees

MODELS = ("gaussian", "tree")
SMALLEST_LEAF, MOST_LEAVES = 3, 20


@dataclass(frozen=True)
class Training:
    """Cases to learn from. Here and in what is predicted, a missing predictor is at its mean."""

    outcomes: Floats
    predictors: Floats
    order: Ints
    means: Floats
    spreads: Floats
    is_uneven: bool

    def filled(self, predictors: Floats) -> Floats:
        return np.where(np.isnan(predictors), self.means[:, None], predictors)


def training_on(cases: Cases, chosen: Bools) -> Training:
    x = cases.predictors.compress(chosen, axis=1)
    means = np.nansum(x, axis=1) / (~np.isnan(x)).sum(axis=1).clip(1)
    x = np.where(np.isnan(x), means[:, None], x)
    spreads = x.std(axis=1)
    varies = spreads > 1e-12 * np.abs(means)
    order = x.argsort(axis=1, kind="stable")
    outcomes = cases.outcomes.compress(chosen, axis=1)
    return Training(outcomes, x, order, means, np.where(varies, spreads, np.inf), bool(varies[-1]))


@dataclass(frozen=True)
class Models:
    """For each of several lists of regulators, a Gaussian model and a tree."""

    rows: Ints  # lists x the Gaussian's predictors
    persists: float | None  # where the target's past is among them and gaps are uneven
    gaussians: Gaussians  # of standardised predictors
    trees: Trees

    def predict(self, training: Training, x: Floats) -> Floats:
        """Models x lists x cases, from filled predictors."""
        standardised = _standardised(training, x, self.rows, self.persists)
        return np.array([self.gaussians.predict(standardised), self.trees.predict(x)])


def fit_models(
    training: Training, target: int, regulators: Ints, with_past: bool, depth: int
) -> Models:
    x, y = training.predictors, training.outcomes[target]
    seen, past = ~np.isnan(y), len(training.outcomes) + target
    rows = tree_rows = _beside(regulators, [past] * with_past)
    persists = None
    if with_past and training.is_uneven:
        persists = persistence(x[past, seen], y[seen], x[-1, seen])
        tree_rows = _beside(rows, [len(x) - 1])
    gaussians = fit_gaussians(_standardised(training, x, rows, persists)[..., seen], y[seen])
    count = int(seen.sum())
    leaf = max(SMALLEST_LEAF, count // MOST_LEAVES)
    caution = np.log(count * max(tree_rows.shape[1], 1))  # of the number of splits to choose from
    trees = grow_trees(x, training.order, y, tree_rows, depth, leaf, caution)
    return Models(rows, persists, gaussians, trees)


def _beside(rows: Ints, more: list[int]) -> Ints:
    joined = np.empty((len(rows), rows.shape[1] + len(more)), np.int64)
    joined[:, : rows.shape[1]], joined[:, rows.shape[1] :] = rows, more
    return joined


def _standardised(training: Training, x: Floats, rows: Ints, persists: float | None) -> Floats:
    scores = (x[rows] - training.means[rows, None]) / training.spreads[rows, None]
    return scores if persists is None else scores * gap_weights(persists, x[-1], rows.shape[1] - 1)
