"""A graph as the dense matrix that mechanisms and comparisons look at."""

from dataclasses import replace

import polars as pl

from tidenet.analyses.declaration import ParametersT, Summary
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.graph.loading import load_graph
from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Floats


def load_shape(
    inputs: GraphInputs, parameters: GraphParameters, most_nodes: int, weighted: bool
) -> Graph:
    """Without self-loops, and undirected if it is the same both ways and nothing says otherwise."""
    graph = load_graph(inputs, parameters)
    if len(graph.nodes) > most_nodes:
        cause = f"It has {len(graph.nodes):,} nodes, and the limit is {most_nodes:,}."
        raise Refusal("network", cause, "Give a part of it, such as one module.")
    matrix = graph.adjacency if weighted else graph.adjacency != 0
    if _direction_is_assumed(inputs, parameters) and not (matrix != matrix.T).nnz:
        graph = load_graph(inputs, undirected(parameters))
        step = "Took the network as undirected, as every edge is listed in both directions."
        graph = replace(graph, summary=Summary(steps=[step]) + graph.summary)
    return graph.without_loops()


def may_be_undirected(graph: Graph, inputs: GraphInputs, parameters: GraphParameters) -> bool:
    """An undirected network is often listed with each edge once, and then none runs both ways."""
    both_ways = (graph.adjacency != 0).multiply(graph.adjacency.T != 0)
    return _direction_is_assumed(inputs, parameters) and not both_ways.count_nonzero()


def _direction_is_assumed(inputs: GraphInputs, parameters: GraphParameters) -> bool:
    network = inputs.network
    return parameters.directed is None and network.directed is None and not network.inference


def undirected(parameters: ParametersT) -> ParametersT:
    return parameters.model_copy(update={"directed": False})


def without_loop_only_nodes(inputs: GraphInputs) -> GraphInputs:
    """A list that omits the nodes without an edge would omit these too, but for their self-loops.

    Were they kept, they would be taken for all the isolated nodes that there are.
    """
    network, is_loop = inputs.network, pl.col("source") == pl.col("target")
    if inputs.nodes or network.nodes or network.inference:
        return inputs
    loops, edges = network.edges.filter(is_loop), network.edges.filter(~is_loop)
    looped, linked = set(loops["source"]), {*edges["source"], *edges["target"]}
    if looped <= linked or linked <= looped:  # with a loop on every node, none is omitted
        return inputs
    lone = sorted(looped - linked)
    note = f"Left out the nodes that are linked only to themselves: {examples(lone)}."
    kept = network.edges.filter(~pl.col("source").is_in(lone))
    return inputs.model_copy(
        update={"network": replace(network, edges=kept, notes=(*network.notes, note))}
    )


def dense(graph: Graph, weighted: bool) -> Floats:
    return (graph.adjacency if weighted else graph.adjacency != 0).toarray().astype(float)
