"""What all diffusions share: seeds go in, and an amount for each node comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.diffusion.product import Block, block_width

EXACT = 1e-12  # the sum of all errors, as a share of the total amount
WIDTH = block_width(np.float64)


@dataclass(frozen=True)
class Seeds:
    nodes: Ints  # distinct
    weights: Floats  # positive


class Process(Protocol):
    @property
    def size(self) -> int:
        """The number of nodes."""

    def spread(self, start: Block, tolerance: float) -> Block:
        """Each column on its own, so that none depends on the others."""


def block_of(sets: Sequence[Seeds], size: int, dtype: type[np.floating] = np.float64) -> Block:
    """A column for each set; any further ones are empty."""
    block = np.zeros((size, block_width(dtype)), dtype)
    for column, seeds in enumerate(sets):
        block[seeds.nodes, column] = seeds.weights
    return block


def scores_of(process: Process, sets: Sequence[Seeds]) -> Floats:
    """Sets x nodes, for at most WIDTH sets."""
    found = process.spread(block_of(sets, process.size), EXACT)
    return np.ascontiguousarray(found[:, : len(sets)].T, dtype=np.float64)


def column_sums(block: Block) -> Block:
    return np.einsum("ij->j", block)  # several times as fast as `sum` on a narrow block


def as_shares(block: Block) -> Block:
    totals = column_sums(block)
    return block / np.where(totals > 0, totals, 1)
