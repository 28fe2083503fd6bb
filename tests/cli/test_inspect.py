import json

import pytest

from tests.support.command import tidenet
from tests.support.data import write_workbook


def test_it_tells_people_and_programs_how_a_file_is_read(matrix_file):
    read = json.loads(tidenet("inspect", matrix_file, "--json").stdout)
    assert (read["variables"], read["samples"], read["times"]) == (120, 12, [*range(0, 120, 10)])
    assert "0, 10, 20" in tidenet("inspect", matrix_file).stdout


def test_a_sample_sheet_gives_the_times(tmp_path):
    table, sheet = tmp_path / "table.csv", tmp_path / "sheet.csv"
    table.write_text("gene,wa,xb,yc\ng1,1,2,3\ng2,4,3,1\n")
    sheet.write_text("sample,time\nwa,0\nxb,5\nyc,7\n")
    assert "--samples" in tidenet("inspect", table).stdout
    assert "0, 5, 7" in tidenet("inspect", table, "--samples", sheet).stdout


def test_a_bad_file_is_refused_by_name(tmp_path):
    (tmp_path / "empty.csv").touch()
    assert "empty.csv" in tidenet("inspect", tmp_path / "empty.csv", code=1).stderr


def test_the_design_is_written_as_a_sheet_to_fill_in(tmp_path):
    table, sheet = tmp_path / "table.csv", tmp_path / "sheet.tsv"
    table.write_text("gene,wa,xb,=yc\ng1,1,2,3\ng2,4,3,1\n")
    tidenet("inspect", table, "--write-samples", sheet)
    header, *rows = sheet.read_text().splitlines()
    assert header.split("\t") == ["sample", "time", "series", "condition", "batch", "include"]
    assert rows[2].startswith("'=yc\t")
    filled = [row.replace("\t", f"\t{2 * at}", 1) for at, row in enumerate(rows)]
    sheet.write_text("\n".join([header, *filled]))
    assert "0, 2, 4" in tidenet("inspect", table, "--samples", sheet).stdout
    assert "would be lost" in tidenet("inspect", table, "--write-samples", sheet, code=1).stderr


def test_a_question_is_shown_as_the_option_that_answers_it(tmp_path, matrix_file):
    table = [["gene", 0, 5, 9], ["g0", 1.5, 2, 3], ["g1", 4, 3, 1]]
    book = write_workbook(tmp_path / "book.xlsx", **{"raw data": table, "list": [["g0"], ["g1"]]})
    assert "--sheet with one of: 'raw data' | list" in tidenet("inspect", book, code=1).stderr
    assert "0, 5, 9" in tidenet("inspect", book, "--sheet", "raw data").stdout
    assert (
        "Save the mapping alone"
        in tidenet("inspect", matrix_file, "--aliases", book, code=1).stderr
    )

    run = ("run", "select", matrix_file, "--regulators", book, "--out", tmp_path / "out")
    assert "--reading-of regulators sheet with one of" in tidenet(*run, code=1).stderr
    tidenet(*run, "--reading-of", "regulators", "sheet", "list")
    record = json.loads((tmp_path / "out" / "run.json").read_text())
    assert record["inputs"]["regulators"]["reading"]["sheet"] == "list"


@pytest.mark.parametrize(
    ("name", "text", "options", "told"),
    [
        ("net.sif", "a\tpp\tb\nb\tpp\tc\n", [], "Edges:     2"),
        ("net.csv", "source,target,weight\na,b,2\nb,c,3\n", [], "Nodes:     3"),
        ("sets.gmt", "early\tna\ta\tb\nlate\tna\tc\n", [], "early (2): a, b"),
        ("names.txt", "a\nb\n", ["--as", "set"], "Names:     2"),
        ("drugs.csv", "name,start,end\ndrug,1,2\n", ["--as", "schedule"], "Inputs:    drug"),
    ],
)
def test_other_kinds_of_file_are_described(tmp_path, name, text, options, told):
    (tmp_path / name).write_text(text)
    assert told in tidenet("inspect", tmp_path / name, *options).stdout
