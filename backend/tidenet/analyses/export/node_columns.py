"""What a run knows of each node, as columns beside its name."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from tidenet.analyses.run_folder import EarlierRun

MOST_DETAILED_CASES = 10


@dataclass(frozen=True)
class _Result:
    node: str
    case: str | None  # tells apart the questions that one run answers
    columns: dict[str, str]  # name in the export: in the table. The first matters most.


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


# By the name of their table.
_RESULTS = {
    "scores": _Result(
        "node", "set", _same("score", "signed_score", "z_score", "p_value", "q_value", "seed")
    ),
    "neighbors": _Result("node", "origin", _same("distance", "via")),
    "calls": _Result(
        "node",
        None,
        {"predicted_label": "label", "label_probability": "probability", "known_labels": "known"},
    ),
    "clusters": _Result("node", None, _same("cluster")),
    "responses": _Result(
        "variable",
        "intervention",
        {
            "change": "change",
            "change_low": "low",
            "change_high": "high",
            "change_size": "size",
            "change_probability": "probability",
            "intervened": "set",
        },
    ),
    "accuracy": _Result("target", "model", {"held_out_r2": "r2", "random_r2": "r2_random"}),
}


def described(run: EarlierRun, linked: pl.DataFrame) -> pl.DataFrame:
    """The nodes of the network that the run found, linked or not, with aliases and modules."""
    tables = {name: table.cast({pl.Categorical: pl.String}) for name, table in run.tables.items()}
    variables = tables["variables"].rename({"variable": "node"})
    fitted = tables.get("nodes", variables.select("node", "reason"))
    kept = fitted.filter(pl.col("reason").is_null()).drop("reason")
    nodes = linked.lazy().join(kept, on="node", how="full", coalesce=True)
    modules = tables.get("modules")
    if modules is not None:
        modules = modules.filter(pl.col("module") > 0).with_columns(pl.format("M{}", "module"))
    if run.record.summary.facts.get("level") == "modules" and modules is not None:
        likeliest = modules.sort("probability", "variable", descending=[True, False])
        members = likeliest.group_by(node="module").agg(members=pl.col("variable").str.join(", "))
        return nodes.join(members, on="node", how="left").collect()
    nodes = nodes.join(variables.drop("reason"), on="node", how="left")
    if modules is not None:
        nodes = nodes.join(modules.select("module", node="variable"), on="node", how="left")
    return nodes.collect()


def results_of(run: EarlierRun) -> Iterator[pl.DataFrame]:
    """Frames of `node` and further columns. With several cases, each has columns of its own."""
    for name, result in _RESULTS.items():
        if name not in run.tables:
            continue
        case = pl.col(result.case).cast(pl.String) if result.case else pl.lit("")
        node = pl.col(result.node).cast(pl.String)
        table = run.tables[name].select(node=node, case=case, **result.columns).collect()
        if name == "neighbors":
            table = _with_origins(table, run)
        cases = table["case"].n_unique()
        if cases <= 1:
            yield table.drop("case")
            continue
        for column in list(result.columns)[: 1 if cases > MOST_DETAILED_CASES else None]:
            titled = table.with_columns(pl.format(f"{column} ({{}})", "case").alias("case"))
            yield titled.pivot("case", index="node", values=column)


def _with_origins(neighbors: pl.DataFrame, run: EarlierRun) -> pl.DataFrame:
    origin = pl.col("origin").cast(pl.String)
    origins = run.tables["origins"].select(node=origin, case=origin, distance=0).collect()
    return pl.concat([origins, neighbors], how="diagonal_relaxed")
