"""Tables as an Excel workbook, written row by row so that memory stays flat."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import polars.selectors as cs
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from tidenet.errors import Refusal

SHEET_ROWS = 1_048_575  # Excel's limit, less the header
MOST_CHARACTERS = 32_767  # in a cell
_WIDTHS = (12, 80)  # of a column, in characters


def sheet_names(table: str, rows: int, sheet_rows: int = SHEET_ROWS) -> list[str]:
    """A table that is too long for one sheet goes on in the next."""
    return [table, *(f"{table} ({part + 1})" for part in range(1, math.ceil(rows / sheet_rows)))]


def write_workbook(
    tables: Mapping[str, pl.LazyFrame], target: Path, sheet_rows: int = SHEET_ROWS
) -> None:
    with (
        TemporaryDirectory(dir=target.parent) as scratch,
        target.open("wb") as file,
        Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
    ):
        bold = book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})  # SEPT2 stays text even once it is edited
        for name, given in tables.items():
            table = given.cast({cs.categorical() | cs.enum(): pl.String})
            schema, rows = table.collect_schema(), _rows(table)
            height = table.select(pl.len()).collect().item()
            widths = _widths(name, table)
            for title in sheet_names(name, height, sheet_rows):
                sheet = book.add_worksheet(title)
                sheet.freeze_panes(1, 0)
                for at, (column, kind) in enumerate(schema.items()):
                    sheet.set_column(at, at, widths[at], text if kind == pl.String else None)
                    sheet.write_string(0, at, column, bold)
                for line, row in enumerate(islice(rows, sheet_rows), start=1):
                    for at, value in enumerate(row):
                        _write_cell(sheet, line, at, value)


def _rows(table: pl.LazyFrame) -> Iterator[tuple[Any, ...]]:
    for batch in table.collect_batches():
        yield from batch.fill_nan(None).iter_rows()


def _widths(name: str, table: pl.LazyFrame) -> list[int]:
    """Refuses a cell that Excel would cut."""
    widths = []
    for column, kind in table.collect_schema().items():
        longest = 0
        if kind == pl.String:
            longest = table.select(pl.col(column).str.len_chars().max()).collect().item() or 0
        if longest > MOST_CHARACTERS:
            cause = f"A cell has {longest:,} characters, and Excel holds {MOST_CHARACTERS:,}."
            raise Refusal(f"{name}, column '{column}'", cause, "Take this table as TSV.")
        widths.append(min(max(_WIDTHS[0], len(column) + 2, longest + 2), _WIDTHS[1]))
    return widths


def _write_cell(sheet: Worksheet, line: int, at: int, value: str | float | None) -> None:
    if value is None:
        return
    if isinstance(value, bool):
        sheet.write_boolean(line, at, value)
    elif not isinstance(value, str) and math.isfinite(value):
        sheet.write_number(line, at, value)
    elif (text := str(value)).startswith("<r>"):
        # XlsxWriter would take it for its own markup, and not escape it.
        sheet.write_rich_string(line, at, text[0], text[1], text[2:])
    else:
        sheet.write_string(line, at, text)
