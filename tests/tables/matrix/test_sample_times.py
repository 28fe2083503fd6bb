import pytest

from tidenet.errors import Question, Refusal


def column(heading, cells):
    return f"{heading}\ta\n" + "".join(f"{cell}\t1.5\n" for cell in cells.split("|"))


@pytest.mark.parametrize(
    ("heading", "cells", "times", "unit"),
    [
        ("date", "2021-03-08|2021-03-01", (7, 0), "d"),
        ("collection_date", "01/03/2021|13/03/2021", (0, 12), "d"),
        ("Date", "03/01/2021|03/13/2021", (0, 12), "d"),
        ("date", "44256|44259", (0, 3), "d"),
        ("time", "20210228|20210301", (0, 1), "d"),
        ("timestamp", "2021-03-28T00:00+01:00|2021-03-28T06:00+02:00", (0, 5), "h"),
        ("Time", "0:00:00|0:07:30|0:15:00", (0, 7.5, 15), "min"),
        ("date\ttime", "2021-03-01\t22:00|2021-03-02\t02:00", (0, 4), "h"),
        ("date\tday", "2021-03-01\t3|2021-03-02\t7", (3, 7), "d"),
        ("time", "Day 0 (baseline)|2 days post infection", (0, 2), "d"),
    ],
)
def test_dates_and_clock_times(read, heading, cells, times, unit):
    dataset = read(column(heading, cells))
    assert dataset.variables == ("a",)
    assert (dataset.samples.times, dataset.samples.time_unit) == (times, unit)


@pytest.mark.parametrize(
    ("heading", "cells", "message"),
    [
        ("date", "01/01/2021|01/02/2021", "line 3.*'01/02/2021' may have the day or the month"),
        ("date", "13/01/2021|01/14/2021", "line 3.*another order"),
        ("time", "22:00|23:00|01:00", "line 4.*same day as '22:00' or on the next"),
        ("time", "2021-03-01|6h", "line 3.*among dates"),
        ("day\ttime", "1\t08:00|2\t08:00", "could be the time"),
        ("time", "2h before|4h", "No time can be read from '2h before'"),
    ],
)
def test_a_doubtful_time_is_refused_with_its_cause(read, heading, cells, message):
    with pytest.raises(Refusal, match=message):
        read(column(heading, cells))


def test_the_date_of_the_work_does_not_overrule_times_in_the_names(read):
    sheet = "sample,date\np_0h,2021-03-01\np_6h,2021-05-01\n"
    assert read("gene,p_0h,p_6h\na,1,2\n", sheet).samples.times == (0, 6)


def test_labels_are_asked_about_and_then_mapped(read):
    text = column("time", "pre|30min|late|blank|pre")
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.question == Question("times", ["pre", "late", "blank"])
    dataset = read(text, times="Pre=0, late=1,5h, blank=skip, other=1")
    assert (dataset.samples.times, dataset.samples.time_unit) == ((0, 30, 90, 0), "min")
    assert [sample.name for sample in dataset.left_out] == ["blank"]
    assert "The option 'times' was not needed for 'other'." in dataset.notes


@pytest.mark.parametrize(
    ("header", "option", "times", "series"),
    [
        ("control,1h,2h", "control=0", (0, 1, 2), "1 1 1"),
        ("control,WT_1h,WT_2h", "control=0", (0, 1, 2), "WT WT WT"),
        ("WT_pre,WT_6h,KO_pre,KO_6h", "pre=0", (0, 6, 0, 6), "WT WT KO KO"),
        ("WT_pre,WT_6h,KO_pre,KO_6h", "WT_pre=0, KO_pre=-1h", (0, 6, -1, 6), "WT WT KO KO"),
        ("pre_1,pre_2,post_1,post_2", "pre=0,post=2d", (0, 0, 2, 2), "1 1 1 1"),
        ("S1,S10,S2", "S1=0,S10=9,S2=1", (0, 9, 1), "1 1 1"),
        ("0,blank,5,0,5", "blank=skip", (0, 5, 0, 5), "1 1 2 2"),
    ],
)
def test_labels_in_a_header(read, header, option, times, series):
    sheet = read(f"gene,{header}\na{',1' * len(header.split(','))}\n", times=option).samples
    assert (sheet.times, sheet.series) == (times, tuple(series.split()))


@pytest.mark.parametrize("option", ["pre", "pre=soon", "pre=0, pre=1", "=3"])
def test_a_faulty_option_is_refused(read, option):
    with pytest.raises(Refusal, match="Option 'times'"):
        read("gene,pre,1h\na,1,2\n", times=option)
