"""Naming, estimating and comparing runs."""

import pytest
from sklearn.metrics import adjusted_rand_score

from tests.support.data import write_time_course
from tidenet.analyses.registry import ANALYSES


def columns(server, run, table):
    return server.api.get(f"/runs/{run}/tables/{table}").json()["columns"]


def test_a_run_is_named_when_it_starts_and_later(server, dataset):
    body = {"analysis": "changes", "inputs": {"data": dataset}, "name": " <b>first</b> "}
    run = server.api.post("/runs", json=body).json()
    assert run["name"] == "<b>first</b>"
    url = f"/runs/{run['id']}"
    assert server.api.patch(url, json={"name": "Zellzyklus ü"}).json()["name"] == "Zellzyklus ü"
    for bad in ('"a\\u0000"', '"a\\nb"', '"\\ud800"', f'"{"x" * 121}"', "null"):
        answer = server.api.patch(
            url, content=f'{{"name": {bad}}}', headers={"Content-Type": "application/json"}
        )
        assert answer.status_code == 422, bad
    assert server.finish(run["id"])["name"] == "Zellzyklus ü"


def test_every_field_has_a_label_and_the_main_ones_exist(server):
    for analysis in server.api.get("/analyses").json():
        fields = {
            *analysis["parameters"]["properties"],
            *(one["name"] for one in analysis["inputs"]),
        }
        assert set(analysis["main"]) <= fields
        declared = ANALYSES[analysis["name"]]
        for name, field in (
            declared.inputs.model_fields | declared.parameters.model_fields
        ).items():
            assert field.title, name
            for choice in (field.json_schema_extra or {}).get("words", ()):
                assert repr(choice) in str(field.annotation), name


def test_an_estimate_follows_the_work_that_is_asked_for(server, dataset, modules_run):
    def ask(inputs, **parameters):
        body = {"analysis": "network", "inputs": {"data": dataset} | inputs}
        return server.api.post("/estimates", json=body | {"parameters": parameters}).json()

    whole = ask({})["seconds"]
    assert ask({}, effort=10)["seconds"] == pytest.approx(10 * whole, rel=0.1)
    inside = ask({"within": modules_run["id"]}, module="M1")["seconds"]
    assert inside == pytest.approx(whole / 3, rel=0.15)
    assert ask({}, effort=99)["place"] == "effort"


def test_modules_agree_by_the_adjusted_rand_index(server, dataset, modules_run):
    runs = modules_run["id"], server.finish(server.start("modules", {"data": dataset}, k=2))["id"]
    expected = adjusted_rand_score(*(by_name(columns(server, run, "modules")) for run in runs))
    assert server.api.get("/runs/{}/agreement/{}".format(*runs)).json() == {
        "modules": {"variables": 120, "rand_index": pytest.approx(expected)},
        "edges": None,
    }


def by_name(table):
    return [module for _, module in sorted(zip(table["variable"], table["module"], strict=True))]


def test_edges_agree_where_both_runs_found_them(server, tmp_path):
    data = server.upload(write_time_course(tmp_path / "few.tsv", variables=6))
    runs = []
    for edges in ("g0,g1\ng1,g2\ng2,g3\n", "g0,g1\ng2,g1\n"):
        (tmp_path / "edges.csv").write_text(f"source,target\n{edges}")
        structure = server.upload(tmp_path / "edges.csv", "networks")
        runs.append(server.finish(server.start("network", {"data": data, "structure": structure})))
    found = server.api.get(f"/runs/{runs[0]['id']}/agreement/{runs[1]['id']}").json()
    assert found["edges"] == {"both": 1, "opposite": 0, "only_first": 2, "only_second": 1}
