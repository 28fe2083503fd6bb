"""What the user is shown of a file before anything is run on it."""

from collections import Counter, defaultdict

import numpy as np
import polars as pl
from pydantic import BaseModel, Field

from tidenet.tables.records import Dataset, NameSets, Network, SampleSheet, Schedule, Totals
from tidenet.tables.replicates import looks_like_replicates

HEATMAP_VARIABLES = 60
HEATMAP_SAMPLES = 120
FIRST_FEW = 10


class SeriesPreview(BaseModel):
    name: str
    times: list[float]
    replicates: list[int] = Field(description="The number of samples at each time.")


class Heatmap(BaseModel):
    """An even subset of the variables, and of the samples sorted by series and time."""

    variables: list[str]
    samples: list[str]
    values: list[list[float | None]] = Field(description="One row per variable; null at a gap.")


class DatasetPreview(BaseModel):
    variables: int
    samples: int
    times: list[float] | None = Field(description="Sorted and distinct; null if none are given.")
    time_unit: str | None
    missing: int = Field(description="The number of missing values.")
    series: list[SeriesPreview] = Field(description="Empty if no times are given.")
    heatmap: Heatmap
    notes: list[str] = Field(description="What the reader decided or noticed.")
    looks_like_replicates: bool = Field(description="The series seem to repeat one trajectory.")


class NetworkPreview(BaseModel):
    nodes: int
    edges: int
    columns: list[str]
    first_edges: list[tuple[str, str]] = Field(description="Source and target.")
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


def preview_dataset(dataset: Dataset) -> DatasetPreview:
    sheet = dataset.samples
    series = _series(sheet)
    return DatasetPreview(
        variables=len(dataset.variables),
        samples=len(sheet.names),
        times=None if sheet.times is None else sorted(set(sheet.times)),
        time_unit=sheet.time_unit,
        missing=int(np.isnan(dataset.values).sum()),
        series=series,
        heatmap=_heatmap(dataset, [one.name for one in series]),
        notes=list(dataset.notes),
        looks_like_replicates=looks_like_replicates(dataset),
    )


def preview_network(network: Network) -> NetworkPreview:
    edges = network.edges
    return NetworkPreview(
        nodes=pl.concat([edges["source"], edges["target"]]).n_unique(),
        edges=edges.height,
        columns=edges.columns,
        first_edges=edges.select("source", "target").head(FIRST_FEW).rows(),
        notes=list(network.notes),
    )


def preview_sets(sets: NameSets) -> SetsPreview:
    first = [
        SetPreview(name=name, size=len(members), first_names=list(members[:FIRST_FEW]))
        for name, members in list(sets.sets.items())[:FIRST_FEW]
    ]
    return SetsPreview(
        sets=len(sets.sets), names=len(sets.names), first_sets=first, notes=list(sets.notes)
    )


def _series(sheet: SampleSheet) -> list[SeriesPreview]:
    if sheet.times is None:
        return []
    counts: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for name, time in zip(sheet.series, sheet.times, strict=True):
        counts[name][time] += 1
    return [
        SeriesPreview(name=name, times=sorted(at), replicates=[at[time] for time in sorted(at)])
        for name, at in counts.items()
    ]


def _heatmap(dataset: Dataset, series: list[str]) -> Heatmap:
    sheet = dataset.samples
    order = np.arange(len(sheet.names))
    if sheet.times is not None:
        rank = {name: index for index, name in enumerate(series)}
        order = np.lexsort((sheet.times, [rank[name] for name in sheet.series]))
    rows = _even_subset(len(dataset.variables), HEATMAP_VARIABLES)
    columns = order[_even_subset(len(order), HEATMAP_SAMPLES)]
    values = dataset.values[rows][:, columns].tolist()
    return Heatmap(
        variables=[dataset.variables[row] for row in rows],
        samples=[sheet.names[column] for column in columns],
        values=[[None if np.isnan(value) else value for value in row] for row in values],
    )


def _even_subset(count: int, most: int) -> list[int]:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()
