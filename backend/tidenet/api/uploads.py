"""/datasets, /networks, /sets and the like: the same routes for each kind of upload."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, File, UploadFile
from pydantic import BaseModel, Field, create_model

from tidenet.analyses.kinds import KINDS, Kind
from tidenet.analyses.run_folder import Origin
from tidenet.api.paging import Page, Window
from tidenet.api.services import Server, Services
from tidenet.store import models
from tidenet.store.uploads import Incoming
from tidenet.tables.reading import Reading


class Upload(BaseModel):
    id: str
    file_name: str
    samples_name: str | None = Field(description="The name of the sample sheet's file.")
    reading: Reading
    counts: dict[str, int] = Field(description="Its size, such as `variables` and `samples`.")
    created_at: datetime


class UploadForm(Reading):
    file: UploadFile
    samples: UploadFile | None = Field(default=None, description="A dataset's sample sheet.")


# An upload with its kind's preview spread into it.
PREVIEWED: dict[str, type[BaseModel]] = {
    name: create_model(name.title(), __base__=(kind.preview_model, Upload))
    for name, kind in KINDS.items()
}


def with_preview(server: Services, upload: models.Upload) -> BaseModel:
    return PREVIEWED[upload.kind](**dict(_describe(upload)), **server.uploads.preview(upload))


def router_for(kind: Kind[Any]) -> APIRouter:
    router = APIRouter(prefix=f"/{kind.plural}", tags=[kind.plural])
    answer = PREVIEWED[kind.name]

    @router.post("", name=f"upload_{kind.name}", status_code=201, response_model=answer)
    def upload(form: Annotated[UploadForm, File()], server: Server) -> BaseModel:
        reading = Reading(**form.model_dump(exclude={"file", "samples"}))
        samples = _incoming(form.samples) if form.samples else None
        added = server.uploads.add(kind.name, _incoming(form.file), samples, reading)
        return with_preview(server, added)

    @router.get("", name=f"list_{kind.plural}")
    def list_(window: Window, server: Server) -> Page[Upload]:
        rows, following = server.store.page(
            models.Upload, models.Upload.kind == kind.name, before=window.before, limit=window.limit
        )
        return Page(items=[_describe(row) for row in rows], next=following)

    @router.get("/{id}", name=f"get_{kind.name}", response_model=answer)
    def get(id: str, server: Server) -> BaseModel:
        return with_preview(server, server.uploads.get(kind.name, id))

    @router.put("/{id}/reading", name=f"reread_{kind.name}", response_model=answer)
    def reread(id: str, reading: Reading, server: Server) -> BaseModel:
        """Read the file again with other overrides. If that is refused, nothing changes."""
        stored = server.uploads.get(kind.name, id)
        return with_preview(server, server.uploads.read_again(stored, reading))

    @router.delete("/{id}", name=f"delete_{kind.name}", status_code=204)
    def delete(id: str, server: Server) -> None:
        """Delete the file. A dataset's runs are deleted with it."""
        server.uploads.delete(server.uploads.get(kind.name, id))

    return router


def _incoming(file: UploadFile) -> Incoming:
    return Incoming(file.filename or "upload", file.file)


def _describe(upload: models.Upload) -> Upload:
    origin = Origin.model_validate(upload.origin)
    return Upload(
        id=upload.id,
        file_name=origin.file.name,
        samples_name=origin.samples.name if origin.samples else None,
        reading=origin.reading or Reading(),
        counts=upload.counts,
        created_at=upload.created_at,
    )
