"""A network with all that is known of it, ready to be written in any format."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl
import polars.selectors as cs

if TYPE_CHECKING:
    import networkx as nx

# XML cannot hold most control characters, even escaped. Unicode has a picture of each.
_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"} | {
    0xFFFE: 0xFFFD,
    0xFFFF: 0xFFFD,
}


@dataclass(frozen=True)
class Course:
    """What changes with time, in one series."""

    nodes: pl.DataFrame  # node, time, importance
    edges: pl.DataFrame  # source, target, time, weight (signed)


@dataclass(frozen=True)
class AnnotatedNetwork:
    nodes: pl.DataFrame  # node, then any attributes
    edges: pl.DataFrame  # source, target, then any attributes
    directed: bool
    about: dict[str, str | float]  # attributes of the whole, such as its name
    course: Course | None = None


def for_xml(text: str) -> str:
    return text.translate(_PICTURES)


def attributes(row: dict[str, Any], clean: Callable[[str], str] = str) -> dict[str, Any]:
    """An unknown value is left out, as none of the formats has a null."""
    return {
        clean(key): clean(value) if isinstance(value, str) else value
        for key, value in row.items()
        if value is not None
    }


def finite(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(pl.when(cs.float().is_finite()).then(cs.float()))


def to_networkx(network: AnnotatedNetwork, ids: dict[str, str]) -> "nx.Graph":
    """With text that XML can hold. Each node has the given id, and its `name`."""
    import networkx as nx

    graph: nx.Graph = nx.DiGraph() if network.directed else nx.Graph()
    graph.graph.update(attributes(network.about, for_xml))
    graph.add_nodes_from(
        (ids[row["name"]], attributes(row, for_xml))
        for row in finite(network.nodes).rename({"node": "name"}).iter_rows(named=True)
    )
    graph.add_edges_from(
        (ids[row.pop("source")], ids[row.pop("target")], attributes(row, for_xml))
        for row in finite(network.edges).iter_rows(named=True)
    )
    return graph


def node_ids(network: AnnotatedNetwork) -> dict[str, str]:
    """The names themselves, unless one is not an XML name token, as GraphML's ids must be."""
    names = network.nodes["node"]
    if names.str.contains(r"^[A-Za-z0-9._:-]+$").all():
        return {name: name for name in names}
    return {name: f"n{at}" for at, name in enumerate(names)}
