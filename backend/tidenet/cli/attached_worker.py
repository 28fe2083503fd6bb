"""The worker that `tidenet serve` keeps running beside it."""

import logging
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from tidenet.processes import python_command
from tidenet.settings import Settings

RESTART_SECONDS = 1
STOP_SECONDS = 10


@contextmanager
def attached_worker(settings: Settings) -> Iterator[None]:
    stopping = Event()
    keeper = Thread(target=_keep_running, args=(settings, stopping))
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _keep_running(settings: Settings, stopping: Event) -> None:
    while not stopping.is_set():
        # The worker ends when this pipe closes, which it does however this process ends.
        with subprocess.Popen(
            python_command("tidenet_worker", "--attached"),
            stdin=subprocess.PIPE,
            env=os.environ | {"TIDENET_DATA_DIR": str(settings.data_dir)},
            start_new_session=True,
        ) as worker:
            while not stopping.wait(RESTART_SECONDS) and worker.poll() is None:
                pass
            if not stopping.is_set():
                logging.getLogger(__name__).warning("The worker has ended; starting another.")
                continue
            try:
                worker.communicate(timeout=STOP_SECONDS)
            except subprocess.TimeoutExpired:
                worker.kill()
