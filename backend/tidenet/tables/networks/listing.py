"""A network as its file lists it."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

# One number for each pair of coded ends, in their order. It sorts far faster than two columns.
PAIR = pl.col("source").to_physical().cast(pl.Int64) * 2**32 + pl.col("target").to_physical()


@dataclass(frozen=True)
class Listing:
    edges: pl.DataFrame  # may hold repeats, and pairs marked 0
    nodes: Collection[str] = ()  # that the file names, with or without edges
    directed: bool | None = None  # where the format says
    headings: tuple[str, ...] = ()
    is_matrix: bool = False
