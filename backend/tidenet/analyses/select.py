"""The `select` analysis: each variable's regulators, by elastic net."""

import numpy as np

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Summary, Table
from tidenet.analyses.network import scope as scopes
from tidenet.analyses.network.edges import EDGE_COLUMNS, rank_edges
from tidenet.analyses.network.request import (
    FEWEST_TIMES,
    THRESHOLD,
    ElasticNetParameters,
    RegulatorInputs,
)
from tidenet.analyses.network.scope import Scope
from tidenet.analyses.prose import dynamics as prose
from tidenet.analyses.study import VARIABLES, prepare, require_times
from tidenet.analyses.wording import counted
from tidenet.methods.network.observations import observe
from tidenet.methods.network.selection import RESAMPLES, Request, Selection, select
from tidenet.methods.parts import Parts


def select_regulators(
    scope: Scope, parameters: ElasticNetParameters, parts: Parts
) -> tuple[Selection, Summary]:
    on_levels = parameters.response == "level"
    request = Request(
        scope.regulators, scope.targets, on_levels, parameters.l1_ratio, parameters.seed
    )
    selection = select(observe(scope.study.course), request, parts)
    found = int(np.count_nonzero(selection.frequency >= THRESHOLD))
    findings = [
        f"Of {scope.pairs:,} possible edges, the elastic net selects {found:,} in at least half of "
        f"{RESAMPLES} resamples.",
        "A selection frequency is not a probability: unrelated smooth curves select each other "
        "often. For probabilities, run 'network' with the bayes method.",
    ]
    step = (
        f"Regressed each variable's {'level' if on_levels else 'rate of change'} on "
        f"{counted(len(scope.regulators), 'regulator')}, with its penalty chosen on held-out "
        "stretches of time."
    )
    facts = {"confidence_meaning": "frequency", "threshold": THRESHOLD, "edges": found}
    return selection, Summary.model_validate(
        {"findings": findings, "steps": [step], "facts": facts}
    )


def _scope(inputs: RegulatorInputs) -> Scope:
    require_times(inputs.data, FEWEST_TIMES)
    scope = scopes.with_regulators(
        scopes.whole(prepare(inputs.data, inputs.totals)), inputs.regulators
    )
    scopes.check_size(scope)
    return scope


def _check(inputs: RegulatorInputs, parameters: ElasticNetParameters) -> None:
    _scope(inputs)


def _run(inputs: RegulatorInputs, parameters: ElasticNetParameters, parts: Parts) -> Result:
    scope = _scope(inputs)
    selection, summary = select_regulators(scope, parameters, parts)
    edges = rank_edges(scope, selection.frequency, selection.size).table
    return scope.study.record() + Result({"edges": edges}, scope.summary + summary)


SELECT = Analysis(
    name="select",
    title="Select regulators",
    summary="Choose each variable's regulators with an elastic net, and see how stable that is.",
    citation="Elastic net (Zou and Hastie, 2005) with strong rules (Tibshirani et al., 2012).",
    methods=prose.select,
    inputs=RegulatorInputs,
    parameters=ElasticNetParameters,
    tables=(
        Table(
            "edges",
            "Pairs of regulator and target, best first.",
            EDGE_COLUMNS
            | {
                "confidence": "The share of resamples in which the edge was selected.",
                "strength": "The size of its standardised coefficient when selected.",
            },
        ),
        VARIABLES,
    ),
    main=("regulators", "response"),
    estimate=estimates.select,
    check=_check,
    run=_run,
)
