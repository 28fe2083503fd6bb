import io

import pytest
from openpyxl import Workbook

from tidenet.errors import Refusal
from tidenet.tables.matrix import Reading, read_dataset
from tidenet.tables.records import LeftOut

WIDE = "gene,S1,S2,S3,S4\na,1,2,3,4\nb,5,6,7,8\n"
TIDY = "id,a,b\nS1,1,5\nS2,2,6\nS3,3,7\nS4,4,8\n"
SHEET = "sampleID,subject,time,batch\nS4,y,1.5,2\nS1,x,0,1\nS3,y,0,1\nS2,x,1.5,2\n"


@pytest.mark.parametrize("data", [WIDE, TIDY])
@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "Samples of May\n" + SHEET.replace(",", ";").replace(".", ","),
        "Batch\tHours\ttube\tCondition\n1\t0\tS1\tx\n2\t1.5\tS2\tx\n1\t0\tS3\ty\n2\t1.5\tS4\ty\n",
        "series time batch\nS1 x 0 1\nS2 x 1.5h 2\nS3 y 0 1\nS4 y 1.5h 2\n",
    ],
)
def test_the_sheet_gives_the_design(read, data, sheet):
    dataset = read(data, sheet)
    assert dataset.variables == ("a", "b")
    assert dataset.samples.times == (0, 1.5, 0, 1.5)
    assert dataset.samples.series == tuple("xxyy")
    assert dataset.samples.batches == tuple("1212")


def test_the_sheet_overrules_the_header_and_is_not_keyed_by_its_times(read):
    sheet = read("gene,1,2,3\na,1,2,3\n", "time,sample\n1,3\n2,2\n3,1\n").samples
    assert sheet.times == (3, 2, 1)


def test_the_header_gives_the_times_that_the_sheet_lacks(read):
    sheet = read("gene,p_0h,q_6h\na,1,2\n", "sample,subject\np_0h,x\nq_6h,x\n").samples
    assert (sheet.times, sheet.series) == ((0, 6), ("x", "x"))


def test_columns_of_numbers_that_the_sheet_does_not_use_are_named(read):
    dataset = read("gene,p,q\na,1,2\n", "sample,RIN,time\np,1,0\nq,0,6\n")
    assert "Sample sheet: Columns of numbers that are not used: 'RIN'." in dataset.notes


def sheet_of(**columns):
    cells = {"sample": "S1 S2 S3 S4", **columns}
    rows = zip(*([name, *text.split()] for name, text in cells.items()), strict=True)
    return "\n".join(map(",".join, rows))


DATES = "2020-01-01 2020-01-03 2020-01-03 2020-01-01"


@pytest.mark.parametrize(
    ("columns", "times"),
    [
        ({"date": DATES, "harvest": "0 2h 6h 1d"}, (0, 2, 6, 24)),
        ({"date": DATES, "group": "0h 0h 6h 6h"}, (0, 0, 6, 6)),
        ({"harvest": "0h 2h 6h 24h"}, (0, 2, 6, 24)),
        ({"date": DATES, "depth": "5m 5m 10m 10m"}, (0, 2, 2, 0)),
        ({"date": DATES, "subject": "a a b b", "age": "8wk 8wk 9wk 9wk"}, (0, 2, 2, 0)),
        ({"time": "0 1 2 3", "pulse": "1h 1h 2h 2h"}, (0, 1, 2, 3)),
    ],
)
def test_times_with_units_go_before_dates(read, columns, times):
    assert read(WIDE, sheet_of(**columns)).samples.times == times


@pytest.mark.parametrize("name", ["seq_batch", "LibraryBatch", "RNA batch ID"])
def test_batches_of_any_kind(read, name):
    sheet = sheet_of(time="0 0 6 6", **{name: "1 2 1 2"})
    assert read(WIDE, sheet).samples.batches == tuple("1212")


@pytest.mark.parametrize("name", ["Cold", "Treatment"])
def test_a_column_of_marks_for_each_group(read, name):
    sheet = sheet_of(Time="0 6 0 6", Replicate="1 2 3 4", Control="1 1 0 0", **{name: "0 0 1 1"})
    samples = read(WIDE, sheet).samples
    assert samples.series == samples.conditions == ("Control", "Control", name, name)


def test_spare_rows_are_named_and_their_faults_do_not_matter(read):
    dataset = read(WIDE, SHEET + "blank,,,\n")
    assert "Sample sheet: Listed, but not in the data: 'blank'." in dataset.notes


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (SHEET.replace("S2", "S_2"), "no row for 'S2' of the data. It lists 'S_2'"),
        (SHEET + "S1,x,3,1\n", "sheet.csv, line 6, column 1.*'S1' is listed twice"),
        (SHEET.replace("time", "when"), "None of the columns .* gives the time"),
        (SHEET.replace("S3,y,0", "S3,y,pre"), "sheet.csv, line 4, column 3.*'pre'"),
    ],
)
def test_mismatches_are_named(read, sheet, message):
    with pytest.raises(Refusal, match=message):
        read(WIDE, sheet)


@pytest.mark.parametrize(
    ("heading", "answers"),
    [("include", "yes,no,,Y"), ("isIncluded", "1,0,1,1"), ("Exclude", ",x,,"), ("use", "T,F,T,T")],
)
def test_samples_that_are_left_out_need_no_time(read, heading, answers):
    rows = zip(("S1,0", "S2,", "S3,2", "S4,4"), answers.split(","), strict=True)
    dataset = read(WIDE, f"sample,time,{heading}\n" + "\n".join(map(",".join, rows)))
    assert dataset.values.tolist() == [[1, 3, 4], [5, 7, 8]]
    assert dataset.samples.times == (0, 2, 4)
    assert dataset.left_out == (LeftOut("S2", 1, series="1"),)


