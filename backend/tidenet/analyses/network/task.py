"""A request, checked and turned into the question that the model answers."""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.analyses.network import scope as scopes
from tidenet.analyses.network.abundances import prepare_abundances
from tidenet.analyses.network.experiment import batch_curves, input_curves
from tidenet.analyses.network.request import (
    FEWEST_TIMES,
    ElasticNetParameters,
    ExperimentInputs,
    ModelParameters,
    NetworkInputs,
    NetworkParameters,
)
from tidenet.analyses.network.scope import Scope
from tidenet.analyses.preparation.repeats import about_repeats
from tidenet.analyses.study import Study, prepare, require_times
from tidenet.errors import Refusal
from tidenet.methods.network.problem import Dynamics, Question
from tidenet.tables.records import Schedule

MOST_GIVEN = 50  # regulators of one target


@dataclass(frozen=True)
class Task:
    scope: Scope
    question: Question
    inputs: tuple[str, ...]  # the names of the question's inputs


def prepare_study(inputs: ExperimentInputs, parameters: ModelParameters) -> tuple[Study, Dynamics]:
    require_times(inputs.data, FEWEST_TIMES)
    if parameters.dynamics == "lotka-volterra" or (parameters.dynamics == "auto" and inputs.totals):
        if parameters.transform not in ("auto", "log"):
            raise Refusal("transform", "Lotka-Volterra dynamics use logarithms.", "Leave it out.")
        return prepare_abundances(inputs.data, inputs.totals)
    study = prepare(inputs.data, inputs.totals)
    if study.is_transformed and parameters.transform == "sqrt":
        raise Refusal(
            "transform",
            f"The values are {study.summary.facts['values']}, which are prepared on a log scale.",
            "Leave it out, or read the values as 'other'.",
        )
    is_rescaled = parameters.transform in ("sqrt", "log") and not study.is_transformed
    if is_rescaled and np.nanmin(study.course.values) < 0:
        raise Refusal(
            "transform",
            f"Some values are negative, and have no {parameters.transform}.",
            "Leave it out: they are probably logarithms already.",
        )
    return replace(study, summary=study.summary + about_repeats(inputs.data)), Dynamics.ADDITIVE


def plain_task(
    scope: Scope, dynamics: Dynamics, schedule: Schedule | None, parameters: ModelParameters
) -> Task:
    scopes.check_size(scope)
    inputs, about_inputs = input_curves(scope.study, schedule)
    batches, about_batches = batch_curves(scope.study)
    question = Question(
        scope.targets,
        scope.regulators,
        dynamics=dynamics,
        inputs=np.array(list(inputs.values())) if inputs else None,
        batches=batches,
        references=scope.study.references,
        seed=parameters.seed,
        effort=parameters.effort,
    )
    return Task(scope.noting(about_inputs + about_batches), question, tuple(inputs))


def network_task(inputs: NetworkInputs, parameters: NetworkParameters) -> Task:
    if inputs.prior is not None and (inputs.structure or parameters.method != "bayes"):
        raise Refusal(
            "prior",
            "Only the bayes method can weigh a prior network, and not on a given structure.",
            "Leave one of them out.",
        )
    defaults = ElasticNetParameters(seed=parameters.seed)
    tunes_net = any(getattr(parameters, name) != value for name, value in defaults)
    if tunes_net and (inputs.structure or parameters.method != "elastic-net"):
        raise Refusal(
            "method",
            "'response' and 'l1_ratio' apply only where the elastic net chooses the edges.",
            "Leave them out, or choose that method and give no structure.",
        )
    study, dynamics = prepare_study(inputs, parameters)
    scope = scopes.inside(study, inputs.within, parameters.module)
    scope = scopes.around(scopes.with_regulators(scope, inputs.regulators), parameters.around)
    known = structure = None
    if inputs.prior is not None:
        known, summary = scopes.marked(scope, inputs.prior, "prior")
        scope = scope.noting(summary)
    if inputs.structure is not None:
        structure, summary = scopes.marked(scope, inputs.structure, "structure")
        _check_structure(scope, structure.sum(axis=1).tolist())
        acts = structure.any(axis=0)
        if len(scope.regulators) > scopes.ALL_PAIRS_UP_TO:
            scope, structure = replace(scope, regulators=scope.regulators[acts]), structure[:, acts]
        scope = scope.noting(summary)
    task = plain_task(scope, dynamics, inputs.inputs, parameters)
    return replace(task, question=replace(task.question, known=known, structure=structure))


def _check_structure(scope: Scope, regulators: list[int]) -> None:
    if max(regulators) > MOST_GIVEN:
        name = scope.study.variables[scope.targets[np.argmax(regulators)]]
        raise Refusal(
            "structure",
            f"'{name}' has {max(regulators):,} regulators; the effects of more than {MOST_GIVEN} "
            "cannot be told apart.",
            "Keep the best-supported edges, or give the network as 'prior'.",
        )
