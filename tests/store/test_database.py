import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from tidenet.errors import Refusal
from tidenet.store.database import MIGRATIONS, migrate
from tidenet.store.models import Row, Run, now


def test_the_migrations_build_the_models(store):
    migrate(store.engine)  # a second time changes nothing
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_database_of_the_first_revision_comes_through_whole(store):
    def tables(connection):
        reflected = sa.MetaData()
        reflected.reflect(connection)
        return reflected.tables

    def rows(connection, name):
        return [
            dict(row) for row in connection.execute(tables(connection)[name].select()).mappings()
        ]

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    with store.engine.begin() as connection:
        Row.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        common = {"created_at": now()}
        upload = {"id": "u", "kind": "dataset", "origin": {}, "counts": {"a": 1}, "parsed": "p"}
        run = {"analysis": "modules", "parameters": {"k": "3"}, "inputs": {}, "request_hash": "h"}
        run |= {"status": "succeeded", "progress": 1, "stage": "", "attempt": 2, "losses": 1}
        connection.execute(tables(connection)["uploads"].insert().values(upload | common))
        for name, dataset in (("r", "u"), ("s", None)):
            own = {"id": name, "dataset_id": dataset, "idempotency_key": name, "outcome": {"a": []}}
            connection.execute(tables(connection)["runs"].insert().values(run | own | common))
        uploads, runs = rows(connection, "uploads"), rows(connection, "runs")

    migrate(store.engine)
    for row in runs:
        row.update(subject_id=row.pop("dataset_id"), name="", owner_id=None)
    uploads[0].update(owner_id=None)
    with store.engine.connect() as connection:
        assert (rows(connection, "uploads"), rows(connection, "runs")) == (uploads, runs)
    for broken in ({"subject_id": "absent"}, {"idempotency_key": "r"}):
        with pytest.raises(IntegrityError), store.transaction() as session:
            session.add(Run(**run, **broken))


def test_a_database_from_a_newer_version_is_refused(store):
    with store.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="Upgrade Tidenet"):
        migrate(store.engine)
