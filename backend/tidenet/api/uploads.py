"""/datasets, /networks, /sets and the like: the same routes for each kind of upload."""

import re
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, File, Response, UploadFile
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, create_model

from tidenet.analyses.kinds import COMPANIONS, KINDS, Kind
from tidenet.analyses.run_folder import Origin
from tidenet.api.paging import Page, Window
from tidenet.api.services import Server, Services
from tidenet.store import models
from tidenet.store.uploads import FILE, Incoming
from tidenet.tables.reading import Reading
from tidenet.tables.source import Source

MOST_NAME_CHARACTERS = 200


class Upload(BaseModel):
    id: str
    file_name: str
    samples_name: str | None = Field(description="The name of the sample sheet's file.")
    aliases_name: str | None = Field(description="The name of the mapping file.")
    reading: Reading
    counts: dict[str, int] = Field(description="Its size, such as `variables` and `samples`.")
    created_at: datetime


class UploadForm(Reading):
    file: UploadFile
    samples: UploadFile | None = Field(default=None, description=COMPANIONS["samples"])
    aliases: UploadFile | None = Field(default=None, description=COMPANIONS["aliases"])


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
        reading = Reading(**form.model_dump(include=set(Reading.model_fields)))
        companions = {
            str(role): incoming(file) for role, file in form if role in COMPANIONS and file
        }
        added = server.uploads.add(kind.name, incoming(form.file), companions, reading)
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
        return with_preview(server, server.uploads.read_again(kind.name, id, dict(reading), {}))

    @router.get("/{id}/file", name=f"download_{kind.name}", response_class=FileResponse)
    def download(id: str, server: Server) -> Response:
        """The file as it was uploaded."""
        return attachment(server.uploads.files(server.uploads.get(kind.name, id))[FILE])

    @router.delete("/{id}", name=f"delete_{kind.name}", status_code=204)
    def delete(id: str, server: Server) -> None:
        """Delete the file. The runs on a dataset or network are deleted with it."""
        server.uploads.delete(server.uploads.get(kind.name, id))

    return router


def attachment(file: Source) -> Response:
    """A download that no browser displays, under a name that is no path and breaks no header."""
    name = re.sub(r"[\x00-\x1f\x7f/\\]", "_", file.name)[-MOST_NAME_CHARACTERS:].lstrip(".")
    return FileResponse(file.path, filename=name or FILE, media_type="application/octet-stream")


def incoming(file: UploadFile) -> Incoming:
    return Incoming(file.filename or "upload", file.file)


def _describe(upload: models.Upload) -> Upload:
    origin = Origin.model_validate(upload.origin)
    return Upload(
        id=upload.id,
        file_name=origin.file.name,
        samples_name=origin.samples.name if origin.samples else None,
        aliases_name=origin.aliases.name if origin.aliases else None,
        reading=origin.reading or Reading(),
        counts=upload.counts,
        created_at=upload.created_at,
    )
