"""GEXF 1.3, with the weights and importances that Gephi's timeline plays."""

from itertools import pairwise
from pathlib import Path

import networkx as nx
import polars as pl
from networkx.readwrite.gexf import GEXFWriter

from tidenet.tables.export.graph import AnnotatedNetwork, Course, finite, node_ids, to_networkx

# NetworkX writes `weight` as one number, whatever it is given, so it goes in under this name.
_CHANGING_WEIGHT = "changing weight"


def write_gexf(network: AnnotatedNetwork, target: Path) -> None:
    ids = node_ids(network)
    graph = to_networkx(network, ids)
    graph.graph.pop("name", None)  # NetworkX would write it where the format has no such thing
    for _, node in graph.nodes(data=True):
        node["label"] = node.pop("name")
    for *_, edge in graph.edges(data=True):
        if "weight" in edge:
            edge["weight"] = abs(edge["weight"])  # Gephi's layouts need that; `sign` has the rest
    if network.course:
        _add_course(graph, network.course, ids)
    writer = GEXFWriter(graph, version="1.3")
    del writer.graph_element.attrib["name"]
    _name_the_weight(writer)
    with target.open("wb") as file:
        writer.write(file)


def _add_course(graph: nx.Graph, course: Course, ids: dict[str, str]) -> None:
    """Each value holds for as long as its time is the nearest that was sampled."""
    times = pl.concat([course.nodes["time"], course.edges["time"]]).unique().sort().to_list()
    bounds = [times[0], *((early + late) / 2 for early, late in pairwise(times)), times[-1]]
    spans = dict(zip(times, pairwise(bounds), strict=True))
    graph.graph["mode"] = "dynamic"
    for *_, element in (*graph.nodes(data=True), *graph.edges(data=True)):
        element.pop("importance", None)  # its mean over time
        element.update(start=times[0], end=times[-1])
    for node, time, importance in finite(course.nodes).drop_nulls().iter_rows():
        graph.nodes[ids[node]].setdefault("importance", []).append((importance, *spans[time]))
    for source, target, time, weight in finite(course.edges).drop_nulls().iter_rows():
        edge = graph.edges[ids[source], ids[target]]
        edge.setdefault(_CHANGING_WEIGHT, []).append((abs(weight), *spans[time]))
        edge.setdefault("signed_weight", []).append((weight, *spans[time]))


def _name_the_weight(writer: GEXFWriter) -> None:
    """Gephi takes the attribute whose id is `weight` for the edges' own."""
    for declared in writer.xml.iterfind(f".//attribute[@title='{_CHANGING_WEIGHT}']"):
        for value in writer.xml.iterfind(f".//edge/attvalues/*[@for='{declared.get('id')}']"):
            value.set("for", "weight")
        declared.attrib.update(id="weight", title="weight")
