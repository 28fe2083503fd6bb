"""Runs under faults, with real processes, on both set-ups.

A run is held in its `running` state by suspending its process, so nothing depends on timing.
"""

import subprocess
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from benchmarks.simulations import as_table, circuit
from tests.support.problems import problem_of
from tests.support.server import TIDENET, Server, descendant, environment, is_alive, wait_for
from tests.support.services import free_port, redis_server

RUN_PROCESS = "tidenet_worker.job"


@pytest.fixture(scope="module", params=["redis-postgres", "sqlite"])
def server(request, tmp_path_factory):
    settings = {"lost_after_seconds": 3}
    with ExitStack() as stack:
        if request.param == "redis-postgres":
            settings["database_url"] = request.getfixturevalue("new_postgres_database")()
            settings["broker_url"] = stack.enter_context(redis_server(free_port()))
        running = stack.enter_context(Server(tmp_path_factory.mktemp("data"), **settings))
        running.database_url = settings.get("database_url")
        yield running
        assert bool(list(running.data_dir.glob("*.sqlite"))) == (request.param == "sqlite")


@pytest.fixture(scope="module")
def start(server, matrix_file):
    dataset = server.upload(matrix_file)
    return lambda: server.start("modules", {"data": dataset}, k=3)


@pytest.fixture
def held(server, start):
    """A running run, and its suspended process."""
    process = server.descendant(RUN_PROCESS)
    process.suspend()
    run = start()
    server.wait_until(run, "running")
    return run, process


def test_queued_runs_finish_in_order(server, start):
    runs = [server.finish(run) for run in [start() for _ in range(3)]]
    assert [run["status"] for run in runs] == ["succeeded"] * 3
    assert runs == sorted(runs, key=lambda run: run["started_at"])
    problem_of(server.api.get("/runs/%00"), 404)


def test_cancel_ends_the_process_and_the_queue_moves_on(server, start, held):
    run, process = held
    waiting, last = start(), start()
    for cancelled in (waiting, run):
        assert server.api.post(f"/runs/{cancelled}/cancel").json()["status"] == "cancelled"
    assert server.finish(last)["status"] == "succeeded"
    assert not is_alive(process)
    assert server.run(waiting)["started_at"] is None
    assert server.run(run)["status"] == "cancelled"
    problem_of(server.api.get(f"/runs/{run}/tables/modules.tsv"), 409)


def test_a_killed_process_fails_its_run_with_a_reason(server, start, held):
    run, process = held
    process.kill()
    failed = server.finish(run)
    assert failed["status"] == "failed"
    assert "killed" in failed["error"]["cause"]
    assert server.finish(start())["status"] == "succeeded"


def test_a_killed_worker_is_replaced_and_its_run_is_done_again(server, held):
    run, process = held
    server.descendant("tidenet_worker").kill()
    process.resume()
    assert server.finish(run)["status"] == "succeeded"
    assert not is_alive(process)
    assert [folder.name for folder in server.data_dir.glob(f"runs/{run}*")] == [f"{run}-2"]


@pytest.mark.parametrize("server", ["redis-postgres"], indirect=True)
def test_a_run_outlasts_a_crash_and_restart_of_postgres(server, held):
    run, process = held
    # PostgreSQL answers the death of one of its processes by ending all, and starting afresh.
    with psycopg.connect(server.database_url, autocommit=True) as witness:
        with psycopg.connect(server.database_url, autocommit=True) as victim:
            psutil.Process(victim.info.backend_pid).kill()
        with pytest.raises(psycopg.OperationalError):
            witness.execute("SELECT pg_sleep(60)")
    wait_for(lambda: server.api.get(f"/runs/{run}").is_success, "PostgreSQL")
    process.resume()
    assert server.finish(run)["status"] == "succeeded"


def test_a_second_worker_helps_shares_the_queue_and_outlasts_a_broker_outage(
    tmp_path, new_postgres_database, matrix_file
):
    port, data_dir, database = free_port(), tmp_path / "data", new_postgres_database()
    settings = {"database_url": database, "broker_url": f"redis://127.0.0.1:{port}", "threads": 1}
    command = [TIDENET, "worker", "--data-dir", data_dir]
    as_table(circuit(1, variables=400, series=2).data).write_csv(tmp_path / "circuit.csv")

    def select(query):
        with psycopg.connect(database) as connection:
            return connection.execute(query).fetchall()

    def tables_of(run):
        assert server.finish(run)["status"] == "succeeded"
        return server.api.get(f"/runs/{run}/run.json").json()["files"]

    with ExitStack() as stack:
        with redis_server(port):
            server = stack.enter_context(Server(data_dir, **settings))
            inputs = {"data": server.upload(matrix_file)}
            large = {"data": server.upload(tmp_path / "circuit.csv")}
            own_process = server.descendant(RUN_PROCESS)
            alone = tables_of(run := server.start("select", large))
            server.api.delete(f"/runs/{run}")

            own_process.suspend()
            shared = server.start("select", large)
            server.wait_until(shared, "running")
            second = stack.enter_context(subprocess.Popen(command, env=environment(**settings)))
            stack.callback(second.terminate)
            wait_for(lambda: len(select("SELECT id FROM workers")) == 2, "the second worker")
            own_process.resume()
            wait_for(lambda: select("SELECT id FROM parts"), "an offer")
            own_process.suspend()
            wait_for(lambda: select("SELECT id FROM parts WHERE is_done"), "help")
            assert server.finish(server.start("modules", inputs, k=3))["status"] == "succeeded"
            own_process.resume()
            assert tables_of(shared) == alone

        during_outage = server.start("modules", inputs, k=3)
        with redis_server(port):
            assert server.finish(during_outage)["status"] == "succeeded"
            its_process = descendant(second, RUN_PROCESS)
            second.terminate()
            wait_for(lambda: second.poll() is not None, "the second worker to stop")
            assert (second.returncode, is_alive(its_process)) == (0, False)

        select("UPDATE releases SET version = '99' RETURNING id")
        other = subprocess.run(command, env=environment(**settings), capture_output=True, text=True)
        assert (other.returncode, "the server is 99" in other.stderr) == (1, True)
