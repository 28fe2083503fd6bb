"""Connecting to SQLite or PostgreSQL, and bringing its tables up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event

from tidenet.errors import Refusal
from tidenet.settings import Settings

_SHIPPED = Path(__file__).parents[1] / "migrations"
# The wheel carries the checkout's alembic folder inside the package.
MIGRATIONS = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[3] / "alembic"


def connect(settings: Settings) -> Engine:
    local = URL.create("sqlite", database=str(settings.data_dir / "tidenet.sqlite"))
    engine = create_engine(settings.database_url or local, pool_pre_ping=True)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # Python's driver opens no transaction for DDL, so a migration could stop halfway.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # Of a server and workers that start together, one migrates and the others wait.
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('tidenet'))")
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise Refusal(
                "database",
                f"It was written by a version of Tidenet that this one does not know ({error}).",
                "Upgrade Tidenet, or choose another data folder.",
            ) from None


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("busy_timeout = 30000", "journal_mode = WAL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
