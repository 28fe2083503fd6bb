"""/runs/ID/...: the tables and files of a run that has succeeded."""

from pathlib import Path
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import BaseModel, Field

from tidenet.analyses import run_folder
from tidenet.analyses.report.page import render_report
from tidenet.api.runs import StoredRun
from tidenet.api.services import Server
from tidenet.store.models import Status
from tidenet.store.store import NotFound
from tidenet.tables.slices import slice_json, take_slice

MOST_ROWS = 200_000

router = APIRouter(prefix="/runs/{id}", tags=["results"])


class TableSlice(BaseModel):
    total: int = Field(description="The number of rows that match, before offset and limit.")
    columns: dict[str, list[Any]]


def _folder(run: StoredRun, server: Server) -> Path:
    if run.status is not Status.succeeded:
        raise HTTPException(409, f"The run has no results: its status is '{run.status}'")
    return server.store.run_folder(run.id, run.attempt)


Folder = Annotated[Path, Depends(_folder)]


def _table(name: str, run: StoredRun, folder: Folder) -> pl.LazyFrame:
    if not run.outcome or name not in run.outcome["tables"]:
        raise NotFound("table", name)
    return run_folder.scan_table(folder, name)


Table = Annotated[pl.LazyFrame, Depends(_table)]


@router.get("/tables/{name}", response_model=TableSlice)
def slice_table(
    table: Table,
    where: Annotated[
        list[str] | None,
        Query(
            max_length=50,
            description="COLUMN:OP:VALUE, where OP is eq, ne, le, ge or contains. All must hold.",
        ),
    ] = None,
    columns: Annotated[str | None, Query(description="Names, separated by commas.")] = None,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=0, le=MOST_ROWS)] = 1000,
) -> Response:
    """Some rows and columns, in the table's own order."""
    wanted = columns.split(",") if columns else None
    total, rows = take_slice(table, where or [], wanted, offset, limit)
    return Response(slice_json(total, rows), media_type="application/json")


@router.get("/run.json", response_model=run_folder.RunRecord)
def download_record(folder: Folder) -> Response:
    """All that is needed to repeat the run."""
    return FileResponse(folder / run_folder.RECORD)


@router.get("/report.html", response_class=HTMLResponse)
def download_report(folder: Folder) -> Response:
    """The same file as `tidenet run` writes. It is made on request, as it is mostly script."""
    headers = {"Content-Disposition": f'attachment; filename="{run_folder.REPORT}"'}
    return HTMLResponse(render_report(run_folder.open_run(folder)), headers=headers)
