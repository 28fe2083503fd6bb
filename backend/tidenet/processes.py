"""Child processes that wait, imports done, for work that may crash, hang or fill the memory.

This is the parent's side; `tidenet.child` is the other.
"""

import json
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import IO, Any, cast

import psutil
from pydantic import BaseModel

from tidenet.errors import Question, Refusal

PULSE_SECONDS = 0.1
# Freed memory is not all handed back, so a child that has grown past this is replaced.
RETIRE_AT_BYTES = 700_000_000


class Crash(Exception):
    """A job ended with neither a result nor a refusal."""


@dataclass(frozen=True)
class Pulse:
    """How a job is doing."""

    seconds: float
    memory: int  # bytes
    done: float
    stage: str


Watch = Callable[[Pulse], None]  # called while a job goes on; raises to stop it


def python_command(module: str, *arguments: str) -> list[str]:
    # -P keeps files in the user's working folder from being imported.
    return [sys.executable, "-P", "-m", module, *arguments]


class Pool:
    """Runs jobs of one module, each alone in a process. One process is ready from the start."""

    def __init__(self, module: str, size: int = 1) -> None:
        self._module = module
        self._places = Semaphore(size)
        self._idle = [_Child(module)]

    def run(self, job: BaseModel, watch: Watch) -> None:
        """Raises the job's Refusal, a Crash, or what `watch` raised."""
        with self._places:
            child = self._take()
            try:
                child.run(job, watch)
            finally:
                self._idle.append(self._fit_for_work(child))

    def close(self) -> None:
        while self._idle:
            self._idle.pop().end()

    def _take(self) -> "_Child":
        try:
            return self._fit_for_work(self._idle.pop())
        except IndexError:
            return _Child(self._module)

    def _fit_for_work(self, child: "_Child") -> "_Child":
        if child.is_sound():
            return child
        child.end()
        return _Child(self._module)


class _Child:
    def __init__(self, module: str) -> None:
        # Its own session keeps the terminal's Ctrl-C away: the parent decides when it ends.
        self._process = subprocess.Popen(
            python_command("tidenet.child", module),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._messages: SimpleQueue[list[Any]] = SimpleQueue()
        self._unfinished = False
        Thread(target=self._listen, daemon=True).start()

    def run(self, job: BaseModel, watch: Watch) -> None:
        self._unfinished = True
        with suppress(BrokenPipeError):  # `_listen` tells of its death
            self._jobs.write(job.model_dump_json().encode() + b"\n")
            self._jobs.flush()
        started = watched = time.monotonic()
        done, stage = 0.0, "Starting"
        while True:
            with suppress(Empty):
                match self._messages.get(timeout=PULSE_SECONDS):
                    case ["progress", done, stage]:
                        pass
                    case ["done"]:
                        self._unfinished = False
                        return
                    case ["refused", place, cause, remedy, asked]:
                        self._unfinished = False
                        raise Refusal(place, cause, remedy, Question(**asked) if asked else None)
                    case ["crashed", reason]:
                        raise Crash(reason)
                    case ["gone"]:
                        raise Crash(_cause_of_death(self._process.wait()))
            if (now := time.monotonic()) - watched >= PULSE_SECONDS:
                watched = now
                watch(Pulse(now - started, self._memory(), done, stage))

    def is_sound(self) -> bool:
        alive = self._process.poll() is None
        return alive and not self._unfinished and self._memory() < RETIRE_AT_BYTES

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(BrokenPipeError):
            self._jobs.close()

    def _memory(self) -> int:
        try:
            return psutil.Process(self._process.pid).memory_info().rss
        except psutil.NoSuchProcess:
            return 0

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as lines:
            for line in lines:
                self._messages.put(json.loads(line))
        self._messages.put(["gone"])


def _cause_of_death(code: int) -> str:
    if code >= 0:
        return f"Its process ended with exit code {code}."
    if -code == signal.SIGKILL:
        return "Its process was killed, most often because the machine ran out of memory."
    return f"Its process was ended by a signal: {signal.strsignal(-code)}."
