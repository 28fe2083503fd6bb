import itertools

import pytest

from tidenet.errors import Refusal


def test_variables_times_and_values(read):
    dataset = read("gene,0,30min,1h\nNA,1,2,3\n007,4,5,6\n")
    assert dataset.variables == ("NA", "007")
    assert dataset.values.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert (dataset.samples.times, dataset.samples.time_unit) == ((0, 30, 60), "min")
    assert "Times in h and min were converted to min." in dataset.notes


@pytest.mark.parametrize(
    "text",
    [
        "0\t6\na\t1\t2\nb\t3\t4\n",
        "ORF\t0\t6\n1\ta\t1\t2\n2\tb\t3\t4\n",
        ",gene,0,6\n0,a,1,2\n1,b,3,4\n",
        "time,0,6\na,1,2\nb,3,4\n",
        "0 6 gene.names\n1 2 a\n3 4 b\n",
        "gene,0,6\na,1,2,\nb,3,4,\n",
        "Geneid,Chr,Start,Length,0,6,min\na,1,100,50,1,2,1\nb,X,900,70,3,4,3\n",
        "gene,Entrez ID,about,0,6,9\na,17,kinase,1,2,\nb,18,kinase,3,4,NA\n",
        "gene,0,6\na,1,2\nb,3,4\nTotal,4,6\n",
        "sample,a,b\n0h,1,3\n6h,2,4\n",
        "sample,s1,s2\nday,0,6\na,1,2\nb,3,4\n",
        "sample,s1,s2\ndate,2021-03-01,2021-03-07\na,1,2\nb,3,4\n",
        "sample,s1,s2\ntime,0,6\na,1,2\nb,3,4\n",
    ],
)
def test_layouts_of_one_table(read, text):
    dataset = read(text)
    assert dataset.variables == ("a", "b")
    assert dataset.samples.times == (0, 6)
    assert dataset.values.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("header", "repeats", "series"),
    [
        ("0,0,5,5", "auto", "1111"),
        ("0,5,0,5", "auto", "1122"),
        ("0,5,0,5", "replicates", "1111"),
        ("0,0,5,5", "series", "1212"),
        ("0h_1,5h_1,0h_2,5h_2", "auto", "1111"),
        ("0h_2,5h_1,0h_1,5h_2", "series", "2112"),
    ],
)
def test_repeated_times(read, header, repeats, series):
    sheet = read(f"gene,{header}\na,1,2,3,4\n", repeats=repeats).samples
    assert sheet.series == tuple(series)
    assert sorted(sheet.times) == [0, 0, 5, 5]


@pytest.mark.parametrize("groups", [",WT,,KO,", ",WT,WT,KO,KO"])
def test_groups_above_the_header_are_series(read, groups):
    sheet = read(f"{groups}\ngene,0h,6h,0h,6h\na,1,2,3,4\n").samples
    assert sheet.series == ("WT", "WT", "KO", "KO")


@pytest.mark.parametrize("header", ["id,S1,S2,S3", "gene,pre,1h,2h", "#OTU ID,1,2,3"])
def test_a_table_without_times_is_still_read(read, header):
    dataset = read(f"{header}\n11,1,2,3\n12,4,5,6\n")
    assert dataset.samples.times is None
    assert dataset.variables == ("11", "12")
    assert dataset.values.shape == (2, 3)


def test_the_user_can_turn_the_table(read):
    assert read("id,x,y\na,1,2\nb,3,4\n", orientation="columns").variables == ("x", "y")
    assert read("name,x,y\n0h,1,2\n6h,3,4\n", orientation="rows").variables == ("0h", "6h")


def test_repeated_names_do_not_depend_on_the_order(read, contents):
    rows = [["a", 1, 2], ["a", 2, 1], ["a", 5, 5], ["a (2)", 0, 0]]
    results = [
        read("\n".join(f"{row[0]},{row[i]},{row[j]}" for row in [["gene", 0, 6], *order]))
        for order in itertools.permutations(rows)
        for i, j in [(1, 2), (2, 1)]
    ]
    assert all(contents(result) == contents(results[0]) for result in results)
    assert sorted(results[0].variables) == ["a", "a (2)", "a (3)", "a (4)"]
    assert results[0].variables[2:] == ("a", "a (2)")
    assert "Repeated names" in results[0].notes[-1]


def test_doubtful_names_are_kept_and_pointed_out(read):
    dataset = read("gene,0,6\n2-Sep,1,2\n,3,4\nTotal,9,9\n")
    assert dataset.variables == ("2-Sep", "unnamed", "Total")
    assert all(f"'{name}'" in " ".join(dataset.notes) for name in dataset.variables)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actb,0.31,0.52,0.77\ngapdh,1,2,3\n", "looks like data"),
        ("actb,12,5,88\ngapdh,1,2,3\n", "looks like data"),
        ("0,1,2\n1.5,2,3\n4,5,6\n", "No column holds the names"),
        ("gene,0,1\n,1,2\n,3,4\n", "No column holds the names"),
        ("gene,0,,2\na,1,2,3\n", "column 3: This column has values but no name"),
        ("source,target,weight\na,b,1\n", "list of edges"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize(
    "name",
    ["1-Mar", "Sep-02", "2021-03-01", "3/1/2021", "01.03.2021", "1. Mrz", "2-Sep-21", "44256"],
)
def test_a_gene_turned_into_a_date_is_pointed_out(read, name):
    dataset = read(f"gene,0,6\nMARCH2,1,2\n{name},3,4\nOct4,1,1\nSEPT10,1,1\n")
    assert dataset.variables[1] == name
    assert f"A spreadsheet may have turned these names into dates: '{name}'." in dataset.notes


def test_numeric_ids_are_not_dates(read):
    assert "dates" not in " ".join(read("gene,0,6\n44256,1,2\n7157,3,4\n12,1,1\n").notes)


def test_a_row_for_each_condition_is_put_side_by_side(read):
    text = "gene,condition,0,6\na,WT,1,2\nb,WT,5,6\na,KO,3,4\nb,KO,7,8\n"
    dataset = read(text)
    assert (dataset.variables, dataset.samples.times) == (("a", "b"), (0, 6, 0, 6))
    assert dataset.values.tolist() == [[1, 2, 3, 4], [5, 6, 7, 8]]
    assert dataset.samples.series == dataset.samples.conditions == ("WT", "WT", "KO", "KO")
    assert read(text.replace("condition", "replicate")).samples.series == tuple("1111")
    with pytest.raises(Refusal, match=r"line 6.*same 'condition' in line 4"):
        read(text + "a,KO,0,0\n")


def test_batches_in_the_names(read):
    sheet = read("gene,0h_batch1,6h_batch1,0h_batch2\na,1,2,3\n").samples
    assert (sheet.series, sheet.batches) == (tuple("111"), ("batch1", "batch1", "batch2"))
