"""What a fitted network shows, and how far it can be trusted, in plain words."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.network.task import Task
from tidenet.analyses.wording import about, counted
from tidenet.errors import examples
from tidenet.methods.network.inference import Network
from tidenet.methods.network.learning import CHAINS
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.network.scale import Scale

UNSETTLED_ERROR = 0.2
MOST_UNSETTLED = 0.1  # share of the edges that are in play
IN_PLAY = 0.2
ENOUGH_SERIES, ENOUGH_TIMES, MANY_REGULATORS = 8, 10, 50


def support(task: Task, network: Network) -> Summary:
    """For the bayes method, whose confidences are probabilities."""
    probability = network.edge_probability
    found = probability[probability >= THRESHOLD].astype(np.float64)
    by_chance = network.edges_by_chance(THRESHOLD)
    if len(found):
        findings = [
            f"Of {task.scope.pairs:,} possible edges, {len(found):,} "
            f"{'has' if len(found) == 1 else 'have'} a probability of {THRESHOLD} or more. The "
            f"model expects {about(found.sum())} of them to be real.",
            f"In surrogate data with the same smoothness and no interactions, {about(by_chance)} "
            "would be as confident.",
        ]
    else:
        findings = [
            f"These data are too few to establish any of the {task.scope.pairs:,} possible edges: "
            f"the most probable reaches {probability.max():.2f}. Take the dashed edges as leads."
        ]
    facts = {
        "confidence_meaning": "probability",
        "edges": len(found),
        "expected_real": float(found.sum()),
        "surrogate_edges": by_chance,
    }
    summary = Summary.model_validate(
        {"findings": findings + _advice(task, network), "facts": facts}
    )
    return summary + _prior(task, network) + _convergence(network)


def given() -> Summary:
    return Summary(
        findings=[
            "Fitted the effects of the edges that you gave. Whether they exist was not tested."
        ],
        facts={"confidence_meaning": "given"},
    )


def _advice(task: Task, network: Network) -> list[str]:
    series, scope = network.observed.series, task.scope
    longest = max(one.stop - one.start for one in series)
    is_unlisted = len(scope.regulators) == len(scope.study.variables) > MANY_REGULATORS
    remedies = {
        "more series that start from different states or are perturbed differently": len(series)
        < ENOUGH_SERIES,
        "more time points": longest < ENOUGH_TIMES,
        "a list of regulators": is_unlisted,
    }
    due = [remedy for remedy, is_due in remedies.items() if is_due]
    return [f"What would help: {'; '.join(due)}."] if due else []


def _prior(task: Task, network: Network) -> Summary:
    known = task.question.known
    if known is None:
        return Summary()
    share = float(network.edge_probability[known].mean(dtype=np.float64))
    finding = f"About {share:.0%} of the prior network's edges appear to act in these data."
    return Summary(findings=[finding], facts={"prior_share": share})


def _convergence(network: Network) -> Summary:
    errors = network.estimates.error[network.edge_probability >= IN_PLAY].astype(np.float64)
    unsettled = int(np.count_nonzero(errors > UNSETTLED_ERROR))
    typical = float(np.sqrt(np.mean(errors**2))) if len(errors) else 0.0
    agree = unsettled <= max(MOST_UNSETTLED * len(errors), 1)
    summary = Summary(facts={"chains": CHAINS, "converged": agree, "sampling_error": typical})
    if agree:
        summary.findings.append(
            f"The {CHAINS} chains agree: probabilities of {IN_PLAY} or more have a sampling error "
            f"of about {max(typical, 0.01):.2f}."
        )
    else:
        summary.warnings.append(
            f"The {CHAINS} chains disagree on {unsettled:,} of the {len(errors):,} edges with a "
            f"probability of {IN_PLAY} or more; see sampling_error in the edges. A higher effort "
            "may settle them."
        )
    return summary


def model(task: Task, network: Network, scale: Scale, tables: dict[str, pl.DataFrame]) -> Summary:
    """What the ODE found beside the edges."""
    dynamics = "additive" if task.question.dynamics == Dynamics.ADDITIVE else "lotka-volterra"
    summary = Summary(facts={"dynamics": dynamics, "transform": scale.name, "delay": network.delay})
    if scale.name != "none":
        function = {"sqrt": "square root", "log": "logarithm"}[scale.name]
        summary.steps.append(
            f"Took the {function} of each value plus {scale.offset:.3g}. Curves are on that scale."
        )
    if network.delay:
        unit = task.scope.study.time_unit or "time units"
        summary.steps.append(f"Regulators act with a delay of about {network.delay:.2g} {unit}.")

    rewired = tables["edges"].filter(pl.col("rewiring") >= THRESHOLD)
    if rewired.height:
        pairs = [f"{source} to {target}" for source, target in rewired["source", "target"].rows()]
        summary.findings.append(
            f"The strength of {counted(len(pairs), 'edge')} probably changes during the course: "
            f"{examples(pairs, 3)}."
        )
    summary.findings.extend(_pushes(task, tables["pushes"]))
    return summary


def _pushes(task: Task, pushes: pl.DataFrame) -> list[str]:
    total = pushes.group_by("kind", "source", "series", "target").agg(pl.col("probability").sum())
    likely = total.filter(pl.col("probability") >= THRESHOLD)

    def moved(**where: str) -> int:
        return likely.filter(**where)["target"].n_unique()

    findings = [
        f"'{name}' acts directly on {counted(moved(kind='input', source=name), 'variable')}."
        for name in task.inputs
    ]
    if pulsed := moved(kind="pulse"):
        findings.append(
            f"Something unobserved seems to push {counted(pulsed, 'variable')} from the start of "
            "a series; see the table 'pushes'."
        )
    if driven := moved(kind="driver"):
        findings.append(
            f"For {counted(driven, 'variable')}, a trend shared with many others explains the "
            "course better than any one regulator: a hidden driver, such as growth or a cycle."
        )
    return findings


def meaning(level: str) -> Summary:
    between = ", and an edge between modules is not gene regulation" if level == "modules" else ""
    return Summary(findings=[f"An edge means predictive influence, not binding{between}."])
