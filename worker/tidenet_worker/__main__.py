"""`python -m tidenet_worker`. With `--attached` it ends when its standard input closes."""

import os
import sys
import warnings
from contextlib import closing
from threading import Thread

from celery import signals
from celery.exceptions import SecurityWarning

from tidenet.settings import Settings
from tidenet.store.broker import WAKE, celery_app
from tidenet.store.store import Store
from tidenet_worker.supervisor import Supervisor
from tidenet_worker.sweeper import sweep_forever


def main(attached: bool) -> None:
    store = Store(Settings())
    supervisor = Supervisor(store)
    app = celery_app(store.settings)

    @app.task(name=WAKE)
    def wake() -> None:
        supervisor.work_off_queue()

    def stop(**_: object) -> None:
        supervisor.stop()

    def end_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        supervisor.close()
        os._exit(0)  # Celery's own shutdown takes seconds, and it has nothing to save

    signals.worker_shutting_down.connect(stop)
    if attached:
        Thread(target=end_with_parent, daemon=True).start()
    Thread(target=sweep_forever, args=(store, app, supervisor), daemon=True).start()
    # Its advice to root, the --uid option, is not one that `tidenet` has.
    warnings.simplefilter("ignore", SecurityWarning)
    with closing(supervisor):
        # Runs have their own process. A solo worker fetches no message while it is busy.
        app.worker_main(["--quiet", "worker", "--pool=solo"])


if __name__ == "__main__":
    main(attached="--attached" in sys.argv)
