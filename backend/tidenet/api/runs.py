"""/runs: starting, following and stopping analyses."""

import asyncio
from collections.abc import AsyncIterable
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Depends, Header, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel, ConfigDict, Field

from tidenet.analyses.declaration import Summary
from tidenet.api.paging import Page, Window
from tidenet.api.principal import PREFIX, Principal
from tidenet.api.problems import Fault
from tidenet.api.services import Caller, Server, Services
from tidenet.store import credentials, models, runs
from tidenet.store.broker import wake_worker
from tidenet.store.inputs import StoredInput, Subject, subject_of
from tidenet.store.models import UNFINISHED, Status
from tidenet.store.submission import RunName, RunRequest, submit

EVENT_SECONDS = 0.1

router = APIRouter(prefix="/runs", tags=["runs"])


class RunTable(BaseModel):
    name: str
    rows: int


class Run(BaseModel):
    id: str
    name: RunName
    analysis: str
    inputs: dict[str, str] = Field(description="For each input, the id of its upload or run.")
    input_names: dict[str, str] = Field(description="The same by the name of its file or folder.")
    subject: Subject | None = Field(description="The upload that its first input comes from.")
    parameters: dict[str, Any] = Field(description="All of them, defaults included.")
    status: Status
    progress: float = Field(description="From 0 to 1.")
    stage: str = Field(description="What is going on; empty unless it is running.")
    error: Fault | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    findings: list[str] = Field(description="The result in plain words.")
    steps: list[str] = Field(description="What was done to the data.")
    warnings: list[str]
    facts: dict[str, Any] = Field(description="Values for programs.")
    tables: list[RunTable]


class Renaming(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: RunName


def _stored_run(id: str, server: Server) -> models.Run:
    return runs.get_run(server.store, id)


StoredRun = Annotated[models.Run, Depends(_stored_run)]


@router.post("", status_code=202)
def start_run(
    request: RunRequest,
    server: Server,
    response: Response,
    afterwards: BackgroundTasks,
    idempotency_key: Annotated[str | None, Header(alias="Idempotency-Key")] = None,
) -> Run:
    """Check the request and queue it. Sent again with the same key, it gives the same run."""
    run = submit(server.store, request, idempotency_key)
    afterwards.add_task(wake_worker, server.broker)
    response.headers["Location"] = f"{PREFIX}/runs/{run.id}"
    return _describe(run)


@router.get("")
def list_runs(
    window: Window,
    server: Server,
    subject: Annotated[
        str | None, Query(pattern=r"^\w+$", description="Only the runs on this dataset or network.")
    ] = None,
) -> Page[Run]:
    conditions = [models.Run.subject_id == subject] if subject else []
    rows, following = server.store.page(
        models.Run, *conditions, before=window.before, limit=window.limit
    )
    return Page(items=[_describe(row) for row in rows], next=following)


@router.get("/{id}")
def get_run(run: StoredRun) -> Run:
    return _describe(run)


@router.patch("/{id}")
def rename_run(renaming: Renaming, run: StoredRun, server: Server) -> Run:
    return _describe(runs.rename_run(server.store, run, renaming.name))


@router.get("/{id}/events", response_class=EventSourceResponse)
async def follow_run(run: StoredRun, caller: Caller, server: Server) -> AsyncIterable[Run]:
    """The run as it is now, and again at each change. The stream ends when the run has ended."""
    latest = _describe(run)
    yield latest
    while latest.status in UNFINISHED and not server.closing.is_set():
        await asyncio.sleep(EVENT_SECONDS)
        row = await run_in_threadpool(_still_visible, server, caller, run.id)
        if row is None:
            return
        if (current := _describe(row)) != latest:
            yield (latest := current)


@router.post("/{id}/cancel")
def cancel_run(run: StoredRun, server: Server) -> Run:
    """Stop the run. One that has already ended stays as it is."""
    return _describe(runs.cancel_run(server.store, run))


@router.delete("/{id}", status_code=204)
def delete_run(run: StoredRun, server: Server) -> None:
    runs.delete_run(server.store, run)


def _still_visible(server: Services, caller: Principal, run_id: str) -> models.Run | None:
    """A stream ends with the session or key that opened it."""
    used = caller.credential
    if used and not credentials.listed(server.store, models.Credential.id == used.id):
        return None
    return server.store.find(models.Run, run_id)


def _describe(run: models.Run) -> Run:
    outcome = run.outcome or {"summary": {}, "tables": {}}
    return Run(
        id=run.id,
        name=run.name,
        analysis=run.analysis,
        inputs={name: stored["id"] for name, stored in run.inputs.items()},
        input_names={name: one["origin"]["file"]["name"] for name, one in run.inputs.items()},
        subject=subject_of(map(StoredInput.model_validate, run.inputs.values())),
        parameters=run.parameters,
        status=run.status,
        progress=run.progress,
        stage=run.stage,
        error=Fault(**run.error) if run.error else None,
        created_at=run.created_at,
        started_at=run.started_at,
        finished_at=run.finished_at,
        tables=[RunTable(name=name, rows=rows) for name, rows in outcome["tables"].items()],
        **dict(Summary(**outcome["summary"])),
    )
