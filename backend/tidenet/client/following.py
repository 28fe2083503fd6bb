"""The state of a run, and following it to its end."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Literal

import httpx
from pydantic import BaseModel, Field, JsonValue

from tidenet.client.connection import Connection
from tidenet.client.problems import Broken, Problem, Unavailable
from tidenet.local.progress import Bar

Progress = Callable[[float, str], None]
Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]

# A quiet stream has a comment every 15 seconds, so a longer silence is a lost connection.
SILENCE = httpx.Timeout(60, connect=10)
RECONNECT_SECONDS = 0.5


class Table(BaseModel):
    name: str = Field(pattern=r"^[\w-]+$")  # it becomes the name of a file


class State(BaseModel):
    """A run as the server last described it."""

    id: str
    name: str
    analysis: str
    parameters: dict[str, JsonValue]
    status: Status
    progress: float
    stage: str
    error: Problem | None
    created_at: datetime
    finished_at: datetime | None
    findings: list[str]
    steps: list[str]
    warnings: list[str]
    facts: dict[str, JsonValue]
    tables: list[Table]

    @property
    def has_ended(self) -> bool:
        return self.status not in ("queued", "running")


def follow(server: Connection, run: str, report: Progress) -> State:
    """Its last state. Each outage on the way gets the whole of the client's patience."""
    while not (state := server.persist(lambda: _listen(server, run, report))).has_ended:
        time.sleep(RECONNECT_SECONDS)
    return state


def _listen(server: Connection, run: str, report: Progress) -> State:
    """The last state of one stream of events. It fails only if there was none."""
    state = None
    fault = Unavailable(server.url, "It sends no events.", "Check any proxy before it.")
    try:
        with server.stream("GET", f"/runs/{run}/events", timeout=SILENCE) as events:
            for data in _data_of(events):
                state = State.model_validate_json(data)
                is_queued = state.status == "queued"
                report(state.progress, "Waiting in the queue" if is_queued else state.stage)
    except Unavailable as refusal:
        fault = refusal
    except Broken as refusal:  # its database may be restarting
        fault = Unavailable(*refusal.args)
    if state is None:
        raise fault
    return state


def _data_of(events: httpx.Response) -> Iterator[bytes]:
    """`iter_lines` would also split at the line separators of Unicode, which a name may hold."""
    rest = b""
    for chunk in events.iter_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line.removeprefix(b"data:") for line in lines if line.startswith(b"data:"))


@contextmanager
def reporting(progress: Progress | None) -> Iterator[Progress]:
    """The caller's function, or else a bar."""
    if progress:
        yield progress
    else:
        with Bar("Asking the server") as bar:
            yield bar.report
