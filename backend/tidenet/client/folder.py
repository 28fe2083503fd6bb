"""A server's run as the folder that a local run writes, and from that folder back to the run."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from tidenet.analyses import run_folder
from tidenet.analyses.run_folder import RECORD, REPORT, RunRecord
from tidenet.client.connection import Connection
from tidenet.client.problems import Missing
from tidenet.client.tables import fetch_table
from tidenet.errors import Refusal
from tidenet.local.output import earlier_run, is_edges_of_a_run

LINK = "server.json"


class Link(BaseModel):
    """Where the folder came from."""

    server: str
    run: str


def fill(folder: Path, server: Connection, run: str, tables: list[str]) -> None:
    record = RunRecord.model_validate(server.call("GET", f"/runs/{run}/{RECORD}"))
    (folder / run_folder.PARQUET).mkdir()
    for name in tables:
        fetch_table(server, run, name, folder).write_parquet(run_folder.table_path(folder, name))
    server.download(f"/runs/{run}/{REPORT}", folder / REPORT)
    link = Link(server=server.url, run=run)
    (folder / LINK).write_text(link.model_dump_json(indent=2), encoding="utf-8")
    run_folder.write_record(folder, record)


def run_behind(server: Connection, path: Path, kind: str) -> str | None:
    """The id of the run that a path stands for, or None if it is a file to upload."""
    folder = path.parent if kind == "network" and is_edges_of_a_run(path) else path
    if not folder.is_dir() and kind != "model":
        return None
    if not folder.is_dir() or (record := earlier_run(folder)) is None:
        remedy = "Give the --out folder of an earlier `tidenet run --server`"
        remedy += "." if kind == "model" else ", or a file."
        raise Refusal(str(path), "This is not the folder of a run.", remedy)
    try:
        if LINK in record.files:
            # The id alone decides, as one server may have several addresses.
            run = Link.model_validate_json((folder / LINK).read_bytes()).run
            if run.isalnum():
                return server.call("GET", f"/runs/{run}")["id"]
    except (FileNotFoundError, ValidationError, Missing):
        pass
    raise Refusal(
        str(path),
        "The server does not have this run: it was made elsewhere, or has been deleted.",
        "Repeat that run on this server, or do this one without a server.",
    )
