"""From a caller's inputs to a run that the server has accepted, once."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from pydantic import BaseModel

from tidenet.client.connection import Connection
from tidenet.client.following import Progress, Table
from tidenet.client.runs import RemoteRun
from tidenet.client.uploads import Upload, upload
from tidenet.errors import Refusal
from tidenet.local.options import File, asking_about, source

CANCEL_SECONDS = 5  # a user who has pressed Ctrl-C waits no longer for a silent server


class Slot(BaseModel):
    name: str
    kind: str
    required: bool
    description: str


class Analysis(BaseModel):
    name: str
    inputs: list[Slot]
    tables: list[Table]


@contextmanager
def start(
    server: Connection,
    analysis: Analysis,
    inputs: Mapping[str, object],
    parameters: Mapping[str, object],
    report: Progress,
) -> Iterator[RemoteRun]:
    """The run, which is cancelled if the program is interrupted before the block ends."""
    ids = {}
    for slot in (one for one in analysis.inputs if one.name in inputs):
        is_main_data = slot == analysis.inputs[0] and slot.kind == "dataset"
        with asking_about(slot.name, is_main_data=is_main_data):
            ids[slot.name] = _id_of(server, slot, inputs[slot.name], report)
    # As text, the way that the command has them, NumPy's numbers can be sent too.
    values = {name: str(value) for name, value in parameters.items()}
    request: dict[str, Any] = {
        "json": {"analysis": analysis.name, "inputs": ids, "parameters": values},
        "headers": {"Idempotency-Key": uuid.uuid4().hex},
    }
    answer = None
    try:
        answer = server.call("POST", "/runs", **request)
        yield RemoteRun(server, answer)
    except (KeyboardInterrupt, SystemExit):
        with suppress(Refusal):
            # It may have been accepted with the answer still on its way. The key finds it.
            answer = answer or server.once("POST", "/runs", timeout=CANCEL_SECONDS, **request)
            server.once("POST", f"/runs/{answer['id']}/cancel", timeout=CANCEL_SECONDS)
        raise


def _id_of(server: Connection, slot: Slot, given: object, report: Progress) -> str:
    from tidenet.client.folder import run_behind

    if isinstance(given, Upload):
        return given.id
    if isinstance(given, RemoteRun):
        return given.wait(report).id
    if not isinstance(given, File):
        raise Refusal(slot.name, "This is not an input.", "Give a path, an upload or a run.")
    given.must_exist()
    report(0.0, f"Sending {source(given.path).name}")
    return run_behind(server, given.path, slot.kind) or upload(server, slot.kind, given).id
