"""Run by Alembic: from `tidenet.store.database.migrate`, or from the `alembic` command."""

from alembic import context
from sqlalchemy import Connection

from tidenet.settings import Settings
from tidenet.store.models import Row
from tidenet.store.store import Store


def run(connection: Connection) -> None:
    # SQLite alters a table by copying it, which Alembic calls a batch.
    context.configure(connection=connection, target_metadata=Row.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with Store(Settings()).engine.begin() as connection:
        run(connection)
