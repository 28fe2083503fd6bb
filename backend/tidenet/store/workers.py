"""Which workers there are, and which version of Tidenet they must be."""

import socket
from datetime import timedelta
from importlib.metadata import version

from sqlalchemy import delete, func, insert, or_, select, update

from tidenet.store.models import Release, Worker, now
from tidenet.store.store import Store

VERSION = version("tidenet")
RELEASE = select(Release.version).order_by(Release.number.desc()).limit(1).scalar_subquery()


def current_release(store: Store) -> str | None:
    """The version of the server that started last."""
    with store.transaction() as session:
        return session.scalar(select(RELEASE))


def announce_release(store: Store) -> None:
    """From now on, workers of any other version take no run."""
    if current_release(store) != VERSION:
        with store.transaction() as session:
            session.add(Release(version=VERSION))


def report_in(store: Store, worker_id: str, run_id: str | None) -> None:
    """Say that this worker is alive, and forget those that have fallen silent."""
    state = {"seen_at": now(), "run_id": run_id}
    about = {"host": socket.gethostname(), "version": VERSION, "threads": store.settings.threads}
    silent_since = now() - timedelta(seconds=store.settings.lost_after_seconds)
    known = update(Worker).where(Worker.id == worker_id).values(state).returning(Worker.id)
    with store.transaction() as session:
        if session.scalar(known) is None:
            session.execute(insert(Worker).values(id=worker_id, **about, **state))
    with store.transaction() as session:
        session.execute(delete(Worker).where(Worker.seen_at < silent_since))


def count_free(store: Store, worker_id: str, run_id: str) -> int:
    """How many other workers could help with this run."""
    is_free = or_(Worker.run_id.is_(None), Worker.run_id == run_id)
    free = select(func.count()).where(Worker.id != worker_id, Worker.version == VERSION, is_free)
    with store.transaction() as session:
        return session.scalar(free) or 0
