"""/runs/ID/...: where a run came from, and how to repeat it elsewhere."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from tidenet.analyses import run_folder
from tidenet.analyses.repeating import Repetition
from tidenet.analyses.run_folder import Origin
from tidenet.api.runs import StoredRun
from tidenet.api.services import Server
from tidenet.api.uploads import attachment
from tidenet.store import models, provenance
from tidenet.store.inputs import Making, StoredInput
from tidenet.store.store import Store

router = APIRouter(prefix="/runs/{id}", tags=["runs"])


class UsedInput(Origin):
    id: str
    kind: str
    is_run: bool
    exists: bool = Field(description="False once it has been deleted.")
    has_changed: bool = Field(description="Whether the upload is now read in another way.")


class Provenance(BaseModel):
    version: str | None = Field(description="Of Tidenet. Null unless the run has succeeded.")
    inputs: dict[str, UsedInput]
    repetition: Repetition
    kept: list[str] = Field(description="The hashes of the files that can still be downloaded.")


@router.get("/provenance")
def get_provenance(run: StoredRun, server: Server) -> Provenance:
    """Its inputs as they were when it was accepted, and the calls that repeat it."""
    store, version = server.store, None
    if run.status is models.Status.succeeded:
        version = run_folder.read_record(store.run_folder(run.id, run.attempt)).version
    return Provenance(
        version=version,
        inputs={name: _used(store, one) for name, one in Making.of(run).inputs.items()},
        repetition=provenance.repetition_of(run),
        kept=list(provenance.kept_files(store, run)),
    )


@router.get("/files/{number}", response_class=FileResponse)
def download_input(number: int, run: StoredRun, server: Server) -> Response:
    """One of `repetition.files`, counted from 0, as the run had it."""
    return attachment(provenance.file_to_repeat(server.store, run, number))


def _used(store: Store, stored: StoredInput) -> UsedInput:
    upload = store.find(models.Upload, stored.id)
    return UsedInput(
        **dict(stored.origin),
        id=stored.id,
        kind=stored.kind,
        is_run=stored.is_run,
        exists=bool(upload or store.find(models.Run, stored.id)),
        has_changed=upload is not None and Origin.model_validate(upload.origin) != stored.origin,
    )
