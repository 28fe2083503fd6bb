import pytest

from tidenet.errors import Refusal
from tidenet.tables.totals import read_totals

NAMED = ("a", "b", "c")


@pytest.mark.parametrize(
    ("text", "samples"),
    [
        ("sample,total\na,4e9\nb,\nc,6\n", NAMED),
        ("tube;copies\na;4\xa0000\xa0000\xa0000,0\nb;\nc;6\n", NAMED),
        ("a,4e9\nb,NA\nc,6\n", NAMED),
        ("copies/g,tube\n4e9,a\n0,b\n6,c\n", NAMED),
        ("sampleID,m1,m2\na,2e9,8e9\nb,,\nc,0,6\n", NAMED),
        ("sample,qPCR A (per g),qPCR B (per g)\na,2e9,8e9\nb,,\nc,4,9\n", NAMED),
        ("sample,1,2\na,2e9,8e9\nb,,\nc,4,9\n", NAMED),
        ("m1 m2\na 2e9 8e9\nb NA NA\nc 4 9\n", NAMED),
        ("subject,day,sample,OD600\nx,1,a,4e9\nx,2,b,\ny,1,c,6\n", NAMED),
        ("sample,weight,Biomass,sd\na,0.1,4e9,3\nb,0.2,,\nc,0.1,6,1\n", NAMED),
        ("sample,total\na,4e9\nb,\nc,6\nTotal,4000000006\n", NAMED),
        ("ID,cfu\n7.0,4e9\n3.0,\n5.0,6\n", ("7", "3", "5")),
        ("mass1\tmass2\n2e9\t8e9\nNA\tNA\n4\t9\n", None),
        (",mass1,mass2\n0,2e9,8e9\n1,,\n2,4,9\n", None),
        ("Our totals\ntotal biomass\n4e9\nNA\n6\n", None),
        ("4e9\nNA\n6\n", None),
    ],
)
def test_forms_of_one_table_of_totals(saved, text, samples):
    totals = read_totals(saved(text))
    assert totals.values == pytest.approx((4e9, None, 6))
    assert totals.samples == samples


def test_a_first_sample_without_a_total_is_not_a_header(saved):
    assert read_totals(saved("a,NA\nb,2\n")).values == (None, 2)
    assert read_totals(saved("sample,total\na,\nb,2\n")).values == (None, 2)


def test_what_was_assumed_is_noted(saved):
    assert read_totals(saved("m1,m2,batch\n0,2,1\n3,4,1\n")).notes == (
        "Each total is the geometric mean of 'm1', 'm2'.",
        "Not used: 'batch'.",
        "The totals have no sample names, so they follow the order of the samples.",
        "Readings of 0 count as not measured: 1 of them.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,total\na,1\nb,2\na,3\n", "line 4, column 1.*'a' is listed twice, first in line 2"),
        ("subject,time,total\nx,0,1\nx,1,2\ny,0,3\n", "'x' is listed twice"),
        ("sample,total\na,1\n,2\n", "line 3, column 1.*name is missing"),
        ("sample,total\n,1\n,2\n", "line 2, column 1.*name is missing"),
        ("tube,copies\na,<LOD\nb,2\n", "line 2, column 2.*not a number"),
        ("sample,total\na,1\nb,-2\n", "line 3, column 2.*'-2' is negative"),
        ("sample,total\na,1\nb,<LOD\n", "line 3, column 2.*not a number"),
        ("sample,m1,m2\na,1,low\nb,2,low\n", "line 2, column 3.*not a number"),
        ("sample,total\na,0\nb,0\n", "No total is above 0"),
        ("sample,log10 copies\na,9.1\nb,8.2\n", "logarithms"),
        ("sample,Ct1,Ct2\na,21,22\nb,18,19\n", "cycles"),
        ("sample,mean,sd\na,5,1\nb,6,2\n", "not clear which of 'mean', 'sd'"),
        ("mouse,day1,day2\na,5,1\nb,6,2\n", "not clear which of 'day1', 'day2'"),
        ("sample,0,6,12\na,5,1,2\nb,6,2,3\n", "not clear which"),
        ("sample,time\na,0\nb,1\n", "No column of numbers is headed"),
        ("1,5e9\n2,6e9\n", "No header says"),
        ("total\n4,5\n3,25\n", "decimal comma"),
        ("S1,S2,S3\n5,6,7\n", "only one row"),
    ],
)
def test_totals_that_would_be_misread_are_refused(saved, text, message):
    with pytest.raises(Refusal, match=message):
        read_totals(saved(text))
