"""What users do with a run once it is accepted."""

import shutil

from sqlalchemy import delete, update

from tidenet.store.models import UNFINISHED, Run, Status, now
from tidenet.store.store import NotFound, Store


def get_run(store: Store, run_id: str) -> Run:
    if run := store.find(Run, run_id):
        return run
    raise NotFound("run", run_id)


def cancel_run(store: Store, run: Run) -> Run:
    """Final at once; its worker finds out at the next heartbeat. A finished run stays as it is."""
    unfinished = update(Run).where(Run.id == run.id, Run.status.in_(UNFINISHED))
    with store.transaction() as session:
        session.execute(unfinished.values(status=Status.cancelled, stage="", finished_at=now()))
    return get_run(store, run.id)


def rename_run(store: Store, run: Run, name: str) -> Run:
    with store.transaction() as session:
        session.execute(update(Run).where(Run.id == run.id).values(name=name))
    return get_run(store, run.id)


def delete_run(store: Store, run: Run) -> None:
    with store.transaction() as session:
        attempt = session.scalar(delete(Run).where(Run.id == run.id).returning(Run.attempt))
    remove_results(store, run.id, attempt or 0)


def remove_results(store: Store, run_id: str, last_attempt: int) -> None:
    for attempt in range(1, last_attempt + 1):
        shutil.rmtree(store.run_folder(run_id, attempt), ignore_errors=True)
