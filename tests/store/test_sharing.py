"""Parts that pass between workers, which here are threads on one real store."""

import time
from threading import Event, Thread, current_thread

import pytest
from sqlalchemy import func, select

from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.rehearsal import example_with_a_gap, rehearse
from tidenet.methods.parts import LocalParts
from tidenet.store.attempts import any_queued, claim_next
from tidenet.store.models import Part, Release, Run
from tidenet.store.rounds import Round, forget_orphans, open_round
from tidenet.store.runs import cancel_run
from tidenet.store.workers import report_in
from tidenet_worker.sharing import Sharing, help_with

DONE_AT_HOME = []
HELPER_IS_DONE = Event()


def queue(store):
    with store.transaction() as session:
        session.add(Run(analysis="network", parameters={}, inputs={}, request_hash=""))


@pytest.fixture
def run(store):
    queue(store)
    return claim_next(store).run


def square(number):
    """The first part lasts until the helper has had its turn."""
    if number == 0:
        assert HELPER_IS_DONE.wait(60)
    if current_thread().name != "helper":
        DONE_AT_HOME.append(number)
    return number**2


def count_parts(store):
    with store.transaction() as session:
        return session.scalar(select(func.count(Part.id)))


def test_a_part_that_is_lost_or_altered_is_done_again_alone(store, run, monkeypatch):
    def help_badly():
        round_ = open_round(store)
        function, tasks, size = round_.work(store)
        good, _lost, altered = (round_.take(store, "other") for _ in range(3))
        for place in (good, altered):
            round_.deliver(store, place, [function(task) for task in tasks[place : place + size]])
        (file,) = store.run_folder(run.id, run.attempt).glob(f"*/{altered}")
        file.write_bytes(file.with_name(str(good)).read_bytes())
        helped.extend(tasks[good : good + size])
        HELPER_IS_DONE.set()

    monkeypatch.setattr("tidenet_worker.sharing.GRACE_SECONDS", 0)
    monkeypatch.setattr("tidenet_worker.sharing.PART_SECONDS", 0.15)
    helped = []
    DONE_AT_HOME.clear()
    HELPER_IS_DONE.clear()
    report_in(store, "other", None)
    wake = Thread(target=help_badly, name="helper").start
    parts = LocalParts(1, spread=Sharing(store, "own", run.id, run.attempt, wake).spread)
    assert parts.map(square, range(12), "Squaring") == [number**2 for number in range(12)]
    assert helped
    assert sorted(DONE_AT_HOME + helped) == list(range(12))
    assert (list(store.run_folder(run.id, run.attempt).iterdir()), count_parts(store)) == ([], 0)


def test_help_ends_for_a_queued_run_a_cancel_or_another_version(store, run):
    round_ = Round.write(store, run.id, run.attempt, (abs, [-1, -2, -3], 1))
    round_.offer(store, [1, 2])
    assert round_.take_back(store, 2)
    queue(store)
    assert (open_round(store), round_.take(store, "other")) == (None, None)
    claim_next(store)
    help_with(store, open_round(store), "other")
    assert [round_.outcomes(store, place) for place in range(3)] == [[], [2], []]
    assert not round_.take_back(store, 1)

    round_.offer(store, [0])
    forget_orphans(store)
    assert (count_parts(store), open_round(store)) == (2, round_)
    with store.transaction() as session:
        session.add(Release(version="99"))
    assert open_round(store) is None
    queue(store)
    assert (any_queued(store), claim_next(store)) == (False, None)
    cancel_run(store, run)
    forget_orphans(store)
    assert count_parts(store) == 0


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_nothing_is_written_without_a_free_worker(store, run):
    report_in(store, "busy", "another run")
    sharing = Sharing(store, "own", run.id, run.attempt, lambda: pytest.fail("It sought help"))
    LocalParts(1, spread=sharing.spread).map(time.sleep, [0.08] * 9, "Sleeping")
    assert not store.run_folder(run.id, run.attempt).exists()


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_every_analysis_gives_the_same_tables_from_parts_that_have_travelled(store, run):
    def by_file(function, tasks, threads):
        function, tasks = Round.write(store, run.id, 1, (function, tasks)).work(store)
        return Round.write(store, run.id, 1, [function(task) for task in tasks]).work(store)

    def results(parts):
        return rehearse(ANALYSES, example_with_a_gap(), lambda *_: None, parts)

    pairs = zip(results(None), results(LocalParts(spread=by_file)), strict=True)
    for at_home, travelled in pairs:
        assert at_home.summary == travelled.summary
        assert all(table.equals(travelled.tables[name]) for name, table in at_home.tables.items())
