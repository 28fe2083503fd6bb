from contextlib import closing
from textwrap import dedent

import pytest
from pydantic import RootModel

from tests.support.server import wait_for
from tidenet.errors import Refusal
from tidenet.processes import Crash, Pool

Code = RootModel[str]

MODULE = """
    import json, os, time
    from tidenet.errors import Refusal

    begun = finished = 0

    def warm_up(progress):
        global begun, finished
        while True:
            begun += 1
            time.sleep(0.01)
            finished += 1
            yield

    def work(job, progress):
        exec(json.loads(job))
"""


@pytest.fixture
def pool(tmp_path, monkeypatch):
    """Its jobs are Python statements. Its warm-up never ends, so each job comes between steps."""
    (tmp_path / "statements.py").write_text(dedent(MODULE))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Pool("statements")) as pool:
        yield pool


def run(pool, code, watch=lambda pulse: None):
    pool.run(Code(code), watch)


def process_id(pool):
    with pytest.raises(Refusal) as refused:
        run(pool, "print('noise'); raise Refusal(str(os.getpid()), 'Cause.', 'Remedy.')")
    return refused.value.place


def test_the_warm_up_goes_on_between_jobs_and_loses_no_step(pool):
    def steps():
        with pytest.raises(Refusal) as refused:
            run(pool, "raise Refusal(str(begun), str(finished), '')")
        assert refused.value.place == refused.value.cause
        return int(refused.value.place)

    before = steps()
    wait_for(lambda: steps() > before + 2, "further steps")


def test_a_process_serves_again_after_a_clean_job(pool):
    first = process_id(pool)
    run(pool, "pass")
    assert process_id(pool) == first


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("os._exit(3)", "code 3"),
        ("os.kill(os.getpid(), 9)", "killed"),
    ],
)
def test_a_crash_is_explained_and_its_process_replaced(pool, code, reason):
    first = process_id(pool)
    with pytest.raises(Crash, match=reason):
        run(pool, code)
    assert process_id(pool) != first


@pytest.mark.parametrize(
    "writing",
    [
        "os.write(os.open('/dev/full', os.O_WRONLY), b'x')",
        "import polars; polars.DataFrame({'a': [1]}).write_parquet('/dev/full')",
    ],
)
def test_a_full_disk_is_named_as_the_cause(pool, writing):
    with pytest.raises(Refusal, match="disk is full"):
        run(pool, writing)


def test_the_watcher_sees_progress_and_can_stop_a_job(pool):
    def watch(pulse):
        if (pulse.done, pulse.stage) == (0.5, "Halfway"):
            raise TimeoutError

    first = process_id(pool)
    with pytest.raises(TimeoutError):
        run(pool, "progress(0.5, 'Halfway'); time.sleep(600)", watch)
    assert process_id(pool) != first


def test_a_process_that_has_grown_is_replaced(pool, monkeypatch):
    monkeypatch.setattr("tidenet.processes.RETIRE_AT_BYTES", 150_000_000)
    first = process_id(pool)
    run(pool, "os.kept = b'x' * 200_000_000")
    assert process_id(pool) != first
