import pytest

from tidenet.settings import Settings
from tidenet.store.database import migrate
from tidenet.store.models import Run
from tidenet.store.runs import get_run
from tidenet.store.store import Store
from tidenet.store.workers import announce_release
from tidenet_worker.supervisor import Supervisor


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"max_run_seconds": 0.05}, "0.05 seconds"), ({"max_run_memory_mb": 1}, "1 MB of memory")],
)
def test_a_run_past_a_limit_is_stopped_and_says_which(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setenv("TIDENET_DATA_DIR", str(tmp_path))
    store = Store(Settings(**limit))
    migrate(store.engine)
    announce_release(store)
    with store.transaction() as session:
        session.add(Run(id="r", analysis="changes", parameters={}, inputs={}, request_hash=""))
    supervisor = Supervisor(store)
    supervisor.work_off_queue()
    supervisor.close()
    assert get_run(store, "r").error["cause"] == f"It takes more than {cause}."
    store.engine.dispose()
