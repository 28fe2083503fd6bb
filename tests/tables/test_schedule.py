from math import inf

import pytest

from tidenet.errors import Refusal
from tidenet.tables.records import Event
from tidenet.tables.schedule import read_schedule


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("name,start,end\ndrug,1.5,48\ndiet,0,\n", None),
        ("Drug Name\tFrom\tTo\ndiet\t0\tNA\ndrug\t1.5\t48\n", None),
        ("name,start,end\ndrug,1.5,48\ndiet,0\n", None),
        ("name,starts,ends,series\ndrug,1.5,48,all\ndiet,0,,\n", None),
        ("t_end,t_start,input,dose,unit\n48,1.5,drug,5,mg\n,0,diet,2,g\n", None),
        ("name,start (h),end (h)\ndrug,1.5,48\ndiet,0,\n", "h"),
        ("name,Start time [h],End\ndrug,1.5,48\ndiet,0,\n", "h"),
        ("name,start_h,end_day\ndrug,1.5,2\ndiet,0,\n", "h"),
        ("treatment,startDay,day of sampling,endday\ndrug,1.5,3,48\ndiet,0,3,\n", "d"),
        ("name;start;end\ndrug;1,5 h;day 2\ndiet;0;\n", "h"),
        ("name,start (h),end\ndrug,1.5,2d\ndiet,0,-\n", "h"),
        ("name,start,end,unit\ndrug,1.5,48,hours\ndiet,0,,days\n", "h"),
        ("name,start,end\ndrug,1.5,30\ndiet,0,\ndrug,24,48\ndrug,2,3\ndiet,0,\n", None),
    ],
)
def test_forms_of_one_schedule(saved, text, unit):
    schedule = read_schedule(saved(text))
    assert schedule.events == (Event("diet", 0, inf), Event("drug", 1.5, 48))
    assert schedule.time_unit == unit


@pytest.mark.parametrize("heading", ["series", "subjectID", "Mouse no.", "group", "condition"])
def test_series_are_named_as_in_a_sample_sheet(saved, heading):
    schedule = read_schedule(saved(f"name,start,end,{heading}\na,0,2,2.0\na,1,3,m3\na,5,6,2\n"))
    assert schedule.events == (Event("a", 0, 2, "2"), Event("a", 5, 6, "2"), Event("a", 1, 3, "m3"))


def test_what_was_assumed_is_noted(saved):
    assert read_schedule(saved("name,start,end,dose\na,-1,,5\n")).notes == (
        "Not used: 'dose'.",
        "Inputs without an end stay on: 'a'.",
        "Inputs without a series apply to every series: 'a'.",
    )
    assert read_schedule(saved("name,start\na,-1\n")).events == (Event("a", -1, inf),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,0,5\nb,1,2\n", "line 1: No column is headed as the input's start"),
        ("what,start,end\na,0,5\n", "headed as the input's name"),
        ("name,start,duration\na,3,5\n", "'duration' may or may not give it"),
        ("name,start,end date\na,3,2020-01-01\n", "'end date' may or may not give it"),
        ("name,start,end,mouse,group\na,0,5,1,x\n", "'mouse', 'group' could be the series"),
        ("name,start,end,end\na,0,5,6\n", "could be the end"),
        ("name,start,end\n,0,5\n", "line 2, column 1.*name is missing"),
        ("name,start,end\na,NA,5\n", "line 2, column 2.*start is missing"),
        ("name,start,end\na,0,5\nb,5,5\n", "line 3, column 3.*does not end after"),
        ("name,start,end\na,1d,5h\n", "does not end after"),
        ("name,start,end\na,2,5h\n", "line 2, column 2.*'2' has no unit"),
        ("name,start,end\na,0,later\n", "line 2, column 3.*'later'"),
        ("name,start,end\na,01/02/2024,\n", "line 2, column 2.*'01/02/2024'"),
        ("name;start;end\na;0;1,440 min\n", "line 2, column 3.*decimals or thousands"),
    ],
)
def test_a_schedule_that_would_be_misread_is_refused(saved, text, message):
    with pytest.raises(Refusal, match=message):
        read_schedule(saved(text))
