"""The responses to interventions, as tables."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Table
from tidenet.analyses.network.edges import EDGE_COLUMNS
from tidenet.analyses.network.scope import ALL_PAIRS_UP_TO
from tidenet.analyses.simulate.fitted import Fitted
from tidenet.methods.arrays import Floats
from tidenet.methods.simulation.intervention import NOTICEABLE, Intervention, Responses

LIKELY = 0.5
LEAD = 0.1  # the least confidence of an edge, and size of a response, that is worth drawing
MOST_COURSES, FEWEST_COURSES = 5000, 20  # in a run, and yet for each intervention
_WHAT = {"intervention": "The variables or inputs that were set.", "variable": "The variable."}
_CHANGE = {
    "change": "Perturbed minus unperturbed, in the uploaded units. Networks are averaged on the "
    "prepared scale.",
    "low": "The lower end of its 90% credible band.",
    "high": "The upper end of that band.",
    "unperturbed": "The level without the intervention.",
    "size": "The change in standard deviations of the variable, on the prepared scale.",
}
RESPONSES = Table(
    "responses",
    "How far each variable has moved at the horizon, largest first.",
    {
        **_WHAT,
        **_CHANGE,
        "probability": f"That it has moved this way by {NOTICEABLE} standard deviations or more.",
        "peak": "Its largest size at any time.",
        "half_time": "How long it takes to reach half of that.",
        "set": "Whether the intervention sets it.",
        "extrapolated": "Whether it leaves its observed range.",
    },
)
RESPONSE_COURSES = Table(
    "response_courses",
    "The largest responses over time.",
    {**_WHAT, "time": "Since the intervention began.", **_CHANGE},
)
REACH = Table(
    "reach",
    "The interventions, ranked by how much they move other variables.",
    {
        "intervention": _WHAT["intervention"],
        "reach": "The expected number of other variables that move noticeably.",
        "responders": f"How many do so with a probability of {LIKELY} or more.",
        "total_size": "The sum of their absolute sizes.",
        "extrapolated": "Whether it takes any variable out of its observed range.",
    },
)
ROUTES = Table(
    "routes",
    "The network's best edges between variables that move.",
    {column: EDGE_COLUMNS[column] for column in ("source", "target", "confidence", "sign", "rank")},
)


def routes(edges: pl.LazyFrame, responses: pl.DataFrame) -> pl.DataFrame:
    moved = responses.filter(pl.col("set") | (pl.col("peak").abs() >= LEAD))["variable"].unique()
    is_between = pl.all_horizontal(pl.col("source", "target").is_in(moved.to_list()))
    kept = edges.filter(is_between, pl.col("confidence") >= LEAD)
    return kept.head(MOST_COURSES).select(*ROUTES.columns).collect()


def response_tables(
    fitted: Fitted, named: dict[str, Intervention], found: list[Responses], horizon: float
) -> dict[str, pl.DataFrame]:
    variables, most = pl.Series(fitted.variables), max(MOST_COURSES // len(named), FEWEST_COURSES)
    ends, courses = [], []
    for (name, intervention), responses in zip(named.items(), found, strict=True):
        times = np.linspace(0, horizon, responses.size.shape[1])
        end = _ends(name, variables, intervention, responses, times)
        leading = end.with_row_index().filter(pl.col("set") | (pl.col("peak") != 0))
        rows = leading.sort("set", pl.col("peak").abs(), descending=True, maintain_order=True)
        ends.append(end)
        courses.append(
            _courses(name, variables, responses.take(rows["index"][:most].to_numpy()), times)
        )

    table, is_other = pl.concat(ends), ~pl.col("set")
    reach = (
        table.group_by("intervention", maintain_order=True)
        .agg(
            reach=pl.col("probability").filter(is_other).sum(),
            responders=(is_other & (pl.col("probability") >= LIKELY)).sum().cast(pl.Int64),
            total_size=pl.col("size").filter(is_other).abs().sum(),
            extrapolated=pl.col("extrapolated").any(),
        )
        .sort("reach", "total_size", descending=True, maintain_order=True)
    )
    table = table.sort(
        pl.col("intervention").cast(pl.Enum(reach["intervention"])),
        is_other,
        -pl.col("size").abs(),
        maintain_order=True,
    )
    return {RESPONSES.name: table, RESPONSE_COURSES.name: pl.concat(courses), REACH.name: reach}


def lists_every_variable(fitted: Fitted, interventions: int) -> bool:
    return interventions == 1 or len(fitted.variables) <= ALL_PAIRS_UP_TO


def _ends(
    name: str, variables: pl.Series, intervention: Intervention, found: Responses, times: Floats
) -> pl.DataFrame:
    sizes = np.abs(found.size)
    peak = np.take_along_axis(found.size, sizes.argmax(axis=1)[:, None], 1)[:, 0]
    half_time = times[(sizes >= np.abs(peak[:, None]) / 2).argmax(axis=1)]
    return pl.DataFrame(
        {
            "intervention": name,
            "variable": variables.gather(found.variables),
            **{column: getattr(found, column)[:, -1] for column in _CHANGE},
            "probability": found.probability,
            "peak": peak,
            "half_time": pl.Series(np.where(peak == 0, np.nan, half_time), nan_to_null=True),
            "set": np.isin(found.variables, list(intervention.folds)),
            "extrapolated": found.is_extrapolated,
        }
    )


def _courses(name: str, variables: pl.Series, found: Responses, times: Floats) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "intervention": pl.repeat(name, found.size.size, eager=True),
            "variable": variables.gather(np.repeat(found.variables, len(times))),
            "time": np.tile(times, len(found.variables)),
            **{column: getattr(found, column).ravel() for column in _CHANGE},
        }
    )
