"""A forecast of each series, as a table and in words."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary, Table
from tidenet.analyses.simulate.fitted import Fitted
from tidenet.analyses.simulate.origins import Origin
from tidenet.analyses.wording import counted
from tidenet.errors import examples
from tidenet.methods.arrays import Floats
from tidenet.methods.parts import Parts
from tidenet.methods.simulation.forecast import Outset, forecast
from tidenet.methods.simulation.intervention import BAND, INTERVALS

PROJECTIONS = Table(
    "projections",
    "Without an intervention: each series, and its forecast, in the uploaded units.",
    {
        "series": "The series' name.",
        "time": "A time that was sampled or is forecast.",
        "variable": "The variable.",
        "level": "The smoothed course of a fitted series, or what was measured in a new one.",
        "forecast": "The median forecast.",
        "low": "The lower end of the band in which 90% of measurements should fall.",
        "high": "The upper end of that band.",
        "extrapolated": "Whether the forecast is outside the variable's observed range.",
    },
)


def forecast_series(
    fitted: Fitted, origins: list[Origin], horizon: float, seed: int, parts: Parts
) -> Result:
    outsets = [outset_of(origin, _ahead(origin, horizon)) for origin in origins]
    paths = forecast(fitted.system, outsets, seed, parts)
    table = pl.concat(
        _table(fitted, *each) for each in zip(origins, outsets, paths, strict=True)
    ).fill_nan(None)
    where = "start" if origins[0].is_new else "end"
    findings = [
        f"Forecast {fitted.duration(horizon)} from the {where} of {len(origins):,} series. "
        "The bands hold the doubt about the network, and accidents as large as those so far."
    ]
    outside = table.filter("extrapolated")["variable"].unique(maintain_order=True).to_list()
    warning = (
        f"Extrapolating: the forecast of {counted(len(outside), fitted.noun)} leaves the range "
        f"that was observed ({examples(outside)})."
    )
    summary = Summary(findings=findings, warnings=[warning] if outside else [])
    return Result({PROJECTIONS.name: table}, summary + _checked(table))


def outset_of(origin: Origin, times: Floats) -> Outset:
    return Outset(origin.fitted, times, origin.levels[0] if origin.is_new else None)


def _ahead(origin: Origin, horizon: float) -> Floats:
    """A new series is forecast at its own times, as far as it has them."""
    begin = origin.times[0 if origin.is_new else -1]
    even = begin + np.linspace(0, horizon, INTERVALS + 1)
    sampled = origin.times[(origin.times >= begin) & (origin.times <= even[-1])]
    return np.r_[sampled, even[even > sampled[-1] + 1e-9 * horizon]]


def _table(fitted: Fitted, origin: Origin, outset: Outset, paths: Floats) -> pl.DataFrame:
    system, times = fitted.system, np.union1d(origin.times, outset.times)
    level, middle, low, high = np.full((4, len(fitted.variables), len(times)), np.nan)
    known, ahead = np.searchsorted(times, origin.times), np.searchsorted(times, outset.times)
    level[:, known] = system.uploaded(origin.levels.T)
    amounts = system.uploaded(paths.T.astype(np.float64))
    bands = np.quantile(amounts, [BAND[0], 0.5, BAND[1]], axis=2, method="weibull")
    low[:, ahead], middle[:, ahead], high[:, ahead] = bands
    is_outside = np.zeros(level.shape, np.bool_)
    is_outside[:, ahead] = system.is_outside(np.median(paths, axis=0).T)
    return pl.DataFrame(
        {
            "series": origin.name,
            "time": np.tile(times, len(level)),
            "variable": pl.Series(fitted.variables).gather(np.indices(level.shape)[0].ravel()),
            "level": level.ravel(),
            "forecast": middle.ravel(),
            "low": low.ravel(),
            "high": high.ravel(),
            "extrapolated": is_outside.ravel(),
        }
    )


def _checked(table: pl.DataFrame) -> Summary:
    """How the forecast did against the later samples of new series."""
    level, course = pl.col("level"), ("series", "variable")
    later = (
        table.drop_nulls("forecast")
        .with_columns(first=level.first().over(course), spread=level.std().over("variable"))
        .filter(pl.col("time") > pl.col("time").first().over(course), pl.col("spread") > 0)
        .drop_nulls(["level", "first"])
    )
    if later.is_empty():
        return Summary()

    def error(guess: str) -> pl.Expr:
        return ((level - pl.col(guess)) / pl.col("spread")).pow(2).mean().sqrt()

    ratio, coverage = later.select(
        ratio=error("forecast") / error("first").clip(1e-9),
        coverage=level.is_between("low", "high").mean(),
    ).row(0)
    finding = (
        f"Against the later samples, the forecast's error is {ratio:.2f} times that of assuming "
        f"no change, and {coverage:.0%} of them lie in the 90% bands."
    )
    return Summary(findings=[finding], facts={"error_ratio": ratio, "coverage": coverage})
