"""The verdict, in words."""

from collections.abc import Sequence

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.expression.task import Task
from tidenet.analyses.wording import counted
from tidenet.errors import examples
from tidenet.methods.expression.scoring import Fold, Scores, average, p_value

LEVEL = 0.05
SLIGHT = 0.02  # R2
MOSTLY_KEPT, HARDLY_FOUND = 0.6, 0.2  # shares of the edges


def verdict(task: Task, folds: Sequence[Fold], scores: Scores) -> Summary:
    """One test for both models: choosing the better one afterwards would flatter the network."""
    by_network = average(scores.r2)
    overall, randoms = by_network.mean(axis=0), by_network.shape[1] - 1
    p, rivals = float(p_value(overall)), counted(randoms, "random network")
    edges = sum(len(fold.wirings.targets) for fold in folds)
    kept = sum(fold.wirings.kept() for fold in folds) / max(edges, 1)
    subject = "Inferred without the samples that score it, the" if task.refit else "The"
    outcome, warnings = "better" if p <= LEVEL else "no better", []
    if not edges:
        outcome = "no edges"
        finding = f"{subject} network has no edge left, so it explains nothing."
    elif kept == 1:
        outcome = "untestable"
        finding = (
            "The network cannot be compared with random ones: it is too small or too dense to be "
            "rewired while every variable keeps its numbers of regulators and targets."
        )
    elif 1 / (randoms + 1) > LEVEL and p == 1 / (randoms + 1):
        outcome = "untestable"
        finding = f"{subject} network beats {rivals}, but a verdict needs at least 19."
    else:
        finding = (
            f"{subject} network predicts held-out samples {outcome} than chance: "
            f"{round(p * (randoms + 1)) - 1} of {rivals} with the same numbers of regulators and "
            f"targets did as well (p = {p:.2g})."
        )
    if MOSTLY_KEPT < kept < 1:
        warnings.append(
            f"The network is so small or dense that the random ones keep {kept:.0%} of its edges, "
            "which makes them hard to beat."
        )
    findings = [finding, *(_sizes(task, scores, outcome, kept < 1) if edges else [])]
    return Summary.model_validate(
        {
            "findings": findings,
            "warnings": warnings,
            "facts": {"verdict": outcome, "p_value": p, "random_networks": randoms},
        }
    )


def _sizes(task: Task, scores: Scores, outcome: str, is_rewired: bool) -> list[str]:
    by_network = average(scores.r2)
    real, random = by_network[:, 0], by_network[:, 1:].mean(axis=1)
    rivals = f"; random networks reach {random[0]:.2f} and {random[1]:.2f}" if is_rewired else ""
    findings = [
        f"Over {counted(len(scores.r2), 'target')}, "
        f"{'one step ahead' if task.is_ahead else 'at the same time point'}, the mean R² is "
        f"{real[0]:.2f} with the Gaussian model and {real[1]:.2f} with trees{rivals}. At 1 the "
        "predictions are perfect, and at 0 no better than the target's mean."
    ]
    if outcome == "better" and real.max() < SLIGHT:
        findings.append("So it does better than chance, but still explains next to nothing.")
    if task.is_timed and (task.cases.earlier >= 0).any():
        past, both = average(scores.r2_past)[0], average(scores.r2_with_past)[0]
        gain = "they add to it" if both - past >= SLIGHT else "they add little or nothing to it"
        findings.append(
            f"With the Gaussian model, a target's own past alone reaches {past:.2f}, and together "
            f"with the regulators {both:.2f}: {gain}."
        )
    return findings


def about_edges(task: Task, folds: Sequence[Fold]) -> Summary:
    summary, (sources, targets) = Summary(), task.edges
    is_own = sources == targets
    if lost := np.unique(targets[~is_own & ~task.can_be_target[targets]]).tolist():
        names = examples([task.study.variables[at] for at in lost])
        summary.warnings.append(f"Left out the targets with too few values to score: {names}.")
    if own := int(is_own.sum()):
        summary.steps.append(
            f"Took {counted(own, 'self-edge')} as the target's own past, in every network."
            if task.is_ahead
            else f"Left out {counted(own, 'self-edge')}: a value would predict itself."
        )
    if task.refit:
        given = set(zip(*task.between_variables(task.edges), strict=True))
        again = [set(zip(f.wirings.sources[0], f.wirings.targets, strict=True)) for f in folds]
        share = np.mean([len(given & edges) for edges in again]) / len(given)
        summary.findings.append(
            f"A fold found {share:.0%} of the network's edges again, on average. The scores are "
            "those of the folds' networks; the coefficients and trees are those of the network "
            "itself, on all samples."
        )
        if share < HARDLY_FOUND:
            summary.warnings.append(
                "The folds found few of the network's own edges, so the scores say little about it."
            )
    return summary


def about_new_samples(task: Task, count: int) -> Summary:
    step = f"{task.cases.step:g} {task.study.time_unit or 'units of time'}"
    when = f"one step ({step}) after" if task.is_ahead else "in"
    return Summary(findings=[f"Predicted the targets {when} {counted(count, 'new sample')}."])
