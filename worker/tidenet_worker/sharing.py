"""Spreading the parts of a run over the workers that are free. Every analysis gets this.

The run's own worker goes through the parts as it would alone, and skips those that a helper has
taken. Help is only ever a gain: whatever fails or comes late is done here.
"""

import logging
import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import Any

from sqlalchemy.exc import DBAPIError

from tidenet.store.rounds import Round
from tidenet.store.store import Store
from tidenet.store.workers import count_free

LOOK_SECONDS = 0.05
COLLECT_SECONDS = 0.02
# Handing out less costs more than it saves, so short tasks go several to a part.
PART_SECONDS, LEAST_WORK_SECONDS = 0.08, 0.3
# A helper's part counts as lost after this many times the slowest one here, and a grace.
PATIENCE, GRACE_SECONDS = 3, 2


@dataclass(frozen=True)
class Sharing:
    store: Store
    worker_id: str
    run_id: str
    attempt: int
    wake_worker: Callable[[], None]

    def spread(
        self, function: Callable[[Any], Any], tasks: Sequence[Any], threads: int
    ) -> Iterator[Any]:
        shared, pool = _SharedRound(self, function, tasks), ThreadPoolExecutor(threads)
        try:
            futures = [pool.submit(shared.do_unless_taken, place) for place in range(len(tasks))]
            for place, future in enumerate(futures):
                shared.offer_if_worth_it(threads)
                while not wait([future], LOOK_SECONDS).done:
                    shared.offer_if_worth_it(threads)
                yield (future.result() or shared.wait_for(place) or [function(tasks[place])])[0]
        finally:
            pool.shutdown(cancel_futures=True)
            shared.close()


class _SharedRound:
    """An outcome comes in a list, which is empty if there is none."""

    def __init__(
        self, sharing: Sharing, function: Callable[[Any], Any], tasks: Sequence[Any]
    ) -> None:
        self._sharing, self._store = sharing, sharing.store
        self._function, self._tasks = function, tasks
        self._round: Round | None = None
        self._is_tried = False
        self._turn = Lock()
        self._reached = 0  # no task from here on has been begun
        self._offered = range(len(tasks), len(tasks))  # where each offered part starts
        self._is_mine: dict[int, bool] = {}
        self._delivered: dict[int, Any] = {}
        self._slowest = 0.0
        self._started = self._looked = time.monotonic()

    def do_unless_taken(self, place: int) -> list[Any]:
        with self._turn, _dispensable():
            self._reached = max(self._reached, place + 1)
            if self._round and place >= self._offered.start:
                start = place - (place - self._offered.start) % self._offered.step
                if start not in self._is_mine:
                    self._is_mine[start] = self._round.take_back(self._store, start)
                if not self._is_mine[start]:
                    return []
        begun = time.monotonic()
        outcome = self._function(self._tasks[place])
        self._slowest = max(self._slowest, time.monotonic() - begun)
        return [outcome]

    def offer_if_worth_it(self, threads: int) -> None:
        if self._is_tried or time.monotonic() - self._looked < LOOK_SECONDS:
            return
        self._looked = time.monotonic()
        pace = (self._looked - self._started) / max(self._reached, 1)
        left = len(self._tasks) - self._reached
        if pace * left < LEAST_WORK_SECONDS:
            return
        sharing = self._sharing
        with _dispensable():
            if free := count_free(self._store, sharing.worker_id, sharing.run_id):
                self._offer(size=math.ceil(PART_SECONDS / (pace * threads)))
                for _ in range(free):
                    sharing.wake_worker()

    def wait_for(self, place: int) -> list[Any]:
        deadline = time.monotonic() + PATIENCE * self._slowest * self._offered.step + GRACE_SECONDS
        with _dispensable():
            while self._round and place in self._offered and time.monotonic() < deadline:
                if outcomes := self._round.outcomes(self._store, place):
                    self._delivered.update(enumerate(outcomes, place))
                    break
                time.sleep(COLLECT_SECONDS)
        return [self._delivered.pop(place)] if place in self._delivered else []

    def close(self) -> None:
        with _dispensable():
            if self._round:
                self._round.close(self._store)

    def _offer(self, size: int) -> None:
        self._is_tried = True
        work = self._function, self._tasks, size
        self._round = Round.write(self._store, self._sharing.run_id, self._sharing.attempt, work)
        with self._turn:
            places = range(self._reached, len(self._tasks), size)
            self._round.offer(self._store, places)
            self._offered = places


def help_with(store: Store, round_: Round, worker_id: str) -> None:
    def work_off(_: int) -> None:
        while (place := round_.take(store, worker_id)) is not None:
            round_.deliver(store, place, [function(task) for task in tasks[place : place + size]])

    try:
        function, tasks, size = round_.work(store)
        with ThreadPoolExecutor(store.settings.threads) as pool:
            list(pool.map(work_off, range(store.settings.threads)))
    except FileNotFoundError:
        pass  # the round has ended without this help


@contextmanager
def _dispensable() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, OSError) as error:
        logging.getLogger(__name__).warning("Going on without help: %s", error)
