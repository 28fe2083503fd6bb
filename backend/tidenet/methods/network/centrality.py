"""How much each node matters in a network whose edge weights change over time."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tidenet.methods.arrays import Floats, Ints

DAMPING = 0.85
TOLERANCE = 1e-10


@dataclass(frozen=True)
class Graph:
    nodes: int
    sources: Ints
    targets: Ints

    def sum_by_source(self, weights: Floats) -> Floats:
        """From edges x times to nodes x times."""
        return self._incidence(self.sources) @ weights

    def sum_by_target(self, weights: Floats) -> Floats:
        return self._incidence(self.targets) @ weights

    def pagerank(self, weights: Floats) -> Floats:
        """Nodes x times. The walk goes against the edges, so regulators rank high."""
        leaving, arriving = self.sum_by_target(weights), self._incidence(self.sources)
        step = DAMPING * weights / np.where(leaving > 0, leaving, 1.0)[self.targets]
        rank, change = np.full(leaving.shape, 1 / self.nodes), np.inf
        while change > TOLERANCE:
            moved = arriving @ (step * rank[self.targets])
            moved += (1 - moved.sum(axis=0)) / self.nodes
            rank, change = moved, np.abs(moved - rank).sum(axis=0).max()
        return rank

    def k_shell(self) -> Ints:
        """Each node's core number, with directions ignored."""
        links = (self._incidence(self.sources) @ self._incidence(self.targets).T).tocsr()
        links = ((links + links.T) > 0).astype(np.int64)
        shell, is_left, level = np.zeros(self.nodes, np.int64), np.ones(self.nodes, np.bool_), 0
        while is_left.any():
            degree = links @ is_left
            level = max(level, degree[is_left].min())
            shell[is_left] = level
            is_left &= degree > level
        return shell

    def _incidence(self, ends: Ints) -> sparse.csr_array:
        edges = np.arange(len(ends))
        return sparse.csr_array((np.ones(len(ends)), (ends, edges)), (self.nodes, len(ends)))
