import random

import pytest

from tidenet.errors import Refusal

MICE = [
    ["Population", "Replicate", "ID", "time (in d)", "Blautia", "Other"],
    *(
        [f"{mouse % 2}.0", f"{mouse // 2 + 1}.0", f"{mouse + 1}.0", time, mouse + time / 7, 0.3]
        for mouse in range(4)
        for time in (0, 2, 3 + mouse)
    ),
]


def text(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


def table(**columns):
    """Each column is a string with one character for each sample."""
    count = len(columns["time"])
    values = [[0.37 * row, 1.01 + row] for row in range(count)]
    return text(
        [[*columns, "a", "b"]]
        + [[*(c[r] for c in columns.values()), *values[r]] for r in range(count)]
    )


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("TIME", None),
        ("t", None),
        ("Timepoint", None),
        ("time_h", "h"),
        ("Time [min]", "min"),
        ("Day", "d"),
    ],
)
def test_names_of_the_time_column(read, heading, unit):
    dataset = read(f"a,{heading},T\n1.5,0,2\n3.5,4,5\n")
    assert dataset.variables == ("a", "T")
    assert (dataset.samples.times, dataset.samples.time_unit) == ((0, 4), unit)


def test_times_may_carry_their_units(read):
    assert read("time,a\n0,1\n30 min,2\n2h,3\n").samples.times == (0, 30, 120)
    sheet = read("time,unit,a,b\n15,min,1,4\n30,min,2,5\n2,h,3,6\n").samples
    assert (sheet.times, sheet.time_unit) == ((15, 30, 120), "min")


def test_a_last_row_of_sums_is_not_a_sample(read):
    assert read("subject,time,a\nx,0,1\nx,2,3\nTotal,2,4\n").values.tolist() == [[1, 3]]
    assert read("time,a\n0,1\n2,3\nSum,4\n").values.tolist() == [[1, 3]]
    assert read("condition,time,a\ntotal,0,1\ntotal,2,3\n").values.tolist() == [[1, 3]]


def test_invisible_characters_do_not_split_a_series(read):
    text = "subject,time,a\nm 1,0,1\nm\xa01,1,2\nm 1\u200b,2,3\n"
    assert read(text).samples.series == ("m 1",) * 3


def test_a_switch_among_measurements_is_pointed_out(read):
    assert "but read as variables: 'drug'" in " ".join(read("time,a,drug\n0,0.5,1\n1,2,0\n").notes)
    assert "0 or 1" not in " ".join(read("time,a,rare\n0,50,1\n1,20,0\n").notes)


def test_design_columns_are_not_variables_and_subjects_stay_apart(read):
    for rows in (MICE, zip(*MICE, strict=True)):
        dataset = read(text(rows))
        assert dataset.variables == ("Blautia", "Other")
        assert dataset.samples.series == tuple("111222333444")
        assert dataset.values[0].tolist() == [row[4] for row in MICE[1:]]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_rows_and_columns_does_not_matter(read, contents, seed):
    rng = random.Random(seed)
    columns = rng.sample(range(6), 6)
    rows = [[row[column] for column in columns] for row in [MICE[0], *rng.sample(MICE[1:], 12)]]
    assert contents(read(text(rows))) == contents(read(text(MICE)))


def test_genes_named_like_design_columns_stay_genes(read):
    dataset = read("time,idnO,rep,yeaR,Hr,run\n0,1,2.31,7,3,8\n1,2,4.12,5,9,1\n2,3,1.77,6,2,4\n")
    assert dataset.variables == ("idnO", "rep", "yeaR", "Hr", "run")


@pytest.mark.parametrize(
    ("columns", "series"),
    [
        ({"time": "012012"}, "111222"),
        ({"time": "210210"}, "222111"),
        ({"time": "0123123"}, "1111222"),
        ({"time": "001122"}, "111111"),
        ({"time": "201120"}, "111111"),
        ({"time": "0120"}, "1111"),
        ({"time": "0101", "replicate": "1122"}, "1111"),
        ({"time": "0011", "condition": "wkwk"}, "wkwk"),
        ({"time": "0011", "line": "wkwk"}, "wkwk"),
        ({"time": "0011", "mouse": "1234"}, "1111"),
        ({"time": "0101", "subject": "1122", "condition": "wwkk"}, "1122"),
        ({"time": "0123", "subject": "1111", "condition": "xxyy"}, "1111"),
        ({"time": "0101", "subject": "1111", "condition": "wwkk"}, ["w 1", "w 1", "k 1", "k 1"]),
    ],
)
def test_what_makes_a_series(read, columns, series):
    assert read(table(**columns)).samples.series == tuple(series)


