"""The design of a dataset: sample by sample, and series by time."""

from collections import Counter, defaultdict

import numpy as np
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


def sample_rows(dataset: Dataset) -> list[SampleRow]:
    """In the order of the file, with the samples that were left out."""
    sheet, is_seen = dataset.samples, ~np.isnan(dataset.values)
    missing = (len(is_seen) - is_seen.sum(axis=0)).tolist()
    with np.errstate(over="ignore"):
        totals = dataset.values.sum(axis=0, where=is_seen).tolist()
    rows = [
        SampleRow(
            sample=name,
            time=sheet.times[at] if sheet.times else None,
            series=sheet.series[at],
            condition=sheet.conditions[at] if sheet.conditions else None,
            batch=sheet.batches[at] if sheet.batches else None,
            include=True,
            missing=missing[at],
            total=totals[at] if np.isfinite(totals[at]) else None,
        )
        for at, name in enumerate(sheet.names)
    ]
    for one in dataset.left_out:
        row = SampleRow(
            sample=one.name,
            time=one.time,
            series=one.series,
            condition=one.condition,
            batch=one.batch,
            include=False,
            missing=None,
            total=None,
        )
        rows.insert(one.position, row)
    return rows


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
