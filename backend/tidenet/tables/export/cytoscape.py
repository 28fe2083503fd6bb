"""Cytoscape JSON (.cyjs), as the desktop program imports it and Cytoscape.js takes it."""

import json
from pathlib import Path

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from tidenet.tables.export.graph import AnnotatedNetwork, attributes, finite

MOST_SPRUNG_NODES = 1000  # the spring layout's time grows with their square
SPACING = 90  # pixels; Cytoscape's default node is 75 wide
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def write_cytoscape(network: AnnotatedNetwork, target: Path) -> None:
    places = _places(network)
    nodes = [
        {
            "data": {"id": (name := row.pop("node")), "name": name, **attributes(row)},
            "position": dict(zip("xy", places[name].round(1).tolist(), strict=True)),
        }
        for row in finite(network.nodes).iter_rows(named=True)
    ]
    edges = [{"data": attributes(row)} for row in finite(network.edges).iter_rows(named=True)]
    document = {
        "format_version": "1.0",
        "generated_by": "tidenet",
        "target_cytoscapejs_version": "~2.1",
        "data": network.about | {"directed": network.directed},
        "elements": {"nodes": nodes, "edges": edges},
    }
    target.write_text(json.dumps(document), encoding="ascii")


def _places(network: AnnotatedNetwork) -> dict[str, NDArray[np.float64]]:
    """Cytoscape lays out no JSON file, so nodes without a position would lie in one heap."""
    graph = nx.Graph(network.edges.select("source", "target").iter_rows())
    places, taken = {}, 0
    if 0 < len(graph) <= MOST_SPRUNG_NODES:
        radius = 1.5 * SPACING * np.sqrt(len(graph))
        places = nx.spring_layout(graph, scale=radius, seed=1, method="energy")
        taken = int(2 * (radius / SPACING + 1) ** 2)
    # The others go round them in a sunflower's spiral, the best linked first.
    degrees = dict(graph.degree)
    others = [name for name in network.nodes["node"] if name not in places]
    for at, name in enumerate(sorted(others, key=lambda name: -degrees.get(name, 0)), taken):
        angle = at * _GOLDEN_ANGLE
        places[name] = SPACING * np.sqrt(at) * np.array([np.cos(angle), np.sin(angle)])
    return places
