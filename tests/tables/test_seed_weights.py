import pytest

from tidenet.tables.name_sets import read_sets
from tidenet.tables.storage import load_small, save_small


@pytest.mark.parametrize(
    "text",
    [
        "a\t2\nb\t0.5\n",
        "node,weight\na,2\nb,0.5\n",
        "node weight\na 2\nb 0.5\n",
        "Our seeds\na,2\nb,0.5\n",
        "Seeds\na,2\nb,0.5\n",
        "gene;importance\r\na;2,0\r\nb;0,5\r\n",
        "Weight,gene,note\n2,a,x\n5e-1,b,y\n2,a,z\n",
    ],
)
def test_forms_of_weighted_seeds(saved, text):
    assert read_sets(saved(text)).weights == {"list": {"a": 2, "b": 0.5}}


def test_weights_make_no_sets_and_sets_may_have_weights(saved):
    assert read_sets(saved("gene,weight\na,1\nb,1\nc,2\n")).sets == {"list": ("a", "b", "c")}
    sets = read_sets(saved("set,node,weight\nx,a,1\nx,b,2\ny,a,3\n"))
    assert sets.weights == {"x": {"a": 1, "b": 2}, "y": {"a": 3}}


@pytest.mark.parametrize("header", ["", "node,label\n", "node,function\n"])
def test_numbers_remain_labels_for_other_analyses(saved, header):
    sets = read_sets(saved(f"{header}a,1\nb,1\na,2\n"))
    assert sets.sets == {"1": ("a", "b"), "2": ("a",)}


@pytest.mark.parametrize("heading", ["label", "module", "cluster", "padj", "entrez_id"])
def test_numbers_that_are_no_weights(saved, heading):
    sets = read_sets(saved(f"gene,{heading}\na,1\nb,2\n"))
    assert (sets.weights, sets.weight_fault) == (None, None)


@pytest.mark.parametrize(
    ("cell", "words"),
    [("NaN", "not a number"), ("", "missing"), ("inf", "infinite"), ("-1", "negative")],
)
def test_a_bad_weight_is_kept_for_whoever_needs_weights(saved, cell, words):
    place, cause, _ = read_sets(saved(f"gene,weight\na,1\nb,{cell}\n")).weight_fault
    assert "line 3" in place
    assert words in cause


@pytest.mark.parametrize("text", ["a,1\nb,0.5\n", "a,1\nb,much\n"])
def test_weights_and_their_fault_survive_storage(saved, tmp_path, text):
    sets = read_sets(saved(text))
    save_small(sets, tmp_path)
    assert load_small(type(sets), tmp_path) == sets


@pytest.mark.parametrize("first", ["a", "a,"])
def test_a_first_seed_without_its_weight_is_no_title(saved, first):
    place, cause, _ = read_sets(saved(f"{first}\nb,2\nc,3\n")).weight_fault
    assert ("line 1" in place, cause) == (True, "The weight is missing.")
