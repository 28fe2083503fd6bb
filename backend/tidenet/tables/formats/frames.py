"""Typed columns as cells of text, so that every format meets the same rules."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid

_CELLS_AT_ONCE = 1_000_000


def grid_of_columns(file_name: str, header: list[str], columns: Sequence[pl.Series]) -> Grid:
    """The header counts as line 1."""
    height, width = len(columns[0]), len(columns)
    if not height:
        raise Refusal(file_name, "The table has no rows.", "Export the table again.")
    step = _CELLS_AT_ONCE // width + 1
    blocks = []
    for start in range(0, height, step):
        cells = pl.concat([_as_text(column.slice(start, step)) for column in columns], rechunk=True)
        blocks.append(cells.gather(np.arange(len(cells)).reshape(width, -1).T.ravel()))
    return Grid(file_name, header, pl.concat(blocks), 1, np.arange(2, height + 2))


def _as_text(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Duration:
        column = (column / pl.Series([3_600_000], dtype=pl.Duration("ms"))).cast(pl.String) + " h"
    elif column.dtype == pl.Datetime:
        column = column.dt.to_string("%Y-%m-%dT%H:%M:%S%.f").str.strip_suffix("T00:00:00")
    return column.cast(pl.String).fill_null("")
