"""Excel and LibreOffice workbooks: xlsx, xlsm, xlsb, xls and ods."""

from datetime import date, time, timedelta
from io import BytesIO

import polars as pl
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tidenet.errors import Refusal
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.delimited import BETWEEN_CELLS, filled_rows
from tidenet.tables.formats.sheets import chosen_sheet
from tidenet.tables.limits import DELETE_STRAY_CELLS, check_shape

Merged = list[tuple[tuple[int, int], tuple[int, int]]]  # first and last row and column


def read_workbook(file_name: str, data: bytes, sheet: str | None) -> Contents:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError as error:
        cause = "The workbook is locked with a password."
        raise Refusal(file_name, cause, "Save a copy without one.") from error
    names = [
        one.name
        for one in book.sheets_metadata
        if one.typ == SheetTypeEnum.WorkSheet
        and (one.visible == SheetVisibleEnum.Visible or one.name == sheet)
    ]
    if sheet is None and len(names) > 1:
        names = [name for name in names if _loaded(file_name, book, name)[0].height] or names[:1]
    name = chosen_sheet(file_name, names, sheet, "sheet")
    cells, merged = _loaded(file_name, book, name)
    check_shape(file_name, cells.height, cells.width)
    lines = _lines(cells, merged)
    rows = filled_rows(file_name, pl.Series(lines, dtype=pl.String))
    notes = [f"The sheet '{name}' is read."]
    return Contents(rows, sheets=names if names[1:] else [], notes=notes)


def _loaded(file_name: str, book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, Merged]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    except CalamineError as error:
        if "Cell limit" not in str(error):
            raise
        cause = f"The sheet '{name}' spans more than 100,000,000 cells, the limit for a sheet."
        raise Refusal(file_name, cause, DELETE_STRAY_CELLS) from error
    return sheet, sheet.merged_cell_ranges


def _lines(sheet: CalamineSheet, merged: Merged) -> list[str]:
    """From row 1 of the sheet, and from its first column that is used."""
    top, left = sheet.start or (0, 0)
    rows = sheet.to_python()
    # A label that is merged down over several rows holds for each of them.
    for (first, column), (last, _) in merged:
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    return [""] * top + [BETWEEN_CELLS.join(map(_as_text, row)) for row in rows]


def _as_text(cell: object) -> str:
    """Calamine gives '' for an error such as #DIV/0!, so that it is a missing value."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, str):
        return cell.replace(BETWEEN_CELLS, "")
    if isinstance(cell, date | time):
        return cell.isoformat().removesuffix("T00:00:00")
    if isinstance(cell, timedelta):
        return f"{_as_text(cell / timedelta(hours=1))} h"
    return str(cell).upper()
