"""Workbooks and network files. They are written in child processes, away from the API."""

from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from tidenet.analyses.export.request import NetworkChoice, NetworkFormat
from tidenet.errors import Refusal
from tidenet.processes import Crash, Pool, Pulse
from tidenet.settings import MEGABYTE, Settings

WRITERS = 2
_LESS = "Take fewer edges or tables, or take TSV."


class WorkbookJob(BaseModel):
    run: Path
    tables: list[str]
    target: Path


class NetworkJob(BaseModel):
    origin: Path  # the folder of the run that found the network, or of its upload as it was read
    is_run: bool
    result: Path | None = None  # that of a run on this network
    name: str
    choice: NetworkChoice
    format: NetworkFormat
    target: Path


class Exports:
    def __init__(self, settings: Settings) -> None:
        self._most_mb = settings.max_read_memory_mb

    @cached_property
    def _writers(self) -> Pool:
        """Started by the first export, so that a server that is asked for none spends nothing."""
        return Pool("tidenet.store.writer", WRITERS)

    def write(self, job: WorkbookJob | NetworkJob) -> None:
        try:
            self._writers.run(job, self._hold_to_limit)
        except Crash as crash:
            raise Refusal(job.target.name, f"It could not be written. {crash}", _LESS) from None

    def close(self) -> None:
        if "_writers" in vars(self):
            self._writers.close()

    def _hold_to_limit(self, pulse: Pulse) -> None:
        if pulse.memory > self._most_mb * MEGABYTE:
            cause = f"Writing it takes more than {self._most_mb:,} MB of memory."
            raise Refusal("export", cause, _LESS)
