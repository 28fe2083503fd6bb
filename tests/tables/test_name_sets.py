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
