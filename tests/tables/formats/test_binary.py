"""Workbooks, Parquet and h5ad."""

import gzip
import json
from datetime import date, datetime, time, timedelta
from io import BytesIO

import numpy as np
import polars as pl
import pytest

from tidenet.errors import Question, Refusal
from tidenet.tables.formats import read_contents
from tidenet.tables.networks import read_network
from tidenet.tables.reading import Reading

TABLE = [["gene", "0h", "6h"], ["a", 1, 2.5], ["NA", 3, 4]]


def test_a_sheet_is_asked_for_and_chosen_in_any_letter_case(saved, workbook):
    file = saved(workbook({"Values": TABLE, "Empty": [], "Edges": [["from", "to"], ["a", "b"]]}))
    with pytest.raises(Refusal, match="2 sheets") as asked:
        read_contents(file)
    assert asked.value.question == Question("sheet", ["Values", "Edges"])
    assert read_network(file, Reading(sheet="EDGES")).edges.rows() == [("a", "b")]
    with pytest.raises(Refusal, match="no sheet called 'Other'"):
        read_contents(file, "Other")


def test_cells_become_the_text_that_a_csv_would_hold(saved, workbook, listed):
    row = [date(2020, 3, 1), datetime(2020, 3, 1, 6), time(1, 30), timedelta(hours=36)]
    file = saved(workbook({"Empty": [], "One": [[*row, 7.0, 1e-7, "#DIV/0!", True]]}))
    assert listed(read_contents(file).rows) == [
        ["2020-03-01", "2020-03-01T06:00:00", "01:30:00", "36 h", "7", "1e-07", "", "TRUE"]
    ]


def test_a_message_names_the_row_of_the_sheet(read, workbook):
    with pytest.raises(Refusal, match=r"line 7, column 3 .*'x' is not a number"):
        read(workbook({"One": [[], [], *TABLE, [], ["b", 1, "x"]]}))


def test_merged_cells_head_groups_of_samples(read, workbook):
    rows = [["gene", "WT", None, "KO"], [None, "0h", "6h", "0h", "6h"], ["a", 1, 2, 3, 4]]

    def merge(sheet):
        for cells in ("A1:A2", "B1:C1", "D1:E1"):
            sheet.merge_cells(cells)

    dataset = read(workbook({"One": rows}, merge))
    assert (dataset.variables, dataset.samples.series) == (("a",), ("WT", "WT", "KO", "KO"))


@pytest.mark.parametrize("groups", [",WT,,KO,", ",WT,WT,KO,KO"])
def test_the_header_of_two_levels_that_pandas_writes(read, groups):
    dataset = read(f"{groups}\n,0h,6h,0h,6h\ngene,,,,\na,1,2,3,4\n")
    assert (dataset.variables, dataset.samples.series) == (("a",), ("WT", "WT", "KO", "KO"))


@pytest.mark.parametrize(
    ("index", "columns", "expected"),
    [
        ("__index_level_0__", {"('WT', '0h')": [1], "__index_level_0__": ["a"]}, ["", "WT 0h"]),
        ({"name": "time", "start": 5, "step": 5}, {"a": [1]}, ["time", "a"]),
        ({"name": None, "start": 0, "step": 1}, {"b": ["x"], "a": [1]}, ["b", "a"]),
    ],
)
def test_the_index_of_pandas_comes_first(saved, index, columns, expected):
    target = BytesIO()
    metadata = {"pandas": json.dumps({"index_columns": [index]})}
    pl.DataFrame(columns).write_parquet(target, metadata=metadata)
    rows = read_contents(saved(target.getvalue())).rows
    assert (rows[0], rows[1][1]) == (expected, "1")


def test_h5ad_gives_its_samples_symbols_and_layers(saved, h5ad, listed):
    def annotate(file):
        file["obs/condition/categories"], file["obs/condition/codes"] = ["ko", "wt"], [1, -1]
        file["obs/mouse/values"], file["obs/mouse/mask"] = [0, 7], [True, False]
        file["obs/time"] = [0.5, np.nan]
        file["var/gene_symbols"], file["var/n_cells"] = ["RB1", "NA"], [2, 2]
        file["layers/counts"] = [[10, 20], [30, 40]]

    values = np.array([[0.1, 2], [3, 4]], dtype=np.float32)
    file = saved(gzip.compress(h5ad(values, "01", ["e1", "e2"], change=annotate)))
    contents = read_contents(file)
    assert listed(contents.rows) == [
        ["id", "gene_symbols", "S1", "S2"],
        ["e1", "RB1", "0.1", "3.0"],
        ["e2", "NA", "2.0", "4.0"],
    ]
    assert listed(contents.samples) == [
        ["sample", "condition", "mouse", "time"],
        ["S1", "wt", "", "0.5"],
        ["S2", "", "7", ""],
    ]
    assert contents.sheets == ["X", "counts"]
    assert read_contents(file, "Counts").rows[1] == ["e1", "RB1", "10", "30"]
