"""One large run on one single-thread worker and on two, with real Redis and PostgreSQL."""

import subprocess
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import simulations
from benchmarks.report import Row, print_table
from tests.support.server import TIDENET, Server, environment
from tests.support.services import free_port, postgres_server, redis_server

WARM_UP_SECONDS = 12
TARGETS, REGULATORS = 4000, 100


def timed(server: Server, inputs: dict[str, str]) -> tuple[float, dict[str, str]]:
    """The seconds from submission to result, and the digest of every table."""
    run_id = server.start("network", inputs)
    while not (run := server.run(run_id))["finished_at"]:
        time.sleep(0.5)
    start, end = (datetime.fromisoformat(run[f"{when}_at"]) for when in ("created", "finished"))
    record = server.api.get(f"/runs/{run_id}/run.json").raise_for_status().json()
    server.api.delete(f"/runs/{run_id}")
    return (end - start).total_seconds(), record["files"]


def compare(folder: Path, settings: dict[str, str]) -> Iterator[Row]:
    case = simulations.usual_study(7, 15, 4, 1, targets=TARGETS, regulators=REGULATORS)
    (folder / "regulators.txt").write_text("\n".join(case.data.variables[:REGULATORS]))
    table = simulations.as_table(case.data)
    table.write_csv(folder / "data.csv")
    with Server(folder / "data", **settings) as server:
        inputs = {
            "data": server.upload(folder / "data.csv"),
            "regulators": server.upload(folder / "regulators.txt", "sets"),
        }
        time.sleep(WARM_UP_SECONDS)
        alone, tables = timed(server, inputs)
        command = [TIDENET, "worker", "--data-dir", server.data_dir]
        with subprocess.Popen(command, env=environment(**settings)) as second:
            time.sleep(WARM_UP_SECONDS)
            together, again = timed(server, inputs)
            second.terminate()
    yield "Run", "One worker, s", "Two workers, s", "Ratio", "Same tables"
    what = f"`network`, {TARGETS:,} targets, {REGULATORS} regulators, {table.height} samples"
    yield what, f"{alone:.1f}", f"{together:.1f}", f"{alone / together:.2f}", str(tables == again)


if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        postgres_server() as new_database,
        redis_server(free_port()) as broker,
    ):
        shared = {"database_url": new_database(), "broker_url": broker, "threads": "1"}
        print_table(compare(Path(scratch), shared))
