"""The response functions of the leading edges."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Table
from tidenet.analyses.network.tables import Fitted
from tidenet.methods.arrays import Floats, Ints, joined
from tidenet.methods.network.equations import INPUT
from tidenet.methods.network.problem import activity_of
from tidenet.methods.network.response import STEPS, response_function

MOST_EDGES = 1500  # as many as the page draws
FEWEST_DRAWS = 8  # for a band

RESPONSE_FUNCTIONS = Table(
    "response_functions",
    f"How a target's rate of change depends on a regulator, were the edge real. For the best "
    f"{MOST_EDGES:,} edges with an effect curve, if {FEWEST_DRAWS} drawn networks have them.",
    {
        "source": "The regulator.",
        "target": "The variable whose rate it is.",
        "period": "always or, if the edge rewires, before and after.",
        "level": "The regulator on the prepared scale; for taxa, its abundance or share.",
        "rate": "What this level adds to the rate, per unit of time, beyond the period's mean.",
        "low": "The lower end of the rate's 90% credible band.",
        "high": "The upper end of that band.",
        "points": "How many of the period's time points lie nearest this level.",
    },
)
_NAMES = {"source": pl.String, "target": pl.String, "period": pl.String}
_VALUES = dict.fromkeys(("level", "rate", "low", "high"), pl.Float64) | {"points": pl.Int64}


def response_table(fitted: Fitted, edges: pl.DataFrame) -> pl.DataFrame:
    network, observed, count = fitted.network, fitted.network.observed, len(fitted.names)
    terms = network.equations.take(network.equations.term < INPUT)
    pairs = terms.source * count + terms.target
    order = np.argsort(pairs, kind="stable")
    pairs = pairs[order]
    levels = observed.centre[:, None] + observed.spread[:, None] * network.levels
    activity = activity_of(levels, fitted.task.question.dynamics)
    number = {name: at for at, name in enumerate(fitted.names)}

    names, responses = [], []
    leading = edges.filter("drawn").head(MOST_EDGES)
    for source, target, switch in leading["source", "target", "rewiring_time"].rows():
        pair = number[source] * count + number[target]
        own = terms.take(order[slice(*np.searchsorted(pairs, [pair, pair + 1]))])
        if len(np.unique(own.draw)) < FEWEST_DRAWS:
            continue
        for period, used in _periods(observed.times, switch):
            names.append((source, target, period))
            responses.append(response_function(own, activity[number[source]], observed.times, used))
    if not responses:
        return pl.DataFrame(schema=_NAMES | _VALUES)
    about = pl.DataFrame(names, _NAMES, orient="row")[np.repeat(np.arange(len(names)), STEPS)]
    return about.hstack(pl.DataFrame(vars(joined(responses))))


def _periods(times: Floats, switch: float | None) -> Iterator[tuple[str, Ints]]:
    if switch is None or switch >= times.max():
        yield "always", np.arange(len(times))
    else:
        yield "before", np.flatnonzero(times <= switch)
        yield "after", np.flatnonzero(times > switch)
