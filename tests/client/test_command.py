import json
import signal
from threading import Thread, main_thread

import pytest

from tests.support.command import tidenet
from tests.support.data import write_time_course
from tests.support.server import wait_for


@pytest.fixture
def remotely(server, monkeypatch):
    monkeypatch.setenv("TIDENET_TOKEN", server.token)
    return lambda *words, code=0: tidenet("run", *words, "--server", server.url, code=code)


def contents(folder, *patterns):
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_folder_is_a_local_runs_and_feeds_the_next(remotely, client, genes, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    tidenet("run", "modules", genes, "--k", 3, "--out", here)
    remotely("modules", genes, "--k", 2, "--out", there)
    (there / "notes.txt").write_text("mine")
    remotely("modules", genes, "--k", 3, "--out", there)
    assert contents(there, "*.tsv", "*.html") == contents(here, "*.tsv", "*.html")
    assert contents(there, "parquet/*").keys() == contents(here, "parquet/*").keys()
    first, second = (json.loads((one / "run.json").read_bytes()) for one in (here, there))
    assert first | {"files": None} == second | {"files": None}
    assert (there / "notes.txt").read_text() == "mine"

    inside = ["network", genes, "--module", "M1", "--within"]
    tidenet("run", *inside, there, "--out", tmp_path / "a")
    remotely(*inside, there, "--out", tmp_path / "b")
    assert contents(tmp_path / "a", "edges.tsv") == contents(tmp_path / "b", "edges.tsv")
    assert [one.file_name for one in client.uploads()].count(genes.name) == 1
    refused = remotely(*inside, here, "--out", tmp_path / "c", code=1)
    assert "does not have this run" in refused.output

    (there / "modules.tsv").write_text("edited")
    assert "It was edited" in remotely("modules", genes, "--out", there, code=1).output
    assert not list(tmp_path.rglob(".tidenet-*"))


def test_ctrl_c_cancels_the_run(remotely, server, tmp_path):
    genes = write_time_course(tmp_path / "interrupted.tsv", variables=300)
    subject = {"subject": server.upload(genes)}

    def runs():
        return server.api.get("/runs", params=subject).json()["items"]

    def interrupt():
        wait_for(runs, "the run")
        signal.pthread_kill(main_thread().ident, signal.SIGINT)

    Thread(target=interrupt, daemon=True).start()
    remotely("network", genes, "--out", tmp_path / "out", code=130)
    assert [run["status"] for run in runs()] == ["cancelled"]
    assert list(tmp_path.iterdir()) == [genes]
