"""Which columns and rows are samples, variables or neither."""

import numpy as np
import pytest

from tidenet.errors import Question, Refusal


def table(header):
    """Two genes; the first has each column's number as its value."""
    numbers = range(1, header.count(",") + 2)
    return f"gene,{header}\na,{','.join(map(str, numbers))}\nb,{','.join('7' for _ in numbers)}\n"


def lines(text):
    return text.replace(" ", "\n")


@pytest.mark.parametrize(
    ("header", "kept"),
    [
        ("log2FC_0h,padj_0h,log2FC_6h,padj_6h", [1, 3]),
        ("WT_logFC_0h,WT_p_0h,WT_logFC_6h,WT_p_6h", [1, 3]),
        ("0h_FPKM,0h_conf_lo,0h_conf_hi,6h_FPKM,6h_conf_lo,6h_conf_hi", [1, 4]),
        ("0h_mean,0h_sd,0h_n,6h_mean,6h_sd,6h_n", [1, 4]),
        ("0h,SEM,6h,SEM.1", [1, 3]),
        ("0h_Signal,0h_Detection p-value,6h_Signal,6h_Detection p-value", [1, 3]),
        ("0h_tpm,6h_tpm,0h_est_counts,6h_est_counts", [3, 4]),
        ("Peptides 0h,Peptides 6h,iBAQ 0h,iBAQ 6h,LFQ intensity 0h,LFQ intensity 6h", [5, 6]),
        ("0h_1,0h_2,0h_avg,0h_sd,6h_1,6h_2,6h_avg,6h_sd", [1, 2, 5, 6]),
        ("logFC.t6,LR,PValue,0h,6h", [4, 5]),
        ("N.Sequences,0h,6h", [2, 3]),
        ("m/z,RT,0h,6h", [3, 4]),
    ],
)
def test_only_one_measure_of_each_sample_is_read(read, header, kept):
    dataset = read(table(header))
    assert dataset.values[0].tolist() == kept
    assert set(dataset.samples.times) == {0, 6}
    assert len(set(dataset.samples.series)) == 1
    assert any("left out" in note or "Not samples" in note for note in dataset.notes)


@pytest.mark.parametrize(
    "header",
    [
        "LD_0h,LD_6h,SD_0h,SD_6h",
        "0h_N,6h_N,0h_P,6h_P",
        "ctrl_0h,ctrl_6h,peptides_0h,peptides_6h",
        "0h_LD_count,6h_LD_count,0h_SD_count,6h_SD_count",
        "LD,SD,RT,LR",
    ],
)
def test_conditions_named_like_statistics_stay(read, header):
    dataset = read(table(header))
    assert dataset.samples.names == tuple(header.split(","))
    assert "measure" not in dataset.choices


@pytest.mark.parametrize(
    ("header", "answers"),
    [
        ("0h,6h,0h_SD,6h_SD", {"unmarked": [1, 2]}),
        ("0h_tpm,6h_tpm,0h_fpkm,6h_fpkm", {"tpm": [1, 2], "fpkm": [3, 4]}),
        ("0h,6h,0h_count,6h_count", {"count": [3, 4], "unmarked": [1, 2]}),
    ],
)
def test_a_doubtful_measure_is_asked_for(read, header, answers):
    with pytest.raises(Refusal) as refused:
        read(table(header))
    assert refused.value.question == Question("measure", [*answers, "all"])
    for measure, kept in (answers | {"all": [1, 2, 3, 4]}).items():
        dataset = read(table(header), measure=measure)
        assert dataset.values[0].tolist() == kept
        assert list(dataset.choices["measure"]) == [*answers, "all"]


def test_a_measure_may_also_head_a_total(read):
    text = table("Intensity,Score,Intensity 0h,Intensity 6h,iBAQ 0h,iBAQ 6h")
    assert read(text, measure="Intensity").values[0].tolist() == [3, 4]
    with pytest.raises(Refusal, match="no measure 'TPM'"):
        read(text, measure="TPM")


