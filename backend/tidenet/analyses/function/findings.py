"""The result of `predict-function` in plain words."""

import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.function.tables import BASE_RATES, CALIBRATION, CALLS, PERFORMANCE
from tidenet.analyses.wording import counted
from tidenet.methods.function.assessment import brier, chance_of_no_help
from tidenet.methods.function.prediction import FEWEST_TO_LEARN, Prediction
from tidenet.methods.function.problem import Problem

LEVEL, SURE = 0.01, 0.8
_WORTH_A_WORD = 0.05  # a difference between two shares


def summarise(problem: Problem, prediction: Prediction, tables: dict[str, pl.DataFrame]) -> Summary:
    held_out, calls = prediction.held_out, tables[CALLS.name]
    own, *_, baseline = tables[PERFORMANCE.name].iter_rows(named=True)
    chances, truth = held_out.probabilities, problem.labels[held_out.nodes]
    p_value = chance_of_no_help(chances, truth, problem.folds[held_out.nodes])
    rates = problem.held_out_rates(held_out.nodes)
    helps = p_value < LEVEL and brier(chances, truth) < brier(rates, truth)
    gap = (pl.col("predicted") - pl.col("observed")).abs()
    best = tables[CALIBRATION.name].filter(scope="best")
    error = best.select(gap.dot("count") / pl.sum("count")).item()
    tested = Summary(
        findings=[
            f"With their labels hidden, the best label was right for {own['accuracy']:.0%} of "
            f"{counted(own['nodes'], 'labelled node')} (95% interval: {own['low']:.0%} to "
            f"{own['high']:.0%}). The commonest label alone gets {baseline['accuracy']:.0%}."
        ],
        steps=[_how(problem, prediction)],
        facts={
            "method": prediction.method,
            "held_out_accuracy": own["accuracy"],
            "baseline_accuracy": baseline["accuracy"],
            "calibrated": prediction.is_calibrated,
            "calibration_error": error,
            "network_helps": helps if prediction.is_calibrated else None,
            "p_value": p_value,
        },
    )
    gain = own["accuracy"] - baseline["accuracy"]
    verdict = _verdict(helps, prediction.is_calibrated, gain, error)
    return tested + verdict + _about_calls(calls, own["accuracy"], is_trusted=helps)


def _how(problem: Problem, prediction: Prediction) -> str:
    kind = (
        "Every labelled node has one label, so labels are taken to exclude each other."
        if problem.is_exclusive
        else "A node may have several labels, so each has a probability of its own."
    )
    known, tested = int(problem.shown().sum()), len(prediction.held_out.nodes)
    sample = f", on a random {tested:,} of the {known:,} labelled nodes" if tested < known else ""
    return (
        f"Used the method '{prediction.method}', and tested it by hiding each of "
        f"{problem.fold_count} folds in turn{sample}. {kind}"
    )


def _verdict(helps: bool, is_calibrated: bool, gain: float, error: float) -> Summary:
    if not is_calibrated:
        warning = (
            f"Fewer than {FEWEST_TO_LEARN} nodes are labelled: too few to train the stack, to "
            "calibrate probabilities or to be sure that the network helps. Read the "
            "probabilities as a ranking."
        )
        return Summary(warnings=[warning])
    if not helps:
        return Summary(
            findings=[
                "The network does not help to predict these labels: what it says of a hidden node "
                "is no better than the base rates, beyond chance."
            ],
            warnings=[
                "The network does not help here, so trust no call more than the base rates. The "
                "labels may be unrelated to it, or too few to show a link."
            ],
        )
    verdict = "The network helps" if gain > 0 else "The network sharpens only the probabilities"
    return Summary(
        findings=[
            f"{verdict}. On held-out nodes, the probability of a call and the share of such calls "
            f"that were right differ by {100 * error:.1f} points on average."
        ]
    )


def _about_calls(calls: pl.DataFrame, accuracy: float, *, is_trusted: bool) -> Summary:
    new = calls.filter(labelled=False)
    if new.is_empty():
        finding = "Every node already has a label, so there are only held-out calls."
        return Summary(findings=[finding])
    findings, chances = [], new["probability"].to_numpy()
    if is_trusted:
        findings.append(
            f"Of {counted(new.height, 'unlabelled node')}, {(chances >= SURE).sum():,} got a label "
            f"with a probability of {SURE:.0%} or more."
        )
    if is_trusted and chances.mean() < accuracy - _WORTH_A_WORD:
        findings.append(
            "The unlabelled nodes are harder to call than the labelled ones: expect about "
            f"{chances.mean():.0%} of their best labels to be right."
        )
    if lonely := new.filter(basis=BASE_RATES).height:
        findings.append(
            f"For {counted(lonely, 'isolated or remote node')}, no known label is within reach. "
            "Such a node gets the base rates: how common each label is among the labelled nodes."
        )
    return Summary(findings=findings)
