"""What `predict-function` is asked."""

from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.tables.records import Dataset, NameSets

Kind = Literal["given", "regulatory", "coexpression"]


class FunctionInputs(GraphInputs):
    labels: Annotated[
        InstanceOf[NameSets],
        Field(description="The known labels: rows of node and label, or a GMT file."),
    ]
    data: Annotated[
        InstanceOf[Dataset] | None,
        Field(description="Expression, with or without times, to link genes that vary alike."),
    ] = None


class FunctionParameters(GraphParameters):
    method: Literal["stack", "iterative", "relaxation", "diffusion", "vote"] = Field(
        "stack",
        description="The stack learns how far to trust near and distant labels. The others are "
        "iterative collective classification, relaxation labelling, diffusion and neighbour vote.",
    )
    graph: Literal[Kind, "combined"] | None = Field(
        None,
        description="What links nodes: the given edges, similar sets of regulators, co-expression "
        "in 'data', or all that are available. By default the given edges, and co-expression too "
        "if there are data.",
    )
    clusters: bool = Field(False, description="Also divide the graph into clusters.")
    resolution: float = Field(1, gt=0, le=100, description="Raise it for smaller clusters.")
    nearest: int = Field(
        10,
        ge=1,
        le=100,
        description="To how many of the most similar nodes each is linked by regulators or "
        "co-expression.",
    )
    top: int = Field(20, ge=1, le=2000, description="The most labels to list for each node.")
