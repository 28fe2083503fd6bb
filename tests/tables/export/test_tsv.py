import io
import re

import numpy as np
import polars as pl
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tidenet.tables.export import write_tsv
from tidenet.tables.name_sets import read_sets
from tidenet.tables.networks import read_network

SEEDED = settings(max_examples=60, derandomize=True, deadline=None, database=None)
NAMES = st.lists(
    st.text("abZ019=+-@'\",;|. \t\n#é", min_size=1, max_size=8).map(str.strip).filter(bool),
    min_size=2,
    max_size=6,
    unique=True,
)
VALUES = st.floats(allow_nan=False, allow_infinity=False)


def written(frame):
    buffer = io.BytesIO()
    write_tsv(frame, buffer)
    return buffer.getvalue().decode()


def test_formulas_become_text_and_nothing_else_changes():
    names = ["=1+1", "+A1", "-2+3", "@SUM(1)", " =1", "-10", "-", "HLA-A", "5'UTR"]
    frame = pl.DataFrame({"=name": names, "x": -0.1 - 0.2})
    marked = [f"'{name}" for name in names[:5]] + names[5:]
    assert written(frame).splitlines() == [
        "'=name\tx",
        *(f"{name}\t-0.30000000000000004" for name in marked),
    ]


def test_categories_are_text_too():
    frame = pl.DataFrame({"a": ["=1"], "b": ["=2"]}, {"a": pl.Categorical, "b": pl.Enum(["=2"])})
    assert written(frame) == "a\tb\n'=1\t'=2\n"


def test_gaps_are_empty_cells():
    frame = pl.DataFrame({"a": [None, "x"], "b": [np.nan, None], "c": [1, None]})
    assert written(frame) == "a\tb\tc\n\t\t1\nx\t\t\n"


@SEEDED
@given(NAMES, st.data())
def test_a_wide_table_comes_back_exactly(read, names, data):
    column = st.lists(VALUES, min_size=len(names), max_size=len(names))
    frame = pl.DataFrame(
        {"gene": names, **{time: data.draw(column) for time in ("-1", "0", "2.5")}}
    )
    dataset = read(written(frame))
    assert dataset.variables == tuple(names)
    assert dataset.samples.times == (-1, 0, 2.5)
    np.testing.assert_array_equal(dataset.values, frame.drop("gene").to_numpy())


@SEEDED
@given(NAMES, st.data())
def test_a_tidy_table_comes_back_exactly(read, names, data):
    assume(len({re.split(r"\s*[;|]", name)[0] for name in names}) == len(names))  # no nested clades
    column = st.lists(VALUES | st.none(), min_size=3, max_size=3)
    values = pl.DataFrame({name: data.draw(column) for name in names}).cast(pl.Float64)
    dataset = read(written(pl.DataFrame({"time": [0, 1, 5]}).hstack(values)))
    assert dataset.variables == tuple(names)
    np.testing.assert_array_equal(dataset.values, values.to_numpy().T)


@SEEDED
@given(NAMES)
def test_names_come_back_from_edges_and_modules(saved, names):
    edges = pl.DataFrame({"source": names, "target": names[::-1], "confidence": 1 / 3, "sign": -1})
    assert read_network(saved(written(edges))).edges.rows() == sorted(edges.rows())
    modules = pl.DataFrame({"variable": names, "module": 1})
    assert read_sets(saved(written(modules))).sets == {"M1": tuple(sorted(names))}
