"""/runs/ID/agreement/OTHER: two results, compared."""

from fastapi import APIRouter

from tidenet.analyses.agreement import Agreement, agreement
from tidenet.analyses.run_folder import open_run
from tidenet.api.runs import StoredRun
from tidenet.api.services import Server
from tidenet.store.models import Status
from tidenet.store.runs import get_run

router = APIRouter(tags=["runs"])


@router.get("/runs/{id}/agreement/{other}")
def get_agreement(run: StoredRun, other: str, server: Server) -> Agreement:
    """How far their modules and edges agree. What one of them lacks is null."""
    both = (run, get_run(server.store, other))
    if any(one.status is not Status.succeeded for one in both):
        return Agreement(modules=None, edges=None)
    return agreement(*(open_run(server.store.run_folder(one.id, one.attempt)) for one in both))
