"""How far the modules and the edges of two runs agree."""

import polars as pl
from pydantic import BaseModel, Field

from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.run_folder import EarlierRun


class ModuleAgreement(BaseModel):
    variables: int = Field(description="How many are in a module in both runs.")
    rand_index: float = Field(description="Adjusted: 1 for the same grouping, 0 for chance.")


class EdgeAgreement(BaseModel):
    """Of the edges that each run counts as found."""

    both: int
    opposite: int = Field(description="How many of `both` differ in sign.")
    only_first: int
    only_second: int


class Agreement(BaseModel):
    modules: ModuleAgreement | None
    edges: EdgeAgreement | None = Field(description="Null unless a name means the same in both.")


def agreement(first: EarlierRun, second: EarlierRun) -> Agreement:
    shared = first.tables.keys() & second.tables.keys()
    has_edges = "edges" in shared and _have_the_same_nodes(first, second)
    return Agreement(
        modules=_of_modules(first, second) if "modules" in shared else None,
        edges=_of_edges(first, second) if has_edges else None,
    )


def _members(run: EarlierRun) -> pl.DataFrame:
    placed = run.tables["modules"].filter(pl.col("module") > 0)
    return placed.select("variable", "module").sort("variable").collect()


def _of_modules(first: EarlierRun, second: EarlierRun) -> ModuleAgreement | None:
    both = _members(first).join(_members(second), on="variable", suffix="_second")
    if both.height < 2:
        return None

    def pairs_within(*groups: str) -> int:
        return sum(size * (size - 1) // 2 for size in both.group_by(groups).len()["len"])

    one, other = pairs_within("module"), pairs_within("module_second")
    by_chance = one * other / (both.height * (both.height - 1) // 2)
    room = (one + other) / 2 - by_chance
    index = (pairs_within("module", "module_second") - by_chance) / room if room else 1.0
    return ModuleAgreement(variables=both.height, rand_index=index)


def _have_the_same_nodes(first: EarlierRun, second: EarlierRun) -> bool:
    """M3 of one run is not M3 of another, unless their modules are the same."""
    of_modules = [run.record.summary.facts.get("level") == "modules" for run in (first, second)]
    return _members(first).equals(_members(second)) if all(of_modules) else not any(of_modules)


def _found(run: EarlierRun) -> pl.DataFrame:
    is_found = (pl.col("source") != pl.col("target")) & (pl.col("confidence") >= THRESHOLD)
    edges = run.tables["edges"].filter(is_found)
    return edges.select("source", "target", "sign").collect()


def _of_edges(first: EarlierRun, second: EarlierRun) -> EdgeAgreement:
    one, other = _found(first), _found(second)
    both = one.join(other, on=["source", "target"], suffix="_second")
    return EdgeAgreement(
        both=both.height,
        opposite=both.filter(pl.col("sign") != pl.col("sign_second")).height,
        only_first=one.height - both.height,
        only_second=other.height - both.height,
    )
