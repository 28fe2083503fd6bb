"""The texts that the server gives for a run are executed, and must give its tables."""

import subprocess

import pytest

from tests.support.command import tidenet
from tests.support.data import write_time_course, write_workbook

# Prints each call's words as the shell passes them on, which spares a start of Python for each.
RECORDER = "tidenet() { printf '%s\\0' \"$@\"; printf '\\1'; }\n"


def upload(server, kind, name, content, **more):
    files = {"file": (name, content)} | {k: v for k, v in more.items() if isinstance(v, tuple)}
    fields = {k: v for k, v in more.items() if isinstance(v, str)}
    answer = server.api.post(f"/{kind}", files=files, data=fields)
    assert answer.status_code == 201, answer.text
    return answer.json()["id"]


def succeed(server, analysis, inputs, **parameters):
    run = server.finish(server.start(analysis, inputs, **parameters))
    assert run["status"] == "succeeded", run["error"]
    return run


def sheet(step):
    return "sample,time\n" + "".join(f"{10 * at}min,{at**step}\n" for at in range(12))


@pytest.fixture
def repeat(server, tmp_path, monkeypatch):
    def check(run, out="results"):
        url = f"/runs/{run['id']}"
        repetition = server.api.get(f"{url}/provenance").json()["repetition"]
        for language in ("command", "python"):
            folder = tmp_path / f"{language}-{run['id']}"
            folder.mkdir()
            monkeypatch.chdir(folder)
            for number, file in enumerate(repetition["files"]):
                content = server.api.get(f"{url}/files/{number}").raise_for_status().content
                (folder / file["name"]).write_bytes(content)
            if language == "python":
                exec(repetition["python"], {})
            else:
                shell = ["sh", "-c", RECORDER + repetition["command"]]
                for call in subprocess.check_output(shell, text=True).split("\1")[:-1]:
                    tidenet(*call.split("\0")[:-1])
            for table in run["tables"]:
                name = f"{table['name']}.tsv"
                served = server.api.get(f"{url}/tables/{name}").content
                assert (folder / out / name).read_bytes() == served, (language, name)
        return repetition

    return check


def test_a_chain_is_repeated_after_its_sheet_and_its_first_run_are_gone(server, tmp_path, repeat):
    table = write_time_course(tmp_path / "few.tsv", variables=5).read_bytes()
    book = write_workbook(tmp_path / "b.xlsx", notes=[["g4"]], **{"it's": [["g0"], ["g1"]]})
    name = "-a 'b' \"c\" $(touch x).tsv"
    data = upload(server, "datasets", name, table, samples=("s.csv", sheet(1.2)), values="other")
    regulators = upload(server, "sets", "--list`x`.xlsx", book.read_bytes(), sheet="it's")
    inputs = {"data": data, "regulators": regulators}
    network = succeed(server, "network", inputs, seed=7, method="elastic-net")
    start = upload(server, "datasets", name, table + b"\n", samples=("s.csv", sheet(1.1)))
    what_if = succeed(server, "simulate", {"model": network["id"], "start": start}, knockout="g0")

    for step in (1.3, 1.4):
        server.api.put(f"/datasets/{data}/samples", files={"file": ("s.csv", sheet(step))})
    assert server.api.get(f"/runs/{network['id']}/provenance").json()["inputs"]["data"][
        "has_changed"
    ]
    server.api.delete(f"/runs/{network['id']}")

    names = [file["name"] for file in repeat(what_if)["files"]]
    assert names == [name, "s.csv", "--list`x`.xlsx", f"2-{name}", "2-s.csv"]
    model = server.api.get(f"/runs/{what_if['id']}/provenance").json()["inputs"]["model"]
    assert (model["is_run"], model["exists"]) == (True, False)


def test_switches_and_a_networks_reading_are_repeated(server, repeat):
    matrix = ",-a,b,c\n-a,0,1,0\nb,0,0,2\nc,3,1,0\n"
    network = upload(server, "networks", "../up\\matrix.csv", matrix, orientation="columns")
    directed = succeed(server, "neighbors", {"network": network}, start="-a", depth=2)
    assert repeat(directed)["command"] == (
        "tidenet run neighbors _up_matrix.csv \\\n"
        "    --reading-of network orientation columns --start -a --depth 2.0 --seed 1 \\\n"
        "    --out results"
    )
    seeds = upload(server, "sets", "results", "b\n")
    inputs = {"network": network, "seeds": seeds}
    run = succeed(
        server,
        "diffuse",
        inputs,
        directed=False,
        correct_hubs=True,
        restart=1e-5,
        random_sets=0,
        solver="direct",
    )
    assert "--undirected" in repeat(run, out="2-results")["command"]

    server.api.delete(f"/sets/{seeds}")
    assert server.api.get(f"/runs/{run['id']}/files/1").status_code == 404
    assert server.api.get(f"/runs/{run['id']}/files/-1").status_code == 404
