"""The inputs and parameters that every analysis of a network takes."""

from typing import Annotated

from pydantic import Field, InstanceOf

from tidenet.analyses.declaration import Inputs
from tidenet.analyses.direction import DirectionParameters
from tidenet.tables.records import NameSets, Network


class GraphInputs(Inputs):
    network: Annotated[
        InstanceOf[Network], Field(title="Network", description="Uploaded, or found by a run.")
    ]
    nodes: Annotated[
        InstanceOf[NameSets] | None,
        Field(
            title="All nodes, with or without edges",
            description="Further nodes, so that those without an edge count too.",
        ),
    ] = None


class GraphParameters(DirectionParameters):
    confidence: float | None = Field(
        None,
        ge=0,
        le=1,
        title="Least confidence",
        description="The least confidence of an edge that is used. By default 0.5 in a network "
        "that Tidenet inferred, and none in others.",
    )
    at: float | None = Field(
        None,
        title="At time",
        description="For a run of 'network' or 'discover': weigh edges by their strength at the "
        "sampled time nearest to this.",
    )
    series: str | None = Field(
        None,
        title="Series",
        description="The series in which to take that strength. By default, their mean.",
    )
