"""What the values look like."""

import numpy as np
from pydantic import BaseModel, Field

from tidenet.methods.arrays import Floats
from tidenet.tables.reading import Values

BINS = 40
HEATMAP_VARIABLES = 60
HEATMAP_SAMPLES = 120


class Histogram(BaseModel):
    edges: list[float] = Field(description="In the file's units; one more than there are counts.")
    counts: list[int]
    is_log: bool = Field(description="The bins are even on a log scale, and zeros are left out.")


class ValuesPreview(BaseModel):
    kind: Values
    reason: str
    preparation: list[str] = Field(description="What a run will record; empty if nothing is done.")
    histogram: Histogram


class Heatmap(BaseModel):
    """An even subset of the prepared variables, and of the samples sorted by series and time."""

    variables: list[str]
    samples: list[str]
    values: list[list[float | None]] = Field(description="One row per variable; null at a gap.")


def histogram(values: Floats, is_log: bool) -> Histogram:
    shown = np.log10(values[values > 0]) if is_log else values[~np.isnan(values)]
    unit = np.abs(shown).max(initial=0) or 1  # keeps the range finite
    counts, edges = np.histogram((shown / unit).round(9), BINS)
    edges = edges.clip(-1, 1) * unit
    return Histogram(
        edges=(10**edges if is_log else edges).tolist(), counts=counts.tolist(), is_log=is_log
    )


def heatmap(values: Floats, variables: list[str], samples: list[str]) -> Heatmap:
    rows = even_subset(len(variables), HEATMAP_VARIABLES)
    columns = even_subset(len(samples), HEATMAP_SAMPLES)
    shown = values[rows][:, columns].tolist()
    return Heatmap(
        variables=[variables[row] for row in rows],
        samples=[samples[column] for column in columns],
        values=[[None if np.isnan(value) else value for value in row] for row in shown],
    )


def even_subset(count: int, most: int) -> list[int]:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()
