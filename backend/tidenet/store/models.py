"""The database's tables. A change here needs a migration in alembic/versions."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, ClassVar
from uuid import uuid4

from sqlalchemy import JSON, DateTime, Dialect, Enum, ForeignKey, Index, MetaData, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Status(StrEnum):
    queued = "queued"
    running = "running"
    succeeded = "succeeded"
    failed = "failed"
    cancelled = "cancelled"


UNFINISHED = (Status.queued, Status.running)


class Role(StrEnum):
    admin = "admin"
    member = "member"


class Purpose(StrEnum):
    session = "session"
    browser = "browser"  # marks one that has signed in before; it opens nothing
    key = "key"
    password = "password"  # a one-time link
    share = "share"


def new_id() -> str:
    return uuid4().hex


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so it is put back on reading."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


class Row(DeclarativeBase):
    # SQLite can alter only those constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        dict[str, Any]: JSON(none_as_null=True),
        datetime: Moment,
        Status: Enum(Status, native_enum=False, length=16),
        Role: Enum(Role, native_enum=False, length=16),
        Purpose: Enum(Purpose, native_enum=False, length=16),
    }

    number: Mapped[int] = mapped_column(primary_key=True)  # order of arrival, for paging
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    created_at: Mapped[datetime] = mapped_column(default=now)


class User(Row):
    __tablename__ = "users"

    name: Mapped[str] = mapped_column(unique=True)  # in lower case
    role: Mapped[Role]
    password_hash: Mapped[str | None]  # None until the invitation is accepted


class Credential(Row):
    __tablename__ = "credentials"

    purpose: Mapped[Purpose]
    digest: Mapped[str] = mapped_column(unique=True)  # of its secret
    name: Mapped[str]  # of a key
    expires_at: Mapped[datetime | None]
    user_id: Mapped[str | None] = mapped_column(  # None in the link for the first admin
        ForeignKey("users.id", ondelete="CASCADE"), index=True
    )
    run_id: Mapped[str | None] = mapped_column(  # that is shared
        ForeignKey("runs.id", ondelete="CASCADE"), index=True
    )


class Owned(Row):
    __abstract__ = True

    # None while there are no accounts.
    owner_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"))


class Upload(Owned):
    __tablename__ = "uploads"
    __table_args__ = (Index(None, "owner_id", "kind", "number"),)

    kind: Mapped[str]
    origin: Mapped[dict[str, Any]]  # an Origin
    counts: Mapped[dict[str, Any]]  # the whole numbers of its preview, for lists
    parsed: Mapped[str]  # the subfolder that holds the file as it is now read


class Run(Owned):
    __tablename__ = "runs"
    __table_args__ = (
        Index(None, "status", "number"),
        Index(None, "subject_id", "owner_id", "number"),
        Index(None, "owner_id", "number"),
        Index("ix_runs_turn", "owner_id", "started_at"),
    )

    name: Mapped[str] = mapped_column(server_default="")
    analysis: Mapped[str]
    parameters: Mapped[dict[str, Any]]
    inputs: Mapped[dict[str, Any]]  # name: StoredInput
    subject_id: Mapped[str | None] = mapped_column(ForeignKey("uploads.id"))
    idempotency_key: Mapped[str | None] = mapped_column(unique=True)
    request_hash: Mapped[str]

    status: Mapped[Status] = mapped_column(default=Status.queued)
    progress: Mapped[float] = mapped_column(default=0.0)
    stage: Mapped[str] = mapped_column(default="")
    attempt: Mapped[int] = mapped_column(default=0)  # only the latest one may write
    losses: Mapped[int] = mapped_column(default=0)  # attempts whose worker fell silent
    started_at: Mapped[datetime | None]
    heartbeat_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    error: Mapped[dict[str, Any] | None]  # place, cause, remedy
    outcome: Mapped[dict[str, Any] | None]  # the summary and tables of its RunRecord


class Release(Row):
    """The versions of the servers that have started on this store, in that order."""

    __tablename__ = "releases"

    version: Mapped[str]


class Worker(Row):
    """One that is running, or was until a moment ago."""

    __tablename__ = "workers"

    host: Mapped[str]
    version: Mapped[str]
    threads: Mapped[int]
    seen_at: Mapped[datetime]
    run_id: Mapped[str | None]  # that it does, or helps with


class Part(Row):
    """A piece of a run that its worker offers to the others. `store.rounds` has the rules."""

    __tablename__ = "parts"

    run_id: Mapped[str] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"))
    attempt: Mapped[int]
    round: Mapped[str] = mapped_column(index=True)
    place: Mapped[int]  # of its first task in the round
    digest: Mapped[str]  # of the round's file, and once it is done of its own outcome's
    worker_id: Mapped[str | None]  # that took it
    is_done: Mapped[bool] = mapped_column(default=False)
