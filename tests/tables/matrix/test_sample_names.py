from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tidenet.tables.matrix.sample_names import design_from_names

SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def design(header):
    return design_from_names(header.split("|"), [])


@pytest.mark.parametrize(
    ("header", "times", "unit"),
    [
        ("0|1|2", [0, 1, 2], None),
        ("-5|0,5|1e2", [-5, 0.5, 100], None),
        ("alpha0|alpha7|alpha14", [0, 7, 14], None),
        ("cdc15_10|cdc15_30|cdc15_50", [10, 30, 50], None),
        ("X0|X0.5|X2", [0, 0.5, 2], None),
        ("E10.5|E11.5|E14.5", [10.5, 11.5, 14.5], None),
        ("T0|T1|t=2", [0, 1, 2], None),
        ("D0|D3|D7", [0, 3, 7], "d"),
        ("0|8min|1.5 h|1h45min", [0, 8, 90, 105], "min"),
        ("0min|1h|2h", [0, 1, 2], "h"),
        ("30m|2h|1d", [30, 120, 1440], "min"),
        ("24hpf|3dpf", [24, 72], "h"),
        ("0 (h)|5 (h)", [0, 5], "h"),
        ("WT_-10min|WT_10min", [-10, 10], "min"),
        ("WT-10min|WT-20min", [10, 20], "min"),
        ("day-1|day0|day3", [-1, 0, 3], "d"),
        ("day-1|day-2|day-3", [1, 2, 3], "d"),
        ("day3_rep2|day3_rep1|day7_rep1", [3, 3, 7], "d"),
        ("rep1.6h|rep1.12h|rep2.6h", [6, 12, 6], "h"),
        ("0_rep1|0_rep2|1_rep1", [0, 0, 1], None),
        ("mouse3_day_1|mouse3_day_4", [1, 4], "d"),
        ("mouse_3_day_1|mouse_3_day_4", [1, 4], "d"),
        ("3_days_1|3_days_2|5_days_1", [3, 3, 5], "d"),
        ("0hA|0hB|6hA", [0, 0, 6], "h"),
        ("T0R1|T0R2|T6R1", [0, 0, 6], None),
        ("WT_0_1|WT_0_2|WT_10_1|WT_30_1", [0, 0, 10, 30], None),
        ("0|0.1|6|6.1|12|12.1", [0, 0, 6, 6, 12, 12], None),
        ("0|0.1|0.2|0.5|1", [0, 0.1, 0.2, 0.5, 1], None),
        ("GSM1_0h|GSM2_0h|GSM3_6h", [0, 0, 6], "h"),
        ("/run/3d/WT_0h.bam|/run/3d/WT_6h.bam", [0, 6], "h"),
        ("2021-02-27|2021-03-01|2021-03-15", [0, 2, 16], "d"),
        ("X2021.03.05|X2021.03.10", [0, 5], "d"),
        ("20210305|20210405", [0, 31], "d"),
        ("m1_05.03.2021|m1_25.03.2021", [0, 20], "d"),
        ("3/5/21|3/25/21", [0, 20], "d"),
        ("5-Mar-21|Apr 2, 2021|1st May 2021", [0, 28, 57], "d"),
        ("2021-03-05 22:00|2021-03-06T04:30:00", [0, 6.5], "h"),
        ("00:00|00:10|01:00", [0, 10, 60], "min"),
        ("8:00 am|12:30 pm|2:00 pm", [0, 4.5, 6], "h"),
        ("0:00 h|1:30 h|26:00 h", [0, 1.5, 26], "h"),
        ("MCF7.0h|MCF7.6h|MCF7.24h", [0, 6, 24], "h"),
        ("MCF7.0h|MCF7.0.5h|MCF7.2h", [0, 0.5, 2], "h"),
        ("Col.0.0h|Col.0.6h|Col.0.24h", [0, 6, 24], "h"),
        ("WT0h|WT0.5h|WT1.5h", [0, 0.5, 1.5], "h"),
        ("WT0.1h|WT0.25h|WT0.5h", [0.1, 0.25, 0.5], "h"),
        ("WT0.0h|WT0.5h|WT1.0h|WT1.5h", [0, 0.5, 1, 1.5], "h"),
        ("WT.0h|WT.0.17h|WT.1.2h", [0, 0.17, 1.2], "h"),
        ("WT_0.33h|WT_0.67h|WT_1.33h|WT_1.67h", [0.33, 0.67, 1.33, 1.67], "h"),
        ("T0.5|T1.5|T2.5", [0.5, 1.5, 2.5], None),
        ("E10.0|E10.5|E11.0|E11.5", [10, 10.5, 11, 11.5], None),
        ("0.1|0.2|0.3", [0.1, 0.2, 0.3], None),
        ("|".join(f"{n / 10}" for n in range(25)), [n / 10 for n in range(25)], None),
        ("|".join(f"{n / 5}" for n in range(10)), [n / 5 for n in range(10)], None),
        ("0.0|0.1|0.2|0.3|0.5|1.0|1.1|2.0", [0, 0.1, 0.2, 0.3, 0.5, 1, 1.1, 2], None),
        ("Col-0_0h|Col-0_5h", [0, 5], "h"),
        ("heat5|heat10|heat21|heat60", [5, 10, 21, 60], None),
        ("120|150|180", [120, 150, 180], None),
        ("2019|2020|2021", [2019, 2020, 2021], None),
        ("2021-03-05_0h|2021-04-01_6h", [0, 6], "h"),
    ],
)
def test_times_of_one_series(header, times, unit):
    found = design(header)
    assert (found.times, found.time_unit) == (times, unit)
    assert len(set(found.series or "1")) == 1


