from io import BytesIO

import polars as pl
import pytest

from tests.support.command import tidenet
from tests.support.data import write_time_course
from tests.support.problems import problem_of


def test_rest_and_the_command_give_the_same_files(server, dataset, matrix_file, tmp_path):
    run = server.finish(server.start("discover", {"data": dataset}, seed=7))
    tidenet("run", "discover", matrix_file, "--seed", 7, "--out", tmp_path)
    written = {path.name: path.read_bytes() for path in tmp_path.glob("*.tsv")}
    assert {"modules.tsv", "edges.tsv", "effects.tsv"} <= written.keys()
    assert written.keys() == {f"{table['name']}.tsv" for table in run["tables"]}
    for name, content in written.items():
        assert server.api.get(f"/runs/{run['id']}/tables/{name}").content == content
    report = server.api.get(f"/runs/{run['id']}/report.html")
    assert report.content == (tmp_path / "report.html").read_bytes()
    assert server.api.get(f"/runs/{run['id']}/run.json").json()["seed"] == 7


def test_an_earlier_run_stands_in_for_a_network(server, tmp_path):
    dataset = server.upload(write_time_course(tmp_path / "few.tsv", variables=4))
    select = server.finish(server.start("select", {"data": dataset}))["id"]
    network = server.finish(server.start("network", {"data": dataset, "structure": select}))
    assert network["status"] == "succeeded", network["error"]
    assert network["facts"]["confidence_meaning"] == "given"


@pytest.mark.parametrize(
    ("where", "keep"),
    [
        ([], lambda row: True),
        (["module:eq:2"], lambda row: row["module"] == 2),
        (["module:ge:1.5", "module:le:2"], lambda row: row["module"] == 2),
        (["variable:ne:g1"], lambda row: row["variable"] != "g1"),
        (["variable:contains:G11"], lambda row: "g11" in row["variable"]),
        (["variable:contains:.*"], lambda row: False),
        (["variable:eq:a:b"], lambda row: False),
        (["variable:eq:variable"], lambda row: False),
    ],
)
def test_a_slice_agrees_with_the_whole_table(server, modules_run, where, keep):
    path = f"/runs/{modules_run['id']}/tables/modules"
    whole = pl.read_csv(BytesIO(server.api.get(f"{path}.tsv").content), separator="\t")
    rows = [row for row in whole.to_dicts() if keep(row)]
    query = {"where": where, "columns": "module,variable", "offset": 2, "limit": 5}
    assert server.api.get(path, params=query).json() == {
        "total": len(rows),
        "columns": {name: [row[name] for row in rows[2:7]] for name in ("module", "variable")},
    }


def test_a_slice_can_ask_for_a_truth_value(server, modules_run):
    path = f"/runs/{modules_run['id']}/tables/bic"
    chosen = server.api.get(path, params={"where": "chosen:eq:true"}).json()
    assert (chosen["total"], chosen["columns"]["k"]) == (1, [3])


@pytest.mark.parametrize(
    "query",
    [
        "where=module",
        "where=module:is:1",
        "where=module:eq:x",
        "where=x:eq:1",
        "columns=*",
        "limit=200001",
    ],
)
def test_a_bad_slice_is_refused(server, modules_run, query):
    problem_of(server.api.get(f"/runs/{modules_run['id']}/tables/modules?{query}"), 422)


def test_a_table_that_the_run_lacks_is_not_found(server, modules_run):
    problem_of(server.api.get(f"/runs/{modules_run['id']}/tables/edges.tsv"), 404)
