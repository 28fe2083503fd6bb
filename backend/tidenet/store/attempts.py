"""What workers do with a run. Every step is one conditional update, so none can be done twice."""

import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, exists, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import aliased

from tidenet.analyses.run_folder import read_record
from tidenet.errors import Refusal
from tidenet.store.models import Run, Status, now
from tidenet.store.runs import remove_results
from tidenet.store.store import Store
from tidenet.store.workers import RELEASE, VERSION

_RETRY_SECONDS = 0.5
_QUEUED_AGAIN = {"status": Status.queued, "progress": 0.0, "stage": "", "started_at": None}
# Another version would read a run's inputs and parameters in its own way.
_IS_FOR_ME = and_(Run.status == Status.queued, RELEASE == VERSION)


class Superseded(Exception):
    """The run was cancelled, deleted or handed to another worker."""


class Attempt:
    """One worker's try at a run. It has a folder of its own, which counts once it has succeeded."""

    def __init__(self, store: Store, run: Run) -> None:
        self._store = store
        self.run = run
        self.folder = store.run_folder(run.id, run.attempt)

    def beat(self, progress: float, stage: str) -> None:
        with suppress(OperationalError):  # the work goes on while the database is away
            self._write(progress=progress, stage=stage, heartbeat_at=now())

    def succeed(self) -> None:
        outcome = read_record(self.folder).model_dump(mode="json", include={"summary", "tables"})
        self._conclude(
            status=Status.succeeded, progress=1.0, stage="", finished_at=now(), outcome=outcome
        )

    def fail(self, refusal: Refusal) -> None:
        self.discard_files()  # first, as they may be what has filled the database's disk
        self._conclude(**_failed(refusal))

    def release(self) -> None:
        """Hand the run back, because the worker is stopping."""
        self._write(**_QUEUED_AGAIN)

    def discard_files(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _conclude(self, **values: object) -> None:
        """Waits a while for a database that is away. After that, the run counts as lost."""
        deadline = time.monotonic() + self._store.settings.lost_after_seconds
        while True:
            try:
                return self._write(**values)
            except OperationalError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(_RETRY_SECONDS)

    def _write(self, **values: object) -> None:
        mine = update(Run).where(_is_running(self.run.id, self.run.attempt))
        with self._store.transaction() as session:
            if session.scalar(mine.values(values).returning(Run.id)) is None:
                raise Superseded


def is_current(store: Store, run_id: str, attempt: int) -> bool:
    with store.transaction() as session:
        return bool(session.scalar(select(exists().where(_is_running(run_id, attempt)))))


def claim_next(store: Store) -> Attempt | None:
    """People take turns: this is the oldest run of whoever has gone longest without a start."""
    theirs = aliased(Run)
    started = select(func.max(theirs.started_at)).where(theirs.owner_id == Run.owner_id)
    turn = started.correlate(Run).scalar_subquery().nulls_first()
    first = select(Run.number).where(_IS_FOR_ME).order_by(turn, Run.number).limit(1)
    queued = Run.status == Status.queued
    claim = (
        update(Run)
        .where(queued, Run.number == first.with_for_update(skip_locked=True).scalar_subquery())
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
        return bool(session.scalar(select(exists().where(_IS_FOR_ME))))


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


def _is_running(run_id: str, attempt: int) -> ColumnElement[bool]:
    return and_(Run.id == run_id, Run.attempt == attempt, Run.status == Status.running)


def _failed(refusal: Refusal) -> dict[str, object]:
    error = {"place": refusal.place, "cause": refusal.cause, "remedy": refusal.remedy}
    return {"status": Status.failed, "stage": "", "finished_at": now(), "error": error}
