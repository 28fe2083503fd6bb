"""What a what-if experiment shows, and how far it can be trusted, in plain words."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.simulate.fitted import Fitted
from tidenet.analyses.simulate.request import SimulateParameters
from tidenet.analyses.simulate.responses import LIKELY
from tidenet.analyses.wording import about, counted
from tidenet.errors import examples
from tidenet.methods.network.problem import Dynamics

_LARGE = 1.0  # standard deviations


def what_was_done(fitted: Fitted, parameters: SimulateParameters, series: list[str]) -> Summary:
    system, steps = fitted.system, []
    is_logged = system.units.name == "logged"
    if parameters.knockout is not None and system.dynamics != Dynamics.ADDITIVE:
        steps.append("A knockout removes the taxon.")
    elif parameters.knockout is not None:
        zero = system.uploaded(system.floor + 0 * system.noise)[0]
        floor = f"{zero:.3g}, the lowest value in the data" if abs(zero) > 1e-9 else "zero"
        steps.append(f"A knockout holds the {fitted.noun} at {floor}.")
    if parameters.knockdown is not None or parameters.overexpress is not None:
        how = ", taking the values for log2" if is_logged else ""
        steps.append(f"Set it {parameters.fold:g}-fold below or above its own course{how}.")
    when = "its start" if parameters.at is None else f"time {parameters.at:g}"
    which = f"series {examples(series)}" if len(series) == 1 else f"each of {len(series):,} series"
    steps.append(
        f"Solved {which} again from {when}, in {system.draws} networks that the data allow, with "
        f"all else as it was{'' if len(series) == 1 else ', and averaged over the series'}."
    )
    return Summary(steps=steps)


def without_equations(fitted: Fitted, intervenes: bool) -> Summary:
    names = [fitted.variables[at] for at in np.flatnonzero(~fitted.system.has_equation)]
    outcome = (
        "Their responses are unknown and left out, as is all that they would pass on"
        if intervenes
        else "Their forecasts rest on their own past alone"
    )
    warning = f"Some regulators were not fitted as targets: {examples(names)}. {outcome}."
    return Summary(warnings=[warning] if names else [])


def what_responds(fitted: Fitted, tables: dict[str, pl.DataFrame], horizon: float) -> Summary:
    reach, responses = tables["reach"], tables["responses"]
    after = f"After {fitted.duration(horizon)}"
    findings = (
        _of_one(fitted, responses.filter(~pl.col("set")), after)
        if reach.height == 1
        else _of_each(fitted, reach, after)
    )
    if fitted.facts["confidence_meaning"] != "probability":
        findings.append("The bands take the network's edges as certain.")
    findings.append(
        "These are predictions from edges that were inferred, to be tested at the bench."
    )
    return Summary(findings=findings, warnings=_extrapolation(fitted, responses, reach))


def _of_one(fitted: Fitted, others: pl.DataFrame, after: str) -> list[str]:
    likely = others.filter(pl.col("probability") >= LIKELY)
    passing = others.filter(pl.col("probability") < LIKELY, pl.col("peak").abs() >= _LARGE)
    names = passing.sort(-pl.col("peak").abs(), maintain_order=True)["variable"].to_list()
    earlier = (
        f"At some time, {counted(len(names), fitted.noun)} may move by a standard deviation or "
        f"more, but not clearly at the end: {examples(names)}."
    )
    if likely.is_empty() and names:
        return [f"{after}, no other {fitted.noun} is likely to differ.", earlier]
    if likely.is_empty():
        return [
            f"{after}, no other {fitted.noun} is likely to have moved. The data show no "
            "response, which does not prove that there is none."
        ]
    ways = {"up": pl.col("change") > 0, "down": pl.col("change") < 0}
    moved = {way: likely.filter(goes)["variable"].to_list() for way, goes in ways.items()}
    return [
        f"{after}, {counted(len(some), fitted.noun)} probably {'is' if len(some) == 1 else 'are'}"
        f" {way}: {examples(some)}."
        for way, some in moved.items()
        if some
    ] + ([earlier] if names else [])


def _of_each(fitted: Fitted, reach: pl.DataFrame, after: str) -> list[str]:
    leaders = reach.filter(pl.col("responders") > 0)
    if leaders.is_empty():
        return [f"{after}, no {fitted.noun} is likely to have moved another."]
    name, expected = reach["intervention", "reach"].row(0)
    return [
        f"{after}, {leaders.height:,} of the {counted(reach.height, fitted.noun)} probably move "
        f"others: {examples(leaders['intervention'].to_list())}.",
        f"'{name}' reaches furthest, less certain responses included: it is expected to move "
        f"{about(expected)}.",
    ]


def _extrapolation(fitted: Fitted, responses: pl.DataFrame, reach: pl.DataFrame) -> list[str]:
    outside = responses.filter("extrapolated")["variable"].to_list()
    if not outside:
        return []
    who = (
        f"this takes {examples(outside, 3)}"
        if reach.height == 1
        else f"{reach['extrapolated'].sum():,} of the interventions take a {fitted.noun}"
    )
    return [
        f"Extrapolating: {who} outside the range that was observed. Responses level off there, "
        "so trust their direction more than their size."
    ]
