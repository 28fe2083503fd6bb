import polars as pl
import pytest

from tidenet.errors import Refusal
from tidenet.tables.export import write_tsv
from tidenet.tables.name_sets import read_sets, sets_from_tables


@pytest.mark.parametrize(
    "text",
    [
        "lexA\nNA\nE. coli\n",
        "Regulators\r\nNA \r\nlexA\r\n\r\nE. coli\r\nlexA",
        '"x"\n"lexA"\n"NA"\n"E. coli"\n',
        "Our list of May\n\ngene\nlexA\nNA\nE. coli\n",
        "# regulators\nlexA\nNA\nE. coli\n",
        "lexA, NA, E. coli\n",
        "gene,description\nlexA,repressor\nNA,channel\nE. coli,host\n",
    ],
)
def test_forms_of_one_list(saved, text):
    assert read_sets(saved(text)).sets == {"list": ("E. coli", "NA", "lexA")}


def test_a_name_like_a_header_further_down_stays_a_name(saved):
    assert read_sets(saved("lexA\nTF\nrecA\n")).names == ["TF", "lexA", "recA"]


@pytest.mark.parametrize("header", ["", "gene\tterm\n", "ORF\tpeak\n"])
def test_labels_make_sets(saved, header):
    sets = read_sets(saved(f"{header}b\tG1\na\tG1\na\tS\nc\t\n"))
    assert sets.sets == {"G1": ("a", "b"), "S": ("a",)}


@pytest.mark.parametrize(
    "text",
    [
        "protein,go,evidence\na,x,IDA\nb,y,IEA\n",
        "node,function\na,x\nb,y\n",
        "Gene stable ID\tcategory\tGO term accession\na\tBP\tx\nb\tBP\ty\n",
        "Entry\tGene Ontology (GO)\na\tx\nb\ty\n",
        "gene label\na x\nb y\n",
        "a,x\nb,y\n",
    ],
)
def test_forms_of_labels(saved, text):
    assert read_sets(saved(text)).sets == {"x": ("a",), "y": ("b",)}


@pytest.mark.parametrize("labels", [("TF", "kinase", "TF"), ("kinase", "target", "kinase")])
def test_a_label_like_a_header_stays_a_label(saved, labels):
    text = "".join(f"{name},{label}\n" for name, label in zip("abc", labels, strict=True))
    assert read_sets(saved(text)).sets == {labels[0]: ("a", "c"), labels[1]: ("b",)}


def test_two_names_on_one_line_are_a_list(saved):
    assert read_sets(saved("lexA,recA\n")).sets == {"list": ("lexA", "recA")}


@pytest.mark.parametrize("mark", [";", "|", "; "])
def test_a_cell_may_list_labels(saved, mark):
    sets = read_sets(saved(f"gene,label,weight\na,x{mark}y{mark},2\nb,y{mark}z,3\nc,x{mark}z,4\n"))
    assert sets.sets == {"x": ("a", "c"), "y": ("a", "b"), "z": ("b", "c")}
    assert sets.weights["z"] == {"b": 3, "c": 4}


def test_lists_of_terms_are_split_but_lineages_and_phrases_are_not(saved):
    whole = ["Bacteria", "Bacteria;Firmicutes", "transcription, DNA-templated"]
    cells = ["GO:01,GO:02", "GO:03; GO:04", *whole]
    sets = read_sets(saved("gene\tterm\n" + "".join(f"a\t{cell}\n" for cell in cells)))
    assert set(sets.sets) == {"GO:01", "GO:02", "GO:03", "GO:04", *whole}


def test_a_run_and_its_modules_file_give_the_same_sets(saved):
    modules = pl.DataFrame(
        {"variable": list("abcd"), "module": [10, 2, 0, 2], "reason": [None, None, "flat", None]}
    )
    file = saved("")
    write_tsv(modules, file.path)
    for sets in (read_sets(file), sets_from_tables({"modules": modules.lazy()})):
        assert list(sets.sets.items()) == [("M2", ("b", "d")), ("M10", ("a",))]


def test_many_columns_without_a_header_are_refused(saved):
    with pytest.raises(Refusal, match="no header says which holds the names"):
        read_sets(saved("early\turl\ta\nlate\turl\tb\n"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sets.gmt", "early\tfirst\ta\tNA\nlate\tsecond\tb\t\nnone\tthird\n"),
        ("sets.txt", "early\thttp://x/1\ta\tNA\nlate\thttp://x/2\tb\tb\n"),
        ("sets.txt", "early\t\ta,1.0\tNA,1.0\nlate\t\tb,0.5\n"),
        ("sets.tsv", "Our sets\nearly\tna\ta\tNA\nlate\tna\tb\n"),
        ("sets.csv", "# v1\nearly,na,a,NA\nlate,na,b,\n"),
    ],
)
def test_forms_of_gmt(saved, name, text):
    assert read_sets(saved(text, name)).sets == {"early": ("NA", "a"), "late": ("b",)}


def test_labels_that_are_spelled_almost_alike_are_pointed_out(saved):
    assert "kept apart: 'SOS', 'sos'" in read_sets(saved("a,sos\nb,SOS\n")).notes[-1]
