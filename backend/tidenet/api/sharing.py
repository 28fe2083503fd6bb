"""/runs/ID/share: a read-only link to one result."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import delete

from tidenet.api.results import Folder
from tidenet.api.runs import StoredRun
from tidenet.api.services import Hosted
from tidenet.store import credentials
from tidenet.store.models import Credential, Purpose

router = APIRouter(prefix="/runs/{id}/share", tags=["sharing"])


class Sharing(BaseModel):
    since: datetime | None = Field(description="Null while the run has no link.")


class SharedLink(BaseModel):
    path: str = Field(description="Of the page, on this server. It is not shown again.")
    secret: str = Field(description="The same for programs, to send as 'Bearer SECRET'.")


@router.get("")
def get_sharing(run: StoredRun, server: Hosted) -> Sharing:
    links = credentials.listed(server.store, Credential.run_id == run.id)
    return Sharing(since=links[0].created_at if links else None)


@router.post("", status_code=201)
def share_run(run: StoredRun, _: Folder, server: Hosted) -> SharedLink:
    """Whoever has the link can read this result. It replaces any earlier link."""
    with server.store.transaction() as session:
        session.execute(delete(Credential).where(Credential.run_id == run.id))
        secret = credentials.issue(session, Purpose.share, run.owner_id, run_id=run.id)[1]
    return SharedLink(path=f"/shared/{secret}/runs/{run.id}", secret=secret)


@router.delete("", status_code=204)
def stop_sharing(run: StoredRun, server: Hosted) -> None:
    credentials.revoke(server.store, Credential.run_id == run.id)
