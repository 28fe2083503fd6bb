"""Finds what was lost: runs whose worker died, and queued runs whose message never came."""

import logging
import time

from celery import Celery

from tidenet.store.attempts import any_queued, requeue_lost
from tidenet.store.broker import wake_worker
from tidenet.store.store import Store
from tidenet_worker.supervisor import Supervisor

SWEEP_SECONDS = 1


def sweep_forever(store: Store, app: Celery, supervisor: Supervisor) -> None:
    while True:
        try:
            in_hand = supervisor.run_id
            requeue_lost(store, alive=[in_hand] if in_hand else [])
            if not in_hand and any_queued(store):
                wake_worker(app)
        except Exception:
            logging.getLogger(__name__).exception("A sweep failed; the next one will try again.")
        time.sleep(SWEEP_SECONDS)
