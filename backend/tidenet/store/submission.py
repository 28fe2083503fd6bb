"""Accepting a run: everything that can be refused is refused before it is queued."""

import hashlib
import json
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints
from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError

from tidenet.analyses.arguments import choose_analysis, parse_parameters
from tidenet.analyses.registry import ANALYSES
from tidenet.errors import Refusal, Throttled
from tidenet.store.inputs import resolve_inputs, subject_of
from tidenet.store.models import Run, Status
from tidenet.store.store import Store

RunName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=120, pattern=r"^[^\x00-\x1f]*$"),
    Field(description="What you call the run, in one line. Empty for no name."),
]


class RunRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    analysis: str = Field(examples=["discover"])
    inputs: dict[str, str] = Field(
        description="For each input, the id of an upload or of an earlier run.",
        examples=[{"data": "ID"}],
    )
    parameters: dict[str, JsonValue] = Field(default_factory=dict, examples=[{"seed": 1}])
    name: RunName = ""


def submit(store: Store, request: RunRequest, idempotency_key: str | None) -> Run:
    """Queue the run, or give the one that was queued with this key before."""
    request_hash = _hash(json.dumps(request.model_dump(), sort_keys=True))
    key = _hash((store.owner_id or "") + idempotency_key) if idempotency_key else None
    if earlier := _earlier(store, key, request_hash):
        return earlier
    _require_room(store)
    run = _checked(store, request)
    run.idempotency_key, run.request_hash = key, request_hash
    try:
        with store.transaction() as session:
            session.add(run)
    except IntegrityError:  # while it was being checked, its key was used or its subject deleted
        if earlier := _earlier(store, key, request_hash):
            return earlier
        raise Refusal("inputs", "The uploaded file has been deleted.", "Upload it again.") from None
    return run


def _require_room(store: Store) -> None:
    waiting = select(func.count()).where(
        Run.status == Status.queued, Run.owner_id == store.owner_id
    )
    with store.transaction() as session:
        count = session.scalar(waiting) or 0
    if count >= store.settings.max_queued_runs:
        cause = f"You have {count:,} runs waiting, which is the limit."
        raise Throttled("run", cause, "Wait until one has started, or cancel some.", seconds=10)


def _checked(store: Store, request: RunRequest) -> Run:
    analysis = choose_analysis(ANALYSES, request.analysis)
    parameters = parse_parameters(analysis, request.parameters)
    inputs = resolve_inputs(store, analysis, request.inputs)
    records = {name: stored.load(store.settings.data_dir) for name, stored in inputs.items()}
    analysis.check(analysis.inputs(**records), parameters)
    return Run(
        owner_id=store.owner_id,
        name=request.name,
        analysis=analysis.name,
        parameters=parameters.model_dump(mode="json"),
        inputs={name: stored.model_dump(mode="json") for name, stored in inputs.items()},
        subject_id=subject.id if (subject := subject_of(inputs.values())) else None,
    )


def _earlier(store: Store, key: str | None, request_hash: str) -> Run | None:
    if key is None:
        return None
    runs, _ = store.page(Run, Run.idempotency_key == key, before=None, limit=1)
    run = runs[0] if runs else None
    if run and run.request_hash != request_hash:
        raise Refusal(
            "Idempotency-Key",
            "This key was already used for a different request.",
            "Use a new key for each new run.",
        )
    return run


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
