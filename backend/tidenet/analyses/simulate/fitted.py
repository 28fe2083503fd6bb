"""From the tables of a network run to a system that can be solved."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from tidenet.analyses.network.model import Model
from tidenet.analyses.run_folder import aliases_in
from tidenet.methods.course import TimeCourse
from tidenet.methods.network.equations import INPUT, TERMS, Equations
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.simulation.system import System
from tidenet.methods.units import Units


@dataclass(frozen=True)
class Fitted:
    """A system with its names."""

    system: System
    variables: list[str]
    inputs: list[str]
    series: list[str]
    catalogue: pl.DataFrame  # the run's table of variables; empty if the nodes are modules
    facts: dict[str, Any]

    @property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        return aliases_in(self.catalogue.lazy())

    @property
    def noun(self) -> str:
        return "module" if self.facts["level"] == "modules" else "variable"

    def duration(self, time: float) -> str:
        return f"{float(f'{time:.3g}'):g} {self.facts['time_unit'] or 'time units'}"


def read_fitted(model: Model) -> Fitted:
    facts: dict[str, Any] = dict(model.facts)
    table = model.tables["levels"].collect()
    levels, inputs = (table.filter(kind=kind) for kind in ("variable", "input"))
    variables, series, input_names = (
        column.unique(maintain_order=True)
        for column in (levels["name"], levels["series"], inputs["name"])
    )
    points = levels.head(levels.height // len(variables))
    units = Units(**facts["units"])
    dynamics = Dynamics.RELATIVE if units.name == "shares" else Dynamics.ABSOLUTE
    system = System(
        TimeCourse(
            levels["level"].to_numpy().reshape(-1, points.height),
            points["time"].to_numpy(),
            points.select(_numbered("series", series)).to_series().to_numpy(),
        ),
        inputs["level"].to_numpy().reshape(-1, points.height),
        levels["noise"].to_numpy()[:: points.height],
        _equations(model.tables["equations"], variables, input_names),
        Dynamics.ADDITIVE if facts["dynamics"] == "additive" else dynamics,
        facts["delay"],
        units,
        facts["floor"],
    )
    catalogue = model.tables["variables"].filter(pl.lit(facts["level"] != "modules")).collect()
    return Fitted(system, [*variables], [*input_names], [*series], catalogue, facts)


def _numbered(column: str, names: pl.Series) -> pl.Expr:
    return pl.col(column).cast(pl.Enum(names), strict=False).to_physical().cast(pl.Int64)


def _equations(table: pl.LazyFrame, variables: pl.Series, inputs: pl.Series) -> Equations:
    columns = table.select(
        pl.col("draw") - 1,
        _numbered("target", variables),
        pl.when(term=TERMS[INPUT])
        .then(_numbered("source", inputs))
        .otherwise(_numbered("source", variables)),
        _numbered("term", pl.Series(TERMS)),
        "coefficient",
        pl.col("after").fill_null(-np.inf),
        "causal",
    )
    return Equations(*(column.to_numpy(writable=True) for column in columns.collect()))
