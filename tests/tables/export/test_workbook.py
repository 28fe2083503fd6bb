import polars as pl
import pytest
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from tidenet.errors import Refusal
from tidenet.tables.export.workbook import write_workbook

NAMES = ["=1+1", "SEPT2", "007", "1e5", "{=A1}", "http://a.test", "<r><t>x</r>", "a\x01b", " é "]


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    values = [0.25, float("nan"), float("inf"), None, 1e-300, 1, 2, 3, -4]
    table = pl.LazyFrame({"=name": NAMES, "value": values, "seed": [True, False, None] * 3})
    write_workbook({"genes": table}, tmp_path / "t.xlsx")

    book = CalamineWorkbook.from_path(tmp_path / "t.xlsx")
    header, *rows = book.get_sheet_by_name("genes", load_merged_cells=False).to_python()
    names, read, seeds = map(list, zip(*rows, strict=True))
    assert (header, names) == (["=name", "value", "seed"], NAMES)
    assert read == [0.25, "", "inf", "", 1e-300, 1, 2, 3, -4]
    assert seeds[:3] == [True, False, ""]
    cells = load_workbook(tmp_path / "t.xlsx")["genes"]["A"][1:]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


@pytest.mark.parametrize(("rows", "sheets"), [(0, 1), (3, 1), (4, 2), (7, 3)])
def test_a_long_table_goes_on_in_further_sheets(tmp_path, rows, sheets):
    table = pl.select(at=pl.int_range(rows)).lazy()
    write_workbook({"long": table}, tmp_path / "t.xlsx", sheet_rows=3)
    book = load_workbook(tmp_path / "t.xlsx")
    assert book.sheetnames == ["long", "long (2)", "long (3)"][:sheets]
    assert {sheet["A1"].value for sheet in book} == {"at"}
    assert [cell.value for sheet in book for cell in sheet["A"][1:]] == list(range(rows))


def test_a_cell_that_excel_would_cut_is_refused(tmp_path):
    with pytest.raises(Refusal, match="40,000 characters"):
        write_workbook({"sets": pl.LazyFrame({"members": ["x" * 40_000]})}, tmp_path / "t.xlsx")
