"""GraphML, for Cytoscape, igraph, yEd and most others."""

from pathlib import Path

import networkx as nx

from tidenet.tables.export.graph import AnnotatedNetwork, node_ids, to_networkx


def write_graphml(network: AnnotatedNetwork, target: Path) -> None:
    writer = nx.GraphMLWriter(to_networkx(network, node_ids(network)))
    # NetworkX spells truth values as Python does, which XML Schema and igraph do not take.
    truths = {key.get("id") for key in writer.xml if key.get("attr.type") == "boolean"}
    for data in writer.xml.iter("data"):
        if data.get("key") in truths:
            data.text = data.text.lower()
    with target.open("wb") as file:
        writer.dump(file)
