"""What `predict-function` is asked."""

from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.tables.records import Dataset, NameSets

Kind = Literal["given", "regulatory", "coexpression"]


class FunctionInputs(GraphInputs):
    labels: Annotated[
        InstanceOf[NameSets],
        Field(
            title="Labels", description="The known labels: rows of node and label, or a GMT file."
        ),
    ]
    data: Annotated[
        InstanceOf[Dataset] | None,
        Field(
            title="Data",
            description="Expression, with or without times, to link genes that vary alike.",
        ),
    ] = None


class FunctionParameters(GraphParameters):
    method: Literal["stack", "iterative", "relaxation", "diffusion", "vote"] = Field(
        "stack",
        title="Method",
        description="The stack learns how far to trust near and distant labels. The others are "
        "iterative collective classification, relaxation labelling, diffusion and neighbour vote.",
        json_schema_extra={
            "words": {
                "stack": "Stack of methods",
                "iterative": "Iterative classification",
                "relaxation": "Relaxation labelling",
                "vote": "Vote of neighbours",
            }
        },
    )
    graph: Literal[Kind, "combined"] | None = Field(
        None,
        title="Link nodes by",
        description="What links nodes: the given edges, similar sets of regulators, co-expression "
        "in 'data', or all that are available. By default the given edges, and co-expression too "
        "if there are data.",
    )
    clusters: bool = Field(
        False, title="Find clusters", description="Also divide the graph into clusters."
    )
    resolution: float = Field(
        1,
        gt=0,
        le=100,
        title="Fineness of the clusters",
        description="Raise it for smaller clusters.",
    )
    nearest: int = Field(
        10,
        ge=1,
        le=100,
        title="Links to similar nodes",
        description="To how many of the most similar nodes each is linked by regulators or "
        "co-expression.",
    )
    top: int = Field(
        20,
        ge=1,
        le=2000,
        title="Most labels for a node",
        description="The most labels to list for each node.",
    )
