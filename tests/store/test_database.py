import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tidenet.errors import Refusal
from tidenet.store.database import migrate
from tidenet.store.models import Row


def test_the_migrations_build_the_models(store):
    migrate(store.engine)  # a second time changes nothing
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_database_from_a_newer_version_is_refused(store):
    with store.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="Upgrade Tidenet"):
        migrate(store.engine)
