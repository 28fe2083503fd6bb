import pytest

ROWS = [(name, time) for name in ("WT", "KO") for time in (0, 2, 6, 24)]
TIDY = "condition,time,A,B\n" + "".join(f"{c},{t},{t}.5,{t}.25\n" for c, t in ROWS)
LONG = "gene,condition,time,value\n" + "".join(
    f"{gene},{c},{t},{t}.5\n" for gene in "ABCD" for c, t in ROWS
)


@pytest.mark.parametrize("text", [TIDY, LONG], ids=["tidy", "long"])
@pytest.mark.parametrize("slip", ["wt", "WT.", "\uff37\uff34"])
def test_a_label_typed_another_way_once_is_the_same_label(read, contents, text, slip):
    found = read(text.replace("WT", slip, 1))
    assert contents(found) == contents(read(text))
    assert f"Under 'condition', read '{slip}' as 'WT'." in found.notes


def test_a_slip_in_a_sample_sheet_is_corrected(read):
    matrix = "gene," + ",".join(f"S{at}" for at in range(8)) + "\nA" + ",1.5" * 8
    sheet = "sample,condition,time\n" + "".join(f"S{i},{c},{t}\n" for i, (c, t) in enumerate(ROWS))
    assert set(read(matrix, sheet.replace("KO", "ko", 1)).samples.series) == {"WT", "KO"}


def test_two_spellings_that_both_run_through_the_course_stay_apart(read):
    assert set(read(TIDY.replace("WT", "dl").replace("KO", "Dl")).samples.series) == {"dl", "Dl"}
