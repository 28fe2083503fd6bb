"""A dataset's design as a sample sheet, to fill in and give back."""

from pathlib import Path
from typing import IO

import polars as pl

from tidenet.analyses.preview import DatasetPreview
from tidenet.tables.export import write_tsv


def write_sample_sheet(preview: DatasetPreview, target: Path | IO[bytes]) -> None:
    time = f"time ({preview.time_unit})" if preview.time_unit else "time"
    rows = pl.DataFrame([dict(row) for row in preview.sheet], infer_schema_length=None)
    sheet = rows.select(
        "sample",
        pl.col("time").cast(pl.Float64).alias(time),
        pl.col("series", "condition", "batch").cast(pl.String),
        include=pl.when("include").then(pl.lit("yes")).otherwise(pl.lit("no")),
    )
    write_tsv(sheet, target)
