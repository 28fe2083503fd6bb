"""How well networks predict cases that their models have not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.expression.cases import Cases
from tidenet.methods.expression.models import MODELS, Training, fit_models, training_on
from tidenet.methods.expression.rewiring import Wirings
from tidenet.methods.parts import Parts, blocks

TARGETS_AT_ONCE = 25
CELLS_AT_ONCE = 4_000_000
WORST = -1.0  # in a mean of R2, so that one wild extrapolation cannot decide it


@dataclass(frozen=True)
class Fold:
    training: Bools  # cases
    held_out: Bools
    wirings: Wirings
    with_past: Bools  # variables: whether their own past is among their predictors


@dataclass(frozen=True)
class Scores:
    """R2 is the share of the squared error of the training mean that a model takes away."""

    r2: Floats  # targets x models x networks, the real one first
    r2_past: Floats  # targets x models
    r2_with_past: Floats  # likewise
    errors: Floats  # likewise: the real network's root mean squared error
    predicted: Floats  # targets x (the models, then the training mean) x cases


def average(r2: Floats) -> Floats:
    """Over the targets."""
    return r2.clip(WORST).mean(axis=0)


def p_value(scores: Floats) -> Floats:
    """The share of all networks, on the last axis, that do as well as the first."""
    return (scores >= scores[..., :1] - 1e-12).mean(axis=-1)


def score(cases: Cases, folds: Sequence[Fold], targets: Ints, depth: int, parts: Parts) -> Scores:
    losses = np.zeros((len(targets), len(MODELS), len(folds[0].wirings.sources) + 2))
    predicted = np.zeros((len(targets), len(MODELS) + 1, len(cases.points)))
    groups = [targets[block] for block in blocks(len(targets), TARGETS_AT_ONCE)]
    for number, fold in enumerate(folds):
        training = training_on(cases, fold.training)
        x = training.filled(cases.predictors[:, fold.held_out])
        work = partial(_score_group, training, fold, x, cases.outcomes[:, fold.held_out], depth)
        stretch = parts.during(number / len(folds), (number + 1) / len(folds))
        done = stretch.map(work, groups, "Predicting held-out samples")
        losses += np.concatenate([loss for loss, _ in done])
        predicted[..., fold.held_out] = np.concatenate([values for _, values in done])
    observed = cases.outcomes[targets]
    r2 = 1 - losses / np.nansum((observed - predicted[:, -1]) ** 2, axis=1)[:, None, None]
    errors = np.sqrt(losses[..., 0] / (~np.isnan(observed)).sum(axis=1)[:, None])
    return Scores(r2[..., :-2], r2[..., -2], r2[..., -1], errors, predicted)


def _score_group(
    training: Training, fold: Fold, x: Floats, outcomes: Floats, depth: int, targets: Ints
) -> tuple[Floats, Floats]:
    losses, predicted = [], []
    for target in targets.tolist():
        regulators, with_past = fold.wirings.regulators(target), bool(fold.with_past[target])
        # A hub's networks are taken a few at a time, to bound the memory.
        at_once = CELLS_AT_ONCE // (1 + regulators.shape[1] * len(fold.training)) + 1
        questions = [(regulators[some], with_past) for some in blocks(len(regulators), at_once)]
        questions += [(regulators[:1, :0], True), (regulators[:1], True)]
        models = [fit_models(training, target, *question, depth) for question in questions]
        values = np.concatenate([one.predict(training, x) for one in models], axis=1)
        losses.append(np.nansum((values - outcomes[target]) ** 2, axis=2))
        predicted.append([*values[:, 0], np.full(x.shape[1], models[0].gaussians.level)])
    return np.array(losses), np.array(predicted)
