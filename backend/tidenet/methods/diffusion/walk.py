"""Random walk with restart: p = (1 - r) P p + r s, where dead ends return to the seeds s.

What a dead end returns is a multiple of s, so it is enough to let it vanish and rescale at the end.
"""

from dataclasses import dataclass
from math import ceil, log, log1p
from typing import TYPE_CHECKING

import numpy as np

from tidenet.methods.diffusion import flow
from tidenet.methods.diffusion.flow import Flow
from tidenet.methods.diffusion.process import as_shares, column_sums
from tidenet.methods.diffusion.product import Block

if TYPE_CHECKING:
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import SuperLU


def _onward(adjacency: "csr_array", restart: float, correct_hubs: bool) -> Flow:
    """(1 - r) P."""
    strength = flow.out_strength(adjacency)
    moves = flow.metropolis(adjacency) if correct_hubs else flow.divided(adjacency, strength)
    stays = (1 - restart) * flow.remainder(moves) * (strength > 0) if correct_hubs else None
    moves.data *= 1 - restart
    return Flow.of(moves, stays)


def most_steps(restart: float, tolerance: float) -> int:
    """Each step shrinks the error by the factor 1 - r at least."""
    return 1 if restart == 1 else ceil(log(tolerance * restart / 4) / log1p(-restart))


@dataclass(frozen=True)
class Walk:
    onward: Flow
    restart: float

    @classmethod
    def on(cls, adjacency: "csr_array", restart: float, correct_hubs: bool = False) -> "Walk":
        return cls(_onward(adjacency, restart, correct_hubs), restart)

    @property
    def size(self) -> int:
        return int(self.onward.shares.shape[0])

    def spread(self, start: Block, tolerance: float) -> Block:
        """Power iteration, written for the change of p, which bounds the error that is left."""
        found = as_shares(start)
        change, spare = np.empty_like(found), np.empty_like(found)
        self.onward.move(found, change)
        change -= (1 - self.restart) * found
        for _ in range(most_steps(self.restart, tolerance)):
            found += change
            size = column_sums(np.abs(change, out=spare))
            # Dead ends may leave as little as r in all, and rescaling then magnifies the error.
            is_done = size * (1 - self.restart) <= tolerance * self.restart**2 / 2
            if is_done.all():
                break
            change[:, is_done & (size > 0)] = 0
            self.onward.move(change, spare)
            change, spare = spare, change
        return as_shares(np.maximum(found, 0, out=found))


@dataclass(frozen=True)
class DirectWalk:
    factors: "SuperLU"

    @classmethod
    def on(cls, adjacency: "csr_array", restart: float, correct_hubs: bool = False) -> "DirectWalk":
        from scipy.sparse import eye_array
        from scipy.sparse.linalg import splu

        onward = _onward(adjacency, restart, correct_hubs).shares
        system = (eye_array(onward.shape[0]) - onward).tocsc()
        # The diagonal dominates each column, so it needs no pivoting.
        return cls(splu(system, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0))

    @property
    def size(self) -> int:
        return int(self.factors.shape[0])

    def spread(self, start: Block, tolerance: float) -> Block:
        return as_shares(self.factors.solve(start.astype(np.float64)))
