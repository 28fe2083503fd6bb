"""A network as its file lists it."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True)
class Listing:
    edges: pl.DataFrame  # may hold repeats, and pairs marked 0
    nodes: Collection[str] = ()  # that the file names, with or without edges
    directed: bool | None = None  # where the format says
    headings: tuple[str, ...] = ()
