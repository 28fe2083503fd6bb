"""What is written in any format is read back."""

import csv
import gzip
from io import BytesIO, StringIO

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tidenet.tables.formats import read_rows
from tidenet.tables.name_sets import read_sets
from tidenet.tables.networks import read_network

SEEDED = settings(max_examples=12, derandomize=True, deadline=None, database=None)
NAMES = st.sampled_from(["NA", "1e5", "7SK", "null"]) | st.from_regex(
    r"x[a-cé0-9,;\"' |.]{0,6}z", fullmatch=True
)
VALUES = st.floats(-1e9, 1e9).map(lambda value: float(f"{value:.12g}")) | st.none()
SAMPLES = ["0h", "2h", "6h"]
MATRICES = st.dictionaries(NAMES, st.tuples(VALUES, VALUES, VALUES), max_size=4)


def delimited(rows, delimiter="\t", **options):
    text = StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "form",
    ["csv.gz", "quoted", "gct", "geo", "xlsx", "parquet", "dense", "csr_matrix", "csc_matrix"],
)
@SEEDED
@given(MATRICES)
def test_a_matrix(read, workbook, h5ad, form, drawn):
    matrix = {"first": (0.5, 1.25, 3.0), **drawn}
    values = np.array(list(matrix.values()), dtype=float)
    header, *body = rows = [["gene", *SAMPLES], *([name, *row] for name, row in matrix.items())]
    match form:
        case "csv.gz":
            content = gzip.compress(delimited(rows, ",").encode())
        case "quoted":
            content = delimited(rows, ";", quoting=csv.QUOTE_NONNUMERIC)
        case "gct":
            content = delimited([["#1.3"], [len(body), 3, 0, 0], *rows])
        case "geo":
            content = delimited(
                [["!series_matrix_table_begin"], *rows, ["!series_matrix_table_end"]]
            )
        case "xlsx":
            content = workbook({"One": rows})
        case "parquet":
            pl.DataFrame(body, schema=header, orient="row").write_parquet(target := BytesIO())
            content = target.getvalue()
        case _:
            content = h5ad(values.T, SAMPLES, matrix, form)
    dataset = read(content)
    assert (dataset.variables, dataset.samples.times) == (tuple(matrix), (0, 2, 6))
    np.testing.assert_array_equal(dataset.values, values)


@settings(SEEDED, max_examples=100)
@given(
    st.lists(st.text('a," \n\t;', max_size=4), min_size=2, max_size=8),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_quoted_cells(saved, cells, quoting):
    rows = [["head", "er"]] * 30 + [["row", cell] for cell in cells]
    read = read_rows(saved(delimited(rows, ",", quoting=quoting)))
    assert read.column(1).to_list() == [cell.strip() for _, cell in rows]


@pytest.mark.parametrize("name", ["edges.tsv", "edges.sif"])
@SEEDED
@given(st.sets(st.tuples(NAMES, NAMES), min_size=1, max_size=6))
def test_a_network(saved, name, edges):
    is_sif = name.endswith("sif")
    rows = [(one, "pd", other) for one, other in edges] if is_sif else [("from", "to"), *edges]
    assert set(read_network(saved(delimited(rows), name)).edges.rows()) == edges


@SEEDED
@given(st.lists(st.sets(NAMES, min_size=1, max_size=4), min_size=1, max_size=4))
def test_gene_sets(saved, members):
    sets = {f"set {at}": tuple(sorted(names)) for at, names in enumerate(members)}
    rows = [(label, "na", *names) for label, names in sets.items()]
    assert read_sets(saved(delimited(rows), "sets.gmt")).sets == sets
