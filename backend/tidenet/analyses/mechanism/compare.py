"""The `compare` analysis."""

from dataclasses import replace
from functools import partial

import polars as pl

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Summary, Table
from tidenet.analyses.graph.graph import ROUTES, Graph
from tidenet.analyses.graph.request import GraphInputs
from tidenet.analyses.mechanism.picture import DEGREES, picture
from tidenet.analyses.mechanism.request import CompareInputs, CompareParameters
from tidenet.analyses.mechanism.shape import dense, load_shape, may_be_undirected, undirected
from tidenet.analyses.prose import questions as prose
from tidenet.analyses.study import VARIABLES
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats
from tidenet.methods.mechanism.alignment import align, profiles
from tidenet.methods.mechanism.properties import differences, distance, properties
from tidenet.methods.parts import Parts

MOST_NODES = 2000
MOST_NODES_FOR_MOTIFS = 300  # all sets of four nodes are visited
MOST_WORK = 1e12  # nodes cubed x times
ALIGNMENT = Table(
    "alignment",
    "Nodes that play a like role in the two networks, the most alike first.",
    {
        "node": "In the network; empty if the other has nodes left over.",
        "other": "In the other network; empty if this has nodes left over.",
        "cost": "How differently a walk spreads from the two; 0 if alike.",
    },
)
DIFFERENCES = Table(
    "differences",
    "How far the two networks differ in each property, the most different first.",
    {
        "property": "With 'eq_', it is that of the five-step random walk.",
        "difference": "From 0, if equal, to 1.",
        "weight": "Its weight in the distance.",
    },
)


def _load(inputs: CompareInputs, parameters: CompareParameters) -> tuple[Graph, Graph]:
    parameters.weights()
    first, second = _load_both(inputs, parameters)
    is_unsure = (
        may_be_undirected(first, inputs, parameters),
        may_be_undirected(second, GraphInputs(network=inputs.other), parameters),
    )
    is_mixed, warnings = first.directed != second.directed, []
    if is_mixed and any(is_unsure):
        first, second = _load_both(inputs, undirected(parameters))
        warnings = [
            "One network is undirected, and the other does not say and lists no edge both ways, "
            "so both were taken as undirected. If its edges have a direction, run as directed."
        ]
    elif is_mixed:
        warnings = [
            "One network is directed and the other is not, which alone sets them apart. To "
            "compare them without directions, run as undirected."
        ]
    elif any(is_unsure):
        warnings = [
            "Edges were taken to lead from source to target, though the files do not say so. "
            "If they have no direction, run as undirected: the result will differ."
        ]
    first = replace(first, summary=first.summary + Summary(warnings=warnings))
    if parameters.base == 1:
        times = parameters.diffusion(dense(first, False), dense(second, False)).times
        if len(times) * max(len(first.nodes), len(second.nodes), 200) ** 3 > MOST_WORK:
            cause = f"Following the walk for each of {len(times):,} steps would take too long."
            raise Refusal("base", cause, "Use base 2, or a shorter 'duration'.")
    return first, second


def _load_both(inputs: CompareInputs, parameters: CompareParameters) -> tuple[Graph, Graph]:
    first = load_shape(inputs, parameters, MOST_NODES, parameters.weighted)
    # A chosen time is of the first network, and of the other only if that has times.
    if inputs.other.timeline is None:
        parameters = parameters.model_copy(update={"at": None, "series": None})
    try:
        other = GraphInputs(network=inputs.other)
        return first, load_shape(other, parameters, MOST_NODES, parameters.weighted)
    except Refusal as refusal:
        raise Refusal("other", refusal.cause, refusal.remedy) from refusal


def _check(inputs: CompareInputs, parameters: CompareParameters) -> None:
    _load(inputs, parameters)


