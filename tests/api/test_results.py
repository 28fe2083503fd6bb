from io import BytesIO

import polars as pl
import pytest

from tests.support.problems import problem_of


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
