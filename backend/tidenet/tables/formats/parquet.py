"""Parquet, with the row names that pandas stores after the other columns."""

import json
import re

import polars as pl

from tidenet.errors import Refusal, examples
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.frames import grid_of_columns
from tidenet.tables.limits import check_shape
from tidenet.tables.rows import Rows


def read_parquet(file_name: str, data: bytes, sheet: str | None) -> Contents:
    """From bytes, so that polars has no folder in which to look for other files."""
    scan = pl.scan_parquet(data)
    schema = scan.collect_schema()
    check_shape(file_name, scan.select(pl.len()).collect().item(), len(schema))
    nested = [name for name, kind in schema.items() if kind.is_nested()]
    if nested:
        raise Refusal(
            file_name,
            f"These columns hold lists or records: {examples(nested)}.",
            "Save a table with one value in each cell.",
        )
    pandas = json.loads(pl.read_parquet_metadata(data).get("pandas", "{}"))
    index = pandas.get("index_columns", [])
    frame = scan.collect()
    columns = sorted(frame.get_columns(), key=lambda column: column.name not in index)
    for counted in index:  # evenly spaced numbers, such as times, are stored as their range
        if isinstance(counted, dict) and counted["name"]:
            steps = pl.int_range(frame.height, eager=True) * counted["step"]
            columns.insert(0, (counted["start"] + steps).alias(str(counted["name"])))
    header = [_heading(column.name) for column in columns]
    return Contents(Rows.of_grid(grid_of_columns(file_name, header, columns)))


def _heading(name: str) -> str:
    """Without what pandas makes of an unnamed index, and of a header with several levels."""
    if name.startswith("('") and name.endswith(")"):
        return " ".join(part.strip("'") for part in name[1:-1].split(", ")).strip()
    return re.sub(r"^__index_level_\d+__$", "", name)
