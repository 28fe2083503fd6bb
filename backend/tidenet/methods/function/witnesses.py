"""The labelled nodes that speak for a call."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.function.problem import UNLABELLED, Problem
from tidenet.methods.function.similarity import strongest
from tidenet.methods.parts import blocks

_PAIRS_PER_BLOCK = 2000


@dataclass(frozen=True)
class Witnesses:
    nodes: Ints
    witnesses: Ints
    shares: Floats  # of the node's vote over these links


def voting(problem: Problem, links: csr_array, calls: Ints) -> tuple[coo_array, Ints]:
    """The links to nodes whose labels a call could use, and which of them agree with it.

    A node without a call has -1.
    """
    pairs = links.tocoo()
    own, other = problem.folds[pairs.row], problem.folds[pairs.col]
    kept = (calls[pairs.row] >= 0) & (other != UNLABELLED) & (other != own)
    heard = coo_array((pairs.data[kept], (pairs.row[kept], pairs.col[kept])), shape=links.shape)
    return heard, np.flatnonzero(problem.labels[heard.col, calls[heard.row]])


def witnesses(problem: Problem, links: csr_array, calls: Ints, most: int) -> Witnesses:
    heard, agreeing = voting(problem, links, calls)
    turnout = np.bincount(heard.row, heard.data)
    best = strongest(heard, most, agreeing).tocoo()
    return Witnesses(best.row, best.col, best.data / turnout[best.row])


def go_betweens(links: csr_array, found: Witnesses) -> Ints:
    """The most telling neighbour that each pair shares, or -1 if the two are linked themselves."""
    telling = links @ diags_array(1 / np.maximum(np.diff(links.indptr), 1))
    between = np.full(len(found.nodes), -1)
    for block in blocks(len(between), _PAIRS_PER_BLOCK):
        nodes, others = found.nodes[block], found.witnesses[block]
        best = strongest(telling[nodes].multiply(links[others]).tocoo(), 1).tocoo()
        between[block][best.row] = best.col
        between[block][links[nodes, others] > 0] = -1
    return between
