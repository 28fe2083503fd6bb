"""A request, checked and turned into cases, folds and edges."""

import re
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.expression.provenance import Refit, plan_refit
from tidenet.analyses.expression.refitting import Point
from tidenet.analyses.expression.request import ExpressionInputs, ExpressionParameters
from tidenet.analyses.matching import edges_among
from tidenet.analyses.modules.request import MOST_MAGNITUDE
from tidenet.analyses.preparation.repeats import about_repeats
from tidenet.analyses.study import Study, prepare, require_times
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal
from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.course import TimeCourse
from tidenet.methods.expression.cases import Cases, cases_of, series_folds, time_folds
from tidenet.tables.records import Network

FEWEST_CASES, FEWEST_TO_LEARN, FEWEST_SERIES = 5, 3, 3
MOST_EDGES = 500_000
MOST_EDGES_DRAWN = 20_000_000  # in all random networks


@dataclass(frozen=True)
class Task:
    study: Study  # with one sample for each time point
    is_timed: bool
    is_ahead: bool
    cases: Cases
    folds: Ints  # of each point
    can_be_target: Bools
    edges: Ints  # sources and targets; self-edges too
    refit: Refit | None
    summary: Summary

    @property
    def scored_folds(self) -> list[int]:
        return np.unique(self.folds[self.cases.points]).tolist()

    def held_out(self, fold: int) -> set[Point]:
        when, chosen = self.study.when(1), pl.Series(self.folds == fold)
        return set(zip(when["series"].filter(chosen), when["time"].filter(chosen), strict=True))

    def between_variables(self, edges: Ints) -> Ints:
        return edges[:, (edges[0] != edges[1]) & self.can_be_target[edges[1]]]


def expression_task(inputs: ExpressionInputs, parameters: ExpressionParameters) -> Task:
    is_timed = inputs.data.samples.times is not None
    new_are_timed = inputs.new_samples is None or inputs.new_samples.samples.times is not None
    is_ahead = parameters.timing == "next" or (
        parameters.timing == "auto" and is_timed and new_are_timed
    )
    if is_ahead or parameters.own_past:
        require_times(inputs.data, 2)
    study = _study(inputs)
    cases = cases_of(study.course, is_ahead)
    if len(cases.points) < FEWEST_CASES:
        raise Refusal(
            "data",
            f"There are only {counted(len(cases.points), 'time point')} to predict; replicates "
            "count once.",
            f"Scoring on held-out samples needs at least {FEWEST_CASES}.",
        )
    folds, about_folds = _folds(study.course, is_timed, parameters)
    edges, about_edges = _edges(parameters.orient(inputs.network), study, parameters)
    refit, about_refit = plan_refit(inputs, parameters)
    facts = Summary(facts={"timing": "next" if is_ahead else "same", "refitted": bool(refit)})
    summary = about_edges + about_folds + about_refit + facts
    if about_folds.facts["hold_out"] == "series":
        summary += about_repeats(inputs.data, "a held-out one is not new and the scores flatter")
    usable = _can_be_target(cases, folds)
    task = Task(study, is_timed, is_ahead, cases, folds, usable, edges, refit, summary)
    if not task.between_variables(edges).size:
        raise Refusal(
            "data",
            f"No target varies and keeps {FEWEST_TO_LEARN} values to learn from in every fold.",
            "Use more 'folds', or data with more time points.",
        )
    return task


def _study(inputs: ExpressionInputs) -> Study:
    study = prepare(inputs.data, inputs.totals)
    sizes = np.nanmax(np.abs(study.course.values), axis=1)
    is_wild = (sizes > MOST_MAGNITUDE) | (sizes < 1 / MOST_MAGNITUDE)
    study = study.without({"values too large or too small to square": is_wild})
    means = study.course.averaged()[0]
    step = "Averaged replicates, so that they are held out together."
    steps = [step] if len(means.times) < len(study.course.times) else []
    return replace(study, course=means, summary=study.summary + Summary(steps=steps))


def _folds(
    course: TimeCourse, is_timed: bool, parameters: ExpressionParameters
) -> tuple[Ints, Summary]:
    lengths, how = np.bincount(course.series), parameters.hold_out
    if how == "auto":
        are_enough = len(lengths) >= FEWEST_SERIES and 2 * lengths.max() <= lengths.sum()
        how = "series" if are_enough else "time"
    if how == "series" and len(lengths) == 1:
        raise Refusal("hold_out", "The data have only one series.", "Hold out 'time'.")
    folds = (series_folds if how == "series" else time_folds)(course, parameters.folds)
    what = "blocks of time" if is_timed else "blocks of neighbouring samples"
    what = "whole series" if how == "series" else what
    step = f"Held out {what}, in {counted(folds.max() + 1, 'fold')}."
    return folds, Summary(steps=[step], facts={"hold_out": how})


def _can_be_target(cases: Cases, folds: Ints) -> Bools:
    values = cases.outcomes
    seen = ~np.isnan(values)
    counts = [seen[:, cases.split(folds, fold)[0]].sum(axis=1) for fold in range(folds.max() + 1)]
    varies = np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1)
    return varies & (np.min(counts, axis=0) >= FEWEST_TO_LEARN)


def _edges(
    network: Network, study: Study, parameters: ExpressionParameters
) -> tuple[Ints, Summary]:
    _refuse_modules(network, study)
    listed, least = network.edges, parameters.confidence
    if "confidence" in listed.columns:
        network = replace(network, edges=listed.filter(pl.col("confidence").fill_null(1) >= least))
    if network.edges.is_empty():
        raise Refusal(
            "network",
            f"It has no edge with a confidence of {least:g} or more, so it explains nothing.",
            "To test its weaker leads, lower 'confidence'.",
        )
    if (network.edges["source"] == network.edges["target"]).all():
        raise Refusal(
            "network",
            "It has only self-edges, so no variable explains another.",
            "Test a network with edges between variables.",
        )
    edges, misses = edges_among(network, study, "network")
    count = int(np.count_nonzero(edges[0] != edges[1]))
    if not count:
        raise Refusal(
            "network",
            "None of its edges joins two different variables of the data.",
            "Check that its sources and its targets both have the names that the data use.",
        )
    if count > (most := min(MOST_EDGES, MOST_EDGES_DRAWN // (parameters.random_networks or 1))):
        raise Refusal(
            "network",
            f"It has {count:,} edges among the variables; the limit is {most:,}.",
            "Keep the best-supported edges, or ask for fewer 'random_networks'.",
        )
    step = f"Used {counted(count, 'edge')} between variables, from {listed.height:,} listed"
    step += ", taking each in both directions" if network.directed is False else ""
    step += f", from a confidence of {least:g}." if network.edges.height < listed.height else "."
    return edges, Summary(steps=[step]) + misses


def _refuse_modules(network: Network, study: Study) -> None:
    if network.inference:
        is_of_modules = network.inference.facts.get("level") == "modules"
    else:
        names = {*network.edges["source"].unique(), *network.edges["target"].unique()}
        is_of_modules = all(re.fullmatch(r"M\d+", name) for name in names)
        is_of_modules &= names.isdisjoint([*study.variables, *study.set_aside])
    if is_of_modules:
        raise Refusal(
            "network",
            "Its nodes are modules, not variables of the data.",
            "Test a network between variables: run 'network' inside a module, or with a list of "
            "regulators.",
        )
