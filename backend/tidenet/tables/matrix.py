"""A matrix of variables over time."""

import re

import numpy as np
import polars as pl

from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Dataset, SampleSheet
from tidenet.tables.source import Source

__all__ = ["Reading", "read_dataset"]


def read_dataset(
    file: Source, samples: Source | None = None, reading: Reading = AUTOMATIC
) -> Dataset:
    text = re.sub(r"\n+", "\n", file.path.read_text())
    frame = pl.read_csv(
        text.encode(), separator="\t" if "\t" in text else ",", infer_schema_length=None
    )
    frame = frame.rename({"Time": "time"}, strict=False)
    if "time" in frame.columns:
        times = frame["time"].cast(pl.Float64).to_numpy()
        starts = np.cumsum(times == times[0])
        series = tuple(map(str, frame["series"] if "series" in frame.columns else starts))
        values = frame.drop("time", "series", strict=False)
        sheet = SampleSheet(tuple(map(str, range(len(times)))), tuple(times.tolist()), series)
        return Dataset(tuple(values.columns), values.to_numpy().T.astype(np.float64), sheet)
    names = tuple(frame.columns[1:])
    found = tuple(float(re.findall(r"[\d.]+", name)[-1]) for name in names)
    sheet = SampleSheet(names, found, ("1",) * len(names))
    variables = tuple(map(str, frame.to_series()))
    return Dataset(variables, frame.select(names).to_numpy().astype(np.float64), sheet)
