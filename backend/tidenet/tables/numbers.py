"""The numbers in a grid: missing markers, decimal commas and thousands separators."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.reading import DecimalMark

MISSING = (
    *("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "?", "na", "n/a", "n.a.", "#n/a", "<na>"),
    *("nan", "-nan", "null", "none", "nd", "n.d.", "missing"),
)
_NUMBER = r"^[+-]?([0-9][0-9.,]*|[.,][0-9]+)([eE][+-]?[0-9]+)?$"
_SPACED_THOUSANDS = r"^[+-]?[0-9]{1,3}([ '][0-9]{3})+([.,][0-9]+)?$"
_EITHER_MARK = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_WRITTEN_WITH = {
    "point": r"^[+-]?([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]*)(\.[0-9]*)?(e[+-]?[0-9]+)?$",
    "comma": r"^[+-]?([1-9][0-9]{0,2}(\.[0-9]{3})+|[0-9]*)(,[0-9]*)?(e[+-]?[0-9]+)?$",
}
_MOST_NUMBERS_IN_TEXT = 0.1  # a column of names may hold a few that are numbers


def is_number(cell: str) -> bool:
    return re.match(_NUMBER, cell.replace("\N{MINUS SIGN}", "-")) is not None


def is_round(values: NDArray[np.float64]) -> bool:
    """Whether all are multiples of 0.05, as chosen numbers are and measured ones are not."""
    twentieths = np.fmod(values[np.isfinite(values)], 1) * 20
    return np.allclose(twentieths, twentieths.round(), rtol=0)


class Numbers:
    """Parses all cells at once. Only those that are not plain numbers are looked at again."""

    def __init__(self, grid: Grid, decimal: DecimalMark = "auto") -> None:
        self._grid = grid
        self._decimal = decimal
        shape = grid.height, grid.width
        values = grid.cells.cast(pl.Float64, strict=False).to_numpy(writable=True)
        odd = np.flatnonzero(~np.isfinite(values))
        cells = _respelled(grid.cells.gather(odd))
        values[odd] = cells.cast(pl.Float64, strict=False).to_numpy()
        missing = np.zeros(len(values), dtype=bool)
        missing[odd] = cells.is_in(MISSING).to_numpy()
        text = np.zeros(len(values), dtype=bool)
        text[odd] = np.isnan(values[odd]) & ~missing[odd] & ~cells.str.contains(_NUMBER).to_numpy()
        self._values = values.reshape(shape)
        self.missing = missing.reshape(shape)
        self.text = text.reshape(shape)

    def empty_columns(self) -> NDArray[np.bool_]:
        return np.all(self.missing, axis=0)

    def text_columns(self) -> NDArray[np.bool_]:
        filled = (~self.missing).sum(axis=0)
        return self.text.sum(axis=0) > (1 - _MOST_NUMBERS_IN_TEXT) * filled

    def is_whole(self, column: int) -> bool:
        values = self._values[~self.missing[:, column], column]
        return bool(np.all(values == np.round(values)))

    def is_round(self, column: int) -> bool:
        return is_round(self._values[:, column])

    def rise_together(self, one: int, other: int) -> bool:
        order = np.lexsort((self._values[:, other], self._values[:, one]))
        values = self._values[order, other]
        return bool(np.all(values[:-1] <= values[1:]))

    def take(self, columns: Sequence[int], notes: list[str]) -> NDArray[np.float64]:
        """These columns, NaN where a value is missing. Any other cell is refused."""
        values = self._values.take(columns, axis=1)
        missing = self.missing.take(columns, axis=1)
        unread = ~np.isfinite(values) & ~missing
        if unread.any() or self._decimal == "comma":
            positions = np.arange(self._grid.height)[:, None] * self._grid.width + columns
            self._refuse_first(positions[self.text.take(columns, axis=1)], "is not a number")
            self._refuse_first(positions[np.isinf(values)], "is infinite")
            values[~missing] = self._with_marks(positions[~missing], notes)
        return values

    def _with_marks(self, positions: NDArray[np.int64], notes: list[str]) -> NDArray[np.float64]:
        cells = _respelled(self._grid.cells.gather(positions))
        fits = {mark: cells.str.contains(form).to_numpy() for mark, form in _WRITTEN_WITH.items()}
        mark = self._decimal
        if mark == "auto":
            if fits["point"].all() and fits["comma"].all():
                self._refuse_first(
                    positions[cells.str.contains(_EITHER_MARK).to_numpy()],
                    "may have a decimal mark or a thousands separator",
                    "Set the reading option 'decimal' to 'point' or 'comma'.",
                )
            mark = "comma" if fits["comma"].sum() > fits["point"].sum() else "point"
        self._refuse_first(
            positions[~fits[mark]],
            f"does not fit the other numbers, which are read with a decimal {mark}",
            "Write all numbers with the same decimal mark.",
        )
        if mark == "comma":
            notes.append("Commas in numbers are read as decimal marks.")
            cells = cells.str.replace_many([".", ","], ["", "."])
        else:
            notes.append("Commas in numbers are read as thousands separators.")
            cells = cells.str.replace_all(",", "", literal=True)
        values = cells.cast(pl.Float64, strict=False).to_numpy()
        self._refuse_first(positions[~np.isfinite(values)], "is not a finite number")
        return values

    def _refuse_first(
        self,
        positions: NDArray[np.int64],
        fault: str,
        remedy: str = "Put a finite number there, or leave the cell empty if the value is missing.",
    ) -> None:
        if len(positions):
            row, column = divmod(int(positions[0]), self._grid.width)
            more = f" So it is with {len(positions) - 1:,} more." if len(positions) > 1 else ""
            cause = f"'{self._grid.cell(row, column)[:40]}' {fault}.{more}"
            raise Refusal(self._grid.place(row, column), cause, remedy)


def _respelled(cells: pl.Series) -> pl.Series:
    """Lower case, with ASCII digits and signs, and no spaces around or between the digits."""
    unusual = cells.str.contains(r"[^0-9a-z.,+-]").arg_true()
    if not len(unusual):
        return cells
    plain = cells.gather(unusual).str.normalize("NFKC").str.strip_chars().str.to_lowercase()
    plain = plain.str.replace_all("\N{MINUS SIGN}", "-", literal=True)
    closed_up = plain.str.replace_all("[ ']", "")
    return cells.scatter(unusual, closed_up.zip_with(plain.str.contains(_SPACED_THOUSANDS), plain))
