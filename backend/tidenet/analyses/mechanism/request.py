"""What can be asked of `mechanism` and `compare`."""

import math
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats
from tidenet.methods.mechanism.alignment import Diffusion, horizon_of, times_until
from tidenet.methods.mechanism.forms import MECHANISMS, Limits
from tidenet.methods.mechanism.properties import WEIGHTS
from tidenet.tables.records import Network

_BY_DISTANCE = "For the methods 'properties' and 'alignment':"


class _Measuring(GraphParameters):
    """How the distance between two networks is measured."""

    properties: str | None = Field(
        None,
        title="Properties to compare",
        description="The properties to compare, separated by commas, each with a weight if you "
        "wish, as in 'in=2,out,motifs_3'. By default all 18, with netcom's weights.",
    )
    max_norm: bool = Field(
        False,
        title="Scale the properties",
        description="Divide each property by its largest value.",
    )
    spread: Literal["entropy", "gini"] = Field(
        "entropy",
        title="Measure of spread",
        description="For alignment: how the spread of a walk from a node is measured.",
        json_schema_extra={"words": {"gini": "Gini index"}},
    )
    base: int = Field(
        2,
        ge=1,
        le=10,
        title="Spacing of the steps",
        description="For alignment: look after 1, base, base² ... steps; 1 for each.",
    )
    duration: int | None = Field(
        None,
        ge=1,
        le=10_000,
        title="Steps to follow",
        description="For alignment: how many steps to follow. By default twice the diameter.",
    )
    hold_back: bool = Field(
        False,
        title="Linger at weak links",
        description="For alignment: let the walk linger at weakly linked nodes.",
    )

    def weights(self) -> dict[str, float]:
        if self.properties is None:
            return WEIGHTS
        chosen = {}
        for item in self.properties.split(","):
            name, _, given = (part.strip() for part in item.partition("="))
            if name not in WEIGHTS:
                remedy = f"Choose from {', '.join(WEIGHTS)}."
                raise Refusal("properties", f"There is no property {name!r:.80}.", remedy)
            try:
                chosen[name] = float(given or 1)
            except ValueError:
                chosen[name] = math.nan
            if not 0 < chosen[name] < 1e100:
                cause = f"The weight of '{name}' is {given!r:.80}."
                raise Refusal("properties", cause, "Give a number above 0.")
        return chosen

    def diffusion(self, *matrices: Floats) -> Diffusion:
        times = times_until(self.duration or max(map(horizon_of, matrices)), self.base)
        return Diffusion(times, self.spread == "gini", self.hold_back)


class _Classifying(GraphParameters):
    processes: str = Field(
        ",".join(MECHANISMS),
        title="Candidate mechanisms",
        description="The candidates, separated by commas: ER (random), PA (preferential "
        "attachment), DD (duplication and divergence), DM (duplication and mutation), "
        "SW (small world), NM (niche model).",
    )
    method: Literal["learned", "properties", "alignment"] = Field(
        "learned",
        title="Method",
        description="Learn the differences from simulations, or go by one of netcom's distances, "
        "which are slower and less accurate.",
    )
    kind: Literal["any", "canonical", "grown"] = Field(
        "any",
        title="Forms of the mechanisms",
        description="Which forms of the mechanisms to consider.",
    )
    simulations: int | None = Field(
        None,
        ge=100,
        le=5000,
        title="Simulated networks",
        description="For the method 'learned': networks to simulate of each form. By default "
        "from 800 for small networks to 200 for large ones.",
    )
    power_max: float = Field(
        Limits.power, gt=0, le=10, title="Largest exponent", description="PA's largest exponent."
    )
    divergence_max: float = Field(
        Limits.divergence,
        gt=0,
        le=0.99,
        title="Largest divergence",
        description="The largest chance of losing a copied link.",
    )
    mutation_max: float = Field(
        Limits.mutation,
        gt=0,
        le=1,
        title="Largest mutation rate",
        description="DM's largest chance of gaining a link.",
    )
    connectance_max: float = Field(
        Limits.connectance,
        gt=0,
        le=0.5,
        title="Largest connectance",
        description="NM's largest connectance.",
    )
    test: Literal["empirical", "ks", "rank-sum"] = Field(
        "empirical",
        title="Statistical test",
        description=f"{_BY_DISTANCE} the statistic behind the p-value.",
        json_schema_extra={"words": {"ks": "Kolmogorov-Smirnov"}},
    )
    search: Literal["grid", "optimiser"] = Field(
        "grid",
        title="Search for the best value",
        description=f"{_BY_DISTANCE} take the best value of the grid, or minimise a smooth curve "
        "through all of them.",
    )
    resolution: int = Field(
        50,
        ge=5,
        le=200,
        title="Values in the grid",
        description=f"{_BY_DISTANCE} values in the grid.",
    )
    reps: int = Field(
        3,
        ge=1,
        le=20,
        title="Networks at each value",
        description=f"{_BY_DISTANCE} networks at each value.",
    )
    average: Literal["mean", "median", "min", "max"] = Field(
        "mean",
        title="Average of the distances",
        description=f"{_BY_DISTANCE} how their distances are combined.",
        json_schema_extra={"words": {"min": "Least", "max": "Greatest"}},
    )
    null_reps: int = Field(
        99,
        ge=20,
        le=1000,
        title="Networks behind a p-value",
        description=f"{_BY_DISTANCE} networks behind each p-value.",
    )


class MechanismParameters(_Measuring, _Classifying):
    def mechanisms(self) -> list[str]:
        named = {name.strip().upper() for name in self.processes.split(",")} - {""}
        if (unknown := sorted(named - {*MECHANISMS})) or not named:
            cause = f"There is no mechanism {unknown[0]!r:.80}." if unknown else "It is empty."
            raise Refusal("processes", cause, f"Choose from {', '.join(MECHANISMS)}.")
        return [name for name in MECHANISMS if name in named]

    def limits(self) -> Limits:
        return Limits(self.power_max, self.divergence_max, self.mutation_max, self.connectance_max)


class CompareInputs(GraphInputs):
    other: Annotated[
        InstanceOf[Network],
        Field(title="Other network", description="The network to compare it with."),
    ]


class CompareParameters(_Measuring):
    weighted: bool = Field(True, title="Use weights", description="Use the weights of the edges.")