def _run(inputs: CompareInputs, parameters: CompareParameters, parts: Parts) -> Result:
    first, second = _load(inputs, parameters)
    matrices = [dense(graph, parameters.weighted) for graph in (first, second)]
    about_other = Summary(
        steps=[f"The other network: {step[0].lower()}{step[1:]}" for step in second.summary.steps],
        warnings=second.summary.warnings,
    )
    aligned = _aligned(first, second, matrices, parameters, parts.during(0, 0.5))
    compared = _compared(matrices, parameters, parts.during(0.5, 1))
    return picture(first) + Result(summary=about_other) + compared + aligned


def _compared(matrices: list[Floats], parameters: CompareParameters, parts: Parts) -> Result:
    weights, warnings = parameters.weights(), []
    if max(map(len, matrices)) > MOST_NODES_FOR_MOTIFS:
        costly = [name for name in weights if name.endswith(("motifs_4", "communities"))]
        weights = {name: weight for name, weight in weights.items() if name not in costly}
        if costly:
            warnings = [
                f"Left out {', '.join(costly)}: they take up to {MOST_NODES_FOR_MOTIFS} nodes."
            ]
    if not weights:
        return Result(summary=Summary(warnings=warnings))
    stacks = [matrix[None] for matrix in matrices]
    a, b = parts.map(partial(properties, names=[*weights]), stacks, "Measuring the networks")
    by_property = differences(a, b, parameters.max_norm)
    overall = distance(by_property, weights).item()
    rows = [(name, by_property[name].item(), weight) for name, weight in weights.items()]
    table = pl.DataFrame(rows, [*DIFFERENCES.columns], orient="row")
    table = table.sort("difference", descending=True, maintain_order=True)
    finding = f"By {counted(len(weights), 'property', 'properties')}, the distance is "
    finding += (
        f"{overall:.2g}, out of 1. The networks differ most in '{table['property'][0]}'."
        if overall > 1e-8
        else "0: the networks have the same shape."
    )
    summary = Summary(findings=[finding], warnings=warnings, facts={"distance": overall})
    return Result({DIFFERENCES.name: table}, summary)


def _aligned(
    first: Graph, second: Graph, matrices: list[Floats], parameters: CompareParameters, parts: Parts
) -> Result:
    diffusion = parameters.diffusion(*matrices)
    found = align(*parts.map(partial(profiles, diffusion=diffusion), matrices, "Aligning"))
    pairs = pl.DataFrame(
        {
            "node": first.nodes.gather(found.first),
            "other": second.nodes.gather(found.second),
            "cost": found.costs,
        }
    ).sort("cost", "node")
    left_over = [
        graph.nodes.filter(~graph.nodes.is_in(pairs[column].to_list())).to_frame(column)
        for graph, column in ((first, "node"), (second, "other"))
    ]
    finding = (
        f"Matched {counted(pairs.height, 'pair')} of nodes by how a walk spreads from them, at a "
        f"mean cost of {found.score:.2g}. Names play no part, and nodes with like roles could "
        "swap partners."
    )
    facts = {"alignment_score": found.score, "padded_score": found.padded_score}
    step = f"Followed a walk from each node for {counted(diffusion.times[-1], 'step')}."
    summary = Summary.model_validate({"findings": [finding], "steps": [step], "facts": facts})
    return Result({ALIGNMENT.name: pl.concat([pairs, *left_over], how="diagonal")}, summary)


COMPARE = Analysis(
    name="compare",
    title="Compare two networks",
    summary="Measure how two networks differ in shape, and match the nodes that play like roles.",
    citation="The properties and the alignment of netcom: Langendorf & Burgess (2021), "
    "Scientific Reports 11, doi:10.1038/s41598-021-99251-7.",
    methods=prose.compare,
    inputs=CompareInputs,
    parameters=CompareParameters,
    tables=(ALIGNMENT, DIFFERENCES, DEGREES, ROUTES, VARIABLES),
    main=("weighted", "directed"),
    estimate=estimates.compare,
    check=_check,
    run=_run,
)
