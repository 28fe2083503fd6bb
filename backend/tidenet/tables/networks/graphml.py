"""GraphML, as Cytoscape, igraph, NetworkX, Gephi and yEd write it."""

from dataclasses import dataclass, field
from xml.sax import ContentHandler, SAXException
from xml.sax.xmlreader import AttributesImpl

import polars as pl

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import as_typed
from tidenet.tables.limits import check_size
from tidenet.tables.networks.edge_list import edge_attributes
from tidenet.tables.networks.listing import Listing
from tidenet.tables.numbers import Numbers
from tidenet.tables.rows import Rows

_NAME_KEYS = ("name", "label", "shared name", "nodelabel")
_DEEPEST = 100
_EXPORT_AGAIN = "Export the network again, as GraphML or as an edge list."


@dataclass(slots=True)
class _Element:
    line: int
    own: dict[str, str]  # its XML attributes
    data: dict[str, str] = field(default_factory=dict)  # by the id of the key


def read_graphml(file_name: str, data: bytes, notes: list[str]) -> Listing:
    graph = _parsed(file_name, data)
    edges = graph.found["edge"]
    if not edges:
        raise Refusal(file_name, "The XML holds no GraphML edge.", _EXPORT_AGAIN)
    names = _names(graph, notes)
    attributes = graph.attributes("edge")
    ends = ([edge.own.get(end, "") for edge in edges] for end in ("source", "target"))
    columns = [*([names.get(one, one) for one in ids] for ids in ends), *attributes.values()]
    header = ["source", "target", *attributes]
    lines = [edges[0].line, *(edge.line for edge in edges)]
    grid = Rows.of(file_name, [header, *zip(*columns, strict=True)], lines).grid(header)
    others = list(range(2, grid.width))
    listed = pl.DataFrame(
        {end: grid.filled_column(at, end) for at, end in enumerate(header[:2])}
        | edge_attributes(grid, Numbers(grid, "point"), others, notes, marks_edges=False)
    )
    default = graph.found["graph"][0].own.get("edgedefault") if graph.found["graph"] else None
    usual = "false" if default == "undirected" else "true"
    is_mutual = pl.Series([edge.own.get("directed", usual) in ("false", "0") for edge in edges])
    directed = not is_mutual.all()
    notes.append(f"The file is in GraphML format, and {'' if directed else 'un'}directed.")
    if directed and is_mutual.any():
        notes.append(f"Undirected edges are read as one each way: {is_mutual.sum():,} of them.")
        back = listed.filter(is_mutual).with_columns(source="target", target="source")
        listed = pl.concat([listed, back])
    return Listing(listed, list(names.values()), directed)


class _Graph(ContentHandler):
    """Keeps keys, nodes and edges as they pass, so that no tree is built."""

    def __init__(self, file_name: str) -> None:
        super().__init__()
        self.found: dict[str, list[_Element]] = {"key": [], "graph": [], "node": [], "edge": []}
        self._file_name = file_name
        self._open: list[tuple[_Element | None, str | None]] = []  # and the key that text is for

    @property
    def line(self) -> int:
        return self._locator.getLineNumber()  # type: ignore[attr-defined]

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag = name.rpartition(":")[2]
        if tag == "hyperedge" or len(self._open) > _DEEPEST:
            cause = "The graph has edges with more than two ends, or is nested too deeply."
            raise Refusal(f"{self._file_name}, line {self.line}", cause, _EXPORT_AGAIN)
        element = self._open[-1][0] if self._open else None
        if tag in self.found:
            element = _Element(self.line, dict(attrs.items()))
            self.found[tag].append(element)
            check_size(self._file_name, len(self.found[tag]), "nodes or edges")
        key = (
            attrs.get("key") if tag == "data" else tag if tag in ("default", "NodeLabel") else None
        )
        self._open.append((element, key))

    def endElement(self, name: str) -> None:
        self._open.pop()

    def characters(self, content: str) -> None:
        element, key = self._open[-1]
        if element and key and len(text := element.data.get(key, "")) < 10_000:
            element.data[key] = text + content

    def attributes(self, of: str) -> dict[str, list[str]]:
        """The values of all nodes or edges, by the name of the attribute."""
        keys = [key for key in self.found["key"] if key.own.get("for", "all") in (of, "all")]
        check_size(self._file_name, len(keys) * len(self.found[of]), "cells")
        columns = {
            key.own.get("attr.name") or key.own.get("id", "unnamed"): [
                element.data.get(key.own.get("id", ""), key.data.get("default", ""))
                for element in self.found[of]
            ]
            for key in keys
        }
        return {name: values for name, values in columns.items() if any(map(str.strip, values))}


def _parsed(file_name: str, data: bytes) -> _Graph:
    from defusedxml import DefusedXmlException, sax

    graph = _Graph(file_name)
    try:
        sax.parseString(data, graph, forbid_dtd=True)
    except DefusedXmlException as error:
        cause = "The XML has a DOCTYPE, which could refer to other files and is not read."
        raise Refusal(file_name, cause, "Remove the DOCTYPE and its entities.") from error
    except (SAXException, LookupError, ValueError) as error:  # the last two: an unknown encoding
        cause = "The XML is damaged or cut short."
        raise Refusal(f"{file_name}, line {graph.line}", cause, _EXPORT_AGAIN) from error
    return graph


def _names(graph: _Graph, notes: list[str]) -> dict[str, str]:
    """By id. Most programs number the nodes, and keep their names in an attribute."""
    nodes = graph.found["node"]
    ids = [node.own.get("id", "") for node in nodes]
    columns = {name.lower(): values for name, values in graph.attributes("node").items()}
    columns["nodelabel"] = [node.data.get("NodeLabel", "") for node in nodes]
    for key in _NAME_KEYS:
        names = as_typed(pl.Series(columns.get(key, []), dtype=pl.String))
        if (names != "").any():
            notes.append(f"Nodes are named by their '{key}'.")
            repeated = names.filter(names.is_duplicated() & (names != "")).unique().sort()
            if len(repeated):
                notes.append(
                    f"Nodes that share a name are one node: {examples(repeated.to_list())}."
                )
            return {one: name or one for one, name in zip(ids, names, strict=True) if one}
    return {one: one for one in ids if one}
