"""Diffusion through a network that changes, so that only paths that respect time carry anything."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.diffusion import flow
from tidenet.methods.diffusion.flow import Flow
from tidenet.methods.diffusion.heat import Heat
from tidenet.methods.diffusion.process import as_shares
from tidenet.methods.diffusion.product import Block

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Temporal:
    """Each sampled time's network holds until half-way to the next, in the order given."""

    intervals: Sequence[tuple[Heat, Heat]]  # their first and second halves
    restarts: bool

    @classmethod
    def on(
        cls, networks: Sequence["csr_array"], times: Floats, steps: float, restart: float | None
    ) -> "Temporal":
        """Heat, or with `restart` a walk, with `steps` chances to move expected in all.

        A node passes everything on when its edges are at their strongest, and less at other times.
        """
        peak = np.max([flow.out_strength(network) for network in networks], axis=0)

        def step(network: "csr_array") -> Flow:
            moves = flow.divided(network, peak)
            stays = flow.remainder(moves)
            if restart is None:
                return Flow.of(moves, stays)
            return Flow.of((1 - restart) * moves, (1 - restart) * stays * (peak > 0))

        flows = [step(network) for network in networks]
        halves = (np.diff(times) / (times[-1] - times[0]) * steps / 2).tolist()
        pairs = zip(flows[:-1], flows[1:], halves, strict=True)
        intervals = [(Heat(early, half), Heat(late, half)) for early, late, half in pairs]
        return cls(intervals, restart is not None)

    @property
    def size(self) -> int:
        return self.intervals[0][0].size

    def course(self, start: Block, tolerance: float) -> Iterator[Block]:
        """The amounts at each sampled time."""
        home = as_shares(start) if self.restarts else None
        now = start if home is None else home
        yield now
        for halves in self.intervals:
            for half in halves:
                now = half.evolve(now, tolerance / (2 * len(self.intervals)), home)
            yield now

    def spread(self, start: Block, tolerance: float) -> Block:
        for now in self.course(start, tolerance):
            last = now
        return last