def test_batches_and_the_users_choice_of_repeats(read):
    sheet = read(table(time="0101", series="1122", batch="xyyx"), repeats="replicates").samples
    assert (sheet.series, sheet.batches) == (tuple("1111"), tuple("xyyx"))
    sheet = read(table(time="0011", replicate="1221"), repeats="series").samples
    assert sheet.series == tuple("1221")


@pytest.mark.parametrize("text", ["G1,G2\n0.5,0.25\n0.1,0.2\n", ",G1,G2\n0,0.5,0.25\n1,0.1,0.2\n"])
def test_row_numbers_are_not_times(read, text):
    dataset = read(text, orientation="columns")
    assert (dataset.variables, dataset.samples.times) == (("G1", "G2"), None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,a\n0,1\n,2\n", "line 3, column 1.*has no time"),
        ("time,a\n0,1\npre,2\n", "line 3, column 1.*'pre'"),
        ("time,a\n2h,1\n30,2\n", "line 3, column 1.*no unit"),
        ("subject,time,a\nx,0,1\nx,1,2\n,2,3\n", "line 4, column 1.*series of this sample"),
        ("time,Time (h),a\n0,0,1\n", "could be the time"),
        ("time,a\n0,1\n1,<LOD\n2,<LOD\n", "line 3, column 2.*not a number"),
        ("s,x,y\ntime,0,1\na,1,oops\n", "line 3, column 3.*not a number"),
        ("sample,time,subject\ns1,0,x\ns2,1,x\n", "sample sheet"),
        ("time,a,b\n0d,1,2\n7d,2,1\n1m,4,3\n3m,5,1\n", "line 4.*'1m' may be minutes or months"),
    ],
)
def test_a_faulty_table_is_refused_at_its_place(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize(
    ("columns", "series", "conditions"),
    [
        ({"time": "010101", "mouse": "112233", "diet": "ffffcc"}, "112233", "ffffcc"),
        ({"time": "0101", "mouse": "1234", "diet": "ffcc"}, "ffcc", "ffcc"),
        ({"time": "0111", "treatment": "cxxy"}, "cxxy", "cxxy"),
        ({"time": "0101", "line": "wwkk"}, "wwkk", "wwkk"),
        ({"time": "0123", "subject": "1111", "condition": "xxyy"}, "1111", None),
        ({"time": "0101", "subject": "1122"}, "1122", None),
    ],
)
def test_what_makes_a_condition(read, columns, series, conditions):
    sheet = read(table(**columns)).samples
    assert (sheet.series, sheet.conditions) == (tuple(series), conditions and tuple(conditions))


def test_series_become_replicates_within_their_condition(read):
    sheet = read(table(time="010101", mouse="112233", diet="ffffcc"), repeats="replicates").samples
    assert sheet.series == sheet.conditions == tuple("ffffcc")


@pytest.mark.parametrize("times", [(0, 2, 4, 8), (0, 0.5, 1, 3), (0, 5, 10, 0, 5, 10)])
def test_an_unnamed_index_of_times(read, times):
    dataset = read(",a,b\n" + "".join(f"{time},1.5,2.5\n" for time in times))
    assert (dataset.variables, dataset.samples.times) == (("a", "b"), times)


@pytest.mark.parametrize("index", [(0, 1, 2, 3), (0, 3, 4, 9), (1017, 1018, 7157)])
def test_an_unnamed_index_that_may_not_be_times(read, index):
    dataset = read(",a,b\n" + "".join(f"{row},1.5,2.5\n" for row in index))
    assert dataset.samples.times is None
    assert "head the column 'time'" in " ".join(dataset.notes)


def test_a_heading_between_rows_is_no_variable(read):
    assert read("ID,1,1\ntime,0,2\nDensities:,,\na,1,2\n").variables == ("a",)


def test_a_table_on_its_side_keeps_the_rows_above_its_worded_times(read):
    text = "sample,a,b,c,d\ncondition,WT,WT,KO,KO\ntime,0h,3h,0h,3h\nG1,1.5,2,3,4\nG2,2.2,2,1,5\n"
    sheet = read(text).samples
    assert (sheet.times, sheet.conditions) == ((0, 3, 0, 3), ("WT", "WT", "KO", "KO"))
