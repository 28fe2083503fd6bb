"""Choose the edges, fit the ODE on them, and put the result into tables and words."""

from dataclasses import replace

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary
from tidenet.analyses.network import findings
from tidenet.analyses.network.equation_tables import equation_tables
from tidenet.analyses.network.request import THRESHOLD, NetworkParameters
from tidenet.analyses.network.response_table import RESPONSE_FUNCTIONS, response_table
from tidenet.analyses.network.tables import Fitted, network_tables
from tidenet.analyses.network.task import Task
from tidenet.analyses.select import select_regulators
from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.network.inference import infer
from tidenet.methods.network.scale import choose_scale, named_scale, rescaled
from tidenet.methods.network.spikes import without_spikes
from tidenet.methods.parts import Parts
from tidenet.methods.units import Units

MOST_SELECTED = 20  # regulators of one target that the ODE is fitted with


def fit_network(
    task: Task, parameters: NetworkParameters, parts: Parts, sizes: list[int] | None = None
) -> Result:
    """`sizes` are the numbers of members, if the variables are modules."""
    scale = _scale(task, parameters)
    course, spikes = without_spikes(rescaled(task.scope.study.course, scale))
    study = replace(task.scope.study, course=course)
    task = replace(task, scope=replace(task.scope, study=study))
    question = task.question

    if question.structure is not None:
        method, network = "structure", infer(study.course, question, parts)
        confidence = question.structure.astype(np.float64)
        size, support = np.where(question.structure, network.edge_size, 0), findings.given()
    elif parameters.method == "elastic-net":
        selection, support = select_regulators(task.scope, parameters, parts.during(0, 0.4))
        structure = _most_frequent(selection.frequency)
        question = replace(question, structure=structure)
        method, network = "elastic-net", infer(study.course, question, parts.during(0.4, 1))
        confidence = selection.frequency
        size = np.where(structure, network.edge_size, selection.size)
    else:
        method, network = "bayes", infer(study.course, question, parts)
        confidence, size = network.edge_probability, network.edge_size
        support = findings.support(task, network)

    fitted = Fitted(task, network, confidence, size, method == "bayes", sizes)
    tables = network_tables(fitted)
    tables[RESPONSE_FUNCTIONS.name] = response_table(fitted, tables["edges"])
    level = "variables" if sizes is None else "modules"
    facts = Summary(facts={"method": method, "level": level, "threshold": THRESHOLD})
    measured = tables["fit"].group_by("series", maintain_order=True).agg(pl.count("observed"))
    facts.facts["fullest_series"] = measured["series"][int(np.argmax(measured["observed"]))]
    model = findings.model(task, network, scale, spikes) + findings.extras(task, tables, level)
    result = Result(tables, task.scope.summary + support + model + facts)
    return result + equation_tables(fitted, scale)


def _scale(task: Task, parameters: NetworkParameters) -> Units:
    course = task.scope.study.course
    if task.scope.study.is_transformed:
        return Units()
    if parameters.transform != "auto":
        return named_scale(course, parameters.transform)
    is_bayes = parameters.method == "bayes" and task.question.structure is None
    return choose_scale(course) if is_bayes else Units()


def _most_frequent(frequency: Floats) -> Bools:
    chosen = frequency >= THRESHOLD
    for row in np.flatnonzero(chosen.sum(axis=1) > MOST_SELECTED):
        chosen[row, np.argsort(-frequency[row], kind="stable")[MOST_SELECTED:]] = False
    return chosen
