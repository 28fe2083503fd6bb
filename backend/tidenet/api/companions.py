"""/datasets/ID/samples and /aliases: the files beside a dataset, changed without the matrix."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Depends, File, Request, Response, UploadFile
from fastapi.responses import FileResponse
from pydantic import BaseModel

from tidenet.analyses.kinds import Companion
from tidenet.analyses.preview import DatasetPreview
from tidenet.analyses.sheet_file import write_sample_sheet
from tidenet.api.exports import TsvResponse
from tidenet.api.services import Server
from tidenet.api.uploads import PREVIEWED, attachment, incoming, with_preview
from tidenet.store.store import NotFound
from tidenet.tables.reading import Reading

KIND = "dataset"

router = APIRouter(prefix="/datasets/{id}", tags=["datasets"])


class CompanionForm(Reading):
    file: UploadFile


async def _sent_options(request: Request) -> set[str]:
    """The parsed form cannot tell an option that was left out from one sent empty."""
    return Reading.model_fields.keys() & (await request.form()).keys()


@router.get("/samples.tsv", response_class=TsvResponse)
def download_design(id: str, server: Server) -> Response:
    """The design as it is read now, as a sample sheet to fill in."""
    preview = server.uploads.preview(server.uploads.get(KIND, id))
    content = BytesIO()
    write_sample_sheet(DatasetPreview.model_validate(preview), content)
    headers = {"Content-Disposition": 'attachment; filename="samples.tsv"'}
    return TsvResponse(content.getbuffer(), headers=headers)


@router.get("/{companion}", response_class=FileResponse)
def download_companion(id: str, companion: Companion, server: Server) -> Response:
    """The sample sheet or mapping file as it was uploaded."""
    if file := server.uploads.files(server.uploads.get(KIND, id)).get(companion):
        return attachment(file)
    raise NotFound("file", companion)


@router.put("/{companion}", response_model=PREVIEWED[KIND])
def replace_companion(
    id: str,
    companion: Companion,
    form: Annotated[CompanionForm, File()],
    sent: Annotated[set[str], Depends(_sent_options)],
    server: Server,
) -> BaseModel:
    """Reading options that are sent change too. If it is refused, nothing changes."""
    options, replaced = form.model_dump(include=sent), {str(companion): incoming(form.file)}
    return with_preview(server, server.uploads.read_again(KIND, id, options, replaced))


@router.delete("/{companion}", response_model=PREVIEWED[KIND])
def remove_companion(id: str, companion: Companion, server: Server) -> BaseModel:
    return with_preview(server, server.uploads.read_again(KIND, id, {}, {companion: None}))
