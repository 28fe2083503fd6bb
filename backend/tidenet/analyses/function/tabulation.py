"""Filling the tables of `predict-function`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Table
from tidenet.analyses.function.request import Kind
from tidenet.analyses.function.tables import (
    BASE_RATES,
    CALIBRATION,
    CALLS,
    EVIDENCE,
    HELD_OUT,
    LABELS,
    PERFORMANCE,
    PREDICTIONS,
)
from tidenet.analyses.function.task import Task
from tidenet.methods.arrays import Bools, Floats, Ints, joined
from tidenet.methods.function import assessment
from tidenet.methods.function.prediction import Opinion, Prediction, score_folds
from tidenet.methods.function.problem import Problem, Singles
from tidenet.methods.function.witnesses import go_betweens, voting, witnesses
from tidenet.methods.parts import Parts

MOST_WITNESSES = 5  # of each kind of link


def tabulate(
    task: Task, problem: Problem, prediction: Prediction, top: int, parts: Parts
) -> dict[str, pl.DataFrame]:
    held_out, best = prediction.held_out, np.full(len(task.labels), -1)
    for opinion in (prediction.unlabelled, held_out):
        best[opinion.nodes] = opinion.probabilities.argmax(axis=1)
    calls = _calls(task, problem, prediction, best)
    return {
        PREDICTIONS.name: _likeliest(task, prediction.unlabelled, top).drop("known"),
        CALLS.name: calls,
        EVIDENCE.name: _evidence(task, problem, prediction, best),
        PERFORMANCE.name: _performance(problem, prediction, parts),
        CALIBRATION.name: _calibration(held_out.probabilities, task.labels[held_out.nodes]),
        LABELS.name: _labels(task, calls),
        HELD_OUT.name: _likeliest(task, held_out, top).sort("node", maintain_order=True),
    }


def frame_of(table: Table, columns: Sequence[object]) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(table.columns, columns, strict=True)))


def named(names: pl.Series, places: Ints) -> pl.Series:
    """Null where the place is -1."""
    return names.gather(pl.Series(places, dtype=pl.Int64).replace(-1, None))


def _tidy(values: Singles | Floats) -> Floats:
    """Without the false digits that single precision shows as a double."""
    return values.astype(np.float64).round(7)


def _likeliest(task: Task, opinion: Opinion, top: int) -> pl.DataFrame:
    order = np.argsort(-opinion.probabilities, axis=1, kind="stable")[:, :top]
    nodes, labels = opinion.nodes.repeat(order.shape[1]), order.ravel()
    return pl.DataFrame(
        {
            "node": named(task.graph.nodes, nodes),
            "label": named(pl.Series(task.names), labels),
            "probability": _tidy(np.take_along_axis(opinion.probabilities, order, axis=1).ravel()),
            "known": task.labels[nodes, labels],
        }
    )


def _calls(task: Task, problem: Problem, prediction: Prediction, best: Ints) -> pl.DataFrame:
    size, labelled = len(best), problem.shown()
    chance, informed = np.zeros(size), np.zeros(size, np.bool_)
    for opinion in (prediction.unlabelled, prediction.held_out):
        chance[opinion.nodes] = opinion.probabilities.max(axis=1)
        informed[opinion.nodes] = opinion.informed
    heard, agreeing = voting(problem, problem.links, best)
    known = ["; ".join(task.names[at] for at in np.flatnonzero(row)) or None for row in task.labels]
    calls = pl.DataFrame(
        {
            "node": task.graph.nodes,
            "label": named(pl.Series(task.names), best),
            "probability": _tidy(chance),
            "basis": np.where(informed, "network", BASE_RATES),
            "labelled": labelled,
            "known": pl.Series(known, dtype=pl.String),
            "correct": task.labels[np.arange(size), best],
            "voters": np.bincount(heard.row, minlength=size),
            "agreeing": np.bincount(heard.row[agreeing], minlength=size),
        }
    )
    is_called = pl.col("label").is_not_null()
    return calls.with_columns(
        pl.when(is_called).then(pl.col("probability", "basis", "voters", "agreeing")),
        pl.when(is_called & pl.col("labelled")).then("correct"),
    ).sort("labelled", "probability", "node", descending=[False, True, False], nulls_last=True)


def _evidence(task: Task, problem: Problem, prediction: Prediction, best: Ints) -> pl.DataFrame:
    def frame(kind: Kind, at: int, *, alike: bool) -> pl.DataFrame:
        links = problem.layers[at].links
        over = prediction.ranges[at].alike if alike else links
        found = witnesses(problem, over, best, MOST_WITNESSES)
        between = go_betweens(links, found) if alike else np.full(len(found.nodes), -1)
        columns = {
            "node": named(task.graph.nodes, found.nodes),
            "label": named(pl.Series(task.names), best[found.nodes]),
            "neighbor": named(task.graph.nodes, found.witnesses),
            "link": pl.repeat(kind, len(between), eager=True),
            "via": named(task.graph.nodes, between),
            "weight": _tidy(found.shares),
        }
        rows = pl.DataFrame(columns).filter(pl.col("via").is_not_null() == alike)
        return rows.sort("weight", "neighbor", descending=[True, False])

    ways = (False, True) if prediction.ranges else (False,)
    frames = [frame(kind, at, alike=way) for way in ways for at, kind in enumerate(task.kinds)]
    return pl.concat(frames).sort("node", maintain_order=True)


def _performance(problem: Problem, prediction: Prediction, parts: Parts) -> pl.DataFrame:
    tested = prediction.held_out.nodes
    scores: dict[str, Singles] = {prediction.method: prediction.held_out.probabilities}
    if prediction.method != "vote":
        scores["vote"] = joined(score_folds(problem, "vote", tested, parts)[:-1]).values
    scores[BASE_RATES] = problem.held_out_rates(tested)
    truth, nodes = problem.labels[tested], np.full(len(scores), len(tested))
    accuracy = np.array([assessment.hits(values, truth).mean() for values in scores.values()])
    columns = [list(scores), nodes, accuracy, *assessment.interval(accuracy, nodes)]
    return frame_of(PERFORMANCE, columns)


def _calibration(chances: Singles, truth: Bools) -> pl.DataFrame:
    curves = {
        "best": assessment.reliability(chances.max(axis=1), assessment.hits(chances, truth)),
        "all": assessment.reliability(chances, truth),
    }
    frames = []
    for scope, curve in curves.items():
        bounds = assessment.interval(curve.observed, curve.counts)
        columns = [scope, curve.counts, curve.predicted, curve.observed, *bounds]
        frames.append(frame_of(CALIBRATION, columns))
    return pl.concat(frames)


def _labels(task: Task, calls: pl.DataFrame) -> pl.DataFrame:
    counts = calls.group_by("label").agg(
        called=pl.col("labelled").not_().sum(),
        tested=pl.col("labelled").sum(),
        precision=pl.col("correct").mean(),
    )
    labels = pl.DataFrame({"label": task.names, "known": task.labels.sum(axis=0)})
    return (
        labels.join(counts, on="label", how="left", maintain_order="left")
        .with_columns(pl.col("called", "tested").fill_null(0))
        .sort("called", "known", descending=True, maintain_order=True)
    )
