"""The votes that reach a node over each range: from next door to far away."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.function.collective import balanced
from tidenet.methods.function.problem import FAINTEST, Layer, Problem, Singles
from tidenet.methods.function.similarity import shared_neighbours
from tidenet.methods.parts import Parts, blocks

WALKS = (1, 1, 1, 7)  # how many further steps each range pools: 1, 2, 3, and 4 to 10
_LABELS_PER_BLOCK = 63


@dataclass(frozen=True)
class Ranges:
    """The ranges of one layer: `alike`, the walks, `alike` twice over, and `sides`."""

    step: csr_array
    alike: csr_array  # nodes with much the same neighbours
    sides: tuple[csr_array, ...]  # targets alone and sources alone, if links have a direction

    def __len__(self) -> int:
        return 2 + len(WALKS) + len(self.sides)

    def votes(self, ballots: Singles, asked: Ints) -> list[Singles]:
        of_alike = self.alike @ ballots
        found, wave = [of_alike[asked]], ballots
        for steps in WALKS:
            found.append(np.zeros_like(found[0]))
            for _ in range(steps):
                wave = self.step @ wave
                found[-1] += wave[asked]
        means = of_alike / np.maximum(self.alike.sum(axis=1), FAINTEST)[:, None]
        found.append(self.alike[asked] @ means)
        return found + [side[asked] @ ballots for side in self.sides]


def ranges_of(layer: Layer, parts: Parts) -> Ranges:
    step, alike = balanced(layer.links), shared_neighbours(layer.links, parts)
    if layer.arrows is None:
        return Ranges(step, alike, ())
    outward = step.multiply(layer.arrows > 0).tocsr()
    return Ranges(step, alike, (outward, outward.T.tocsr()))


def gather(problem: Problem, ranges: list[Ranges], asked: Ints, voters: Bools) -> Singles:
    """Ranges x asked nodes x labels, with the turnout as a last label."""
    count = problem.labels.shape[1]
    votes = np.empty((sum(map(len, ranges)), len(asked), count + 1), np.float32)
    for block in blocks(count, _LABELS_PER_BLOCK):
        ballots = problem.ballots(voters, block)
        found = np.stack([one for layer in ranges for one in layer.votes(ballots, asked)])
        votes[..., block], votes[..., -1] = found[..., :-1], found[..., -1]
    return votes
