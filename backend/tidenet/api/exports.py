"""Files to take away: the tables and network of a run, and an uploaded network."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse

from tidenet.analyses.export.request import NETWORK_INPUTS, NetworkChoice, NetworkFormat
from tidenet.analyses.run_folder import read_record
from tidenet.api.results import Folder, Table
from tidenet.api.runs import StoredRun
from tidenet.api.services import Caller, Server
from tidenet.errors import Refusal
from tidenet.store.exports import NetworkJob, WorkbookJob
from tidenet.store.inputs import StoredInput, subject_of
from tidenet.store.models import Purpose
from tidenet.store.store import NotFound
from tidenet.tables.export import write_tsv

MEDIA_TYPES = {
    ".tsv": "text/tab-separated-values",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".graphml": "application/graphml+xml",
    ".gexf": "application/gexf+xml",
    ".cyjs": "application/json",
}

router = APIRouter(tags=["exports"], default_response_class=FileResponse)


class TsvResponse(Response):
    media_type = MEDIA_TYPES[".tsv"]


def _scratch() -> Iterator[Path]:
    """A folder that lasts until the answer has been sent, so that no file is held in memory."""
    with TemporaryDirectory(prefix="tidenet-") as folder:
        yield Path(folder)


Scratch = Annotated[Path, Depends(_scratch)]
Choice = Annotated[NetworkChoice, Query()]


@router.get("/runs/{id}/tables/{name}.tsv", response_class=TsvResponse)
def download_table(name: str, table: Table, scratch: Scratch) -> Response:
    """The same file as `tidenet run` writes."""
    target = scratch / f"{name}.tsv"
    write_tsv(table, target)
    return _download(target)


@router.get("/runs/{id}/tables/{name}.xlsx")
def download_sheet(
    name: str, _: Table, folder: Folder, scratch: Scratch, server: Server
) -> Response:
    """One table as a workbook, with the meanings of its columns."""
    return _written(server, WorkbookJob(run=folder, tables=[name], target=scratch / f"{name}.xlsx"))


@router.get("/runs/{id}/tables.xlsx")
def download_workbook(folder: Folder, scratch: Scratch, server: Server) -> Response:
    """Every table, with the meanings of the columns."""
    tables = list(read_record(folder).tables)
    return _written(server, WorkbookJob(run=folder, tables=tables, target=scratch / "tables.xlsx"))


@router.get("/runs/{id}/network.{format}")
def export_run_network(
    format: NetworkFormat,
    choice: Choice,
    run: StoredRun,
    folder: Folder,
    scratch: Scratch,
    caller: Caller,
    server: Server,
) -> Response:
    """The network that the run found, or the one it was given with its results as node columns."""
    inputs = {name: StoredInput.model_validate(given) for name, given in run.inputs.items()}
    subject = subject_of(inputs.values())
    job = NetworkJob(
        origin=folder,
        is_run=True,
        name=subject.file_name if subject else run.analysis,
        choice=choice,
        format=format,
        target=scratch / f"network.{format}",
    )
    if given := next((inputs[name] for name in NETWORK_INPUTS if name in inputs), None):
        if caller.came_by(Purpose.share):  # it is an upload or another run, which are not shared
            raise NotFound("shared file", job.target.name)
        job.origin = server.store.settings.data_dir / given.folder
        job.is_run, job.result = given.is_run, folder
        if not job.origin.is_dir():
            cause = "The network of this run has since been deleted, or read in another way."
            raise Refusal(given.origin.file.name, cause, "Take the tables, or run it again.")
    return _written(server, job)


@router.get("/networks/{id}/network.{format}")
def export_uploaded_network(
    id: str, format: NetworkFormat, choice: Choice, scratch: Scratch, server: Server
) -> Response:
    """The network as it was read."""
    upload = server.uploads.get("network", id)
    job = NetworkJob(
        origin=server.store.upload_folder(upload.id) / upload.parsed,
        is_run=False,
        name=upload.origin["file"]["name"],
        choice=choice,
        format=format,
        target=scratch / f"network.{format}",
    )
    return _written(server, job)


def _written(server: Server, job: WorkbookJob | NetworkJob) -> Response:
    server.exports.write(job)
    return _download(job.target)


def _download(file: Path) -> Response:
    return FileResponse(file, filename=file.name, media_type=MEDIA_TYPES[file.suffix])