@pytest.mark.parametrize("ending", ["", "_count"])
def test_a_sheet_lists_samples_with_or_without_the_measure(read, ending):
    sheet = f"sample,time\nB{ending},0\nA{ending},6\n"
    assert read(table("A_count,B_count,A_tpm,B_tpm"), sheet).samples.times == (6, 0)


@pytest.mark.parametrize(
    "text",
    [
        "X,...2,time,a,b 1,0,0,1,3 2,1,6,2,4",
        "YORF,GWEIGHT,T0,T6 EWEIGHT,,1,1 a,1,1,2 b,1,3,4",
        "cond,WT,WT time,0,6 gene,, a,1,2 b,3,4",
        "ProteinName,Condition,Run,Intensity a,0h,1,1 a,6h,2,2 b,0h,1,3 b,6h,2,4",
    ],
)
def test_what_programs_add_is_no_variable(read, text):
    dataset = read(lines(text))
    assert (dataset.variables, dataset.samples.times) == (("a", "b"), (0, 6))
    assert dataset.values.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "time,0,0,6,6 rep,1,2,1,2 gene,,,, a,1,2,3,4 b,5,6,7,8",
        "Time,a,a,b,b 0,1,2,5,6 6,3,4,7,8",
        "Time,a,,b, 0,1,2,5,6 6,3,4,7,8",
        "Time,a,,,b,, 0,1,2,,5,6, 6,3,4,,7,8,",
    ],
)
def test_replicates_in_the_header(read, text):
    dataset = read(lines(text))
    assert (dataset.variables, dataset.samples.times) == (("a", "b"), (0, 0, 6, 6))
    assert dataset.values.tolist() == [[1, 2, 3, 4], [5, 6, 7, 8]]


def test_a_measured_x_and_a_lone_repeated_name_are_variables(read):
    assert read(lines("time,X,a,a 0,1,5,1 6,3,5,1")).variables == ("X", "a", "a (2)")


@pytest.mark.parametrize(
    "text", ["Sample,p,q,r,s Label,0,0,1,1 a,1,2,3,4", "Sample,Label,a p,0,1 q,0,2 r,1,3 s,1,4"]
)
def test_labels_of_metaboanalyst_are_conditions(read, text):
    dataset = read(lines(text))
    assert (dataset.variables, dataset.samples.conditions) == (("a",), tuple("0011"))


@pytest.mark.parametrize(
    ("variables", "samples"),
    [
        (("ASV1", "ASV2"), ("p", "q")),
        (("ACGT" * 9, "TGCA" * 9), ("p", "q")),
        (("19", "61"), ("WT_0h", "WT_6h")),
        (("0.50", "0.55"), ("WT_0h", "WT_6h")),
    ],
)
def test_the_names_show_that_samples_are_in_rows(read, variables, samples):
    dataset = read(f",{','.join(variables)}\n{samples[0]},1,3\n{samples[1]},2,4\n")
    assert (dataset.variables, dataset.samples.names) == (variables, samples)


def test_a_shared_file_of_mothur_is_read_one_label_at_a_time(read):
    text = lines("label,Group,numOtus,Otu1,Otu2 0.03,p,2,1,3 0.03,q,2,2,4")
    assert read(text, "sample,time\np,0\nq,6\n").values.tolist() == [[1, 2], [3, 4]]
    with pytest.raises(Refusal) as refused:
        read(text + "\n0.05,p,1,4,\n0.05,q,1,6,")
    assert refused.value.question == Question("sheet", ["0.03", "0.05"])


@pytest.mark.parametrize("header", ["T0,T24", "S1,S2"])
def test_a_sample_full_of_text_is_refused(read, header):
    with pytest.raises(Refusal, match=r"column 3 .* 'Undetermined' is not a number"):
        read(f"gene,{header}\na,1,Undetermined\nb,2,Undetermined\n")


def test_markers_of_other_languages_and_programs_are_gaps(read):
    values = read(lines("gene,0h,6h,9h a,#NV,#N/D,1 b,1,2,Filtered")).values
    np.testing.assert_array_equal(values, [[np.nan, np.nan, 1], [1, 2, np.nan]])
