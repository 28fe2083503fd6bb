"""What workers do with a run. Every step is one conditional update, so none can be done twice."""

import shutil
from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import exists, select, update

from tidenet.analyses.run_folder import read_record
from tidenet.errors import Refusal
from tidenet.store.models import Run, Status, now
from tidenet.store.runs import remove_results
from tidenet.store.store import Store

_QUEUED_AGAIN = {"status": Status.queued, "progress": 0.0, "stage": "", "started_at": None}


class Superseded(Exception):
    """The run was cancelled, deleted or handed to another worker."""


class Attempt:
    """One worker's try at a run. It has a folder of its own, which counts once it has succeeded."""

    def __init__(self, store: Store, run: Run) -> None:
        self._store = store
        self.run = run
        self.folder = store.run_folder(run.id, run.attempt)

    def beat(self, progress: float, stage: str) -> None:
        self._write(progress=progress, stage=stage, heartbeat_at=now())

    def succeed(self) -> None:
        outcome = read_record(self.folder).model_dump(mode="json", include={"summary", "tables"})
        self._write(
            status=Status.succeeded, progress=1.0, stage="", finished_at=now(), outcome=outcome
        )

    def fail(self, refusal: Refusal) -> None:
        self._write(**_failed(refusal))
        self.discard_files()

    def release(self) -> None:
        """Hand the run back, because the worker is stopping."""
        self._write(**_QUEUED_AGAIN)

    def discard_files(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _write(self, **values: object) -> None:
        mine = update(Run).where(
            Run.id == self.run.id, Run.attempt == self.run.attempt, Run.status == Status.running
        )
        with self._store.transaction() as session:
            if session.scalar(mine.values(values).returning(Run.id)) is None:
                raise Superseded


def claim_oldest(store: Store) -> Attempt | None:
    queued = Run.status == Status.queued
    oldest = select(Run.number).where(queued).order_by(Run.number).limit(1)
    claim = (
        update(Run)
        .where(queued, Run.number == oldest.with_for_update(skip_locked=True).scalar_subquery())
        .values(
            status=Status.running,
            stage="Starting",
            attempt=Run.attempt + 1,
            started_at=now(),
            heartbeat_at=now(),
        )
        .returning(Run)
    )
    with store.transaction() as session:
        run = session.scalar(claim)
    if run is None:
        return None
    remove_results(store, run.id, run.attempt - 1)
    return Attempt(store, run)


def any_queued(store: Store) -> bool:
    with store.transaction() as session:
        return bool(session.scalar(select(exists().where(Run.status == Status.queued))))


def requeue_lost(store: Store, alive: Collection[str] = ()) -> None:
    """Queue again the runs whose worker fell silent, and fail those that keep losing it.

    Runs known to be `alive` are spared: a laptop that wakes from sleep finds every heartbeat old.
    """
    settings = store.settings
    silent_since = now() - timedelta(seconds=settings.lost_after_seconds)
    lost = (
        update(Run)
        .where(Run.status == Status.running, Run.heartbeat_at < silent_since, Run.id.not_in(alive))
        .values(losses=Run.losses + 1)
    )
    given_up = Refusal(
        "run",
        f"Its worker was lost at every attempt (the limit is {settings.max_attempts}).",
        "Check that the machine has enough memory, then start the run again.",
    )
    is_last = Run.losses + 1 >= settings.max_attempts
    with store.transaction() as session:
        session.execute(lost.where(is_last).values(_failed(given_up)))
        session.execute(lost.where(~is_last).values(_QUEUED_AGAIN))


def _failed(refusal: Refusal) -> dict[str, object]:
    error = {"place": refusal.place, "cause": refusal.cause, "remedy": refusal.remedy}
    return {"status": Status.failed, "stage": "", "finished_at": now(), "error": error}
