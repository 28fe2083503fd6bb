"""The words and numbers that tell whether an edge activates or represses."""

import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.numbers import MISSING
from tidenet.tables.vocabulary import words

_SIGNS = {
    **dict.fromkeys(
        words("+ positive up activation activates activator activate stimulation ->"), 1
    ),
    **dict.fromkeys(words("- \N{MINUS SIGN} \N{EN DASH} negative down"), -1),
    **dict.fromkeys(
        words("repression represses repressor inhibition inhibits inhibitor inhibit -|"), -1
    ),
}
_UNKNOWN_SIGN = (words("+- -+ +/- dual unknown") | set(MISSING)) - _SIGNS.keys()


def holds_signs(grid: Grid, column: int) -> bool:
    cells = set(grid.column(column).str.to_lowercase().unique())
    return bool(cells & _SIGNS.keys()) and cells <= _SIGNS.keys() | _UNKNOWN_SIGN


def signs_of(cells: pl.Series) -> pl.Series:
    """0 for the number 0, and null for what is neither a number nor a sign's word."""
    amounts = cells.str.replace_many([",", "\N{MINUS SIGN}"], [".", "-"]).cast(
        pl.Float64, strict=False
    )
    return cells.str.to_lowercase().replace_strict(
        _SIGNS, default=amounts.fill_nan(None).sign().cast(pl.Int64)
    )


def read_signs(grid: Grid, column: int) -> pl.Series:
    cells = grid.column(column).str.to_lowercase()
    signs = signs_of(cells)
    unread = (signs.is_null() & ~cells.is_in(list(_UNKNOWN_SIGN))).arg_true()
    if len(unread):
        raise Refusal(
            grid.place(unread[0], column),
            f"'{grid.cell(unread[0], column)[:40]}' is not a sign.",
            "Write 1, -1, + or -, or leave the cell empty.",
        )
    return signs.replace(0, None)
