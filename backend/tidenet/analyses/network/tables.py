"""A fitted network as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from tidenet.analyses.network.edges import Ranking, rank_edges
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.network.task import Task
from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network.centrality import Graph
from tidenet.methods.network.effects import Kind
from tidenet.methods.network.inference import Network

LEAST_REPORTED = 0.1  # probability of an input's, pulse's or driver's push
KINDS = {
    Kind.INDEPENDENT: ("independent", None),
    Kind.REGULATOR: ("regulator", None),
    Kind.OTHER: ("other", "other regulators"),
    Kind.INPUT: ("input", None),
    Kind.PULSE: ("hidden", "unobserved pulse"),
    Kind.DRIVER: ("hidden", "hidden drivers"),
}


@dataclass(frozen=True)
class Fitted:
    task: Task
    network: Network
    confidence: Floats  # targets x regulators
    size: Floats
    has_probabilities: bool
    members: list[int] | None

    @cached_property
    def names(self) -> pl.Series:
        return pl.Series(self.task.scope.study.variables)

    @cached_property
    def ranking(self) -> Ranking:
        return rank_edges(self.task.scope, self.confidence, self.size)

    @cached_property
    def drawn(self) -> Ints:
        """The curves that belong to a regulator."""
        return np.flatnonzero(self.network.curves.kind == Kind.REGULATOR)

    @cached_property
    def drawn_pairs(self) -> tuple[Ints, Ints]:
        curves = self.network.curves
        return curves.target[self.drawn], curves.source[self.drawn]

    def when(self, repeats: int) -> dict[str, pl.Series]:
        """Series and time, for a table with this many runs through all points."""
        observed = self.network.observed
        series = np.unique(observed.first, return_inverse=True)[1]
        return {
            "series": pl.Series(self.task.scope.study.series).gather(np.tile(series, repeats)),
            "time": pl.Series(np.tile(observed.times, repeats)),
        }


def network_tables(fitted: Fitted) -> dict[str, pl.DataFrame]:
    fit = _fit(fitted)
    return {
        "edges": _edges(fitted),
        "effects": _effects(fitted),
        "fit": fit,
        "importance": _importance(fitted),
        "nodes": _nodes(fitted, fit),
        "pushes": _pushes(fitted),
    }


def _edges(fitted: Fitted) -> pl.DataFrame:
    estimates, ranking = fitted.network.estimates, fitted.ranking
    pairs = ranking.rows, ranking.columns
    drawn = np.zeros(fitted.confidence.shape, np.bool_)
    drawn[fitted.drawn_pairs] = True
    edges = ranking.table.with_columns(
        drawn=drawn[pairs],
        rewiring=estimates.switch[pairs].astype(np.float64),
        rewiring_time=fitted.network.design.switch_times[estimates.switch_time[pairs]],
    )
    is_fitted = pl.col("drawn") | fitted.has_probabilities
    is_timed = pl.col("rewiring") >= THRESHOLD
    edges = edges.with_columns(
        pl.when(is_fitted).then("rewiring"), pl.when(is_timed).then("rewiring_time")
    )
    if not fitted.has_probabilities:
        return edges
    return edges.with_columns(sampling_error=estimates.error[pairs].astype(np.float64))


def _effects(fitted: Fitted) -> pl.DataFrame:
    network, scope, curves = fitted.network, fitted.task.scope, fitted.network.curves
    observed, variables = network.observed, scope.targets[curves.target]
    rows, columns = fitted.drawn_pairs
    count, points = curves.effect.shape

    labels = [*scope.study.variables, *fitted.task.inputs, *(label for _, label in KINDS.values())]
    source = len(labels) - len(KINDS) + curves.kind
    source[fitted.drawn] = scope.regulators[columns]
    source = np.where(curves.kind == Kind.INDEPENDENT, variables, source)
    source = np.where(curves.kind == Kind.INPUT, len(fitted.names) + curves.source, source)
    ranks = np.zeros(fitted.confidence.shape, np.int32)
    ranks[fitted.ranking.rows, fitted.ranking.columns] = fitted.ranking.table["rank"]
    rank, confidence, per_unit = np.full((3, count), np.nan)
    rank[fitted.drawn] = np.where(ranks[rows, columns] > 0, ranks[rows, columns], np.nan)
    confidence[fitted.drawn] = fitted.confidence[rows, columns]
    given = np.flatnonzero(curves.kind == Kind.INPUT)
    pushing = network.estimates.probability[:, network.design.inputs]
    confidence[given] = pushing[curves.target[given], curves.source[given]]
    per_unit[fitted.drawn] = 1 / (network.regulator_spread[columns] * observed.span)

    spread = observed.spread[variables, None]
    level = np.where(curves.kind == Kind.INDEPENDENT, observed.centre[variables], 0.0)[:, None]
    about = pl.DataFrame(
        {
            "target": fitted.names.gather(variables),
            "source": pl.Series(labels).gather(source),
            "kind": pl.Series([kind for kind, _ in KINDS.values()]).gather(curves.kind),
            "rank": pl.Series(rank, nan_to_null=True).cast(pl.Int64),
            "confidence": pl.Series(confidence, nan_to_null=True),
        }
    )[np.repeat(np.arange(count), points)]
    values = {
        "effect": level + spread * curves.effect,
        "slope": curves.slope * spread * per_unit[:, None],
        "low": spread * curves.low,
        "high": spread * curves.high,
        "weight": curves.slope,
        "influence": np.where(np.isnan(curves.slope), np.nan, np.abs(curves.effect)),
    }
    return pl.DataFrame(
        fitted.when(count)
        | about.select("target", "source", "kind").to_dict()
        | {name: pl.Series(array.ravel(), nan_to_null=True) for name, array in values.items()}
        | about.select("rank", "confidence").to_dict()
    )


def _fit(fitted: Fitted) -> pl.DataFrame:
    curves, observed = fitted.network.curves, fitted.network.observed
    targets = fitted.task.scope.targets
    total = np.zeros((len(targets), len(observed.times)))
    np.add.at(total, curves.target, curves.effect)
    seen = np.where(observed.weights[targets] > 0, observed.values[targets], np.nan)
    centre, spread = observed.centre[targets, None], observed.spread[targets, None]
    return pl.DataFrame(
        fitted.when(len(targets))
        | {
            "target": fitted.names.gather(np.repeat(targets, total.shape[1])),
            "observed": pl.Series((centre + spread * seen).ravel(), nan_to_null=True),
            "fitted": pl.Series((centre + spread * total).ravel()),
        }
    ).with_columns(
        unexplained=pl.col("observed") - pl.col("fitted"),
        rank=np.repeat(_places_by_best_edge(fitted), total.shape[1]),
    )


def _places_by_best_edge(fitted: Fitted) -> Ints:
    scope, best = fitted.task.scope, np.zeros(len(fitted.names))
    best[scope.regulators] = fitted.confidence.max(axis=0)
    best = np.maximum(best[scope.targets], fitted.confidence.max(axis=1))
    return np.argsort(np.argsort(-best, kind="stable")) + 1


def _importance(fitted: Fitted) -> pl.DataFrame:
    scope, curves, (rows, columns) = fitted.task.scope, fitted.network.curves, fitted.drawn_pairs
    nodes = np.union1d(scope.targets, scope.regulators[columns])
    sources, targets = np.searchsorted(nodes, [scope.regulators[columns], scope.targets[rows]])
    confidence = fitted.confidence[rows, columns][:, None].astype(np.float64)
    weights = confidence * np.abs(curves.slope[fitted.drawn])
    graph, is_found = Graph(len(nodes), sources, targets), confidence[:, 0] >= THRESHOLD
    shell = Graph(len(nodes), sources[is_found], targets[is_found]).k_shell()
    points = weights.shape[1]
    measures = {
        "importance": graph.sum_by_source(confidence * np.abs(curves.effect[fitted.drawn])),
        "in_strength": graph.sum_by_target(weights),
        "out_strength": graph.sum_by_source(weights),
        "pagerank": graph.pagerank(weights),
        "k_shell": np.repeat(shell, points),
    }
    table = pl.DataFrame(
        fitted.when(len(nodes))
        | {"node": fitted.names.gather(np.repeat(nodes, points))}
        | {name: pl.Series(values.ravel()) for name, values in measures.items()}
    )
    peaks = table.group_by("series", "node", maintain_order=True).agg(rank=pl.max("importance"))
    places = pl.col("rank").rank("ordinal", descending=True).over("series").cast(pl.Int64)
    return table.join(peaks.with_columns(places), ["series", "node"], maintain_order="left")


def _nodes(fitted: Fitted, fit: pl.DataFrame) -> pl.DataFrame:
    scope, observed = fitted.task.scope, pl.col("observed")
    r2 = 1 - pl.col("unexplained").pow(2).sum() / (observed - observed.mean()).pow(2).sum()
    nodes = fit.group_by(node="target", maintain_order=True).agg(r2=r2)
    nodes = nodes.with_columns(
        decay=fitted.network.decay,
        size=pl.Series(fitted.members or [None] * nodes.height, dtype=pl.Int64),
    )
    aside = pl.DataFrame(
        list(scope.study.set_aside.items()),
        schema={"node": pl.String, "reason": pl.String},
        orient="row",
    )
    return pl.concat([nodes, aside], how="diagonal")


def _named(kind: str, sources: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame({"source": sources}, schema={"source": pl.String}).with_columns(
        kind=pl.lit(kind)
    )


def _pushes(fitted: Fitted) -> pl.DataFrame:
    design, estimates, task = fitted.network.design, fitted.network.estimates, fitted.task
    observed, ends = fitted.network.observed, design.pulse_ends
    drivers = range(1, design.drivers.stop - design.drivers.start + 1)
    pulses = {
        "kind": "pulse",
        "source": KINDS[Kind.PULSE][1],
        "series": fitted.when(1)["series"].gather(ends),
        "start": observed.times[observed.first[ends]],
        "end": observed.times[ends],
    }
    groups = pl.concat(
        [
            _named("input", task.inputs),
            pl.DataFrame(pulses),
            _named("driver", [f"hidden driver {n}" for n in drivers]),
        ],
        how="diagonal",
    )
    probability = estimates.probability[:, design.inputs.start :]
    rows, columns = np.nonzero(probability >= LEAST_REPORTED)
    size = estimates.size[:, design.inputs.start :][rows, columns]
    pushes = groups[columns].with_columns(
        target=fitted.names.gather(task.scope.targets[rows]),
        probability=probability[rows, columns].astype(np.float64),
        sign=np.where(size < 0, -1, 1),
    )
    # A driver is a principal component, whose direction is arbitrary.
    return pushes.select(
        "kind", "source", "target", "series", "start", "end", "probability",
        pl.when(pl.col("kind") != "driver").then("sign"),
    ).sort("probability", descending=True, maintain_order=True)  # fmt: skip
