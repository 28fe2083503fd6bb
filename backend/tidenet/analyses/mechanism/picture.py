"""What the page draws of the network itself."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Table
from tidenet.analyses.graph.graph import Graph

MOST_DRAWN = 300
DEGREES = Table(
    "degrees",
    "The nodes, best linked first.",
    {"node": "Its name.", "degree": "How many other nodes it is linked with, in either direction."},
)


def picture(graph: Graph) -> Result:
    """The tables from which the page draws the best linked nodes."""
    degree = ((graph.adjacency + graph.adjacency.T) != 0).sum(axis=1)
    order = np.argsort(-degree, kind="stable")
    table = pl.DataFrame({"node": graph.nodes.gather(order), "degree": degree[order]})
    return graph.record(order[:MOST_DRAWN]) + Result({DEGREES.name: table})
