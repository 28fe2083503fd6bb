"""Slices of a run's tables, as the server would give them, to carry inside the report."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from tidenet.analyses.run_folder import EarlierRun
from tidenet.tables.slices import slice_json, take_slice

MOST_BYTES = 4_000_000
MOST_ROWS = 100_000  # of one slice

Condition = tuple[str, str, str | float | bool]


@dataclass(frozen=True)
class Excerpt:
    """It answers a figure that asks with these conditions, or with a lower bound for an `le`."""

    table: str
    where: tuple[Condition, ...] = ()
    columns: tuple[str, ...] | None = None
    limit: int | None = None


@dataclass(frozen=True)
class Figures:
    """A group of figures, by its name in the page's `report/groups.ts`, and all that it reads."""

    name: str
    excerpts: Sequence[Excerpt]
    featured: Sequence[str] = field(default_factory=list)  # what it is to show


def rows_of(table: str, **equal: str | float | bool) -> Excerpt:
    return Excerpt(table, tuple((column, "eq", value) for column, value in equal.items()))


def first_of(table: pl.LazyFrame, column: str, most: int) -> list[Any]:
    """The first different values of a column."""
    first = table.select(pl.col(column).unique(maintain_order=True).head(most))
    return first.collect().to_series().to_list()


def facts_of(run: EarlierRun) -> dict[str, Any]:
    return run.record.summary.facts


def embedded(groups: Iterable[Figures], tables: Mapping[str, pl.LazyFrame]) -> dict[str, object]:
    """A group gets all its rows or, if there is no room for them, none and is marked so."""
    kept: dict[Excerpt, str] = {}
    listed = []
    for group in groups:
        wanted = [one for one in group.excerpts if one.table in tables and one not in kept]
        taken = _taken(wanted, tables, MOST_BYTES - sum(map(len, kept.values())))
        kept |= taken or {}
        listed.append({"name": group.name, "featured": group.featured, "fits": taken is not None})
    excerpts = [
        {"table": one.table, "where": one.where, "hasAllColumns": not one.columns}
        | json.loads(rows)
        for one, rows in kept.items()
    ]
    return {"groups": listed, "excerpts": excerpts}


def _taken(
    excerpts: list[Excerpt], tables: Mapping[str, pl.LazyFrame], room: int
) -> dict[Excerpt, str] | None:
    taken = {}
    for one in excerpts:
        where = [":".join(map(str, condition)) for condition in one.where]
        limit = MOST_ROWS + 1 if one.limit is None else one.limit
        total, rows = take_slice(tables[one.table], where, one.columns, 0, limit)
        taken[one] = slice_json(total, rows)
        room -= len(taken[one])
        if room < 0 or rows.height > MOST_ROWS:
            return None
    return taken
