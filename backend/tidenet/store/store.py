"""The database and the data folder, taken together."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import sessionmaker

from tidenet.errors import Refusal
from tidenet.settings import Settings
from tidenet.store.database import connect
from tidenet.store.models import Owned

RowT = TypeVar("RowT", bound=Owned)


class NotFound(Refusal):
    def __init__(self, thing: str, name: str) -> None:
        super().__init__(
            thing, f"There is no {thing} {name!r:.80}.", "It may be mistyped or have been deleted."
        )


class Store:
    """A row is written after its files, and deleted before them, so it never points at nothing."""

    def __init__(self, settings: Settings) -> None:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.settings = settings
        self.owner_id: str | None = None  # the one user of a server without accounts
        self.engine = connect(settings)
        self.transaction = sessionmaker(self.engine, expire_on_commit=False).begin

    def of(self, owner_id: str | None) -> Self:
        """The same store as one person has it: `find` and `page` give their rows and no others."""
        theirs = copy(self)
        theirs.owner_id = owner_id
        return theirs

    def upload_folder(self, upload_id: str) -> Path:
        return self.settings.data_dir / "uploads" / upload_id

    def run_folder(self, run_id: str, attempt: int) -> Path:
        return self.settings.data_dir / "runs" / f"{run_id}-{attempt}"

    def find(self, table: type[RowT], row_id: str) -> RowT | None:
        if not row_id.isalnum():  # PostgreSQL would fail on a NUL rather than find nothing
            return None
        with self.transaction() as session:
            return session.scalar(self._owned(table).where(table.id == row_id))

    def page(
        self, table: type[RowT], *conditions: ColumnElement[bool], before: int | None, limit: int
    ) -> tuple[Sequence[RowT], int | None]:
        """The newest rows, and the `before` that gives the next ones, if there are any."""
        query = self._owned(table).where(*conditions).order_by(table.number.desc()).limit(limit + 1)
        if before is not None:
            query = query.where(table.number < before)
        with self.transaction() as session:
            rows = session.scalars(query).all()
        return rows[:limit], rows[limit - 1].number if len(rows) > limit else None

    def _owned(self, table: type[RowT]) -> Select[RowT]:
        return select(table).where(table.owner_id == self.owner_id)