@pytest.mark.parametrize(
    ("header", "series"),
    [
        ("WT_0h_A|WT_6h_B|KO_0h_A|KO_6h_A", ("WT", "KO")),
        ("WT0h|WT6h|KO0h|KO6h", ("WT", "KO")),
        ("0h_M|6h_M|0h_F|6h_F", ("M", "F")),
        ("D1_0h|D1_6h|D2_0h|D2_6h", ("D1", "D2")),
        ("IL4.0h|IL4.6h|IL13.0h|IL13.6h", ("IL4", "IL13")),
        ("M1.0h|M1.6h|M2.0h|M2.6h", ("M1", "M2")),
        ("WT.1.0h|WT.1.6h|WT.2.0h|WT.2.6h", ("1", "2")),
        ("Col.0.0h|Col.0.6h|mut.0h|mut.6h", ("Col.0", "mut")),
        ("Col-0_0h|Col-0_6h|mut_0h|mut_6h", ("Col-0", "mut")),
        ("LFQ line_12_0h|LFQ line_12_6h|LFQ WT_0h|LFQ WT_6h", ("line_12", "WT")),
        ("WT_0h_S1|WT_6h_S1|WT_0h_S2|WT_6h_S2", ("S1", "S2")),
        ("T47D_0h|T47D_6h|MCF7_0h|MCF7_6h", ("T47D", "MCF7")),
        ("CD4+_0h|CD4+_6h|CD4-_0h|CD4-_6h", ("CD4+", "CD4-")),
        ("LPS_0.5uM_0h|LPS_0.5uM_6h|LPS_5uM_0h|LPS_5uM_6h", ("0.5uM", "5uM")),
    ],
)
def test_two_series(header, series):
    found = design(header)
    assert found.times == [0, 6, 0, 6]
    assert found.series == [series[0], series[0], series[1], series[1]]


@pytest.mark.parametrize(
    ("series", "conditions"),
    [
        ("WT KO", "WT KO"),
        ("WT_m1 WT_m2 KO_m3", "WT WT KO"),
        ("WT1 WT2 KO1 KO2", "WT WT KO KO"),
        ("A_mouse1 A_mouse2 B_mouse1", "A A B"),
        ("MCF7 HEK293", "MCF7 HEK293"),
        ("dose1 dose2", "dose1 dose2"),
        ("A A B B", "A A B B"),
        ("A B", ""),
        ("m1 m2", ""),
        ("mouse1 mouse1 mouse2 mouse2", ""),
        ("WT", ""),
    ],
)
def test_which_series_are_conditions(series, conditions):
    found = design("|".join(f"{name}_{time}h" for time in (0, 6) for name in series.split()))
    assert (found.conditions or []) == conditions.split() * 2


