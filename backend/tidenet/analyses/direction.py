"""Whether a network's edges have a direction, for every analysis that takes a network."""

from dataclasses import replace

from pydantic import Field

from tidenet.analyses.declaration import Parameters
from tidenet.tables.records import Network


class DirectionParameters(Parameters):
    directed: bool | None = Field(
        None,
        description="Whether an edge leads only from its source to its target. By default it "
        "does, unless the file says otherwise.",
        json_schema_extra={"opposite": "undirected"},
    )

    def orient(self, network: Network) -> Network:
        return network if self.directed is None else replace(network, directed=self.directed)
