"""Previews of networks, sets, schedules and totals."""

import polars as pl
from pydantic import BaseModel, Field

from tidenet.tables.records import NameSets, Network, Schedule, Totals

FIRST_FEW = 10
MOST_DRAWN = 600


class EdgePreview(BaseModel):
    source: str
    target: str
    sign: int = Field(description="1 or -1, or 0 if it has none.")


class NetworkPreview(BaseModel):
    nodes: int
    edges: int
    columns: list[str]
    directed: bool | None = Field(description="Null if the file does not say.")
    is_matrix: bool = Field(description="Whether the file is an adjacency matrix.")
    first_edges: list[EdgePreview]
    drawn: list[EdgePreview] = Field(
        description="The edges in its picture: all, or those among the best-linked nodes."
    )
    notes: list[str]


class SetPreview(BaseModel):
    name: str
    size: int
    first_names: list[str]


class SetsPreview(BaseModel):
    sets: int
    names: int
    first_sets: list[SetPreview]
    notes: list[str]


class SchedulePreview(BaseModel):
    events: int
    inputs: list[str]
    notes: list[str]


class TotalsPreview(BaseModel):
    samples: int
    notes: list[str]


def preview_schedule(schedule: Schedule) -> SchedulePreview:
    names = sorted({event.name for event in schedule.events})
    return SchedulePreview(events=len(schedule.events), inputs=names, notes=list(schedule.notes))


def preview_totals(totals: Totals) -> TotalsPreview:
    return TotalsPreview(samples=len(totals.values), notes=list(totals.notes))


def preview_network(network: Network) -> NetworkPreview:
    edges = network.edges
    return NetworkPreview(
        nodes=pl.concat([edges["source"], edges["target"]]).n_unique() + len(network.nodes),
        directed=network.directed,
        edges=edges.height,
        columns=edges.columns,
        is_matrix=network.is_matrix,
        drawn=_listed(_among_hubs(edges)),
        first_edges=_listed(edges.head(FIRST_FEW)),
        notes=list(network.notes),
    )


def _listed(edges: pl.DataFrame) -> list[EdgePreview]:
    sign = pl.col("sign").fill_null(0) if "sign" in edges else pl.lit(0).alias("sign")
    return [EdgePreview(**row) for row in edges.select("source", "target", sign).to_dicts()]


def _among_hubs(edges: pl.DataFrame) -> pl.DataFrame:
    edges = edges.filter(pl.col("source") != pl.col("target"))
    ends = pl.concat([edges["source"], edges["target"]]).alias("node")
    hubs = ends.value_counts().sort("count", "node", descending=[True, False])["node"]
    # An edge enters the picture with the less linked of its ends.
    entry = pl.max_horizontal(pl.col("source", "target").cast(pl.Enum(hubs)).to_physical())
    order = [entry, pl.col("source"), pl.col("target")]
    return edges.bottom_k(MOST_DRAWN, by=order).sort("source", "target")


def preview_sets(sets: NameSets) -> SetsPreview:
    first = [
        SetPreview(name=name, size=len(members), first_names=list(members[:FIRST_FEW]))
        for name, members in list(sets.sets.items())[:FIRST_FEW]
    ]
    return SetsPreview(
        sets=len(sets.sets), names=len(sets.names), first_sets=first, notes=list(sets.notes)
    )
