import networkx as nx
import polars as pl
import pytest
from openpyxl import load_workbook

from tests.support.command import tidenet
from tests.support.data import write_time_course
from tidenet.analyses.examples import EXAMPLES


def table(run, name):
    return pl.read_csv(run / f"{name}.tsv", separator="\t")


def exported(source, *options, ending="graphml"):
    out = source.parent / f"out.{ending}"
    tidenet("export", source, "--out", out, "--force", *options)
    return {"graphml": nx.read_graphml, "gexf": nx.read_gexf, "xlsx": load_workbook}[ending](out)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    aliases = folder / "aliases.csv"
    aliases.write_text("gene,symbol\ng1,SEPT2\n")
    data = write_time_course(folder / "genes.tsv", variables=4)
    tidenet("run", "network", data, "--aliases", aliases, "--out", folder / "fitted")
    return folder / "fitted"


def test_a_run_gives_its_found_edges_with_their_course(fitted):
    edges = table(fitted, "edges")
    graph = exported(fitted)
    assert set(graph.edges) == set(edges.filter(pl.col("confidence") >= 0.5)[:, :2].rows())
    assert (len(graph), graph.nodes["g1"]["alias"]) == (4, "SEPT2")

    timed = exported(fitted, "--confidence", 0, ending="gexf")
    assert set(timed.edges) == set(edges[:, :2].rows())
    source, target, confidence, sign = edges.row(0)[:4]
    best = timed.edges[source, target]
    assert (best["confidence"], best["sign"]) == (confidence, sign)
    curve = table(fitted, "effects").filter(source=source, target=target, kind="regulator")
    assert [value for value, *_ in best["signed_weight"]] == curve["weight"].cast(float).to_list()
    importance = table(fitted, "importance").filter(node=source)["importance"]
    assert [value for value, *_ in timed.nodes[source]["importance"]] == importance.to_list()
    assert graph.nodes[source]["importance"] == pytest.approx(importance.mean())


def test_knockouts_are_columns_on_the_network_that_they_were_made_in(fitted):
    run = fitted.parent / "knockouts"
    tidenet("run", "simulate", fitted, "--knockout", "all", "--out", run)
    graph = exported(run, "--network", fitted)
    assert set(graph.edges) == set(exported(fitted).edges)
    for case, node, change in table(run, "responses")["intervention", "variable", "change"].rows():
        assert graph.nodes[node][f"change ({case})"] == change


def test_a_result_comes_with_the_time_series_and_direction_that_it_used(tmp_path):
    data, fitted, run = tmp_path / "circuit.csv", tmp_path / "fitted", tmp_path / "result"
    EXAMPLES["circuit"].table().slice(3).write_csv(data)
    tidenet("run", "network", data, "--method", "elastic-net", "--out", fitted)
    assert exported(fitted).graph["series"] == "culture 2"  # the first lacks three times

    asked = ["--start", "brake", "--at", 4, "--series", "Culture 3"]
    tidenet("run", "neighbors", fitted, *asked, "--out", run)
    graph = exported(run, "--network", fitted)
    assert (graph.graph["series"], graph.graph["time"]) == ("culture 3", 4)
    then = table(fitted, "effects").filter(series="culture 3", time=4, kind="regulator")
    weights = then.select("source", "target", pl.col("weight").cast(float) * pl.col("confidence"))
    assert {(a, b): w for a, b, w in graph.edges(data="weight")} == pytest.approx(
        {(a, b): w for a, b, w in weights.rows() if w}, rel=1e-5
    )
    assert "those of series Culture 3" in (run / "report.html").read_text()

    asked = ["--network", fitted, "--inferred-from", "other-data", "--random-networks", 19]
    tidenet("run", "predict-expression", data, *asked, "--undirected", "--out", run)
    assert not exported(run, "--network", fitted).is_directed()


def test_a_result_on_a_file_comes_with_the_whole_of_that_network(tmp_path):
    network, seeds, run = tmp_path / "n.sif", tmp_path / "seeds.txt", tmp_path / "near"
    network.write_text("a pp b\nb pp a\nb pp c\nc pp d\nalone\n")
    seeds.write_text("a\n")
    tidenet(
        "run", "neighbors", network, "--seeds", seeds, "--depth", 2, "--undirected", "--out", run
    )
    graph = exported(run, "--network", network)
    assert (graph.is_directed(), len(graph.edges)) == (False, 3)
    assert dict(graph.nodes(data="distance")) == {"a": 0, "b": 1, "c": 2, "d": None, "alone": None}
    assert len(exported(network).edges) == 4

    def refusal(*options):
        return tidenet("export", run, "--out", tmp_path / "no.cyjs", *options, code=1).output

    assert "Give 'n.sif' as --network" in refusal()
    assert "not the network that the run was given" in refusal("--network", seeds)
    assert not (tmp_path / "no.cyjs").exists()


def test_a_workbook_holds_the_tables_and_the_meanings_of_their_columns(fitted):
    book = exported(fitted, ending="xlsx")
    assert set(book.sheetnames) == {"About", *(path.stem for path in fitted.glob("*.tsv"))}
    assert ("edges", "sign", "1 for activation, -1 for inhibition.") in book["About"].values
    assert [row[:2] for row in book["edges"].values][1:] == table(fitted, "edges")[:, :2].rows()
    assert exported(fitted, "--table", "nodes", ending="xlsx").sheetnames == ["nodes", "About"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["x.pdf"], "names no format"),
        (["x.xlsx", "--table", "nope"], "no table 'nope'"),
        (["x.xlsx", "--series", "1"], "does not apply"),
        (["x.gexf", "--series", "nope"], "There is no 'nope'"),
        (["x.gexf", "--confidence", "2"], "confidence"),
    ],
)
def test_what_cannot_be_written_is_explained(fitted, arguments, said):
    name, *options = arguments
    assert said in tidenet("export", fitted, "--out", fitted / name, *options, code=1).output
