"""Probabilities for the unlabelled nodes, and for labelled ones as if they were unlabelled."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from tidenet.methods.arrays import Bools, Ints, joined
from tidenet.methods.function import collective
from tidenet.methods.function.calibration import fit_calibration
from tidenet.methods.function.problem import UNLABELLED, Problem, Scores, Singles
from tidenet.methods.function.ranges import Ranges, ranges_of
from tidenet.methods.function.stack import stack
from tidenet.methods.parts import Parts

Method = Literal["stack", "iterative", "relaxation", "diffusion", "vote"]

FEWEST_TO_LEARN = 20  # labelled nodes, for the stack and for calibration
_FEWEST_TESTED, _MOST_TESTED, _MOST_VOTES = 500, 5000, 6_000_000
_CLASSIC = {
    "iterative": collective.iterative,
    "relaxation": collective.relaxation,
    "diffusion": collective.diffusion,
    "vote": collective.vote,
}


@dataclass(frozen=True)
class Opinion:
    nodes: Ints
    probabilities: Singles  # nodes x labels
    informed: Bools  # where it is false, the probabilities are the base rates


@dataclass(frozen=True)
class Prediction:
    method: Method  # diffusion stands in for a stack that has too little to learn from
    is_calibrated: bool
    unlabelled: Opinion
    held_out: Opinion  # all labelled nodes or, of very many, a random sample
    ranges: list[Ranges]  # of each layer, if the stack was used


def predict(problem: Problem, method: Method, parts: Parts) -> Prediction:
    can_learn = bool(problem.shown().sum() >= FEWEST_TO_LEARN)
    method = "diffusion" if method == "stack" and not can_learn else method
    layers = problem.layers if method == "stack" else ()
    ranges = [
        ranges_of(layer, parts.during(0.1 * at / len(layers), 0.1 * (at + 1) / len(layers)))
        for at, layer in enumerate(layers)
    ]
    tested = _tested(problem, max(1, sum(map(len, ranges))))
    if method == "stack":
        scores = stack(problem, ranges, tested, parts.during(0.1, 0.9))
    else:
        scores = score_folds(problem, method, tested, parts.during(0, 0.9))
    finish = partial(_finish, problem, tested, joined(scores[:-1]), scores[-1], can_learn)
    *by_fold, last = parts.during(0.9, 1).map(finish, _rounds(problem), "Calibrating")
    held_out = joined(by_fold)
    return Prediction(
        method,
        can_learn,
        Opinion(problem.unlabelled, last.values, last.informed),
        Opinion(tested, held_out.values, held_out.informed),
        ranges,
    )


def score_folds(problem: Problem, method: Method, tested: Ints, parts: Parts) -> list[Scores]:
    """A classic method's scores for the tested nodes of each fold, then the unlabelled nodes."""
    return parts.map(partial(_score, problem, method, tested), _rounds(problem), "Testing")


def _rounds(problem: Problem) -> list[int]:
    return [*range(problem.fold_count), UNLABELLED]


def _tested(problem: Problem, ranges: int) -> Ints:
    """As many labelled nodes as memory allows, fold by fold. The others still vote."""
    room = np.clip(_MOST_VOTES // (ranges * problem.labels.shape[1]), _FEWEST_TESTED, _MOST_TESTED)
    # Not the stream that dealt the folds, which would make the sample depend on them.
    random = np.random.default_rng([problem.seed, 1])
    chosen = random.permutation(np.flatnonzero(problem.shown()))[:room]
    return chosen[np.lexsort((chosen, problem.folds[chosen]))]


def _asked(problem: Problem, tested: Ints, hidden: int) -> Ints:
    return problem.unlabelled if hidden == UNLABELLED else tested[problem.folds[tested] == hidden]


def _score(problem: Problem, method: Method, tested: Ints, hidden: int) -> Scores:
    return _CLASSIC[method](problem, problem.shown(hidden), _asked(problem, tested, hidden))


def _finish(
    problem: Problem, tested: Ints, held_out: Scores, last: Scores, can_learn: bool, hidden: int
) -> Scores:
    """Calibrate one fold's scores, or the last ones, on the other folds."""
    own = problem.folds[tested] == hidden
    scores = last if hidden == UNLABELLED else Scores(held_out.values[own], held_out.informed[own])
    shown, teaching = problem.shown(hidden), held_out.informed & ~own
    rates = problem.base_rates(shown)
    if can_learn and teaching.any():
        voters = (problem.links > 0) @ shown.astype(np.float32)
        support, nodes = voters / (voters + 3), tested[teaching]
        curve = fit_calibration(
            held_out.values[teaching], support[nodes], problem.labels[nodes], problem.seed
        )
        chances = curve.apply(scores.values, support[_asked(problem, tested, hidden)])
    else:
        # Laplace's rule: so few labels cannot justify certainty.
        doubt = 2 / (int(shown.sum()) + 2)
        chances = (1 - doubt) * scores.values + doubt * rates
    if problem.is_exclusive:
        # Where some labels were seen only once, others were not seen at all: leave room for them.
        least = 1 if problem.labels.sum(axis=0).min() == 1 else 0
        chances /= np.maximum(chances.sum(axis=1, keepdims=True), least)
    chances[~scores.informed] = rates
    return Scores(np.clip(chances, 0, 1), scores.informed)
