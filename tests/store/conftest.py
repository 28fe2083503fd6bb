import pytest

from tidenet.settings import Settings
from tidenet.store.database import migrate
from tidenet.store.store import Store
from tidenet.store.workers import announce_release


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    url = None
    if request.param == "postgres":
        url = request.getfixturevalue("new_postgres_database")()
    store = Store(Settings(data_dir=tmp_path / "a %20 b?c;d", database_url=url, max_attempts=2))
    migrate(store.engine)
    announce_release(store)
    yield store
    store.engine.dispose()
