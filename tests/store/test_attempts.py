from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import update

from tidenet.errors import Refusal, Throttled
from tidenet.store.attempts import Superseded, claim_next, requeue_lost
from tidenet.store.models import Role, Run, Status, User, now
from tidenet.store.runs import cancel_run, delete_run, get_run
from tidenet.store.submission import RunRequest, submit


def queue(store, owner=None):
    run = Run(analysis="modules", parameters={}, inputs={}, request_hash="", owner_id=owner)
    with store.transaction() as session:
        session.add(run)
    return run.id


def test_people_take_turns_and_each_has_a_limit(store):
    with store.transaction() as session:
        session.add_all([User(id=name, name=name, role=Role.member) for name in "abc"])
    for owner in "aaaabbc":
        queue(store, owner)
    store.settings = store.settings.model_copy(update={"max_queued_runs": 4})
    request = RunRequest(analysis="modules", inputs={})
    with pytest.raises(Throttled, match="4 runs waiting"):
        submit(store.of("a"), request, None)
    with pytest.raises(Refusal, match="input is missing"):
        submit(store.of("b"), request, None)
    assert "".join(claim_next(store).run.owner_id for _ in range(7)) == "abcabaa"


def let_an_hour_pass(store):
    with store.transaction() as session:
        session.execute(update(Run).values(heartbeat_at=now() - timedelta(hours=1)))


def test_workers_that_race_claim_each_run_once(store):
    queued = [queue(store) for _ in range(30)]

    def claim_all(_):
        return [attempt.run.id for attempt in iter(lambda: claim_next(store), None)]

    with ThreadPoolExecutor(4) as pool:
        claimed = [run for runs in pool.map(claim_all, range(4)) for run in runs]
    assert sorted(claimed) == sorted(queued)


def test_only_a_silent_run_is_queued_again(store):
    run = queue(store)
    claim_next(store).beat(0.5, "Fitting")
    requeue_lost(store)
    let_an_hour_pass(store)
    requeue_lost(store, alive=[run])
    assert (get_run(store, run).status, get_run(store, run).stage) == (Status.running, "Fitting")
    requeue_lost(store)
    assert (get_run(store, run).status, get_run(store, run).progress) == (Status.queued, 0)


def test_a_stalled_attempt_cannot_overwrite_the_next(store):
    run = queue(store)
    stalled = claim_next(store)
    let_an_hour_pass(store)
    requeue_lost(store)
    current = claim_next(store)
    with pytest.raises(Superseded):
        stalled.fail(Refusal("run", "Late.", "None."))
    assert get_run(store, run).status == Status.running
    assert stalled.folder != current.folder


def test_a_run_that_keeps_losing_its_worker_fails_but_orderly_stops_do_not_count(store):
    run = queue(store)
    for _ in range(3):
        claim_next(store).release()
    for expected in (Status.queued, Status.failed):
        claim_next(store)
        let_an_hour_pass(store)
        requeue_lost(store)
        assert get_run(store, run).status == expected
    assert "worker was lost" in get_run(store, run).error["cause"]


@pytest.mark.parametrize("end", [cancel_run, delete_run])
def test_the_worker_learns_that_its_run_was_ended(store, end):
    queue(store)
    attempt = claim_next(store)
    end(store, attempt.run)
    with pytest.raises(Superseded):
        attempt.beat(0.1, "Fitting")
