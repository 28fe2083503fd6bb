"""Checking and computing `neighbors`."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary
from tidenet.analyses.diffusion.request import MOST_ROWS, NeighborsParameters, SeededInputs
from tidenet.analyses.diffusion.seeds import origins_of
from tidenet.analyses.diffusion.tables import NEIGHBORS, ORIGINS
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.graph.loading import load_graph
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Ints
from tidenet.methods.diffusion.neighbors import Neighborhood, neighborhoods
from tidenet.methods.parts import Parts, blocks

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DRAWN = 60
_CELLS_AT_ONCE = 2_000_000  # origins times nodes
_BLOCKS_AT_ONCE = 8
_EDGE = {"hops": "1", "weighted": "1 / its weight", "length": "its weight"}


def graph_and_origins(
    inputs: SeededInputs, parameters: NeighborsParameters
) -> tuple[Graph, Ints, Summary]:
    if parameters.distance == "hops" and (parameters.depth or 1) % 1:
        raise Refusal("depth", "Hops are whole numbers.", "Round it, or choose another distance.")
    graph = load_graph(inputs, parameters).without_loops()
    return graph, *origins_of(graph, inputs, parameters.start)


def find_neighbors(inputs: SeededInputs, parameters: NeighborsParameters, parts: Parts) -> Result:
    graph, origins, summary = graph_and_origins(inputs, parameters)
    is_plain = parameters.distance == "hops" and parameters.top is None
    depth = parameters.depth or (1 if is_plain else np.inf)
    found = _search(_lengths(graph, parameters), origins, depth, parameters.top, parts)
    counts = np.array([len(one.nodes) for one in found])
    distances = np.concatenate([one.distances for one in found])
    columns = {
        "origin": graph.nodes.gather(np.repeat(origins, counts)),
        "node": graph.nodes.gather(np.concatenate([one.nodes for one in found])),
        "distance": distances.astype(np.int64) if parameters.distance == "hops" else distances,
        "via": graph.nodes.gather(np.concatenate([one.via for one in found])),
        "drawn": np.concatenate([np.arange(count) < _DRAWN for count in counts]),
    }
    sizes = pl.DataFrame({"origin": graph.nodes.gather(origins), "neighbors": counts})
    tables = {
        NEIGHBORS.name: pl.DataFrame(columns),
        ORIGINS.name: sizes.sort("neighbors", descending=True, maintain_order=True),
    }
    drawn = [np.append(one.nodes[:_DRAWN], at) for at, one in zip(origins, found, strict=True)]
    way = "either way" if parameters.direction == "both" else parameters.direction
    step = (
        f"Searched{f' {way}' if graph.directed else ''} from {counted(len(origins), 'origin')}"
        f"{f' to a distance of {depth:g}' if np.isfinite(depth) else ''}"
        f"{f' for the nearest {parameters.top:,}' if parameters.top else ''}. "
        f"An edge counts {_EDGE[parameters.distance]}, whatever its sign."
    )
    summary += Summary(steps=[step], findings=_findings(tables[NEIGHBORS.name], sizes))
    return Result(tables) + graph.record(*drawn) + Result(summary=summary)


def _lengths(graph: Graph, parameters: NeighborsParameters) -> "csr_array":
    weight = pl.col("weight")
    length = {"hops": pl.lit(1.0), "weighted": 1 / weight, "length": weight}[parameters.distance]
    lengths = graph.matrix(length)
    if parameters.direction == "both":  # the shorter of two opposite edges, or the only one
        shorter = lengths.minimum(lengths.T)
        longer = lengths.maximum(lengths.T)
        return (longer - longer * (shorter > 0) + shorter).tocsr()
    return lengths.T.tocsr() if parameters.direction == "upstream" else lengths


def _search(
    lengths: "csr_array", origins: Ints, depth: float, top: int | None, parts: Parts
) -> list[Neighborhood]:
    size = max(1, _CELLS_AT_ONCE // lengths.shape[0])
    tasks = [origins[block] for block in blocks(len(origins), size)]
    search, found = partial(neighborhoods, lengths, depth, top), list[Neighborhood]()
    for batch in blocks(len(tasks), _BLOCKS_AT_ONCE):
        stage = parts.during(batch.start / len(tasks), batch.stop / len(tasks))
        found += [one for some in stage.map(search, tasks[batch], "Searching") for one in some]
        if sum(len(one.nodes) for one in found) > MOST_ROWS:
            cause = f"There are more than {MOST_ROWS:,} neighbours, which is the limit."
            raise Refusal("depth", cause, "Lower it, set 'top', or give fewer seeds.")
    return found


def _findings(neighbors: pl.DataFrame, sizes: pl.DataFrame) -> list[str]:
    if neighbors.is_empty():
        return ["There is no neighbour in that direction and within that distance."]
    names = neighbors["node"].unique(maintain_order=True).to_list()
    if sizes.height == 1:
        return [f"'{sizes[0, 0]}' has {counted(len(names), 'neighbour')}: {examples(names)}."]
    findings = [f"The {sizes.height:,} origins have {counted(len(names), 'neighbour')} in all."]
    shared = neighbors.group_by("node").len().filter(pl.col("len") > 1)
    if shared.height:
        most = shared.sort("len", "node", descending=[True, False])["node"].to_list()
        findings.append(f"Near more than one origin, the most shared first: {examples(most)}.")
    if lonely := sizes.filter(neighbors=0)["origin"].to_list():
        findings.append(f"Without a neighbour: {examples(lonely)}.")
    return findings
