"""/analyses: what can be run."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tidenet.analyses.arguments import slots
from tidenet.analyses.declaration import Table
from tidenet.analyses.registry import ANALYSES
from tidenet.api.services import Server
from tidenet.store.estimating import estimate_seconds
from tidenet.store.submission import RunRequest

router = APIRouter(tags=["analyses"])


class AnalysisInput(BaseModel):
    name: str
    label: str
    kind: str = Field(description="The kind of upload: dataset, network or set.")
    required: bool
    description: str


class Analysis(BaseModel):
    name: str
    title: str
    summary: str
    citation: str
    inputs: list[AnalysisInput]
    parameters: dict[str, Any] = Field(description="A JSON schema.")
    main: list[str] = Field(description="The parameters and optional inputs that matter most.")
    tables: list[Table]


class Estimate(BaseModel):
    seconds: float = Field(description="Rough, and without any wait for other runs.")


@router.post("/estimates")
def estimate_run(request: RunRequest, server: Server) -> Estimate:
    """How long `POST /runs` with this body would take. It checks parameters, but reads no data."""
    return Estimate(seconds=estimate_seconds(server.store, request))


@router.get("/analyses")
def list_analyses() -> list[Analysis]:
    return [
        Analysis(
            name=analysis.name,
            title=analysis.title,
            summary=analysis.summary,
            citation=analysis.citation,
            inputs=[
                AnalysisInput(
                    name=slot.name,
                    label=slot.label,
                    kind=slot.kind.name,
                    required=slot.required,
                    description=slot.description,
                )
                for slot in slots(analysis)
            ],
            parameters=analysis.parameters.model_json_schema(),
            main=list(analysis.main),
            tables=list(analysis.tables),
        )
        for analysis in ANALYSES.values()
    ]
