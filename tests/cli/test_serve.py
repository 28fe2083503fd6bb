import signal
import subprocess
import sys

import httpx
import pytest

from tests.support.data import write_time_course
from tests.support.server import TIDENET, Server, environment, is_alive, wait_for


@pytest.fixture(scope="module")
def noise(tmp_path_factory):
    """Takes minutes to split into 200 modules."""
    path = tmp_path_factory.mktemp("noise") / "noise.tsv"
    return write_time_course(path, variables=20_000, times=20, noise=5)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_in_mid_run_leaves_no_process(tmp_path, noise, how):
    with Server(tmp_path / "data") as server:
        run = server.start("modules", {"data": server.upload(noise)}, k="2-200")
        wait_for(lambda: server.run(run)["stage"] not in ("", "Starting"), "the work to begin")
        processes = server.descendants()
        assert len(processes) == 3
        with server.api.stream("GET", f"/runs/{run}/events"):
            code = server.stop(how)
        if how == signal.SIGKILL:
            wait_for(lambda: not any(map(is_alive, processes)), "its processes to end")
        else:
            assert (code, any(map(is_alive, processes))) == (0, False)
        assert "Traceback" not in server.log


def test_uploads_and_unfinished_runs_survive_a_restart_in_a_moved_folder(tmp_path, matrix_file):
    with Server(tmp_path / "data", token="chosen", max_attempts=1) as server:
        assert server.token == "chosen"
        inputs = {"data": server.upload(matrix_file)}
        server.descendant("tidenet_worker.job").suspend()
        runs = [server.start("modules", inputs, k=k) for k in (2, 3)]
        server.wait_until(runs[0], "running")
    with Server((tmp_path / "data").rename(tmp_path / "moved")) as server:
        assert [server.finish(run)["status"] for run in runs] == ["succeeded"] * 2
        kept = server.data_dir / "token"
        assert kept.read_text() == server.token != "chosen"
        assert kept.stat().st_mode & 0o777 == 0o600


def test_the_browser_is_given_a_link_that_works_once(tmp_path, monkeypatch):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(f"import sys; print(sys.argv[1], file=open({str(opened)!r}, 'w'))")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {browser} %s")
    with Server(tmp_path / "data", browser=True) as server:
        link = wait_for(lambda: opened.exists() and opened.read_text().strip(), "the browser")
        assert server.token not in link
        leads_to = [httpx.get(link, trust_env=False).headers["location"] for _ in range(2)]
        assert leads_to == [f"/?token={server.token}", "/"]


def test_what_keeps_it_from_starting_is_explained(server, tmp_path):
    def refusal(port, data_dir, **settings):
        command = [TIDENET, "serve", "--no-browser", "--port", port, "--data-dir", data_dir]
        done = subprocess.run(
            command, env=environment(**settings), capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        return done.stderr

    assert "Another `tidenet serve`" in refusal("0", server.data_dir)
    assert "is in use" in refusal(server.url.rpartition(":")[2], tmp_path)
    assert "TIDENET_MAX_UPLOAD_MB" in refusal("0", tmp_path, max_upload_mb="lots")
    assert "TIDENET_DATABASE_URL" in refusal("0", tmp_path, database_url="nonsense")
