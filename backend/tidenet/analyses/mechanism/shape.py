"""A graph as the dense matrix that mechanisms and comparisons look at."""

from dataclasses import replace

import numpy as np
import polars as pl

from tidenet.analyses.declaration import ParametersT, Result, Summary, Table
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.graph.loading import load_graph
from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats

MOST_DRAWN = 300
DEGREES = Table(
    "degrees",
    "The nodes, best linked first.",
    {"node": "Its name.", "degree": "How many other nodes it is linked with, in either direction."},
)


def direction_is_assumed(inputs: GraphInputs, parameters: GraphParameters) -> bool:
    network = inputs.network
    return parameters.directed is None and network.directed is None and not network.inference


def undirected(parameters: ParametersT) -> ParametersT:
    return parameters.model_copy(update={"directed": False})


def load_shape(
    inputs: GraphInputs, parameters: GraphParameters, most_nodes: int, place: str = "network"
) -> Graph:
    """Without self-loops, and undirected if every edge is listed both ways with one weight."""
    graph = load_graph(inputs, parameters)
    if len(graph.nodes) > most_nodes:
        cause = f"It has {len(graph.nodes):,} nodes, and the limit is {most_nodes:,}."
        raise Refusal(place, cause, "Give a part of it, such as one module.")
    if direction_is_assumed(inputs, parameters) and not (graph.adjacency != graph.adjacency.T).nnz:
        graph = load_graph(inputs, undirected(parameters))
        step = "Took the network as undirected, as every edge is listed in both directions."
        graph = replace(graph, summary=Summary(steps=[step]) + graph.summary)
    edges = graph.edges.filter(pl.col("source") != pl.col("target"))
    if edges.is_empty():
        raise Refusal(place, "It has no edge between two nodes.", "Choose another network.")
    loops = graph.edges.height - edges.height
    steps = [f"Left out {counted(loops, 'self-loop')}."] if loops else []
    return replace(graph, edges=edges, summary=graph.summary + Summary(steps=steps))


def dense(graph: Graph, weighted: bool) -> Floats:
    return (graph.adjacency if weighted else graph.adjacency != 0).toarray().astype(float)


def picture(graph: Graph) -> Result:
    """The tables from which the page draws the best linked nodes."""
    degree = ((graph.adjacency + graph.adjacency.T) != 0).sum(axis=1)
    order = np.argsort(-degree, kind="stable")
    table = pl.DataFrame({"node": graph.nodes.gather(order), "degree": degree[order]})
    return graph.record(order[:MOST_DRAWN]) + Result({DEGREES.name: table})