@pytest.mark.parametrize(
    ("rows", "series", "conditions"),
    [
        ("0,p, 1,q, 2,r, 3,s,", "pqrs", None),
        ("0,,w 1,,w 2,,k 3,,k", "wwkk", "wwkk"),
        ("0,, 1,, 0,, 1,,", "1111", None),
        ("0,1,w 1,1,w 0,1,k 1,1,k", ["w 1", "w 1", "k 1", "k 1"], "wwkk"),
    ],
)
def test_a_column_of_series_is_taken_at_its_word(read, rows, series, conditions):
    names = ["a_0h", "a_6h", "b_0h", "b_6h"]
    lines = [f"{name},{row}\n" for name, row in zip(names, rows.split(), strict=True)]
    data = f"gene,{','.join(names)}\nx,1,2,3,4\n"
    sheet = read(data, "sample,time,series,condition\n" + "".join(lines)).samples
    assert (sheet.series, sheet.conditions) == (tuple(series), conditions and tuple(conditions))


@pytest.mark.parametrize(
    ("header", "listed"),
    [
        ("wt1,WT2", "WT1 wt2"),
        ("/run/a/p.bam,/run/b/q.bam", "p q"),
        ("out/p_1_Aligned.out.bam,out/p_10_Aligned.out.bam", "p_1 p_10"),
        ("p/accepted_hits.bam,q/accepted_hits.bam", "p q"),
        ("X1.A,b.2", "1-A b-2"),
        ("001,002", "1 2"),
    ],
)
def test_names_that_leave_no_doubt_are_matched(read, header, listed):
    first, second = listed.split()
    dataset = read(f"gene,{header}\na,1,2\n", f"sample,time\n{second},6\n{first},0\n")
    assert (dataset.samples.names, dataset.samples.times) == (tuple(header.split(",")), (0, 6))
    assert "spelled otherwise" in " ".join(dataset.notes)


@pytest.mark.parametrize(("header", "listed"), [("CD4+,p", "CD4- p"), ("a/p.bam,b/p.bam", "p q")])
def test_names_that_leave_doubt_are_not(read, header, listed):
    with pytest.raises(Refusal, match="no row for"):
        read(f"gene,{header}\na,1,2\n", "sample,time\n" + listed.replace(" ", ",0\n") + ",6\n")


@pytest.mark.parametrize("heading", ["time", "RIN"])
def test_groups_may_spell_the_design(read, heading):
    rows = "S1,WT_0h,0\nS2,WT_6h,6\nS3,KO_0h,0\nS4,KO_6h,6\n"
    sheet = read(WIDE, f"sample,condition,{heading}\n{rows}").samples
    assert (sheet.times, sheet.conditions) == ((0, 6, 0, 6), ("WT", "WT", "KO", "KO"))


def test_any_column_of_ids_may_name_the_samples(read):
    sheet = "Run,Sample Name,time\nSRR2,q,6\nSRR1,p,0\n"
    assert read("gene,SRR1,SRR2\na,1,2\n", sheet).samples.times == (0, 6)


def test_clones_of_a_genotype_are_its_replicates(read):
    sheet = "sample,strain,genotype,replicate,time\n" + "".join(
        f"{strain}{time},{strain},{genotype},{replicate},{time}\n"
        for time in (0, 6)
        for strain, genotype, replicate in ("pw1", "qw2", "rk1")
    )
    samples = read("gene,p0,q0,r0,p6,q6,r6\na,1,2,3,4,5,6\n", sheet).samples
    assert samples.series == samples.conditions == tuple("wwkwwk")


def test_a_workbook_may_hold_both_the_data_and_the_sheet(saved):
    book, stream = Workbook(), io.BytesIO()
    for name, text in {"notes": "made in May", "data": WIDE, "design": SHEET}.items():
        page = book.create_sheet(name)
        for line in text.splitlines():
            page.append(line.split(","))
    book.save(stream)
    file = saved(stream.getvalue(), "study.xlsx")
    dataset = read_dataset(file, file, Reading(sheet="data"))
    assert (dataset.variables, dataset.samples.times) == (("a", "b"), (0, 1.5, 0, 1.5))
    assert "data" in dataset.choices["sheet"]


def annotated(**rows):
    lines = [f"{name}\t" + "\t".join(cells.split("|")) for name, cells in rows.items()]
    top = f"#1.3\n1\t4\t0\t{len(rows)}\nid\tS1\tS2\tS3\tS4\n"
    return top + "\n".join(lines) + "\na\t1\t2\t3\t4\n"


@pytest.mark.parametrize(
    "rows",
    [
        {"time": "0 h|6 h|0 h|6 h", "agent": "LPS|LPS|none|none"},
        {"title": "LPS, 0 h|LPS, 6 h|none, 0 h|none, 6 h", "tissue": "gut|gut|gut|gut"},
        {"title": "one 0h|two 6h|three 0h|four 6h", "treatment": "LPS|LPS|none|none"},
    ],
)
def test_a_file_may_describe_its_samples(read, rows):
    samples = read(annotated(**rows)).samples
    assert samples.times == (0, 6, 0, 6)
    assert samples.series == samples.conditions == ("LPS", "LPS", "none", "none")


def test_a_description_without_usable_times_is_not_fatal(read):
    data = annotated(time="naive|1h|2h|3h")
    dataset = read(data)
    assert dataset.samples.times is None
    assert "No time can be read from 'naive'" in " ".join(dataset.notes)
    assert read(data, times="naive=0").samples.times == (0, 1, 2, 3)
    assert read(data, SHEET).samples.times == (0, 1.5, 0, 1.5)
