"""Whether these data built the network, and if so, how to build it again from a part of them."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Analysis, Summary
from tidenet.analyses.discover import DISCOVER
from tidenet.analyses.expression.request import ExpressionInputs, ExpressionParameters
from tidenet.analyses.network.declaration import NETWORK
from tidenet.analyses.network.scope import ALL_PAIRS_UP_TO
from tidenet.analyses.preparation.fingerprint import FINGERPRINT, shares_measurements
from tidenet.analyses.select import SELECT
from tidenet.analyses.state_space.declaration import STATE_SPACE
from tidenet.errors import examples
from tidenet.tables.records import Dataset, Inference, NameSets, Network

_ANALYSES: dict[str, Analysis[Any, Any]] = {
    one.name: one for one in (NETWORK, DISCOVER, SELECT, STATE_SPACE)
}
# Columns that only one way of inferring writes into its edges.tsv, the most particular first.
_SIGNATURES: list[tuple[set[str], Analysis[Any, Any], dict[str, Any]]] = [
    ({"sampling_error"}, NETWORK, {}),
    ({"drawn"}, NETWORK, {"method": "elastic-net"}),
    ({"coefficient", "sign"}, STATE_SPACE, {}),
    ({"strength", "rank"}, SELECT, {}),
]
WEAK, LONG_LIST = 0.1, 8  # a confidence, and rows for each source
_IF_OTHER = "If it comes from other data, set 'inferred_from' to 'other-data'."
_IF_THESE = "set 'inferred_from' to 'these-data', as the score is then too high."


@dataclass(frozen=True)
class Refit:
    analysis: Analysis[Any, Any]
    parameters: dict[str, Any]
    lists: dict[str, NameSets] = field(default_factory=dict)  # further inputs
    best: int | None = None  # how many edges to take, in place of the confident ones


def plan_refit(
    inputs: ExpressionInputs, parameters: ExpressionParameters
) -> tuple[Refit | None, Summary]:
    network, said = inputs.network, parameters.inferred_from
    run = network.inference
    if said == "other-data":
        step = "Scored the network as given: you said that it comes from other data."
        is_same = run is not None and _has_same_data(run, inputs.data)
        warning = "The network's run had some of the same measurements, so the score is too high."
        return None, Summary(steps=[step], warnings=[warning] if is_same else [])
    if said == "auto" and (why := _reason_to_trust(network, inputs.data)):
        return None, why
    if run and run.analysis in _ANALYSES and "structure" not in run.inputs:
        refit, summary = _like_run(network, run, inputs)
    else:
        refit, summary = _like_file(network, inputs.data, parameters)
    if said == "auto" and not (run and _has_same_data(run, inputs.data)):
        summary.warnings.append(
            "It cannot be told which data the network was inferred from, so to be safe it was "
            f"taken to be these. {_IF_OTHER}"
        )
    return refit, summary


def _has_same_data(run: Inference, data: Dataset) -> bool | None:
    """None if that cannot be told."""
    marks = run.facts.get(FINGERPRINT)
    return shares_measurements(data, marks) if marks else None


def _reason_to_trust(network: Network, data: Dataset) -> Summary | None:
    run, edges = network.inference, network.edges
    if run and _has_same_data(run, data) is False:
        return Summary(
            steps=["Scored the network as given: its run shares no measurement with these data."],
            warnings=[
                "The network was taken to come from another experiment. If these are the same "
                f"samples, processed another way, {_IF_THESE}"
            ],
        )
    if run:
        is_given = run.inputs.get("structure") is False
    else:
        is_graded = "confidence" in edges.columns and edges["confidence"].n_unique() > 1
        is_graded |= "importance" in map(str.lower, network.headings)  # as tree ensembles write
        is_given = not is_graded and not _signature(network)
    if not is_given:
        return None
    caveat = f"If it was inferred from these data, {_IF_THESE}"
    step = "Scored the network as given."
    if "weight" in edges.columns and network.directed is not False:
        return Summary(steps=[step], warnings=[f"The network has weights. {caveat}"])
    return Summary(steps=[step], findings=[f"The network was taken as prior knowledge. {caveat}"])


def _like_run(network: Network, run: Inference, inputs: ExpressionInputs) -> tuple[Refit, Summary]:
    lists = {name: names for name, names in _lists(network).items() if name in run.inputs}
    lost = sorted(run.inputs.keys() - {"data", *lists} - ({"totals"} if inputs.totals else set()))
    warning = (
        f"The network's run also had {examples(lost)}, which the folds had to do without. That may "
        "lower the score."
    )
    settings = {name: value for name, value in run.parameters.items() if name != "module"}
    refit = Refit(_ANALYSES[run.analysis], settings, lists)
    return refit, Summary(
        steps=_steps(refit, "the run's own parameters"), warnings=[warning] if lost else []
    )


def _like_file(
    network: Network, data: Dataset, parameters: ExpressionParameters
) -> tuple[Refit, Summary]:
    known, edges = _signature(network), network.edges
    refit = known or Refit(NETWORK if len(data.variables) <= ALL_PAIRS_UP_TO else SELECT, {})
    refit = replace(refit, parameters=refit.parameters | {"seed": parameters.seed})
    confidence = edges.get_column("confidence", default=pl.Series([1.0])).fill_null(1).to_numpy()
    if np.all(confidence >= parameters.confidence):
        refit = replace(refit, best=edges.height)
    # The names in a short list were themselves chosen with the samples that will be held out.
    elif confidence.min() < WEAK and edges.height >= LONG_LIST * edges["source"].n_unique():
        taken = refit.analysis.inputs.model_fields
        lists = {name: names for name, names in _lists(network).items() if name in taken}
        refit = replace(refit, lists=lists)
    warning = (
        f"What inferred the network cannot be run again, so '{refit.analysis.name}' stood in for "
        "it. The scores show how well such a network can do on these data, not how good its own "
        "edges are. For that, test it on other samples."
    )
    how = "its default parameters, as a file does not hold them or any other input"
    return refit, Summary(steps=_steps(refit, how), warnings=[] if known else [warning])


def _signature(network: Network) -> Refit | None:
    for columns, analysis, settings in _SIGNATURES:
        if columns | {"confidence"} <= set(network.headings):
            return Refit(analysis, settings)
    return None


def _lists(network: Network) -> dict[str, NameSets]:
    """A run's lists are not kept, but its edges, down to the faintest, show what was on them."""
    sources, targets = (set(network.edges[end].unique()) for end in ("source", "target"))
    names = {"regulators": sources, "within": sources | targets | set(network.nodes)}
    return {role: NameSets({role: tuple(sorted(listed))}) for role, listed in names.items()}


def _steps(refit: Refit, how: str) -> list[str]:
    steps = [
        "Inferred the network again for each fold, without the held-out samples, by "
        f"'{refit.analysis.name}' with {how}."
    ]
    if listed := refit.lists.get("regulators"):
        steps.append(
            f"Allowed as regulators the {len(listed.names):,} variables that the network lists as "
            "sources at any confidence."
        )
    if listed := refit.lists.get("within"):
        steps.append(f"Inferred it among the {len(listed.names):,} variables that it names.")
    if refit.best:
        steps.append(f"Took each fold's best edges, up to the network's {refit.best:,}.")
    return steps
