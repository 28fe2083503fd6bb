from dataclasses import replace

from benchmarks.scoring import as_network, run
from benchmarks.simulations import Case, circuit
from tidenet.analyses.matching import locate, members
from tidenet.analyses.study import prepare

NAMES = ("ENSG00000000001.4", "p2", "p3", "p4", "rb1")
ALIASES = {NAMES[0]: ("TP53", "p53"), "p2": ("MYC",), "p3": ("MYC",), "p4": ("rb1",)}
DATA = replace(circuit(1, 5, 2, 8).data, variables=NAMES, aliases=ALIASES)


def test_a_list_finds_variables_by_alias_and_brings_every_probe():
    found, misses = members(["ENSG00000000001", "myc", "rb1", "nope"], prepare(DATA), "regulators")
    assert found.tolist() == [0, 1, 2, 4]
    assert misses.warnings == [
        "Left out the names in 'regulators' that are not in the data: 'nope'."
    ]


def test_an_edge_cannot_use_an_alias_of_several_variables():
    found, misses = locate(["P53", "MYC"], prepare(DATA), "prior")
    assert found.tolist() == [0, -1]
    assert "fit several variables: 'MYC'" in misses.warnings[0]


def test_a_run_lists_the_aliases_and_takes_regulators_by_them():
    tables = run(Case(DATA, regulators=("TP53",)), "select").tables
    assert set(tables["edges"]["source"]) == {NAMES[0]}
    assert tables["variables"].row(0) == (NAMES[0], "TP53", "TP53, p53", None)


def test_an_undirected_edge_counts_in_both_directions():
    network = replace(as_network([("p2", "TP53")]), directed=False)
    edges = run(Case(DATA), structure=network).tables["edges"].filter(confidence=1)
    assert set(edges["source", "target"].rows()) == {("p2", NAMES[0]), (NAMES[0], "p2")}
