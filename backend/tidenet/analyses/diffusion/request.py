"""What can be asked of `diffuse` and `neighbors`."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, InstanceOf

from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.tables.records import NameSets

HEAT_TIME = 0.5
EXPERIMENT_TIME = 3.0
MOST_ROWS = 10_000_000
_START = "Nodes to start from, separated by commas, in place of a file of seeds."


class SeededInputs(GraphInputs):
    seeds: Annotated[
        InstanceOf[NameSets] | None,
        Field(
            title="Seeds",
            description="Where to start: names, names with weights, or many sets as GMT.",
        ),
    ] = None


class _Diffusion(BaseModel):
    start: str | None = Field(None, title="Start from", description=_START)
    method: Literal["walk", "heat"] = Field(
        "walk",
        title="Method",
        description="A random walk that keeps returning to the seeds, or spreading heat.",
        json_schema_extra={"words": {"walk": "Random walk"}},
    )
    restart: float = Field(
        0.5,
        ge=1e-9,
        le=1,
        title="Chance of restarting",
        description="The walk's chance of returning to the seeds at each step. The lower, the "
        "further it reaches.",
    )
    time: float | None = Field(
        None,
        ge=0,
        title="Time to spread",
        description="For how long heat spreads, which is about the number of edges that it "
        f"crosses. By default {HEAT_TIME}; over time, {EXPERIMENT_TIME:g} for the whole "
        "experiment.",
    )
    direction: Literal["downstream", "upstream"] = Field(
        "downstream",
        title="Direction",
        description="Along the edges to targets, or against them to regulators.",
    )
    over_time: bool = Field(
        False,
        title="Follow the network over time",
        description="For a run of 'network' or 'discover': use each edge only while it is active. "
        "It begins at 'at', or else with the experiment; upstream, it goes back from the end.",
    )
    correct_hubs: bool = Field(
        False,
        title="Correct for hubs",
        description="Accept moves to a better connected node less often (Metropolis-Hastings), so "
        "that the score itself does not favour hubs.",
    )
    random_sets: int | None = Field(
        None,
        ge=0,
        le=100_000,
        title="Random seed sets",
        description="How many degree-matched random seed sets give the z-scores and p-values; 0 "
        "for none. By default 999, and down to 95 in a large job.",
    )
    laplacian: Literal["random-walk", "combinatorial", "normalized"] = Field(
        "random-walk",
        title="How heat flows",
        description="For heat: every node cools at rate 1, or each edge conducts by its weight, "
        "or diffusr's form, which does not conserve heat.",
    )
    solver: Literal["iterative", "direct"] = Field(
        "iterative",
        title="Solver",
        description="For the walk. Both give the same scores; 'direct' suits a very low restart "
        "on a small network.",
    )
    top: int | None = Field(
        None,
        ge=1,
        title="Most nodes to list",
        description="List only the seeds and this many other nodes for each set.",
    )


class DiffuseParameters(GraphParameters, _Diffusion):
    @property
    def duration(self) -> float:
        usual = EXPERIMENT_TIME if self.over_time else HEAT_TIME
        return usual if self.time is None else self.time


class _Neighbors(BaseModel):
    start: str | None = Field(None, title="Start from", description=_START)
    depth: float | None = Field(
        None,
        gt=0,
        title="Greatest distance",
        description="The greatest distance. By default one hop; with 'top' or another kind of "
        "distance, no limit.",
    )
    distance: Literal["hops", "weighted", "length"] = Field(
        "hops",
        title="Distance",
        description="An edge counts 1, or 1 / weight so that strong edges are short, or its "
        "weight is its length.",
        json_schema_extra={
            "words": {"hops": "Number of edges", "weighted": "1 / weight", "length": "Weight"}
        },
    )
    direction: Literal["downstream", "upstream", "both"] = Field(
        "downstream",
        title="Direction",
        description="Along the edges to targets, against them, or either way.",
        json_schema_extra={"words": {"both": "Either way"}},
    )
    top: int | None = Field(
        None,
        ge=1,
        title="Most nodes to list",
        description="List only this many for each origin, and any that tie.",
    )


class NeighborsParameters(GraphParameters, _Neighbors):
    pass
