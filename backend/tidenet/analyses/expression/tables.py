"""The tables of `predict-expression`."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from tidenet.analyses.expression.new_samples import NewSamples
from tidenet.analyses.expression.task import Task
from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.expression.cases import stack
from tidenet.methods.expression.models import MODELS, Models, Training, fit_models, training_on
from tidenet.methods.expression.scoring import TARGETS_AT_ONCE, Scores, average, p_value
from tidenet.methods.parts import Parts, blocks

_COEFFICIENTS = {
    "target": pl.String,
    "kind": pl.String,
    "source": pl.String,
    "coefficient": pl.Float64,
    "standardised": pl.Float64,
}
_TREES = {
    "target": pl.String,
    "node": pl.Int64,
    "kind": pl.String,
    "source": pl.String,
    "threshold": pl.Float64,
    "mean": pl.Float64,
    "samples": pl.Int64,
}


def score_tables(task: Task, targets: Ints, scores: Scores) -> dict[str, pl.DataFrame]:
    names, cases, r2 = pl.Series(task.study.variables), task.cases, scores.r2
    observed, each = cases.outcomes[targets], len(MODELS)
    regulators = np.bincount(task.between_variables(task.edges)[1], minlength=len(names))
    has_past = task.is_timed and (cases.earlier >= 0).any()
    accuracy = pl.DataFrame(
        {
            "target": names.gather(targets.repeat(each)),
            "model": MODELS * len(targets),
            "r2": r2[..., 0].ravel(),
            "r2_random": r2[..., 1:].mean(axis=2).ravel(),
            "r2_past": np.where(has_past, scores.r2_past.ravel(), np.nan),
            "r2_with_past": np.where(has_past, scores.r2_with_past.ravel(), np.nan),
            "p_value": p_value(r2).ravel(),
            "regulators": regulators[targets].repeat(each),
            "samples": (~np.isnan(observed)).sum(axis=1).repeat(each),
        },
        nan_to_null=True,
    )
    gain = (pl.col("r2") - pl.col("r2_random")).mean().over("target")
    networks = {
        "network": np.tile(np.arange(r2.shape[2]), each),
        "model": np.repeat(MODELS, r2.shape[2]),
        "r2": average(r2).ravel(),
    }
    points, when = np.tile(cases.points, len(targets)), task.study.when(1)
    held_out = {
        "target": names.gather(targets.repeat(len(cases.points))),
        "series": when["series"].gather(points),
        "time": np.where(task.is_timed, task.study.course.times[points], np.nan),
        "fold": task.folds[points] + 1,
        "observed": observed.ravel(),
    } | {name: scores.predicted[:, at].ravel() for at, name in enumerate((*MODELS, "baseline"))}
    return {
        "accuracy": accuracy.sort(gain, descending=True, maintain_order=True),
        "network_scores": pl.DataFrame(networks),
        "held_out": pl.DataFrame(held_out, nan_to_null=True).drop_nulls("observed"),
    }


@dataclass(frozen=True)
class FinalModels:
    """Of the network as it was given, on all samples."""

    variables: tuple[str, ...]
    training: Training
    by_target: dict[int, Models]

    def predictor(self, row: int) -> tuple[str, str | None]:
        """The kind and the variable of a row of the predictors."""
        kind, variable = divmod(row, len(self.variables))
        return (
            ("gap", None) if kind == 2 else (("regulator", "past")[kind], self.variables[variable])
        )


def final_models(task: Task, with_past: Bools, depth: int, parts: Parts) -> FinalModels:
    training = training_on(task.cases, np.ones(len(task.cases.points), np.bool_))
    edges = task.between_variables(task.edges)
    targets = np.unique(edges[1]).tolist()
    groups = [targets[block] for block in blocks(len(targets), TARGETS_AT_ONCE)]
    fit = partial(_fit_group, training, edges, with_past, depth)
    models = [one for group in parts.map(fit, groups, "Fitting all samples") for one in group]
    return FinalModels(task.study.variables, training, dict(zip(targets, models, strict=True)))


def _fit_group(
    training: Training, edges: Ints, with_past: Bools, depth: int, targets: list[int]
) -> list[Models]:
    return [
        fit_models(training, target, edges[:1, edges[1] == target], bool(with_past[target]), depth)
        for target in targets
    ]


def model_tables(final: FinalModels, step: float) -> dict[str, pl.DataFrame]:
    training, coefficients, nodes = final.training, list[object](), list[object]()
    for target, models in final.by_target.items():
        name, rows = final.variables[target], models.rows[0]
        gaussian, tree = models.gaussians, models.trees
        slopes = gaussian.slopes[0] / training.spreads[rows]
        intercept = gaussian.level - gaussian.slopes[0] @ gaussian.centres[0]
        intercept -= slopes @ training.means[rows]
        standardised = gaussian.slopes[0] / np.nanstd(training.outcomes[target])
        coefficients.append((name, "intercept", None, intercept, None))
        for at in np.argsort(-np.abs(standardised), kind="stable"):
            coefficients.append((name, *final.predictor(rows[at]), slopes[at], standardised[at]))
        for node in np.flatnonzero(tree.counts[0]).tolist():
            question: tuple[str, str | None, float | None] = ("leaf", None, None)
            if (row := tree.splits[0, node]) >= 0:
                kind, source = final.predictor(row)
                question = (kind, source, tree.thresholds[0, node] * (step if kind == "gap" else 1))
            nodes.append((name, node, *question, tree.means[0, node], int(tree.counts[0, node])))
    return {
        "coefficients": pl.DataFrame(coefficients, _COEFFICIENTS, orient="row"),
        "trees": pl.DataFrame(nodes, _TREES, orient="row"),
    }


def new_predictions(
    final: FinalModels, new: NewSamples, is_ahead: bool, errors: Floats
) -> pl.DataFrame:
    """`errors` is the final targets x models."""
    count, targets = len(new.names), list(final.by_target)
    past = new.values if is_ahead else np.full_like(new.values, np.nan)
    x = stack(new.values, past, np.ones(count))
    filled, models = final.training.filled(x), final.by_target.values()
    predicted = np.array([one.predict(final.training, filled)[:, 0] for one in models])
    lacking = np.array([np.isnan(x[one.rows[0]]).sum(axis=0) for one in models])
    is_blind = lacking == np.array([one.rows.shape[1] for one in models])[:, None]
    columns = {
        "predicted": np.where(is_blind[:, None], np.nan, predicted),
        "error": np.where(is_blind[:, None], np.nan, errors[..., None]),
        "observed": np.where(is_ahead, np.nan, new.values[targets, None]),
        "missing": lacking[:, None],
    }
    target, model, sample = np.indices(predicted.shape).reshape(3, -1)
    names = {
        "sample": pl.Series(new.names).gather(sample),
        "target": pl.Series(final.variables).gather(targets).gather(target),
        "model": pl.Series(MODELS).gather(model),
    }
    values = {name: np.broadcast_to(one, predicted.shape).ravel() for name, one in columns.items()}
    return pl.DataFrame(names | values, nan_to_null=True)