@pytest.mark.parametrize(
    "header",
    [
        "GSM177105|GSM177110|GSM177115",
        "177105|177106|177107",
        "S10|S20|S30|S40",
        "X1|X2|X3|X4",
        "sample0|sample1|sample2",
        "P12|P37|P41|P58",
        "case1_rep1|case2_rep1|control_rep1",
        "0uM|10uM|20uM",
        "dose0|dose10|dose20",
        "1A|1B|1C|1D",
        "control|1h|2h",
        "baseline|1|2",
        "30|1h|2h",
        "0_5h|1h|2h",
        "M12|M15|M23|M31|M44|M58",
        "1_S1_L001|2_S2_L001|3_S3_L001",
        "0d|7d|1m|3m",
        "1m|6m|1y",
        "X.10|X.5|X0|X5|X10",
        "1,000|2,000|3,000",
        "0min|720min|1,440min",
        "3_day_1|3_day_2|5_day_1|5_day_2",
        "week1_day1|week1_day2|week2_day1",
        "E01h|E0515h|E012h",
        "E12h|E24h|L33h|L43h|M02h|M04h",
        "03/05/2021|03/06/2021|04/06/2021",
        "20:00|22:00|00:00|02:00",
        "serum 1:10|serum 1:20|serum 1:50",
        "20210305_S1|20210312_S2|20210319_S3",
        "2021-03-05_a|2021-03-05_b",
        "2021-02-28|2021-02-30",
    ],
)
def test_times_are_not_invented(header):
    notes = []
    assert design_from_names(header.split("|"), notes).times is None
    assert "give no times" in notes[-1]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("T0h|T0_5h|T1h|T1_5h", "'T0_5h' may be a decimal"),
        ("ctrl_0h|LPS_0_5h|LPS_1_5h", "'LPS_0_5h' may be a decimal"),
        ("Day.7|Day.1|Day0|Day3", "'Day.1' may be a minus"),
        ("WT_.7d|WT_0d|WT_3d", "'WT_.7d' may be a minus"),
        ("M1.0h|M2.0h|M3.6h|M4.24h", "'M4.24h' may be a decimal point"),
        ("M1.0h|M1.5h|M2.0h|M2.5h", "'M2.5h' may be a decimal point"),
        ("Col.0.0h|Col.0.2h|Col.0.4h", "'Col.0.4h' may be a decimal point"),
        ("Day0.4|Day0.7|Day3.4|Day3.7", "'Day3.7' may be a decimal point"),
        ("T0.1|T6.1|T24.1", "'T6.1' may be a decimal or a replicate"),
        ("T0_0h|T0_5h|T1_0h|T1_5h", "'T0_5h' may be a decimal"),
        ("126|127|128|129|130|131", "126 to 131 look like ids"),
        ("1021|1034|1187|1203", "1021 to 1203 look like ids"),
    ],
)
def test_the_note_names_the_doubt(header, cause):
    notes = []
    assert design_from_names(header.split("|"), notes).times is None
    assert cause in notes[-1]


@pytest.mark.parametrize(
    ("form", "marks"),
    [
        ("{time}.{mark}", "12"),
        ("T{time}.{mark}", "123"),
        ("WT.Day{time}.{mark}", "12"),
        ("{time}h_{mark}", "012"),
        ("WT_{time}h_{mark}_S{n}", "12"),
        ("WT_{time}h_{mark}_S{n}_L002_R1_001.fastq.gz", "12"),
        ("/run/WT_{time}h_{mark}_S{n}_L001Aligned.sortedByCoord.out.bam", "12"),
        ("WT_{time}h_{mark}Aligned.out.bam", "AB"),
        ("rsem/WT_{time}h_{mark}.genes.results", "12"),
        ("[{n}] WT_{time}h_{mark}.raw.PG.Quantity", "12"),
    ],
)
def test_replicates_among_what_programs_add(form, marks):
    samples = [(time, mark) for time in (0, 1, 24) for mark in marks]
    names = [form.format(time=time, mark=mark, n=n) for n, (time, mark) in enumerate(samples, 1)]
    found = design_from_names(names, [])
    assert list(zip(found.times, found.replicates, strict=True)) == samples
    assert set(found.series or ["WT"]) == {"WT"}


def test_lanes_are_no_conditions():
    found = design("WT_0h_R1_L001|WT_0h_R1_L002|WT_6h_R1_L001|WT_6h_R1_L002")
    assert (found.series, found.conditions) == (["WT"] * 4, None)


@SEEDED
@given(
    st.lists(
        st.integers(0, 400).map(lambda n: Fraction(n, 4)), min_size=2, max_size=6, unique=True
    ),
    st.sampled_from(
        ["{}h", "{} h", "{}hr", "{}min", "{}_days", "day{}", "Week {}", "T{}", "{}dpi"]
    ),
    st.lists(st.sampled_from(["WT", "ko", "mouse3", "IL6", "cdc15"]), max_size=3, unique=True),
    st.sampled_from([(), ("rep1", "rep2"), ("A", "B", "C"), ("R1", "R2"), ("1", "2")]),
    st.sampled_from("_- "),
    st.randoms(use_true_random=False),
)
def test_a_spelled_out_design_is_read_back(times, form, conditions, replicates, joint, random):
    samples = [
        (condition, float(time), replicate)
        for condition in conditions or [""]
        for time in times
        for replicate in replicates or [""]
    ]
    random.shuffle(samples)
    names = [joint.join(filter(None, (c, form.format(f"{t:g}"), r))) for c, t, r in samples]
    found = design_from_names(names, [])
    assert found.times == [time for _, time, _ in samples]
    assert (found.series or [""] * len(names)) == [condition for condition, _, _ in samples]
    assert (found.replicates or [""] * len(names)) == [replicate for _, _, replicate in samples]


@SEEDED
@given(
    st.sampled_from(["S", "s_", "Sample ", "GSM", "SRR", "patient", "lib-", "V"]),
    st.lists(st.integers(0, 10**7), min_size=1, max_size=12, unique=True),
)
def test_sample_numbers_are_never_times(prefix, numbers):
    assert design_from_names([f"{prefix}{number}" for number in numbers], []).times is None
