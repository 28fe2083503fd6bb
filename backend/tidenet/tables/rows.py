"""A file's rows as they come: titles, comments, a header and data, of any lengths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid, as_typed
from tidenet.tables.limits import check_size
from tidenet.tables.vocabulary import TOTALS

HEADER_SEARCH = 30  # rows


@dataclass(frozen=True)
class Rows:
    file_name: str
    cells: pl.Series  # a list of text per row
    lines: NDArray[np.int64]  # where each row starts in the file

    @classmethod
    def of(
        cls, file_name: str, rows: Sequence[Sequence[str]], lines: Sequence[int] | None = None
    ) -> "Rows":
        numbers = np.arange(1, len(rows) + 1) if lines is None else np.array(lines, dtype=np.int64)
        flat = pl.Series([cell for row in rows for cell in row], dtype=pl.String)
        owner = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        grouped = pl.DataFrame({"row": owner, "cell": flat}).group_by("row", maintain_order=True)
        return cls(file_name, grouped.all()["cell"], numbers)

    @classmethod
    def of_grid(cls, grid: Grid) -> "Rows":
        cells = pl.concat([pl.Series(grid.header), grid.cells]).reshape((-1, grid.width))
        return cls(grid.file_name, cells.arr.to_list(), np.append(grid.header_line, grid.lines))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, row: int) -> list[str]:
        return as_typed(self.cells[row]).to_list()

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return self.cells.list.len().to_numpy().astype(np.int64)

    @cached_property
    def width(self) -> int:
        """The commonest length of a row; the longer one in a tie."""
        counts = np.bincount(self.lengths)
        return int(np.flatnonzero(counts == counts.max())[-1])

    def column(self, column: int) -> pl.Series:
        """Blank where a row is too short."""
        return as_typed(self.cells.list.get(column, null_on_oob=True).fill_null(""))

    def members(self, first: int) -> pl.DataFrame:
        """The filled cells from column `first` on, each as a `name` with its `row`."""
        listed = pl.DataFrame({"name": self.cells.list.slice(first)}).with_row_index("row")
        flat = listed.explode("name", empty_as_null=False)
        return flat.with_columns(name=as_typed(flat["name"])).filter(pl.col("name") != "")

    def between(self, start: int, stop: int | None = None) -> "Rows":
        return replace(self, cells=self.cells[start:stop], lines=self.lines[start:stop])

    def place(self, row: int) -> str:
        return f"{self.file_name}, line {self.lines[row]}"

    def without_comments(self, notes: list[str]) -> "Rows":
        """Drop rows that start with '#', except a header or a name that does."""
        marked = self.cells.list.first().str.starts_with("#").to_numpy()
        if marked.all():
            raise Refusal(
                self.file_name, "Every line is a comment.", "Remove the '#' before the data."
            )
        if not marked.any():
            return self
        plain = self.take(~marked)
        kept = ~marked
        for row in np.flatnonzero(marked & (self.lengths == plain.width)).tolist():
            is_near_table = self.lines[row + 1 : row + 2].sum() >= plain.lines[0]
            is_last = row == len(self) - 1
            kept[row] = (is_near_table or is_last) and sum(map(bool, self[row])) > 1
            kept[row] &= not self[row][0].startswith("#q2:")  # the column types of QIIME 2
        if not kept.all():
            notes.append(f"Skipped as comments: {_line_list(self.lines[~kept])}.")
        return self.take(kept)

    def without_total(self, notes: list[str]) -> "Rows":
        """Drop the last row if a spreadsheet added it to sum up the others."""
        if len(self) == 1 or self[-1][0].casefold() not in TOTALS:
            return self
        notes.append(f"Skipped line {self.lines[-1]}, a total.")
        return self.between(0, -1)

    def starting_at(self, row: int, notes: list[str]) -> "Rows":
        if row == 0:
            return self
        titles = [" ".join(self[above]).strip()[:60] for above in range(row)]
        notes.append(
            f"Skipped {_line_list(self.lines[:row])}, above the table: {examples(titles)}."
        )
        return self.between(row)

    def grid(self, header: list[str] | None, *, pad: bool = False) -> Grid:
        """The rectangle below `header`, which stands for the first row. With None, all rows.

        A short row is refused unless `pad`, as there is no telling which of its cells was lost.
        """
        first = 0 if header is None else 1
        if len(self) == first:
            raise Refusal(
                self.place(0), "There is a header but no data below it.", "Export the table again."
            )
        names = [""] * self.width if header is None else header
        width = len(names)
        check_size(self.file_name, width * len(self), "cells")
        cells, lengths = self.cells[first:], self.lengths[first:]
        needed = 0 if pad else max((at + 1 for at, name in enumerate(names) if name), default=0)
        is_wrong = lengths < needed
        if (lengths > width).any():
            is_wrong |= (cells.list.slice(width).list.join("").str.strip_chars() != "").to_numpy()
        if is_wrong.any():
            row = int(is_wrong.argmax())
            raise Refusal(
                self.place(first + row),
                f"The row has {lengths[row]:,} cells where the table has {width:,} columns.",
                "Give it one cell per column, and quote any name that holds the delimiter.",
            )
        if (lengths != width).any():
            cells = cells.list.gather(list(range(width)), null_on_oob=True)
        flat = cells.explode(empty_as_null=False).fill_null("")
        return Grid(self.file_name, names, flat, int(self.lines[0]), self.lines[first:])

    def take(self, kept: NDArray[np.bool_]) -> "Rows":
        return replace(self, cells=self.cells.filter(kept), lines=self.lines[kept])


def _line_list(lines: NDArray[np.int64]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    return f"{len(lines):,} lines from line {lines[0]} to line {lines[-1]}"
