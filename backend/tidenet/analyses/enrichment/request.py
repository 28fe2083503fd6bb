"""What can be asked of `enrich`."""

from typing import Annotated

from pydantic import Field, InstanceOf

from tidenet.analyses.declaration import Inputs, Parameters
from tidenet.tables.records import NameSets


class EnrichInputs(Inputs):
    modules: Annotated[
        InstanceOf[NameSets],
        Field(
            title="Groups to test",
            description="Modules or other groups, or a run that scored the nodes of a network.",
        ),
    ]
    sets: Annotated[
        InstanceOf[NameSets],
        Field(title="Gene sets", description="Pathways, GO terms or the like."),
    ]
    background: Annotated[
        InstanceOf[NameSets] | None,
        Field(
            title="Background",
            description="All variables that were measured. By default, all that the run had.",
        ),
    ] = None


class EnrichParameters(Parameters):
    fdr: float = Field(
        0.05,
        gt=0,
        lt=1,
        title="False discovery rate",
        description="The false discovery rate over all groups and sets.",
    )
    top: int = Field(
        100,
        ge=2,
        le=1000,
        title="Best nodes to take",
        description="Of scored nodes, how many of the best to take. At most a fifth of all.",
    )
    min_size: int = Field(
        3,
        ge=1,
        title="Smallest set",
        description="Sets with fewer members in the background are not tested.",
    )
