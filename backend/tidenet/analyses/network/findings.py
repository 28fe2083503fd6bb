"""What a fitted network shows, and how far it can be trusted, in plain words."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.network.task import Task
from tidenet.analyses.wording import about, counted
from tidenet.errors import examples
from tidenet.methods.network.caution import ENOUGH_REFERENCES
from tidenet.methods.network.inference import Network
from tidenet.methods.network.learning import CHAINS
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.network.spikes import SPIKE
from tidenet.methods.units import Units

UNSETTLED_ERROR = 0.2
MOST_UNSETTLED = 0.1  # share of the edges that are in play
IN_PLAY = 0.2
NOTABLE_CAUTION = 0.5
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
            f"In shuffled data with the same smoothness and no interactions, {about(by_chance)} "
            "would be as probable.",
        ]
    else:
        best = np.floor(100 * probability.max()) / 100
        findings = [
            f"These data do not establish any of the {task.scope.pairs:,} possible edges: "
            f"the most probable reaches {best:.2f}. The best are leads at most."
        ]
    if network.caution < NOTABLE_CAUTION:
        findings.append(
            "Chance matches or shared trends could mimic edges in these data, so the odds of all "
            f"edges were divided by about {float(f'{1 / network.caution:.1g}'):,.0f}."
        )
    facts = {
        "confidence_meaning": "probability",
        "edges": len(found),
        "expected_real": float(found.sum()),
        "surrogate_edges": by_chance,
        "caution": network.caution,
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
        "each sample's total, as ratios among so few variables tie them to each other": (
            scope.study.references or np.inf
        )
        < ENOUGH_REFERENCES,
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
    if not agree:
        summary.warnings.append(
            f"The {CHAINS} independent searches disagree on {unsettled:,} of the {len(errors):,} "
            "leading edges. Run again with a higher effort before relying on those with a large "
            "sampling error."
        )
    elif len(errors):
        summary.findings.append(
            f"The {CHAINS} independent searches agree on the leading probabilities to within about "
            f"{max(typical, 0.01):.2f}."
        )
    return summary


def model(task: Task, network: Network, scale: Units, spikes: int) -> Summary:
    """The form of the equations."""
    dynamics = task.question.dynamics
    summary = Summary(
        facts={
            "dynamics": "additive" if dynamics == Dynamics.ADDITIVE else "lotka-volterra",
            "transform": {Dynamics.RELATIVE: "log-ratio", Dynamics.ABSOLUTE: "log"}.get(
                dynamics, scale.name
            ),
            "delay": network.delay,
        }
    )
    if scale.name != "none":
        function = {"sqrt": "square root", "log": "logarithm"}[scale.name]
        summary.steps.append(
            f"Took the {function} of each value plus {scale.constant:.3g}. "
            "Curves are on that scale."
        )
    if spikes:
        summary.steps.append(
            f"Treated as missing {counted(spikes, 'value')} more than {SPIKE} standard deviations "
            "beyond both neighbours in time."
        )
    if network.delay:
        delay = f"{float(f'{network.delay:.2g}'):g} {task.scope.study.time_unit or 'time units'}"
        summary.steps.append(
            f"Assumed that regulators act with a delay of about {delay}, which the data allow."
        )
    return summary


def extras(task: Task, tables: dict[str, pl.DataFrame], level: str) -> Summary:
    """What the model found beside the edges."""
    findings, noun = [], level.removesuffix("s")
    rewired = tables["edges"].filter(pl.min_horizontal("confidence", "rewiring") >= THRESHOLD)
    if pairs := [
        f"{s} to {t}" for s, t in rewired.drop_nulls("rewiring")["source", "target"].rows()
    ]:
        findings.append(
            f"The strength of {counted(len(pairs), 'edge')} probably changes during the course: "
            f"{examples(pairs, 3)}."
        )
    pushes = tables["pushes"].group_by("kind", "source", "series", "target")
    likely = pushes.agg(pl.col("probability").sum()).filter(pl.col("probability") >= THRESHOLD)

    def moved(**where: str) -> int:
        return likely.filter(**where)["target"].n_unique()

    for name in task.inputs:
        findings.append(
            f"'{name}' acts directly on {counted(moved(kind='input', source=name), noun)}."
        )
    if pulsed := moved(kind="pulse"):
        findings.append(
            f"Something unobserved seems to push {counted(pulsed, noun)} as a series starts."
        )
    if driven := moved(kind="driver"):
        findings.append(
            f"Trends that many {level} share, as growth or a cycle would cause, explain part of "
            f"the course of {counted(driven, noun)}. They count as hidden drivers, not as edges."
        )
    between = ", and an edge between modules is not gene regulation" if level == "modules" else ""
    return Summary(
        findings=[*findings, f"An edge means predictive influence, not binding{between}."]
    )
