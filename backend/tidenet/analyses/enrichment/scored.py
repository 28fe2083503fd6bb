"""The groups that an earlier run offers: its modules, or else the nodes that it scored best."""

from dataclasses import replace

import polars as pl

from tidenet.analyses.run_folder import EarlierRun
from tidenet.errors import Refusal
from tidenet.tables.name_sets import sets_from_tables
from tidenet.tables.records import NameSets

MOST_TOP, LARGEST_SHARE = 1000, 5  # of the nodes, one in so many may count as top-scoring


def groups_of(run: EarlierRun) -> NameSets:
    if "modules" in run.tables:
        return replace(sets_from_tables(run.tables), aliases=run.aliases)
    scores = _scores(run)
    variables = run.tables["variables"].filter(pl.col("reason").is_null()).select("variable")
    nodes = variables.collect()["variable"]
    ranked = (
        scores.filter(pl.col("value") > 0)
        .group_by("set", maintain_order=True)
        .agg(
            pl.col("node")
            .sort_by(-pl.col("value"), "node")
            .head(min(MOST_TOP, max(len(nodes) // LARGEST_SHARE, 1)))
        )
    )
    sets = {name: tuple(best) for name, best in ranked.collect().rows()}
    note = f"Took the run's best-scoring nodes, at most one in {LARGEST_SHARE}."
    return NameSets(
        sets, (note,), others=tuple(nodes), aliases=run.aliases, is_ranked=True, barred=_seeds(run)
    )


def _seeds(run: EarlierRun) -> dict[str, tuple[str, ...]]:
    if "scores" not in run.tables:
        return {}
    by_set = run.tables["scores"].filter("seed").group_by("set").agg("node").collect()
    return {name: tuple(seeds) for name, seeds in by_set.rows()}


def _scores(run: EarlierRun) -> pl.LazyFrame:
    """Set, node, and a value that is positive for a candidate."""
    tables = run.tables
    if "scores" in tables:  # seeds are left out, as they would only give back what was put in
        reached = tables["scores"].filter(~pl.col("seed"), pl.col("score") != 0)
        return reached.select("set", "node", value=pl.coalesce("z_score", pl.col("score").abs()))
    if "importance" in tables:
        by_node = tables["importance"].group_by("node").agg(value=pl.col("importance").mean())
        return by_node.with_columns(set=pl.lit("important nodes"))
    remedy = "Choose a run that found modules, or one of 'diffuse' or 'network'."
    raise Refusal("inputs", "That run has no modules, and scores no nodes.", remedy)
