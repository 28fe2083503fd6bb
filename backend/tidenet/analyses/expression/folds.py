"""Each fold's network, with the random ones that it is compared with."""

from dataclasses import replace

import numpy as np

from tidenet.analyses.expression import request
from tidenet.analyses.expression.refitting import infer_without
from tidenet.analyses.expression.request import ExpressionInputs, ExpressionParameters
from tidenet.analyses.expression.task import Task
from tidenet.analyses.matching import edges_among
from tidenet.errors import Refusal
from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.expression.rewiring import rewire
from tidenet.methods.expression.scoring import Fold
from tidenet.methods.parts import Parts


def networked_folds(
    task: Task, inputs: ExpressionInputs, parameters: ExpressionParameters, parts: Parts
) -> list[Fold]:
    is_large = task.between_variables(task.edges).shape[1] > request.MANY_EDGES
    usual = request.RANDOM_FOR_MANY if is_large else request.RANDOM_FOR_FEW
    count, numbers, folds = parameters.random_networks or usual, task.scored_folds, list[Fold]()
    for done, number in enumerate(numbers):
        training, held_out = task.cases.split(task.folds, number)
        if folds and not task.refit:
            folds.append(replace(folds[0], training=training, held_out=held_out))
            continue
        share = parts.during(done / len(numbers), (done + 1) / len(numbers))
        edges = _edges(task, inputs, parameters, number, share.during(0, 0.9))
        seed = (parameters.seed, number)
        wirings = rewire(task.between_variables(edges), count, seed, share.during(0.9, 1))
        folds.append(Fold(training, held_out, wirings, with_past(task, edges, parameters)))
    return folds


def with_past(task: Task, edges: Ints, parameters: ExpressionParameters) -> Bools:
    """Which variables are predicted from their own past too, as a self-edge asks."""
    marks = np.full(len(task.study.variables), parameters.own_past)
    marks[edges[0, edges[0] == edges[1]]] |= task.is_ahead
    return marks


def _edges(
    task: Task, inputs: ExpressionInputs, parameters: ExpressionParameters, fold: int, parts: Parts
) -> Ints:
    if task.refit is None:
        return task.edges
    found = infer_without(task.refit, inputs, task.held_out(fold), parameters.confidence, parts)
    network = replace(parameters.orient(inputs.network), edges=found)
    try:
        return edges_among(network, task.study, "network")[0]
    except Refusal:  # it has no edge among the variables
        return np.zeros((2, 0), np.int64)
