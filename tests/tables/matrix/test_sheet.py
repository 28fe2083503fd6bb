import pytest

from tidenet.errors import Refusal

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
    dataset = read("gene,p,q\na,1,2\n", "sample,isIncluded,time\np,1,0\nq,0,6\n")
    assert "Sample sheet: Columns of numbers that are not used: 'isIncluded'." in dataset.notes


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
