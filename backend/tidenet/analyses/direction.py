"""Whether a network's edges have a direction, for every analysis that takes a network."""

from dataclasses import replace
from typing import Any

from pydantic import Field, TypeAdapter, model_validator

from tidenet.analyses.declaration import Parameters
from tidenet.tables.records import Network


class DirectionParameters(Parameters):
    directed: bool | None = Field(
        None,
        title="Directed",
        description="Whether an edge leads only from its source to its target. By default it "
        "does, unless the file says otherwise.",
        json_schema_extra={"opposite": "undirected"},
    )

    @model_validator(mode="before")
    @classmethod
    def _from_opposite(cls, given: dict[str, Any]) -> dict[str, Any]:
        """REST has the command's names, `undirected` among them."""
        if "undirected" not in given:
            return given
        rest = dict(given)
        directed = not TypeAdapter(bool).validate_python(rest.pop("undirected"))
        if rest.pop("directed", None) is not None:
            raise ValueError("Both 'directed' and 'undirected' are given")
        return rest | {"directed": directed}

    def orient(self, network: Network) -> Network:
        return network if self.directed is None else replace(network, directed=self.directed)
