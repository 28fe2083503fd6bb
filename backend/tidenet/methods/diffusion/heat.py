"""Heat diffusion: h(t) = exp(-t L) h(0).

With L = rate (I - Q), this is a Poisson number of steps of Q. No term is negative, so nothing
cancels, and the Poisson tail bounds the error.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, log, sqrt
from typing import TYPE_CHECKING, Literal

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.diffusion import flow
from tidenet.methods.diffusion.flow import Flow
from tidenet.methods.diffusion.process import column_sums
from tidenet.methods.diffusion.product import Block

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Laplacian = Literal["random-walk", "combinatorial", "normalized"]


@dataclass(frozen=True)
class Heat:
    step: Flow
    steps: float  # expected

    @classmethod
    def on(
        cls,
        adjacency: "csr_array",
        time: float,
        laplacian: Laplacian = "random-walk",
        correct_hubs: bool = False,
    ) -> "Heat":
        """The normalised Laplacian needs a symmetric matrix."""
        strength = flow.out_strength(adjacency)
        if laplacian == "normalized":
            return cls(Flow.of(flow.symmetrically_divided(adjacency), 1.0 * (strength == 0)), time)
        if laplacian == "combinatorial":
            rate = float(strength.max())
            moves = flow.divided(adjacency, np.full_like(strength, rate))
            return cls(Flow.of(moves, 1 - strength / rate), time * rate)
        if correct_hubs:
            moves = flow.metropolis(adjacency)
            return cls(Flow.of(moves, flow.remainder(moves)), time)
        return cls(Flow.of(flow.divided(adjacency, strength), 1.0 * (strength == 0)), time)

    @property
    def size(self) -> int:
        return int(self.step.shares.shape[0])

    def spread(self, start: Block, tolerance: float) -> Block:
        return self.evolve(start, tolerance)

    def evolve(self, start: Block, tolerance: float, home: Block | None = None) -> Block:
        """What a step loses of a total of 1 is shared out as in `home`, if that is given."""
        first, *later = _poisson(self.steps, tolerance).tolist()
        found, now, spare = first * start, start.copy(), np.empty_like(start)
        for chance in later:
            self.step.move(now, spare)
            now, spare = spare, now
            if home is not None:
                now += home * np.maximum(1 - column_sums(now), 0)
            found += np.multiply(now, chance, out=spare)
        return found


@lru_cache(maxsize=16)
def _poisson(mean: float, tolerance: float) -> Floats:
    """The chances of 0, 1, ... steps, as far as they matter."""
    from scipy.special import gammaln

    if mean == 0:
        return np.ones(1)
    counts = np.arange(ceil(mean + 10 * sqrt(mean) + 30))
    chances = np.exp(counts * log(mean) - mean - gammaln(counts + 1))
    kept = chances[np.cumsum(chances[::-1])[::-1] > tolerance / 2]
    return kept / kept.sum()
