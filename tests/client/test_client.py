import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import tidenet
from tests.support.data import write_workbook
from tidenet.analyses.kinds import COMPANIONS, KINDS
from tidenet.client import Client, File, Refusal
from tidenet.client.uploads import route
from tidenet.local.options import COMPANION_OPTIONS


def test_importing_it_loads_no_numerical_code():
    code = "import sys; from tidenet import Client, File, Refusal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba", "scipy", "polars", "tidenet.methods"} & set(loaded)
    # The price of that is a second list of these.
    assert tuple(COMPANIONS) == COMPANION_OPTIONS
    assert all(route(name) == f"/{kind.plural}" for name, kind in KINDS.items())


def test_tables_and_network_are_those_of_a_local_run(client, genes, tmp_path):
    stages = []
    remote = client.run(
        "network", genes, seed=np.int64(2), progress=lambda *one: stages.append(one)
    )
    local = tidenet.run("network", genes, seed=2)
    assert stages[-1][0] == 1
    assert remote.summary == local.summary
    assert list(remote.tables) == list(local.tables)
    for name, table in local.tables.items():
        fetched = remote.tables[name]
        for column in table:
            if column.null_count() < len(column):
                assert fetched[column.name].dtype.to_python() is column.dtype.to_python()
        assert_frame_equal(fetched.cast(table.schema), table.fill_nan(None), check_exact=True)
    assert {"NA", "007", "=x", "1e5", "true"} < set(remote.tables["nodes"]["node"])

    graph = remote.network(confidence=0)
    edges = local.tables["edges"].filter(pl.col("source") != pl.col("target"))
    assert set(graph) == set(local.tables["nodes"]["node"])
    assert {(a, b): c for a, b, c in graph.edges(data="confidence")} == pytest.approx(
        {(a, b): c for a, b, c in edges.select("source", "target", "confidence").rows()}
    )
    report = remote.download("report.html", tmp_path)
    assert report.read_bytes() == (local.folder / "report.html").read_bytes()

    spread = client.run("neighbors", remote, start="007", confidence=0)
    assert spread.network().nodes["007"]["distance"] == 0
    assert next(client.runs()).id == spread.id
    spread.delete()
    with pytest.raises(Refusal, match=spread.id):
        client.get_run(spread.id)


def test_only_an_equal_upload_is_used_again(client, genes, tmp_path):
    aliases = tmp_path / "aliases.tsv"
    aliases.write_text("gene\tsymbol\n007\tbond\n1e5\tlakh\n")
    first = client.upload(genes, aliases=aliases)
    assert first.counts["variables"] == 9
    assert client.upload(File(genes, aliases=aliases)) == first

    others = [client.upload(genes), client.upload(genes, aliases=aliases, values="log")]
    aliases.write_text("gene\tsymbol\n007\tjames\n1e5\tlakh\n")
    others.append(client.upload(genes, aliases=aliases))
    genes.write_bytes(genes.read_bytes() + b"1")
    others.append(client.upload(genes))
    assert len({first, *others}) == 5
    assert others[1].preview()["reading"]["values"] == "log"

    first.delete()
    assert [one for one in client.uploads() if one.file_name == genes.name] == others[::-1]


def test_mistakes_are_refusals(client, genes, tmp_path):
    rows = [["gene", "0h", "1h", "2h"], ["a", 1, 2, 3], ["b", 3, 2, 5]]
    with pytest.raises(Refusal) as refused:
        client.upload(write_workbook(tmp_path / "book.xlsx", one=rows, two=rows))
    assert refused.value.question.choices == ["one", "two"]

    for analysis, first, options, place in [
        ("cluster", genes, {}, "analysis"),
        ("modules", genes, {"kk": 3}, "kk"),
        ("modules", genes, {"samples": "absent.csv"}, "absent.csv"),
        ("modules", client.upload(genes), {"sheet": "one"}, "sheet"),
        ("predict-expression", genes, {}, "network"),
        ("simulate", genes, {}, str(genes)),
    ]:
        with pytest.raises(Refusal) as refused:
            client.submit(analysis, first, **options)
        assert refused.value.place == place


@pytest.mark.parametrize(
    ("ending", "key", "place"),
    [
        ("", "s3cret", "Authorization"),
        ("", "s3cret\nX: y", "TIDENET_TOKEN"),
        ("", "", "TIDENET_TOKEN"),
        ("/?token=s3cret", "s3cret", "server"),
    ],
)
def test_the_key_is_never_shown(server, ending, key, place):
    def connect():
        with Client(server.url + ending, key) as client:
            assert "s3cret" not in repr(client)
            next(client.runs())

    with pytest.raises(Refusal) as refused:
        connect()
    assert refused.value.place == place
    assert "s3cret" not in repr(refused.value)
