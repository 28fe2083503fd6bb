"""A rectangle of text cells that knows where each cell stands in its file."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Refusal
from tidenet.tables.export import without_text_mark

_INVISIBLE = {"\xa0": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""}  # pasted from the web


def as_typed(cells: pl.Series) -> pl.Series:
    """Cells without the padding and the marks that saving adds."""
    if not is_ascii(cells):
        cells = cells.str.replace_many(_INVISIBLE).str.normalize("NFC")
    return without_text_mark(cells.str.strip_chars())


def as_labels(cells: pl.Series) -> pl.Series:
    """As typed, and with subject 2.0 as subject 2."""
    return as_typed(cells).str.replace(r"^(-?\d+)[.,]0+$", "${1}")


def is_ascii(cells: pl.Series) -> bool:
    """Such text needs no normalising, which is the slowest step for a long column."""
    return (cells.str.len_bytes() == cells.str.len_chars()).all()


@dataclass(frozen=True)
class Grid:
    file_name: str
    header: list[str]  # blank where a column has no name
    cells: pl.Series  # row after row in one series, so that wide tables cost no more than tall ones
    header_line: int
    lines: NDArray[np.int64]
    turned_from: "Grid | None" = None

    @property
    def width(self) -> int:
        return len(self.header)

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    def column(self, column: int) -> pl.Series:
        return as_typed(self.cells.gather_every(self.width, column))

    def labels(self, column: int) -> list[str]:
        return as_labels(self.cells.gather_every(self.width, column)).to_list()

    def title(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def cell(self, row: int, column: int) -> str:
        return str(self.cells[row * self.width + column]).strip()

    def filled_column(self, column: int, what: str) -> pl.Series:
        cells = self.column(column)
        blank = (cells == "").arg_true()
        if len(blank):
            raise Refusal(
                self.place(blank[0], column), f"The {what} is missing.", "Fill in the cell."
            )
        return cells

    def place(self, row: int, column: int) -> str:
        """Row -1 is the header."""
        if self.turned_from is not None:
            return self.turned_from.place(column - 1, row + 1)
        line = self.header_line if row < 0 else self.lines[row]
        name = f" ('{self.header[column][:40]}')" if self.header[column] else ""
        return f"{self.file_name}, line {line}, column {column + 1}{name}"

    def positions(self, rows: Sequence[int], columns: Sequence[int]) -> NDArray[np.int64]:
        """Where these rows by these columns are in `cells`."""
        return np.add.outer(np.array(rows) * self.width, np.array(columns))

    def take(self, rows: list[int]) -> "Grid":
        cells = self.cells.gather(self.positions(rows, range(self.width)).ravel())
        return replace(self, cells=cells, lines=self.lines[rows])

    def without(self, columns: Collection[int]) -> "Grid":
        if not columns:
            return self
        is_kept = np.array([column not in columns for column in range(self.width)])
        header = list(compress(self.header, is_kept))
        return replace(self, header=header, cells=self.cells.filter(np.tile(is_kept, self.height)))

    def turned(self) -> "Grid":
        """Rows as columns: the first column becomes the header."""
        whole = pl.concat([pl.Series(self.header), self.cells])
        order = np.arange(len(whole), dtype=np.uint32).reshape(-1, self.width).T[1:].ravel()
        header = [self.header[0], *self.column(0)]
        return replace(self, header=header, cells=whole.gather(order), turned_from=self)
