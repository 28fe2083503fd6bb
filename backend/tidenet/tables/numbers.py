"""The numbers in a grid: missing markers, decimal commas and thousands separators."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Question, Refusal
from tidenet.tables.grid import Grid, is_ascii
from tidenet.tables.reading import DecimalMark

MISSING = (
    *("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "?", "na", "n/a", "n.a.", "#n/a", "<na>"),
    *("nan", "-nan", "null", "none", "nd", "n.d.", "missing", "filtered"),
    # Excel's #N/A in German, French and Spanish, Dutch, Russian, and the Nordic languages.
    *("#nv", "#n/d", "#n/b", "#н/д", "#i/t", "#saknas!", "#puuttuu!"),
)
_NUMBER = r"^[+-]?([0-9][0-9.,]*|[.,][0-9]+)([eE][+-]?[0-9]+)?$"
_SPACED_THOUSANDS = r"^[+-]?[0-9]{1,3}([ '][0-9]{3})+([.,][0-9]+)?$"
_EITHER_MARK = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_WRITTEN_WITH = {
    "point": r"^[+-]?([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]*)(\.[0-9]*)?(e[+-]?[0-9]+)?$",
    "comma": r"^[+-]?([1-9][0-9]{0,2}(\.[0-9]{3})+|[0-9]*)(,[0-9]*)?(e[+-]?[0-9]+)?$",
}
_COMMA_NOTE = "Numbers are read with a decimal comma."
_MISSING, _PLAIN, _COMMA, _GROUPED, _TEXT = range(5)  # kinds of cell
_CELLS_AT_ONCE = 1_000_000
_CELLS_SAMPLED = 20_000
_MOST_NUMBERS_IN_TEXT = 0.1  # a column of names may hold a few that are numbers


def is_number(cell: str) -> bool:
    return bool(re.match(f"{_NUMBER}|{_SPACED_THOUSANDS}", cell.replace("\N{MINUS SIGN}", "-")))


def is_round(values: NDArray[np.float64]) -> bool:
    """Whether all are multiples of 0.05, as chosen numbers are and measured ones are not."""
    twentieths = np.fmod(values[np.isfinite(values)], 1) * 20
    return np.allclose(twentieths, twentieths.round(), rtol=0)


class Numbers:
    """Parses all cells at once. Only those that are not plain numbers are looked at again."""

    def __init__(self, grid: Grid, decimal: DecimalMark = "auto") -> None:
        self._grid = grid
        self._decimal = decimal
        values = np.empty(len(grid.cells))
        kinds = np.empty(len(grid.cells), dtype=np.uint8)
        for start in range(0, len(values), _CELLS_AT_ONCE):
            block = slice(start, start + _CELLS_AT_ONCE)
            values[block], kinds[block] = _parsed(grid.cells[block])
        self._values = values.reshape(grid.height, grid.width)
        self._kinds = kinds.reshape(grid.height, grid.width)
        self.missing = self._kinds == _MISSING
        self.text = self._kinds == _TEXT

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

    def counts_up(self, column: int, *, by_one: bool) -> bool:
        """Whether these are rising whole numbers; `by_one`, from 0 or 1 without a gap."""
        values = self._values[:, column]
        steps = np.diff(values)
        if by_one:
            return values[0] in (0, 1) and bool(np.all(steps == 1))
        return self.is_whole(column) and bool(np.all(steps > 0))

    def rise_together(self, one: int, other: int) -> bool:
        order = np.lexsort((self._values[:, other], self._values[:, one]))
        values = self._values[order, other]
        return bool(np.all(values[:-1] <= values[1:]))

    def take(self, columns: Sequence[int], notes: list[str]) -> NDArray[np.float64]:
        """These columns, NaN where a value is missing. Any other cell is refused."""
        values = self._values.take(columns, axis=1)
        kinds = self._kinds.take(columns, axis=1)
        if not self._are_settled(columns, kinds, notes) or np.isinf(values).any():
            positions = self._grid.positions(range(self._grid.height), columns)
            texts = positions[kinds == _TEXT]
            self._refuse_first(
                texts[self._grid.cells.gather(texts).str.contains(r"\d\s*%\s*$").to_numpy()],
                "is not a number",
                "Remove the percent signs; in a spreadsheet, format the cells as numbers.",
            )
            self._refuse_first(texts, "is not a number")
            self._refuse_first(positions[np.isinf(values)], "is infinite")
            given = kinds != _MISSING
            values[given] = self._with_marks(positions[given], notes)
        return values

    def _are_settled(
        self, columns: Sequence[int], kinds: NDArray[np.uint8], notes: list[str]
    ) -> bool:
        """Whether the first parse stands: one decimal mark, which cannot be marking thousands."""
        if (kinds >= _GROUPED).any():
            return False
        first = range(min(self._grid.height, _CELLS_SAMPLED // len(columns) + 1))
        cells = self._grid.cells.gather(self._grid.positions(first, columns).ravel())
        marked = cells.filter(cells.str.contains("[0-9][.,]"))
        may_be_thousands = marked.str.strip_chars().str.contains(_EITHER_MARK).all()
        if not (kinds == _COMMA).any():
            # No program writes decimals as 1.200 beside 35, but counts are written so.
            has_padding = (
                marked.str.ends_with("0").any() and cells.str.contains(r"^[1-9]\d*$").any()
            )
            is_doubtful = may_be_thousands and has_padding
            return self._decimal == "point" or (self._decimal == "auto" and not is_doubtful)
        has_point = self._grid.cells.str.contains(r"\.[0-9]").to_numpy().reshape(self._kinds.shape)
        if may_be_thousands or self._decimal == "point" or has_point[:, columns].any():
            return False
        notes.append(_COMMA_NOTE)
        return True

    def _with_marks(self, positions: NDArray[np.int64], notes: list[str]) -> NDArray[np.float64]:
        cells = _respelled(self._grid.cells.gather(positions))
        fits = {mark: cells.str.contains(form).to_numpy() for mark, form in _WRITTEN_WITH.items()}
        mark = self._decimal
        if mark == "auto":
            if fits["point"].all() and fits["comma"].all():
                self._refuse_first(
                    positions[cells.str.contains(_EITHER_MARK).to_numpy()],
                    "may have a decimal mark or a thousands separator",
                    "Write such numbers as 1200 or 1.2, or set the option 'decimal'.",
                    Question("decimal", list(_WRITTEN_WITH)),
                )
            mark = "comma" if fits["comma"].sum() > fits["point"].sum() else "point"
        self._refuse_first(
            positions[~fits[mark]],
            f"does not fit the other numbers, which are read with a decimal {mark}",
            "Write all numbers with the same decimal mark.",
        )
        if mark == "comma":
            notes.append(_COMMA_NOTE)
            cells = cells.str.replace_many([".", ","], ["", "."])
        elif cells.str.contains(",", literal=True).any():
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
        question: Question | None = None,
    ) -> None:
        if len(positions):
            row, column = divmod(int(positions[0]), self._grid.width)
            more = f" Cells like it: {len(positions):,}." if len(positions) > 1 else ""
            cause = f"'{self._grid.cell(row, column)[:40]}' {fault}.{more}"
            raise Refusal(self._grid.place(row, column), cause, remedy, question)


def _parsed(cells: pl.Series) -> tuple[NDArray[np.float64], NDArray[np.uint8]]:
    """Each cell's kind, and its value if a lone point or comma is a decimal mark."""
    values = cells.cast(pl.Float64, strict=False).to_numpy(writable=True)
    kinds = np.full(len(cells), _PLAIN, dtype=np.uint8)
    odd = np.flatnonzero(~np.isfinite(values))
    respelled = _respelled(cells.gather(odd))
    pointed = respelled.str.replace(",", ".", literal=True)
    values[odd] = pointed.cast(pl.Float64, strict=False).to_numpy()
    kinds[odd[(pointed != respelled).to_numpy()]] = _COMMA
    unread = np.isnan(values[odd])
    rest = respelled.filter(unread)
    kinds[odd[unread]] = np.select(
        [rest.is_in(MISSING).to_numpy(), rest.str.contains(_NUMBER).to_numpy()],
        [_MISSING, _GROUPED],
        _TEXT,
    )
    return values, kinds


def _respelled(cells: pl.Series) -> pl.Series:
    """Lower case, with ASCII digits and signs, and no spaces around or between the digits."""
    unusual = cells.str.contains(r"[^0-9a-z.,+-]").arg_true()
    if not len(unusual):
        return cells
    plain = cells.gather(unusual)
    if not is_ascii(plain):
        plain = plain.str.normalize("NFKC").str.replace_all("\N{MINUS SIGN}", "-", literal=True)
    plain = plain.str.strip_chars().str.to_lowercase()
    closed_up = plain.str.replace_all("[ ']", "")
    return cells.scatter(unusual, closed_up.zip_with(plain.str.contains(_SPACED_THOUSANDS), plain))
