"""The `network` analysis and its tables."""

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Table
from tidenet.analyses.network.edges import EDGE_COLUMNS
from tidenet.analyses.network.equation_tables import EQUATIONS, LEVELS
from tidenet.analyses.network.fitting import fit_network
from tidenet.analyses.network.request import NetworkInputs, NetworkParameters
from tidenet.analyses.network.response_table import RESPONSE_FUNCTIONS
from tidenet.analyses.network.task import network_task
from tidenet.analyses.prose import dynamics as prose
from tidenet.analyses.study import VARIABLES
from tidenet.methods.parts import Parts

_WHEN = {"series": "The series' name.", "time": "A time at which the series was sampled."}
_TABLES = (
    Table(
        "edges",
        "Pairs of regulator and target, best first.",
        EDGE_COLUMNS
        | {
            "confidence": "The edge's probability (bayes), how often it was selected "
            "(elastic-net), or 1 if it was given.",
            "drawn": "Whether it has an effect curve.",
            "rewiring": "The probability that its strength changes over time, were it real.",
            "rewiring_time": "The likeliest last sampling time before that change.",
            "sampling_error": "The standard error of its probability, from the chains' spread.",
        },
    ),
    Table(
        "effects",
        "What moves each target. A target's effects add up to its fitted curve.",
        {
            **_WHEN,
            "target": "The variable that is moved.",
            "source": "What moves it; for the independent effect, the target itself.",
            "kind": "independent, regulator, input, hidden, or other (the remaining regulators).",
            "effect": "How far the source has moved the target since the series began. The "
            "independent effect is the target's course had no regulator changed.",
            "slope": "The slope of the target's rate of change in the regulator, were it real.",
            "low": "The lower end of the effect's 90% credible band.",
            "high": "The upper end of that band.",
            "weight": "The slope in standard deviations, per length of the longest series.",
            "influence": "The size of a regulator's effect, in standard deviations of the target.",
            "rank": "The edge's rank in 'edges'.",
            "confidence": "The edge's confidence, or the probability that the input acts.",
        },
    ),
    Table(
        "fit",
        "Each target's observed and fitted course.",
        {
            **_WHEN,
            "target": "The variable.",
            "observed": "Its value on the prepared scale, with replicates averaged.",
            "fitted": "The solution of its equation: the sum of its effects.",
            "unexplained": "Observed minus fitted.",
            "rank": "The target's place by the best edge that leaves or reaches it.",
        },
    ),
    Table(
        "importance",
        "How much each node matters at each time.",
        {
            **_WHEN,
            "node": "The variable.",
            "importance": "The sum of its influence on others, weighted by confidence.",
            "in_strength": "The sum of the weights of its incoming edges, times their confidence.",
            "out_strength": "The same for its outgoing edges.",
            "pagerank": "PageRank against the direction of the edges, so regulators rank high.",
            "k_shell": "Its core number among the edges with a confidence of 0.5 or more.",
            "rank": "The node's place by its greatest importance in this series.",
        },
    ),
    Table(
        "nodes",
        "Every target, and the variables that were set aside.",
        {
            "node": "The variable.",
            "r2": "The share of its variance that the fitted curve explains.",
            "decay": "The rate at which it returns to its resting level, per unit of time.",
            "size": "For a module, how many members it has.",
            "reason": "Why it was set aside.",
        },
    ),
    Table(
        "pushes",
        "What acts on the targets from outside: inputs, unobserved pulses and hidden drivers.",
        {
            "kind": "input, pulse or driver.",
            "source": "Its name.",
            "target": "The variable that it pushes.",
            "series": "The series in which a pulse acts.",
            "start": "When a pulse begins.",
            "end": "The last sampling time at which a pulse is on.",
            "probability": "The probability that it pushes this target.",
            "sign": "1 if it pushes up, -1 if down.",
        },
    ),
)


def _check(inputs: NetworkInputs, parameters: NetworkParameters) -> None:
    network_task(inputs, parameters)


def _run(inputs: NetworkInputs, parameters: NetworkParameters, parts: Parts) -> Result:
    task = network_task(inputs, parameters)
    return task.scope.study.record() + fit_network(task, parameters, parts)


NETWORK = Analysis(
    name="network",
    title="Infer the network",
    summary="Find which variables act on which, with each regulator's effect over time.",
    citation="A sparse additive ODE, as proposed by DynamicNet 0.1.0 (Zhenyu Yang, 2022).",
    methods=prose.network,
    inputs=NetworkInputs,
    parameters=NetworkParameters,
    tables=(*_TABLES, RESPONSE_FUNCTIONS, EQUATIONS, LEVELS, VARIABLES),
    main=("regulators", "inputs", "totals", "around", "effort"),
    estimate=estimates.network,
    check=_check,
    run=_run,
)
