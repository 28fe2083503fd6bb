"""What a run of `diffuse` did and found, in words."""

from collections.abc import Mapping

import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.diffusion.plan import Plan
from tidenet.analyses.diffusion.request import DiffuseParameters
from tidenet.analyses.diffusion.scoring import FDR
from tidenet.analyses.diffusion.tables import SCORES, SEED_SETS
from tidenet.analyses.wording import counted
from tidenet.errors import examples

_SETS_TOLD = 3
_SMALL = 100  # nodes; below this, one seed has too few stand-ins for any finding to pass


def what_was_done(plan: Plan) -> Summary:
    asked = plan.parameters
    way = f" {asked.direction}" if plan.graph.directed else ""
    sets = counted(len(plan.sets), "seed set")
    if asked.method == "walk":
        solver = ", solved directly" if asked.solver == "direct" else ""
        steps = [f"Walked{way} from {sets}, restarting with chance {asked.restart:g}{solver}."]
    else:
        steps = [
            f"Let heat spread{way} from {sets} for a time of {asked.duration:g}, by the "
            f"{asked.laplacian} Laplacian."
        ]
    if plan.course:
        first, *_, last = plan.course
        series = f"in {asked.series}" if asked.series else "averaged over the series"
        steps.append(
            f"Followed the edges' strengths from time {first:g} to {last:g}, {series}, with "
            f"{asked.duration:g} chances to move expected in all."
        )
    if asked.correct_hubs:
        steps.append("Corrected for hubs by the rule of Metropolis and Hastings.")
    if plan.has_signs:
        steps.append(
            "Inhibiting edges carry as much as others. 'signed_score' counts what crossed an odd "
            "number of them as negative."
        )
    if plan.draws:
        steps.append(f"Compared each set with {plan.draws:,} random sets of like degrees.")
    facts = {"random_sets": plan.draws, "signed": plan.has_signs, "fdr": FDR}
    return Summary.model_validate({"steps": steps, "warnings": _unused(asked), "facts": facts})


def _unused(asked: DiffuseParameters) -> list[str]:
    of_heat = {"laplacian"} if asked.over_time else {"laplacian", "time"}
    foreign = of_heat if asked.method == "walk" else {"restart", "solver"}
    given = sorted(asked.model_dump(include=foreign, exclude_defaults=True))
    return [f"Did not use {examples(given)}: the method is '{asked.method}'."] if given else []


def what_was_found(plan: Plan, tables: Mapping[str, pl.DataFrame]) -> Summary:
    sets, findings = tables[SEED_SETS.name], []
    if sets.height > _SETS_TOLD:
        told = f"Diffused from {sets.height:,} seed sets"
        if plan.draws:
            passing = (sets["significant"] > 0).sum()
            told += f"; {passing:,} of them reach some node more than random seeds would"
        findings.append(f"{told}.")
    best = sets.sort("significant", descending=True, maintain_order=True).head(_SETS_TOLD)
    for name in best["set"]:
        lead = f"Set '{name}': " if sets.height > 1 else ""
        findings.append(lead + _of_set(plan, tables[SCORES.name].filter(set=name)))
    return Summary(findings=findings)


def _of_set(plan: Plan, rows: pl.DataFrame) -> str:
    reached = rows.filter(pl.col("score") > 0, seed=False)
    if reached.is_empty() and not rows["seed"].all():
        hint = " Try the other direction." if plan.graph.directed else ""
        return f"Nothing but the seeds is reached.{hint}"
    leaders = (rows if reached.is_empty() else reached)["node"].head(5).to_list()
    told = f"The highest scores go to {examples(leaders)}."
    if not plan.draws:
        return told
    passing = rows.filter(pl.col("q_value") <= FDR).sort("p_value", maintain_order=True)
    than = f"more than from random seeds of like degree, at a false discovery rate of {FDR:.0%}"
    if passing.height:
        get = counted(passing.height, "node gets", "nodes get")
        return f"{told} {get} {than}: {examples(passing['node'].to_list())}."
    few = len(plan.graph.nodes) < _SMALL or rows["seed"].sum() == 1
    caveat = " With one seed or a small network that is to be expected." if few else ""
    return f"{told} No node gets {than}.{caveat}"
