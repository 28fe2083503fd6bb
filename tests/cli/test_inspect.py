import json

from tests.support.command import tidenet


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
