"""Finds what was lost: runs whose worker died, and work whose message never came."""

import logging
import time

from celery import Celery

from tidenet.store.attempts import any_queued, requeue_lost
from tidenet.store.broker import wake_worker
from tidenet.store.rounds import forget_orphans
from tidenet.store.store import Store
from tidenet.store.workers import report_in
from tidenet_worker.supervisor import Supervisor

SWEEP_SECONDS = 1


def sweep_forever(store: Store, app: Celery, supervisor: Supervisor) -> None:
    while True:
        try:
            in_hand = supervisor.run_id
            requeue_lost(store, alive=[in_hand] if in_hand else [])
            forget_orphans(store)
            report_in(store, supervisor.id, busy_with := in_hand or supervisor.helps_with)
            if not busy_with and (any_queued(store) or supervisor.round_to_join()):
                wake_worker(app)
        except Exception:
            logging.getLogger(__name__).exception("A sweep failed; the next one will try again.")
        time.sleep(SWEEP_SECONDS)
