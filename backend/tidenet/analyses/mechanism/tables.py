"""The tables of `mechanism`."""

import polars as pl

from tidenet.analyses.declaration import Table
from tidenet.analyses.mechanism.wording import ABOUT, fits, rejection
from tidenet.methods.arrays import Floats
from tidenet.methods.mechanism.forms import STYLES
from tidenet.methods.mechanism.verdicts import Verdict, chart

_MOST_CHARTED = 150  # networks of each mechanism
MECHANISMS = Table(
    "mechanisms",
    "The candidates, likeliest first.",
    {
        "mechanism": "ER, PA, DD, DM, SW or NM.",
        "probability": "That it made the network, if one of the candidates did. It is no evidence "
        "for a mechanism that is rejected.",
        "p_value": "How often it makes a network that fits it as badly. It allows for the fitting.",
        "parameter": "The estimate.",
        "low": "Lower end of the parameter's 90% interval.",
        "high": "Upper end.",
        "fits": "Whether the p-value is 0.05 or more.",
        "form": "Its likeliest form: canonical, grown or classic.",
        "links": "For PA and SW: the links that each node makes.",
        "mutation": "For DM: the chance of gaining a link.",
        "name": "The mechanism's name.",
        "meaning": "What happens in it.",
        "parameter_meaning": "What the parameter is.",
        "reason": "Why the mechanism is rejected, if it is.",
    },
)
SIMULATED = Table(
    "simulated",
    "The network among simulated ones, on the two axes that best tell them apart.",
    {
        "mechanism": "What made this one, or 'target' for the network itself.",
        "parameter": "With which it was made.",
        "x": "First axis.",
        "y": "Second axis.",
    },
)


def mechanisms_table(ranked: list[Verdict]) -> pl.DataFrame:
    def row(verdict: Verdict) -> tuple[object, ...]:
        code, (parameter, second) = verdict.form.mechanism, verdict.settings.tolist()
        return (
            *(code, verdict.probability, verdict.p_value, parameter),
            *(verdict.interval or (None, None)),
            *(fits(verdict), STYLES[verdict.form.style]),
            second if code in ("PA", "SW") and second else None,
            second if code == "DM" else None,
            *ABOUT[code],
            rejection(verdict, ranked),
        )

    table = pl.DataFrame([*map(row, ranked)], [*MECHANISMS.columns], orient="row")
    numbers = pl.col("low", "high", "links", "mutation").cast(pl.Float64)
    return table.with_columns(numbers, pl.col("reason").cast(pl.String))


def simulated_table(verdicts: list[Verdict], target: Floats) -> pl.DataFrame:
    seen = [verdict for verdict in verdicts if len(verdict.statistics)]
    groups, place = chart([one.statistics for one in seen], target) if seen else ([], (0.0, 0.0))
    rows: list[tuple[object, ...]] = [("target", None, *place)]
    for verdict, group in zip(seen, groups, strict=True):
        points = zip(verdict.parameters[:_MOST_CHARTED], group, strict=False)
        rows += [(verdict.form.mechanism, parameter, x, y) for parameter, (x, y) in points]
    schema = dict.fromkeys(SIMULATED.columns, pl.Float64) | {"mechanism": pl.String}
    return pl.DataFrame(rows, schema, orient="row").with_columns(pl.col("x", "y").round(4))
