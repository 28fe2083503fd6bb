"""Takes runs from the queue, one at a time, and sees each to its end."""

from pathlib import Path
from threading import Event, Lock

from pydantic import BaseModel, JsonValue

from tidenet.errors import Refusal
from tidenet.processes import Crash, Pool, Pulse
from tidenet.store.attempts import Attempt, Superseded, claim_oldest
from tidenet.store.inputs import StoredInput
from tidenet.store.store import Store


class RunJob(BaseModel):
    analysis: str
    parameters: dict[str, JsonValue]
    inputs: dict[str, StoredInput]
    data_dir: Path
    folder: Path


class _Stopping(Exception):
    pass


class Supervisor:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool = Pool("tidenet_worker.job")
        self._working = Lock()
        self._stopping = Event()
        self.run_id: str | None = None  # of the run in hand

    def work_off_queue(self) -> None:
        with self._working:
            while not self._stopping.is_set() and (attempt := claim_oldest(self._store)):
                self.run_id = attempt.run.id
                try:
                    self._see_through(attempt)
                except Superseded:
                    attempt.discard_files()
                finally:
                    self.run_id = None

    def stop(self) -> None:
        """Have the run in hand put back in the queue, and take no other."""
        self._stopping.set()

    def close(self) -> None:
        """Stop, wait until that is done, and end the run process."""
        self.stop()
        with self._working:
            self._pool.close()

    def _see_through(self, attempt: Attempt) -> None:
        def watch(pulse: Pulse) -> None:
            if self._stopping.is_set():
                raise _Stopping
            attempt.beat(pulse.done, pulse.stage)

        job = RunJob(
            analysis=attempt.run.analysis,
            parameters=attempt.run.parameters,
            inputs=attempt.run.inputs,
            data_dir=self._store.settings.data_dir,
            folder=attempt.folder,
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
