import numpy as np
import pytest

from tidenet.errors import Question, Refusal


def lines(text):
    return text.replace(" ", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "gene,time,value a,0,1 a,6,2 b,0,3 b,6,4",
        "Abundance,Day,taxon 1,0,a 3,0,b 2,6,a 4,6,b",
        "time,species,biomass 0,a,1 6,a,2 0,b,3 6,b,4",
        "sample,feature,count x_0h,a,1 x_6h,a,2 x_0h,b,3 x_6h,b,4",
        "gene,variable,value a,0,1 b,0,3 a,6,2 b,6,4",
        "gene,name,value a,0h,1 a,6h,2 b,0h,3 b,6h,4",
        "Var1,Var2,value T0,a,1 T6,a,2 T0,b,3 T6,b,4",
        "time,variable,value 0,a,1 6,a,2 0,b,3 6,b,4",
        "id,time,expression a,0,1 a,6,2 b,0,3 b,6,4",
        ",gene,time,value 0,a,0,1 1,a,6,2 2,b,0,3 3,b,6,4",
        "gene,length,time,count,depth,sd a,90,0,1,7,.1 a,90,6,2,9,.2 b,50,0,3,7,.4 b,50,6,4,9,.3",
        "gene,time,value,flag a,0,1,ok a,6,2,low b,0,3,low b,6,4,ok",
        "gene,time,value a,0,1 a,6,2 b,0.0,3 b,6.0,4 Total,,10",
    ],
)
def test_spellings_of_one_long_table(read, text):
    dataset = read(lines(text))
    assert (dataset.orientation, dataset.variables) == ("long", ("a", "b"))
    assert dataset.samples.times == (0, 6)
    assert dataset.values.tolist() == [[1, 2], [3, 4]]


def test_a_sheet_gives_the_times_and_absent_rows_are_gaps(read):
    dataset = read(lines("sample,gene,count p,a,1 q,a,2 q,b,4"), "sample,time\nq,6\np,0\n")
    assert dataset.samples.times == (0, 6)
    np.testing.assert_array_equal(dataset.values, [[1, 2], [np.nan, 4]])


def test_a_column_of_any_name_tells_series_apart(read):
    rows = [f"{gene},{line},{time},1.5" for gene in "ab" for line in "wk" for time in (0, 6)]
    assert read("gene,line,time,value\n" + "\n".join(rows)).samples.series == tuple("wwkk")


def test_repeats_of_all_variables_are_replicates(read):
    dataset = read(lines("gene,time,value a,0,1 a,0,2 a,6,3 b,0,4 b,0,5 b,6,6"))
    assert (dataset.samples.names, dataset.samples.times) == (("0", "0 (2)", "6"), (0, 0, 6))
    assert dataset.values.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_a_variable_that_repeats_throughout_is_a_repeated_name(read):
    dataset = read(lines("gene,time,value a,0,1 a,0,7 b,0,2 a,6,3 a,6,8 b,6,4"))
    assert dict(zip(dataset.variables, dataset.values.tolist(), strict=True)) == {
        "a": [7, 8],
        "a (2)": [1, 3],
        "b": [2, 4],
    }


def test_one_of_several_measures_is_asked_for(read):
    text = lines("gene,time,count,tpm a,0,1,.5 a,6,2,.6 b,0,3,.7 b,6,4,.8")
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.question == Question("measure", ["count", "tpm"])
    dataset = read(text, measure="tpm")
    assert dataset.values.tolist() == [[0.5, 0.6], [0.7, 0.8]]
    assert dataset.choices == {"measure": ["count", "tpm"]}


def test_labels_of_unknown_meaning_are_asked_about(read):
    text = lines("line,time,OD a,0,1 a,6,2 b,0,3 b,6,4")
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.question == Question("orientation", ["long", "columns"])
    assert read(text, orientation="long").variables == ("a", "b")
    assert read(text, orientation="columns").variables == ("OD",)


def test_annotations_of_a_long_table_are_aliases(read):
    text = lines("gene_id,symbol,time,value g1,a,0,1 g1,a,6,2 g2,b,0,3 g2,b,6,4")
    assert read(text).aliases == {"g1": ("a",), "g2": ("b",)}
    assert read(text, names="symbol").variables == ("a", "b")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene,time,value a,0,1 a,6,2 b,0,3 b,6,4 a,6,9", "line 6.*'a' has a value.*line 3"),
        ("gene,time,value a,0,1 a,6,2 b,0,oops b,6,4", "line 4, column 3.*not a number"),
        ("gene,time,value a,0,1 a,pre,2 b,0,3 b,pre,4", "line 3, column 2.*'pre'"),
        ("gene,0,6 a,1,2 b,3,4", "A long table needs"),
    ],
)
def test_a_faulty_long_table_is_refused_at_its_place(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(lines(text), orientation="long")


@pytest.mark.parametrize(
    ("text", "variables"),
    [
        ("time,line,Val,Leu 0,w,1,2 6,w,3,4 0,k,5,6 6,k,7,8", ("Val", "Leu")),
        ("sample,time,species,count p,0,x,1 q,6,x,2 r,0,y,3 s,6,y,4", ("count",)),
        ("id,time,a 1,0,.1 1,6,.2 2,0,.3 2,6,.4", ("a",)),
        ("protein,chr,type,Intensity,0h,6h a,I,x,3,1,2 b,I,y,7,3,4 c,II,y,2,1,1", ("a", "b", "c")),
    ],
)
def test_tables_that_only_look_long(read, text, variables):
    assert read(lines(text)).variables == variables


def test_a_long_table_that_lost_its_names_is_refused(read):
    with pytest.raises(Refusal, match="names of variables, but is empty"):
        read(lines("gene,time,value ,0,1 ,6,2 ,0,3 ,6,4"))
    with pytest.raises(Refusal, match="no column says of which variables"):
        read(lines("rep,time,value 1,0,1 1,6,2 1,0,3 1,6,4"))
