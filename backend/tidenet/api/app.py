"""The web application, put together."""

from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from tidenet.analyses.kinds import KINDS
from tidenet.api import (
    agreement,
    analyses,
    companions,
    examples,
    exports,
    keys,
    people,
    provenance,
    results,
    runs,
    sessions,
    sharing,
    uploads,
)
from tidenet.api.guard import Guard
from tidenet.api.principal import PREFIX, Accounts, SingleToken
from tidenet.api.problems import Problem, answer_errors_with_problems
from tidenet.api.services import Services

PAGE = Path(__file__).parents[1] / "static"


def create_app(services: Services) -> FastAPI:
    app = declare_routes()
    app.state.services = services
    settings = services.store.settings
    token = settings.token.get_secret_value()
    door = Accounts(services.store) if services.has_accounts else SingleToken(token)
    app.add_middleware(Guard, settings=settings, door=door)
    app.frontend("/", directory=PAGE, check_dir=False)
    return app


def declare_routes() -> FastAPI:
    """The routes alone, which is all that their description needs."""
    app = FastAPIOffline(
        title="Tidenet",
        version=version("tidenet"),
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    answer_errors_with_problems(app)
    api = APIRouter(
        prefix=PREFIX,
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # describes what the guard checks
        responses={"default": {"model": Problem, "description": "A problem document"}},
    )
    for kind in KINDS.values():
        api.include_router(uploads.router_for(kind))
    for resource in (companions, examples, analyses, runs, provenance, agreement, exports, results):
        api.include_router(resource.router)
    for resource in (sharing, sessions, keys, people):
        api.include_router(resource.router)
    app.include_router(api)

    @app.get("/healthz", tags=["server"])
    async def check_health() -> dict[str, str]:
        return {"status": "ok"}

    return app
