"""What `simulate` needs of a fitted network: its equations, and the courses that they follow."""

from dataclasses import asdict

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary, Table
from tidenet.analyses.network.tables import Fitted
from tidenet.analyses.preparation.recognition import has_true_zero
from tidenet.methods.network.equations import INPUT, TERMS
from tidenet.methods.units import Units

EQUATIONS = Table(
    "equations",
    "The terms of each target's rate of change, in networks drawn from those that the data allow.",
    {
        "draw": "Which network, from 1.",
        "target": "The variable whose rate it is, on the prepared scale.",
        "source": "A regulator, an input, or for decay the target itself.",
        "term": "decay, input, or a shape of the regulator over its range in 'levels'.",
        "coefficient": "What multiplies the term.",
        "after": "The time from which it acts, if it does not always.",
        "causal": "Whether it passes an intervention on. Otherwise it only helps to forecast.",
    },
)
LEVELS = Table(
    "levels",
    "The smoothed courses that the equations were fitted on.",
    {
        "series": "The series' name.",
        "time": "A time at which the series was sampled.",
        "name": "A variable or an input.",
        "kind": "variable or input.",
        "level": "On the prepared scale; for an input, the share of the last interval it was on.",
        "noise": "The standard deviation of a variable's measurements at one time point.",
    },
)


def equation_tables(fitted: Fitted, scale: Units) -> Result:
    units = _units(fitted, scale)
    facts = {
        "inputs": [*fitted.task.inputs],
        "units": asdict(units),
        "floor": _floor(fitted, units),
        "is_relative": fitted.task.scope.study.references is not None,
    }
    tables = {EQUATIONS.name: _equations(fitted), LEVELS.name: _levels(fitted)}
    return Result(tables, Summary.model_validate({"facts": facts}))


def _units(fitted: Fitted, scale: Units) -> Units:
    """From the uploaded values to those of the equations. A module has none but its own."""
    study = fitted.task.scope.study
    if scale.name != "none":
        return scale
    if study.is_transformed:
        return study.units if fitted.members is None else Units("logged")
    is_logged = study.summary.facts["values"] == "log" or not has_true_zero(study.course.values)
    return Units("logged" if is_logged else "none")


def _floor(fitted: Fitted, units: Units) -> float:
    """Zero as uploaded or, on a log scale that never reaches it, the lowest value seen."""
    if units.name in ("logged", "shares") or (units.name.startswith("log") and not units.constant):
        return float(np.nanmin(fitted.task.scope.study.course.values))
    return float(units.prepared(np.zeros(1))[0])


def _equations(fitted: Fitted) -> pl.DataFrame:
    equations, names = fitted.network.equations, fitted.names
    terms = equations.take(np.lexsort((equations.target, equations.draw)))
    sources = pl.concat([names, pl.Series(fitted.task.inputs, dtype=pl.String)])
    return pl.DataFrame(
        {
            "draw": terms.draw + 1,
            "target": names.gather(terms.target),
            "source": sources.gather(terms.source + len(names) * (terms.term == INPUT)),
            "term": pl.Series(TERMS).gather(terms.term),
            "coefficient": terms.coefficient,
            "after": pl.Series(terms.after).replace(-np.inf, None),
            "causal": terms.is_causal,
        }
    )


def _levels(fitted: Fitted) -> pl.DataFrame:
    network, task, observed = fitted.network, fitted.task, fitted.network.observed
    sources = network.equations.source[network.equations.term != INPUT]
    used, points = np.union1d(task.scope.targets, sources), len(observed.times)
    levels = observed.centre[used, None] + observed.spread[used, None] * network.levels[used]
    replicates = observed.weights[used].sum(axis=1) / (observed.weights[used] > 0).sum(axis=1)
    noise = observed.spread[used] * np.sqrt(network.measurement[used] / replicates)
    names = pl.concat([fitted.names.gather(used), pl.Series(task.inputs, dtype=pl.String)])
    rows = np.repeat(np.arange(len(names)), points)
    inputs = np.zeros((0, points)) if task.question.inputs is None else task.question.inputs
    return pl.DataFrame(
        fitted.when(len(names))
        | {
            "name": names.gather(rows),
            "kind": pl.Series(["variable", "input"]).gather((rows >= len(used)).astype(np.int64)),
            "level": pl.Series(np.vstack([levels, inputs]).ravel()),
            "noise": pl.Series([*noise.tolist(), *[None] * len(inputs)]).gather(rows),
        }
    )
