"""Scores against those of random seeds with like degrees.

A node is compared with the random sets in which it has the same role, seed or not. Its rank among
these is an exact p-value, but never under 1 / (sets + 1), which is too coarse for thousands of
nodes. So where it beats them all, that p-value is multiplied by the share of nodes whose record,
over all the sets, is as high for their degree. Such a value holds on average over the nodes, which
is what a false discovery rate needs, and roughly for each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.diffusion.process import Process, Seeds, block_of
from tidenet.methods.diffusion.product import block_width
from tidenet.methods.false_discovery import q_values
from tidenet.methods.parts import blocks

# A rank is valid for any statistic, if real and random seeds are treated alike: so both are rough.
ROUGH = 1e-3
_TIE = 1e-5  # relative; well above the round-off of single precision
_FEWEST_FOR_Z = 10
_FEWEST_ALIKE = 10


@dataclass(frozen=True)
class Strata:
    """Groups of nodes of like degree."""

    of_node: Ints

    @classmethod
    def by(cls, degrees: Ints, fewest: int) -> "Strata":
        """Equal degrees stay together. Rare ones join the next lower, to reach `fewest` nodes."""
        _, kind, counts = np.unique(-degrees, return_inverse=True, return_counts=True)
        groups, complete, held = [], 0, 0
        for count in counts.tolist():
            groups.append(complete)
            held += count
            if held >= fewest:
                complete, held = complete + 1, 0
        return cls(np.minimum(groups, max(complete - 1, 0))[kind])

    @cached_property
    def members(self) -> list[Ints]:
        order = np.argsort(self.of_node, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.of_node))[:-1])


@dataclass(frozen=True)
class Null:
    process: Process
    strata: Strata
    usual_record: Floats  # above the node's mean, up to a factor
    draws: int

    @classmethod
    def of(cls, process: Process, out_degrees: Ints, in_degrees: Ints, draws: int) -> "Null":
        strata = Strata.by(out_degrees, max(_FEWEST_ALIKE, isqrt(process.size) // 2))
        # Any node has its record from a seed next door; only a hub's grows with its degree.
        # Whatever this scale, the p-values hold on average. It makes them even across degrees.
        return cls(process, strata, in_degrees + 3 * in_degrees.mean(), draws)


@dataclass(frozen=True)
class Significance:
    z_score: Floats  # NaN if the random sets give no spread
    p_value: Floats
    q_value: Floats


def matched_seeds(seeds: Seeds, strata: Strata, rng: np.random.Generator) -> Iterator[Seeds]:
    """Each weight moves to another node of its seed's stratum."""
    order = np.argsort(strata.of_node[seeds.nodes], kind="stable")
    groups, counts = np.unique(strata.of_node[seeds.nodes], return_counts=True)
    wanted = [(strata.members[group], count) for group, count in zip(groups, counts, strict=True)]
    while True:
        nodes = [rng.choice(members, count, replace=False) for members, count in wanted]
        yield Seeds(np.concatenate(nodes), seeds.weights[order])


def significance(null: Null, seeds: Seeds, key: list[int]) -> Significance:
    size = null.process.size
    seeds = Seeds(seeds.nodes, seeds.weights / seeds.weights.sum())
    is_seed = np.zeros(size, dtype=np.bool_)
    is_seed[seeds.nodes] = True
    random = matched_seeds(seeds, null.strata, np.random.default_rng(key))
    tally = None
    for part in blocks(null.draws + 1, block_width(np.float32)):
        sets = [next(random) if draw else seeds for draw in range(part.start, part.stop)]
        start = block_of(sets, size, np.float32)
        scores = np.ascontiguousarray(null.process.spread(start, ROUGH)[:, : len(sets)].T)
        for one, row in zip(sets, scores, strict=True):
            if tally is None:
                tally = _Tally(row.copy(), is_seed)
            else:
                tally.add(row, one.nodes)
    assert tally is not None
    p_value = tally.p_value(null)
    return Significance(tally.z_score(), p_value, q_values(p_value))


class _Tally:
    """What the random sets gave each node."""

    def __init__(self, observed: Floats, is_seed: Bools) -> None:
        self._observed, self._is_seed = observed, is_seed
        self._bar = observed * (1 - _TIE)
        self._record = observed.copy()
        self._count, self._reached = np.zeros((2, len(observed)), dtype=np.int32)
        self._sum, self._squares = np.zeros((2, len(observed)))

    def add(self, scores: Floats, seeds: Ints) -> None:
        same_role = ~self._is_seed
        same_role[seeds] = self._is_seed[seeds]
        counted = scores * same_role
        self._count += same_role
        self._reached += (scores >= self._bar) & same_role
        np.maximum(self._record, counted, out=self._record)
        wide = counted.astype(np.float64)
        self._sum += wide
        self._squares += np.square(wide, out=wide)

    def z_score(self) -> Floats:
        count = np.maximum(self._count, 2)
        mean = self._sum / count
        spread = np.sqrt(np.maximum(self._squares - count * mean**2, 0) / (count - 1))
        is_known = (self._count >= _FEWEST_FOR_Z) & (spread > _TIE * mean)
        unknown = np.full(len(mean), np.nan)
        return np.divide(self._observed - mean, spread, out=unknown, where=is_known)

    def p_value(self, null: Null) -> Floats:
        mean = (self._sum + self._observed) / (self._count + 1)
        records = (self._record - mean) / null.usual_record
        p_value = (self._reached + 1) / (self._count + 1)
        for role in (True, False):
            peers = np.flatnonzero((2 * self._count >= null.draws) & (self._is_seed == role))
            best = peers[self._reached[peers] == 0]
            lower = np.searchsorted(np.sort(records[peers]), records[best] * (1 - _TIE))
            p_value[best] *= (len(peers) - lower) / max(len(peers), 1)
        return p_value
