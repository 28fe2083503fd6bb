"""The design of a dataset: sample by sample, and series by time."""

from collections import Counter, defaultdict

import numpy as np
import polars as pl
from pydantic import BaseModel, Field

from tidenet.tables.records import Dataset, SampleSheet


class SampleRow(BaseModel):
    sample: str
    time: float | None
    series: str | None
    condition: str | None
    batch: str | None
    include: bool
    missing: int | None = Field(description="How many of its values are missing.")
    total: float | None = Field(description="The sum of its values.")


class SeriesPreview(BaseModel):
    name: str
    times: list[float]
    replicates: list[int] = Field(description="The number of samples at each time.")


_SCHEMA = pl.Schema(
    {
        "sample": pl.String,
        "time": pl.Float64,
        "series": pl.String,
        "condition": pl.String,
        "batch": pl.String,
        "include": pl.Boolean,
        "missing": pl.Int64,
        "total": pl.Float64,
    }
)


def sample_table(dataset: Dataset) -> pl.DataFrame:
    """Rows of `SampleRow` in the order of the file, with the samples that were left out."""
    sheet, is_seen = dataset.samples, ~np.isnan(dataset.values)
    with np.errstate(over="ignore"):
        totals = dataset.values.sum(axis=0, where=is_seen)
    design = [sheet.names, sheet.times, sheet.series, sheet.conditions, sheet.batches]
    blank = [None] * len(sheet.names)
    rows = list(
        zip(
            *(column or blank for column in design),
            [True] * len(blank),
            (len(is_seen) - is_seen.sum(axis=0)).tolist(),
            [total if np.isfinite(total) else None for total in totals.tolist()],
            strict=True,
        )
    )
    for one in dataset.left_out:
        described = one.name, one.time, one.series, one.condition, one.batch
        rows.insert(one.position, (*described, False, None, None))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def series_of(sheet: SampleSheet) -> list[SeriesPreview]:
    if sheet.times is None:
        return []
    counts: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for name, time in zip(sheet.series, sheet.times, strict=True):
        counts[name][time] += 1
    return [
        SeriesPreview(name=name, times=sorted(at), replicates=[at[time] for time in sorted(at)])
        for name, at in counts.items()
    ]
