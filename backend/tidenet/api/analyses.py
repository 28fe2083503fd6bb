"""/analyses: what can be run."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tidenet.analyses.arguments import slots
from tidenet.analyses.declaration import Table
from tidenet.analyses.registry import ANALYSES

router = APIRouter(tags=["analyses"])


class AnalysisInput(BaseModel):
    name: str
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
    tables: list[Table]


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
                    kind=slot.kind.name,
                    required=slot.required,
                    description=slot.description,
                )
                for slot in slots(analysis)
            ],
            parameters=analysis.parameters.model_json_schema(),
            tables=list(analysis.tables),
        )
        for analysis in ANALYSES.values()
    ]
