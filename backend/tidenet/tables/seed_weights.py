"""The column of a list that gives each name a weight."""

import re

import numpy as np
import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import DecimalMark
from tidenet.tables.vocabulary import heads_variables, key, words

_HEADINGS = words("weight weights seedweight heat")
_NEVER_WEIGHTS = r"(adj)?[pq](val|value)?(adj)?|fdr|rank|.*id"


def heads_weights(cell: str) -> bool:
    return key(cell) in _HEADINGS


def weight_column(grid: Grid, columns: list[int], is_alone: bool) -> int | None:
    """The one that is called so, or else the only one beside the names if it holds a number."""
    if called := [at for at in columns if heads_weights(grid.header[at])]:
        return called[0]
    if not (is_alone and columns):
        return None
    heading, numbers = grid.header[columns[0]], Numbers(grid)
    if heads_variables(heading) or re.fullmatch(_NEVER_WEIGHTS, key(heading)):
        return None
    return None if (numbers.text | numbers.missing)[:, columns[0]].all() else columns[0]


def read_weights(
    grid: Grid, column: int, pairs: pl.DataFrame, decimal: DecimalMark
) -> dict[str, dict[str, float]]:
    """By set and name. `pairs` has these two, and the `row` of the grid that gave them."""
    remedy = "Give each seed one number, 0 or more. If these are labels, head the column 'label'."

    def refusal(row: int, fault: str) -> Refusal:
        cell = grid.cell(row, column)
        cause = f"The weight '{cell[:40]}' {fault}." if cell else "The weight is missing."
        return Refusal(grid.place(row, column), cause, remedy)

    numbers = Numbers(grid, decimal)
    if len(unread := np.flatnonzero((numbers.text | numbers.missing)[:, column])):
        raise refusal(int(unread[0]), "is not a number")
    values = numbers.take([column], [])[:, 0].tolist()
    weights: dict[str, dict[str, float]] = {}
    for row, label, name in pairs.select("row", "set", "name").iter_rows():
        if values[row] < 0:
            raise refusal(row, "is negative")
        if weights.setdefault(label, {}).setdefault(name, values[row]) != values[row]:
            raise refusal(row, f"is not the one that '{name[:40]}' was given before")
    return weights
