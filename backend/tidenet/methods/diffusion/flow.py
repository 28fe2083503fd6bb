"""One step of a diffusion: which share of each node's amount goes where."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.diffusion.product import ROW_BYTES, Block, product

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Flow:
    shares: "csr_array"  # targets in rows

    @classmethod
    def of(cls, moves: "csr_array", stays: Floats | None = None) -> "Flow":
        """`moves` has sources in rows, as an adjacency matrix does."""
        from scipy.sparse import diags_array

        shares = moves.T.tocsr()
        return cls(shares + diags_array(stays) if stays is not None and stays.any() else shares)

    @cached_property
    def _single(self) -> Block:
        return self.shares.data.astype(np.float32)

    def move(self, block: Block, out: Block) -> None:
        shares = self.shares
        # The product checks no bounds.
        assert block.shape == out.shape == (shares.shape[0], ROW_BYTES // block.itemsize)
        assert block.flags.c_contiguous
        data = shares.data if block.dtype == np.float64 else self._single
        product(shares.indptr, shares.indices, data, block, out)


def out_strength(adjacency: "csr_array") -> Floats:
    return np.asarray(adjacency.sum(axis=1), dtype=np.float64)


def divided(adjacency: "csr_array", by_source: Floats) -> "csr_array":
    return _with_entries(adjacency, adjacency.data / _at_sources(adjacency, by_source))


def metropolis(adjacency: "csr_array") -> "csr_array":
    """Moves by which no node sends or receives more than 1 in all.

    If the rest stays where it is, a walk on an undirected graph visits all nodes equally often.
    """
    sent = _at_sources(adjacency, out_strength(adjacency))
    received = adjacency.sum(axis=0)[adjacency.indices]
    return _with_entries(adjacency, adjacency.data / np.maximum(sent, received))


def symmetrically_divided(adjacency: "csr_array") -> "csr_array":
    root = np.sqrt(out_strength(adjacency))
    scale = _at_sources(adjacency, root) * root[adjacency.indices]
    return _with_entries(adjacency, adjacency.data / scale)


def remainder(moves: "csr_array") -> Floats:
    """What is not sent. Round-off counts as nothing."""
    rest = 1 - out_strength(moves)
    return np.where(rest > 1e-14, rest, 0)


def with_sign_copies(signed: "csr_array") -> "csr_array":
    """Each node twice, raised and lowered. A negative edge leads from one half to the other."""
    from scipy.sparse import block_array

    keeps, flips = signed.maximum(0), (-signed).maximum(0)
    return block_array([[keeps, flips], [flips, keeps]], format="csr")


def _at_sources(adjacency: "csr_array", values: Floats) -> Floats:
    return np.repeat(values, np.diff(adjacency.indptr))


def _with_entries(adjacency: "csr_array", entries: Floats) -> "csr_array":
    return type(adjacency)((entries, adjacency.indices, adjacency.indptr), shape=adjacency.shape)
