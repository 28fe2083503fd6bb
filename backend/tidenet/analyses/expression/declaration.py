"""The `predict-expression` analysis and its tables."""

import numpy as np

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Table
from tidenet.analyses.expression import findings, tables
from tidenet.analyses.expression.folds import networked_folds, with_past
from tidenet.analyses.expression.new_samples import new_samples
from tidenet.analyses.expression.refitting import checked_request
from tidenet.analyses.expression.request import ExpressionInputs, ExpressionParameters
from tidenet.analyses.expression.task import expression_task
from tidenet.analyses.prose import dynamics as prose
from tidenet.analyses.study import VARIABLES
from tidenet.methods.expression.scoring import score
from tidenet.methods.parts import Parts

_TARGET = {"target": "The variable that is predicted."}
_MODEL = {"model": "gaussian or tree."}
_TABLES = (
    Table(
        "accuracy",
        "How well each target is predicted on held-out samples, largest gain over chance first.",
        {
            **_TARGET,
            **_MODEL,
            "r2": "The share of the squared error of the training mean that the model takes away.",
            "r2_random": "The same, averaged over the random networks.",
            "r2_past": "The same from the target's previous value alone. Empty without times.",
            "r2_with_past": "The same from its regulators and its previous value.",
            "p_value": "The share of all networks, itself included, that do as well. It is not "
            "corrected for the number of targets.",
            "regulators": "How many it has in the network as given.",
            "samples": "How many time points it was scored on.",
        },
    ),
    Table(
        "network_scores",
        "The score of the network and of each random one.",
        {
            "network": "0 for the network itself.",
            **_MODEL,
            "r2": "The mean over the targets, in which none counts as less than -1.",
        },
    ),
    Table(
        "held_out",
        "Predicted against observed. No prediction comes from a model that saw its sample.",
        {
            **_TARGET,
            "series": "The series' name.",
            "time": "The time that is predicted, if the data have times.",
            "fold": "The part with which it was held out.",
            "observed": "Its value on the prepared scale, with replicates averaged.",
            "gaussian": "The Gaussian model's prediction.",
            "tree": "The tree's prediction.",
            "baseline": "The target's mean in the other folds.",
        },
    ),
    Table(
        "coefficients",
        "Each target's Gaussian model, fitted to all samples.",
        {
            **_TARGET,
            "kind": "intercept, regulator, or past (the target's previous value).",
            "source": "The predictor.",
            "coefficient": "The change of the target for one unit of it, at the median gap.",
            "standardised": "The same in standard deviations of both.",
        },
    ),
    Table(
        "trees",
        "Each target's regression tree, fitted to all samples.",
        {
            **_TARGET,
            "node": "1 for the root. Node n leads to 2n up to its threshold, and to 2n+1 above.",
            "kind": "leaf, or what it asks about: regulator, past, or gap (between the times).",
            "source": "The variable that it asks about.",
            "threshold": "On the prepared scale.",
            "mean": "The target's mean in this node: for a leaf, the prediction.",
            "samples": "How many time points reach it.",
        },
    ),
    Table(
        "new_predictions",
        "The targets in the new samples or, one step ahead, a median gap after them.",
        {
            "sample": "The new sample.",
            **_TARGET,
            **_MODEL,
            "predicted": "On the prepared scale. Empty if all its predictors are missing.",
            "error": "The model's root mean squared error on held-out samples.",
            "observed": "At the same time point, the target's value if the sample has it.",
            "missing": "How many of its predictors the sample lacks.",
        },
    ),
)


def _check(inputs: ExpressionInputs, parameters: ExpressionParameters) -> None:
    task = expression_task(inputs, parameters)
    new_samples(inputs, task)
    if task.refit:
        checked_request(task.refit, inputs, max(map(task.held_out, task.scored_folds), key=len))


def _run(inputs: ExpressionInputs, parameters: ExpressionParameters, parts: Parts) -> Result:
    task = expression_task(inputs, parameters)
    wired = 0.8 if task.refit else 0.1  # share of the work
    folds = networked_folds(task, inputs, parameters, parts.during(0, wired))
    given = task.between_variables(task.edges)[1]
    # With only the targets that all samples chose, the held-out ones would have a say again.
    targets = np.unique(np.concatenate([given, *(fold.wirings.targets for fold in folds)]))
    scores = score(task.cases, folds, targets, parameters.depth, parts.during(wired, 0.97))
    marks = with_past(task, task.edges, parameters)
    final = tables.final_models(task, marks, parameters.depth, parts.during(0.97, 1))
    result = task.study.record() + Result(
        tables.score_tables(task, targets, scores) | tables.model_tables(final, task.cases.step),
        findings.verdict(task, folds, scores) + task.summary + findings.about_edges(task, folds),
    )
    if new := new_samples(inputs, task):
        errors = scores.errors[np.isin(targets, given)]
        predictions = tables.new_predictions(final, new, task.is_ahead, errors)
        summary = new.summary + findings.about_new_samples(task, len(new.names))
        result += Result({"new_predictions": predictions}, summary)
    return result


PREDICT_EXPRESSION = Analysis(
    name="predict-expression",
    title="Test a network on the data",
    summary="Predict each target from its regulators, and see whether the network does that better "
    "than random ones on held-out samples.",
    citation="Conditional Gaussian models and regression trees (Breiman et al., 1984), with a "
    "Monte Carlo test after Besag and Clifford (1989).",
    methods=prose.predict_expression,
    inputs=ExpressionInputs,
    parameters=ExpressionParameters,
    tables=(*_TABLES, VARIABLES),
    main=("inferred_from", "timing", "new_samples"),
    estimate=estimates.predict_expression,
    check=_check,
    run=_run,
)
