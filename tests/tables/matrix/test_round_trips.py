"""A study written in any layout reads back, and so does its design as an edited sample sheet."""

import math
from dataclasses import astuple, replace
from itertools import product

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tidenet.tables.storage import load_dataset, save_dataset

SEEDED = settings(max_examples=20, derandomize=True, deadline=None, database=None)
GENES = st.lists(
    st.sampled_from(["NA", "TP53", "a b", "1-Mar", "é", "x,y"]), min_size=2, unique=True
)
TIMES = st.lists(st.integers(0, 200).map(lambda n: n / 4), min_size=2, max_size=3, unique=True)


def written(rows, separator=","):
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return pl.DataFrame(cells, orient="row").write_csv(include_header=False, separator=separator)


def wide(samples, values):
    names = [f"{condition}_{time:g}h_rep{rep}" for condition, time, rep in samples]
    return [["gene", *names], *([gene, *row] for gene, row in values.items())]


def tidy(samples, values):
    rows = zip(samples, zip(*values.values(), strict=True), strict=True)
    header = ["condition", "time (h)", "replicate", *values]
    return [header, *([*sample, *row] for sample, row in rows)]


def long(samples, values):
    return [["value", "genotype", "hours", "rep", "gene"]] + [
        [value, *sample, gene]
        for gene, row in values.items()
        for sample, value in zip(samples, row, strict=True)
    ]


def as_sheet(dataset):
    """As the page sends it."""
    sheet = dataset.samples
    blank = [None] * len(sheet.names)
    columns = sheet.times or blank, sheet.series, sheet.conditions or blank, sheet.batches or blank
    time = f"time ({sheet.time_unit})" if sheet.time_unit else "time"
    header = ["sample", time, "series", "condition", "batch", "include"]
    kept = [[*row, "yes"] for row in zip(sheet.names, *columns, strict=True)]
    left_out = [[sample.name, *astuple(sample)[2:], "no"] for sample in dataset.left_out]
    return written([header, *left_out, *kept[::-1]], "\t")


def assert_survives_editing(read, text, sheet=None, **options):
    first = read(text, sheet, **options)
    again = read(text, as_sheet(first), **options)
    assert (again.samples, again.left_out) == (first.samples, first.left_out)
    assert (again.variables, again.values.tobytes()) == (first.variables, first.values.tobytes())
    assert len(set(first.samples.names)) == len(first.samples.names)
    return first


@pytest.mark.parametrize("layout", [wide, tidy, long])
@SEEDED
@given(GENES, TIMES, st.integers(1, 2), st.sampled_from(",;\t"), st.randoms(use_true_random=True))
def test_a_written_study_is_read_back(read, contents, layout, genes, times, reps, mark, random):
    samples = list(product(["WT", "KO"], times, range(1, reps + 1)))
    random.shuffle(samples)
    values = {gene: [random.uniform(-9, 9) for _ in samples] for gene in genes}
    values[genes[0]][0] = None
    dataset = assert_survives_editing(read, written(layout(samples, values), mark))
    assert contents(dataset) == sorted(
        (gene, condition, time, repr(math.nan if value is None else value))
        for gene, row in values.items()
        for (condition, time, _), value in zip(samples, row, strict=True)
    )
    assert (dataset.samples.conditions, dataset.samples.time_unit) == (dataset.samples.series, "h")


def cells(*choices):
    return st.lists(st.sampled_from(choices), min_size=6, max_size=6)


OPTIONS = st.fixed_dictionaries({"repeats": st.sampled_from(["auto", "series", "replicates"])})
HEADERS = st.one_of(
    cells("0", "5", "5.0", "7.5"),
    cells("S1", "S2", "s2", "NA", "#3", "time 4", "Total 1"),
    cells("WT_0h", "WT_20min", "KO_0h", "KO_20min", "NA_1h", "2.0_1h", "blank"),
    cells("WT_m1_0h", "WT_m1_6h", "WT_m2_0h", "WT_m2_6h", "KO_m1_0h", "KO_m1_6h", "WT_m1_pre"),
    cells("2021-03-01 08:00", "2021-03-01 08:07", "2021-04-02 09:01"),
)
COLUMNS = st.fixed_dictionaries(
    {"time": cells("0", "1", "2", "pre") | cells("0", "20min", "1h") | cells("")},
    optional={
        "sample": cells(*"pqrstuvw"),
        "subject": cells("1", "2", "m3"),
        "condition": cells("WT", "KO"),
        "replicate": cells("1", "2"),
        "batch": cells("1", "x", ""),
        "include": cells("yes", "yes", "no").map(lambda answers: ["yes", *answers[1:]]),
    },
)


@settings(SEEDED, max_examples=50)
@given(HEADERS, OPTIONS)
def test_the_design_of_any_header_survives_editing(read, header, options):
    text = written([["gene", "x_0h" if "blank" in header else header[0], *header[1:]], range(1, 8)])
    assert_survives_editing(read, text, times="pre=0, blank=skip, 5=7.5", **options)


@settings(SEEDED, max_examples=50)
@given(COLUMNS, OPTIONS)
def test_the_design_of_any_columns_survives_editing(read, columns, options):
    columns = columns | {"a": [0.5, 1, 2, 3, 4, 5], "b": [1, 2, 3, 4, 5, 6]}
    text = written([list(columns), *zip(*columns.values(), strict=True)])
    assert_survives_editing(read, text, times="pre=0", **options)


@pytest.mark.parametrize(
    "text", ["a,b\n1,.5\n2,.7\n", "sample,condition,a\np,w,1\np,w,2\nq,k,3\n", ",a\n1,.5\n0,.7\n"]
)
def test_a_table_without_times_survives_editing(read, text):
    assert assert_survives_editing(read, text, orientation="columns").samples.times is None


def test_a_dataset_is_stored_whole(read, tmp_path):
    text = "gene,symbol,WT_0h,WT_6h,KO_0h,KO_6h,blank\ng1,a,1,2,3,4,5\n"
    dataset = read(text, times="blank=skip", values="counts")
    save_dataset(dataset, tmp_path)
    loaded = load_dataset(tmp_path)
    assert loaded.values.tolist() == [[1, 2, 3, 4]]
    assert replace(loaded, values=None) == replace(dataset, values=None)
