import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.problems import problem_of
from tidenet.analyses.registry import ANALYSES


def runs_of(server, dataset):
    return [
        run["id"] for run in server.api.get("/runs", params={"subject": dataset}).json()["items"]
    ]


def test_analyses_are_listed_with_their_schemas(server):
    listed = {analysis["name"]: analysis for analysis in server.api.get("/analyses").json()}
    assert list(listed) == list(ANALYSES)
    assert listed["modules"]["parameters"]["properties"]["k"]["default"] == "2-20"
    inputs = {one["name"]: (one["kind"], one["required"]) for one in listed["network"]["inputs"]}
    assert (inputs["data"], inputs["structure"]) == (("dataset", True), ("network", False))


def test_a_finished_run_tells_all_about_itself(server, dataset, modules_run):
    assert modules_run["inputs"] == {"data": dataset}
    assert modules_run["parameters"].keys() == ANALYSES["modules"].parameters.model_fields.keys()
    assert (modules_run["progress"], modules_run["facts"]["k"]) == (1, 3)
    assert {"name": "modules", "rows": 120} in modules_run["tables"]
    assert modules_run["id"] in runs_of(server, dataset)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"analysis": "magic"}, "analysis"),
        ({"analysis": None}, "body.analysis"),
        ({"inputs": {}}, "inputs.data"),
        ({"inputs": {"data": "../uploads"}}, "inputs.data"),
        ({"inputs": {"table": "x"}}, "inputs.table"),
        ({"parameters": {"k": "many"}}, "k"),
        ({"parameters": {"k": "\ud800"}}, "k"),
        ({"parameters": {"order": 50}}, "order"),
        ({"parameters": {"seed": -1}}, "seed"),
        ({"parameters": {"colour": "red"}}, "colour"),
    ],
)
def test_a_bad_request_is_refused_before_it_is_queued(server, dataset, change, place):
    before = runs_of(server, dataset)
    body = json.dumps({"analysis": "modules", "inputs": {"data": dataset}} | change)
    answer = server.api.post("/runs", content=body, headers={"Content-Type": "application/json"})
    assert problem_of(answer, 422)["place"] == place
    assert runs_of(server, dataset) == before


def test_one_idempotency_key_gives_one_run(server, matrix_file):
    dataset = server.upload(matrix_file)

    def send(k):
        body = {"analysis": "modules", "inputs": {"data": dataset}, "parameters": {"k": k}}
        return server.api.post("/runs", json=body, headers={"Idempotency-Key": dataset})

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(send, [3] * 6))
    assert {answer.status_code for answer in answers} == {202}
    assert list({answer.json()["id"] for answer in answers}) == runs_of(server, dataset)
    assert problem_of(send(4), 422)["place"] == "Idempotency-Key"


def test_events_follow_a_run_to_its_end(server, dataset):
    process = server.descendant("tidenet_worker.job")
    process.suspend()
    run = server.start("modules", {"data": dataset}, k=3)
    events = []
    with server.api.stream("GET", f"/runs/{run}/events") as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        for line in stream.iter_lines():
            if line.startswith("data:"):
                events.append(json.loads(line.removeprefix("data:")))
                process.resume()
    assert events[0]["status"] in ("queued", "running")
    assert events[-1] == server.run(run)
    assert events[-1]["status"] == "succeeded"
    problem_of(server.api.get("/runs/none/events"), 404)


def test_cancelling_a_finished_run_changes_nothing(server, modules_run):
    assert server.api.post(f"/runs/{modules_run['id']}/cancel").json() == modules_run


def test_a_deleted_run_is_gone(server, dataset):
    run = server.finish(server.start("modules", {"data": dataset}, k=2))["id"]
    assert server.api.delete(f"/runs/{run}").status_code == 204
    problem_of(server.api.get(f"/runs/{run}"), 404)
    assert not list(server.data_dir.rglob(f"{run}*"))


def test_json_sent_as_a_form_is_told_which_header_it_lacks(server, dataset):
    body = json.dumps({"analysis": "modules", "inputs": {"data": dataset}})
    as_curl_sends_it = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = server.api.post("/runs", content=body, headers=as_curl_sends_it)
    assert "Content-Type: application/json" in problem_of(answer, 422)["remedy"]
