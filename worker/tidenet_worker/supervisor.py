"""Takes runs from the queue, one at a time, and sees each to its end. Between them it helps."""

import logging
from threading import Event, Lock

from tidenet.errors import Refusal
from tidenet.processes import Crash, Pool, Pulse
from tidenet.settings import MEGABYTE
from tidenet.store.attempts import Attempt, Superseded, claim_next, is_current
from tidenet.store.models import new_id
from tidenet.store.rounds import Round, open_round
from tidenet.store.store import Store
from tidenet_worker.orders import HelpJob, RunJob


class _Stopping(Exception):
    pass


class Supervisor:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool = Pool("tidenet_worker.job")
        self._working = Lock()
        self._stopping = Event()
        self._failed = ""  # the last round in which its help failed, as it would again
        self.id = new_id()
        self.run_id: str | None = None  # of the run in hand
        self.helps_with: str | None = None

    def work_off_queue(self) -> None:
        with self._working:
            while not self._stopping.is_set():
                try:
                    if attempt := claim_next(self._store):
                        self.run_id = attempt.run.id
                        self._see_through(attempt)
                    elif round_ := self.round_to_join():
                        self.helps_with = round_.run_id
                        self._help(round_)
                    else:
                        return
                finally:
                    self.run_id = self.helps_with = None

    def round_to_join(self) -> Round | None:
        return open_round(self._store, declined=self._failed)

    def stop(self) -> None:
        """Have the run in hand put back in the queue, and take no other."""
        self._stopping.set()

    def close(self) -> None:
        """Stop, wait until that is done, and end the run process."""
        self.stop()
        with self._working:
            self._pool.close()

    def _see_through(self, attempt: Attempt) -> None:
        try:
            self._run(attempt)
        except Superseded:
            attempt.discard_files()

    def _run(self, attempt: Attempt) -> None:
        def watch(pulse: Pulse) -> None:
            self._hold_to_limits(pulse)
            attempt.beat(pulse.done, pulse.stage)

        job = RunJob(
            worker_id=self.id,
            run_id=attempt.run.id,
            attempt=attempt.run.attempt,
            analysis=attempt.run.analysis,
            parameters=attempt.run.parameters,
            inputs=attempt.run.inputs,
        )
        try:
            self._pool.run(job, watch)
        except _Stopping:
            attempt.release()
        except Refusal as refusal:
            attempt.fail(refusal)
        except Crash as crash:
            remedy = "Your data is safe. Run it again; if this recurs, see the server's log."
            attempt.fail(Refusal("run", f"The analysis crashed. {crash}", remedy))
        else:
            attempt.succeed()

    def _help(self, round_: Round) -> None:
        def watch(pulse: Pulse) -> None:
            self._hold_to_limits(pulse)
            if not is_current(self._store, round_.run_id, round_.attempt):
                raise Superseded

        try:
            self._pool.run(HelpJob(worker_id=self.id, round=round_), watch)
        except (_Stopping, Superseded):
            pass
        except (Refusal, Crash) as fault:  # the run's own worker will do these parts
            logging.getLogger(__name__).warning("Could not help with a run: %s", fault)
            self._failed = round_.id

    def _hold_to_limits(self, pulse: Pulse) -> None:
        settings = self._store.settings
        if self._stopping.is_set():
            raise _Stopping
        if pulse.seconds > settings.max_run_seconds:
            raise Refusal(
                "run",
                f"It takes more than {settings.max_run_seconds:,g} seconds.",
                "Give fewer variables or less effort, or raise TIDENET_MAX_RUN_SECONDS.",
            )
        if pulse.memory > settings.max_run_memory_mb * MEGABYTE:
            raise Refusal(
                "run",
                f"It takes more than {settings.max_run_memory_mb:,} MB of memory.",
                "Give fewer variables, or raise TIDENET_MAX_RUN_MEMORY_MB.",
            )
