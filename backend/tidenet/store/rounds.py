"""A round of parts that a run's worker offers to the others.

The round's function and tasks lie in one file, and each part has a row. A helper takes a part by
marking its row, and the run's own worker by deleting it, so that no part is begun twice. The files
are pickles that last as long as the round. Each is read only if it has the digest that the
database holds, so write access to the files alone runs no code.
"""

import pickle
import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel
from sqlalchemy import and_, delete, exists, insert, select, update

from tidenet.analyses import run_folder
from tidenet.store.models import Part, Run, Status, new_id
from tidenet.store.store import Store
from tidenet.store.workers import RELEASE, VERSION

_WORK = "work"
_IS_CURRENT = and_(Run.id == Part.run_id, Run.attempt == Part.attempt, Run.status == Status.running)
# A run that waits goes before help with one that is under way.
_IS_OPEN = and_(Part.worker_id.is_(None), ~exists().where(Run.status == Status.queued).correlate())


class Round(BaseModel):
    run_id: str
    attempt: int
    id: str
    digest: str  # of its work

    @classmethod
    def write(cls, store: Store, run_id: str, attempt: int, work: object) -> Self:
        round_ = cls(run_id=run_id, attempt=attempt, id=new_id(), digest="")
        round_._folder(store).mkdir(parents=True)
        try:
            round_.digest = _write(round_._folder(store) / _WORK, work)
        except OSError:
            round_.close(store)
            raise
        return round_

    def offer(self, store: Store, places: Iterable[int]) -> None:
        common = self.model_dump(exclude={"id"}) | {"round": self.id}
        if rows := [common | {"place": place} for place in places]:
            with store.transaction() as session:
                session.execute(insert(Part), rows)

    def take_back(self, store: Store, place: int) -> bool:
        untaken = delete(Part).where(*self._part(place), Part.worker_id.is_(None))
        with store.transaction() as session:
            return session.scalar(untaken.returning(Part.id)) is not None

    def outcomes(self, store: Store, place: int) -> list[Any]:
        """Those of this part's tasks if a helper has delivered it, and otherwise none."""
        with store.transaction() as session:
            digest = session.scalar(select(Part.digest).where(*self._part(place), Part.is_done))
        return _read(self._folder(store) / str(place), digest) if digest else []

    def close(self, store: Store) -> None:
        shutil.rmtree(self._folder(store), ignore_errors=True)
        with store.transaction() as session:
            session.execute(delete(Part).where(Part.round == self.id))

    def work(self, store: Store) -> Any:  # noqa: ANN401
        return _read(self._folder(store) / _WORK, self.digest)

    def take(self, store: Store, worker_id: str) -> int | None:
        """The place of a part that is now this helper's."""
        first = select(Part.number).where(Part.round == self.id, _IS_OPEN).order_by(Part.place)
        free = first.limit(1).with_for_update(skip_locked=True, of=Part).scalar_subquery()
        taking = update(Part).where(Part.number == free).values(worker_id=worker_id)
        with store.transaction() as session:
            return session.scalar(taking.returning(Part.place))

    def deliver(self, store: Store, place: int, outcomes: list[Any]) -> None:
        digest = _write(self._folder(store) / str(place), outcomes)
        with store.transaction() as session:
            done = update(Part).where(*self._part(place)).values(digest=digest, is_done=True)
            session.execute(done)

    def _folder(self, store: Store) -> Path:
        return store.run_folder(self.run_id, self.attempt) / f"round-{self.id}"

    def _part(self, place: int) -> tuple[Any, Any]:
        return Part.round == self.id, Part.place == place


def open_round(store: Store, declined: str = "") -> Round | None:
    """The oldest that has a part to take."""
    columns = Part.run_id, Part.attempt, Part.round.label("id"), Part.digest
    parts = select(*columns).where(
        _IS_OPEN, _IS_CURRENT, Part.round != declined, RELEASE == VERSION
    )
    with store.transaction() as session:
        found = session.execute(parts.order_by(Part.number).limit(1)).mappings().first()
    return Round(**found) if found else None


def forget_orphans(store: Store) -> None:
    """The parts of attempts that ended in mid-round."""
    with store.transaction() as session:
        session.execute(delete(Part).where(~exists().where(_IS_CURRENT)))


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:  # noqa: ANN401
        """A compiled function goes by its name. Numba would send its code, to be compiled anew."""
        return value.__qualname__ if hasattr(value, "py_func") else NotImplemented


def _write(path: Path, value: object) -> str:
    with path.open("wb") as file:
        _Pickler(file, pickle.HIGHEST_PROTOCOL).dump(value)
    return run_folder.sha256(path)


def _read(path: Path, digest: str) -> Any:  # noqa: ANN401
    content = path.read_bytes()
    if sha256(content).hexdigest() != digest:
        raise OSError(f"{path} is not as it was written")
    return pickle.loads(content)
