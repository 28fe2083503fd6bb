"""`diffuse` and `neighbors`, from files to tables."""

import json

import polars as pl
import pytest

from tests.support.command import tidenet

CHAIN = "a\tb\nb\tc\n"
WEIGHTED = "source,target,weight\na,b,4\nb,c,2\na,c,1\nc,a,0.5\nd,a,1\nc,c,9\n"


@pytest.fixture
def run(tmp_path):
    def run(analysis, network, *options, code=0, **files):
        """Gives the main table, or the refusal. `run.said` is the summary."""
        for name, text in {"network": network, **files}.items():
            (tmp_path / name).write_text(text)
        given = [f"--{name}={tmp_path / name}" for name in files]
        out = tmp_path / "out"
        done = tidenet(
            "run", analysis, tmp_path / "network", *given, *options, "--out", out, code=code
        )
        if code:
            return done.stderr
        run.said = json.loads((out / "run.json").read_text())["summary"]
        run.table = lambda name: pl.read_csv(out / f"{name}.tsv", separator="\t")
        return run.table("scores" if analysis == "diffuse" else "neighbors")

    return run


def by_node(table, column="score"):
    return dict(table.select("node", column).rows())


@pytest.mark.parametrize(
    ("network", "options", "sevenths"),
    [
        (CHAIN, "--start a", (4, 2, 1)),
        (CHAIN + "b\tb\n", "--start A --solver direct", (4, 2, 1)),
        (CHAIN, "--start c --direction upstream", (1, 2, 4)),
        (CHAIN, "--start b --undirected", (7 / 6, 14 / 3, 7 / 6)),
        (CHAIN, "--start c", (0, 0, 7)),
        (",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0\n", "--start a", (4, 2, 1)),
        (",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0\n", "--start c --orientation columns", (1, 2, 4)),
    ],
)
def test_a_walk_on_a_chain(run, network, options, sevenths):
    expected = {node: share / 7 for node, share in zip("abc", sevenths, strict=True)}
    assert by_node(run("diffuse", network, *options.split())) == pytest.approx(expected, abs=1e-12)


def test_weighted_seeds_keep_their_heat_and_unknown_ones_are_listed(run):
    seeds = "a\t2\nalone\t3\nb\t0\nstranger\t1\n"
    table = run("diffuse", CHAIN, "--method", "heat", "--time", 1, seeds=seeds, nodes="alone\n")
    expected = {"alone": 3, "a": 0.735758882, "b": 0.735758882, "c": 0.528482235}
    assert by_node(table) == pytest.approx(expected)
    assert table.filter("seed")["node"].to_list() == ["alone", "a"]
    assert run.said["facts"]["unknown_seeds"] == ["stranger"]


def test_many_sets_each_as_if_alone_and_in_any_order(run):
    gmt = "".join(f"S{n}\thttp://x\t{'abcd'[n % 4]}\n" for n in range(20)) + "lost\thttp://x\tz\n"
    table = run("diffuse", WEIGHTED, "--random-sets", 31, seeds=gmt)
    assert table["set"].n_unique() == 20
    assert "'lost'" in run.said["warnings"][0]
    header, *lines = WEIGHTED.splitlines()
    alone = run("diffuse", "\n".join([header, *lines[::-1]]), "--start", "b", "--random-sets", 31)
    assert table.filter(set="S17").drop("set").equals(alone.drop("set"))
    best = run("diffuse", WEIGHTED, "--start", "b", "--top", 1, "--random-sets", 0)
    assert best.select("node", "p_value").rows() == [("b", None), ("c", None)]


def test_inhibition_carries_the_score_and_flips_the_signed_one(run):
    table = run("diffuse", "source,target,sign\na,b,-1\nb,c,-1\n", "--start", "a")
    assert by_node(table) == pytest.approx({"a": 4 / 7, "b": 2 / 7, "c": 1 / 7})
    assert by_node(table, "signed_score") == pytest.approx({"a": 4 / 7, "b": -2 / 7, "c": 1 / 7})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", {"b": 1, "c": 1}),
        ("--direction upstream --depth 2", {"c": 1, "d": 1, "b": 2}),
        ("--distance weighted", {"b": 0.25, "c": 0.75}),
        ("--distance weighted --depth 0.5", {"b": 0.25}),
        ("--distance length --top 1", {"c": 1}),
        ("--distance length --direction both", {"c": 0.5, "d": 1, "b": 2.5}),
        ("--undirected --top 1", {"b": 1, "c": 1, "d": 1}),
    ],
)
def test_neighbors(run, options, expected):
    table = run("neighbors", WEIGHTED, *options.split(), seeds="a\n")
    assert [*by_node(table, "distance").items()] == [*expected.items()]


def test_an_origin_without_a_way_out_has_no_neighbors(run):
    table = run("neighbors", CHAIN, "--start", "a, c", "--depth", 5)
    assert table.rows() == [("a", "b", 1, "a", True), ("a", "c", 2, "b", True)]
    assert run.table("origins").rows() == [("a", 2), ("c", 0)]
    assert run("neighbors", CHAIN, "--start", "c").is_empty()


@pytest.mark.parametrize(
    ("network", "seeds", "options", "words"),
    [
        (CHAIN, "x\ny\n", "", "None of its names is a node"),
        (CHAIN, "a\t1\nb\tmuch\n", "", "line 2, column 2: The weight 'much' is not a number"),
        (CHAIN, "a\t0\n", "", "has the weight 0"),
        ("a\ta\n", "a\n", "", "from a node to itself"),
        ("source,target,weight\na,b,0\n", "a\n", "", "There is no edge"),
        ("source,target,weight\na,b,high\n", "a\n", "", "'high' is not a number"),
        ("a,b,1\nb,c,2\nc,d,x\n", "a\n", "", "line 3, column 3: 'x' is not a number"),
        ("source,target,weight\na,b,1\nb,c,NaN\n", "a\n", "", "'b' to 'c' is missing or not a"),
        (CHAIN, "a\n", "--orientation columns", "no adjacency matrix"),
        (CHAIN, "a\n", "--over-time", "does not change over time"),
        (CHAIN, "a\n", "--method heat --laplacian normalized", "alike in both directions"),
        (CHAIN, "a\n", "--method heat --time 1e12", "too long"),
        (CHAIN, "a\n", "--restart 0", "restart"),
    ],
)
def test_refusals(run, network, seeds, options, words):
    assert words in run("diffuse", network, *options.split(), seeds=seeds, code=1)


@pytest.mark.parametrize("seeds", ["a,-2\nb,0\n", "a\nb,2\nc,3\n", "node,label\na,x\nb,y\n"])
def test_every_seed_is_an_origin_whatever_its_set_or_weight(run, seeds):
    assert run("neighbors", CHAIN, seeds=seeds)["origin", "node"].rows() == [("a", "b"), ("b", "c")]


def test_further_nodes_need_no_module(run):
    table = run("diffuse", CHAIN, "--start", "a", nodes="variable,module\nx,1\ny,0\n")
    assert sorted(table["node"]) == [*"abcxy"]


def test_protein_interactions_are_said_to_have_no_direction(run):
    run("neighbors", "a pp b\nb pd c\n", "--start", "b")
    assert any("'pp' have no real direction" in step for step in run.said["steps"])
