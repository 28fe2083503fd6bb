"""The `mechanism` analysis."""

import polars as pl

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Summary
from tidenet.analyses.graph.graph import ROUTES, Graph
from tidenet.analyses.graph.request import GraphInputs
from tidenet.analyses.mechanism.compare import COMPARE
from tidenet.analyses.mechanism.picture import DEGREES, picture
from tidenet.analyses.mechanism.request import MechanismParameters
from tidenet.analyses.mechanism.shape import (
    dense,
    load_shape,
    may_be_undirected,
    undirected,
    without_loop_only_nodes,
)
from tidenet.analyses.mechanism.tables import (
    MECHANISMS,
    SIMULATED,
    mechanisms_table,
    simulated_table,
)
from tidenet.analyses.mechanism.wording import findings
from tidenet.analyses.prose import questions as prose
from tidenet.analyses.study import VARIABLES
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal
from tidenet.methods.arrays import Bools
from tidenet.methods.mechanism import by_distance, learned
from tidenet.methods.mechanism.bits import packed
from tidenet.methods.mechanism.forms import Size, forms_of
from tidenet.methods.mechanism.statistics import statistics
from tidenet.methods.mechanism.verdicts import Verdict
from tidenet.methods.parts import Parts

__all__ = ["COMPARE", "MECHANISM"]

FEWEST_NODES = 8
MOST_NODES = 5000
MOST_EDGES = 100_000
MOST_NODES_BY_DISTANCE = 100
MOST_ALIGNING = 5e10  # pairs of networks x pairs of nodes x times
_SURE_NODES = 100  # with more, ends in an arbitrary order do not fit a directed mechanism by chance
_CREDIBLE = 0.35  # the probability that a directed verdict must keep without directions


def _load(inputs: GraphInputs, parameters: MechanismParameters) -> Graph:
    parameters.mechanisms()
    parameters.weights()
    graph = load_shape(without_loop_only_nodes(inputs), parameters, MOST_NODES, weighted=False)
    nodes, edges = len(graph.nodes), graph.edges.height
    if nodes < FEWEST_NODES:
        cause = f"With {counted(nodes, 'node')}, all mechanisms make much the same networks."
        remedy = f"Give {FEWEST_NODES} nodes or more; list those without an edge in 'nodes'."
        raise Refusal("network", cause, remedy)
    if edges > MOST_EDGES:
        cause = f"It has {edges:,} edges, and the limit is {MOST_EDGES:,}."
        raise Refusal("network", cause, "Keep the most confident edges, or give a part of it.")
    if parameters.method != "learned":
        _check_distances(graph, parameters)
    elif parameters.test != "empirical":
        cause = f"The test '{parameters.test}' is of distances, which the method 'learned' has not."
        raise Refusal("test", cause, "Set 'method' to 'properties' or 'alignment'.")
    return graph


def _check_distances(graph: Graph, parameters: MechanismParameters) -> None:
    nodes, grid = len(graph.nodes), parameters.resolution * parameters.reps
    if nodes > MOST_NODES_BY_DISTANCE:
        cause = f"It takes up to {MOST_NODES_BY_DISTANCE} nodes, and the network has {nodes:,}."
        raise Refusal("method", cause, "Use the method 'learned'.")
    if parameters.method == "alignment":
        times = len(parameters.diffusion(dense(graph, weighted=False)).times)
        if grid * (grid + parameters.null_reps) * nodes**2 * (times + 50) > MOST_ALIGNING:
            remedy = "Lower 'resolution', 'reps', 'null_reps' or 'duration'."
            raise Refusal("method", "So many alignments would take too long.", remedy)


def _check(inputs: GraphInputs, parameters: MechanismParameters) -> None:
    _load(inputs, parameters)


def _classify(
    adjacency: Bools, directed: bool, parameters: MechanismParameters, parts: Parts
) -> list[Verdict]:
    size, seed = Size.of(adjacency, directed), parameters.seed
    forms = [
        forms_of(one, size, parameters.limits(), parameters.kind) for one in parameters.mechanisms()
    ]
    if parameters.method == "learned":
        simulations = parameters.simulations or min(800, max(200, 20_000 // size.nodes))
        every = [form for some in forms for form in some]
        return learned.classify(adjacency, size, every, simulations, seed, parts)
    search = by_distance.Search(
        by_distance.ByProperties(parameters.weights(), parameters.max_norm)
        if parameters.method == "properties"
        else by_distance.ByAlignment(parameters.diffusion(adjacency.astype(float))),
        parameters.search == "optimiser",
        parameters.resolution,
        parameters.reps,
        parameters.average,
        parameters.null_reps,
    )
    plainest = [some[0] for some in forms]
    return by_distance.classify(adjacency, size, plainest, search, parameters.test, seed, parts)


def _run(inputs: GraphInputs, parameters: MechanismParameters, parts: Parts) -> Result:
    graph = _load(inputs, parameters)
    if not may_be_undirected(graph, inputs, parameters):
        return _judge(graph, parameters, parts)
    result = _judge(graph, parameters, parts.during(0, 0.7))
    if result.tables[MECHANISMS.name]["fits"][0] and len(graph.nodes) > _SURE_NODES:
        return result
    again = _judge(_load(inputs, undirected(parameters)), parameters, parts.during(0.7, 1))
    if not _fits_better(again.tables[MECHANISMS.name], result.tables[MECHANISMS.name]):
        return result + Result(summary=Summary(steps=["Without directions it fits no better."]))
    warning = (
        "The file does not say whether its edges have a direction. The network fits a mechanism "
        "better without, so it was taken as undirected. If they have one, run again as directed."
    )
    return again + Result(summary=Summary(warnings=[warning]))


def _fits_better(without_directions: pl.DataFrame, directed: pl.DataFrame) -> bool:
    if not directed["fits"].any():
        return without_directions["fits"].any()
    # A mechanism that made the directed network also explains it without its directions.
    same = without_directions.filter(mechanism=directed["mechanism"][0])
    stands = directed["fits"][0] and same["probability"][0] >= _CREDIBLE
    return bool(without_directions["fits"][0] and not stands)


def _judge(graph: Graph, parameters: MechanismParameters, parts: Parts) -> Result:
    adjacency = (graph.adjacency != 0).toarray()
    verdicts = _classify(adjacency, graph.directed, parameters, parts)
    ranked = sorted(verdicts, key=lambda verdict: (-verdict.probability, -verdict.p_value))
    target = statistics(packed(adjacency)[None], graph.directed)[0]
    tables = {
        MECHANISMS.name: mechanisms_table(ranked),
        SIMULATED.name: simulated_table(verdicts, target),
    }
    is_weighted = graph.edges["weight"].n_unique() > 1
    steps = ["Ignored the weights: mechanisms decide only which edges exist."] * is_weighted
    return picture(graph) + Result(tables, findings(ranked) + Summary(steps=steps))


MECHANISM = Analysis(
    name="mechanism",
    title="Generating mechanism",
    summary="Ask which of six mechanisms, if any, makes networks like this one.",
    citation="Langendorf & Burgess (2021), Empirically classifying network mechanisms, "
    "Scientific Reports 11, doi:10.1038/s41598-021-99251-7.",
    methods=prose.mechanism,
    inputs=GraphInputs,
    parameters=MechanismParameters,
    tables=(MECHANISMS, SIMULATED, DEGREES, ROUTES, VARIABLES),
    main=("processes", "directed"),
    estimate=estimates.mechanism,
    check=_check,
    run=_run,
)
