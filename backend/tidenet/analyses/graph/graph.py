"""A network as a sparse matrix with names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary, Table
from tidenet.analyses.names import matches
from tidenet.analyses.study import variables_table
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_ROUTES = 5000
ROUTES = Table(
    "routes",
    "The strongest edges between the nodes that the page draws.",
    {
        "source": "Where the edge starts.",
        "target": "Where it ends.",
        "confidence": "Its confidence, or 1 if it has none.",
        "sign": "1 or -1, or 0 if it has none.",
    },
)


@dataclass(frozen=True)
class Graph:
    nodes: pl.Series  # names, sorted
    # Source and target as places in `nodes`, a positive weight, sign (0 if unknown), confidence.
    # An undirected edge stands once.
    edges: pl.DataFrame
    directed: bool
    aliases: Mapping[str, tuple[str, ...]]
    summary: Summary

    @cached_property
    def adjacency(self) -> "csr_array":
        """Weights, with sources in rows. Symmetric if the graph is undirected."""
        return self.matrix(pl.col("weight"))

    def matrix(self, entry: pl.Expr) -> "csr_array":
        """Like `adjacency`, with another value for each edge."""
        from scipy.sparse import csr_array

        edges = self.edges.select("source", "target", entry=entry)
        if not self.directed:
            back = edges.select(source="target", target="source", entry="entry")
            edges = pl.concat([edges, back.filter(pl.col("source") != pl.col("target"))])
        source, target, entries = (column.to_numpy() for column in edges)
        return csr_array((entries, (source, target)), shape=(len(self.nodes),) * 2)

    def find(self, names: Sequence[str], place: str) -> tuple[list[list[int]], Summary]:
        """The nodes that each name may mean. Lists the misses, and refuses if all are."""
        found = matches(names, self.nodes.to_list(), self.aliases)
        unknown = sorted({name for name, at in zip(names, found, strict=True) if not at})
        if not any(found):
            between = " between modules" if self.summary.facts["level"] == "modules" else ""
            raise Refusal(
                place,
                f"None of its names is a node of the network{between}. It has {examples(unknown)}; "
                f"the network has {examples(self.nodes.head(5).to_list())}.",
                "Name modules, or use a network between variables."
                if between
                else "Use the same kind of identifier in both.",
            )
        warning = (
            f"Left out the names in '{place}' that are not in the network: {examples(unknown, 20)}."
        )
        facts = {f"unknown_{place}": [*unknown[:MOST_ROUTES]]}
        return found, Summary.model_validate(
            {"warnings": [warning], "facts": facts} if unknown else {}
        )

    def without_loops(self) -> "Graph":
        edges = self.edges.filter(pl.col("source") != pl.col("target"))
        if edges.is_empty():
            cause = "Every edge leads from a node to itself."
            raise Refusal("network", cause, "Give at least one edge between two nodes.")
        loops = self.edges.height - edges.height
        step = f"Left out {counted(loops, 'edge')} from a node to itself."
        return replace(
            self, edges=edges, summary=self.summary + Summary(steps=[step] * (loops > 0))
        )

    def record(self, *drawn: Ints) -> Result:
        """What was done to the network, its nodes for searching, and the edges in each picture."""
        from scipy.sparse import csr_array

        source, target, weight = (self.edges[c].to_numpy() for c in ("source", "target", "weight"))
        rows = np.arange(1, len(source) + 1, dtype=np.int32)  # from 1, as 0 is no entry
        row_of = csr_array((rows, (source, target)), shape=(len(self.nodes),) * 2)
        is_kept = np.zeros(len(rows), dtype=np.bool_)
        for nodes in map(np.unique, drawn):
            among = np.sort(row_of[nodes][:, nodes].data) - 1
            among = among[source[among] != target[among]]
            is_kept[among[np.argsort(-weight[among], kind="stable")[:MOST_ROUTES]]] = True
        best = self.edges.filter(is_kept).sort("weight", descending=True, maintain_order=True)
        named = best.with_columns(self.nodes.gather(best[e]).alias(e) for e in ("source", "target"))
        tables = variables_table(self.nodes.to_list(), self.aliases, {})
        return Result(tables | {ROUTES.name: named.select(*ROUTES.columns)}, self.summary)
