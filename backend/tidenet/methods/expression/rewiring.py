"""Random networks in which every node keeps its numbers of regulators and targets."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Ints
from tidenet.methods.parts import Parts

ROUNDS = 30
FEWEST_MUTUAL = 4
EAGERNESS = 0.8  # below 1, or a lone pair of edges would be back after every second round


@dataclass(frozen=True)
class Wirings:
    """A network and its random counterparts, whose edges have the same targets."""

    sources: Ints  # networks x edges; the first network is the real one
    targets: Ints  # sorted

    def regulators(self, target: int) -> Ints:
        """Networks x the target's regulators."""
        start, stop = np.searchsorted(self.targets, [target, target + 1])
        return self.sources[:, start:stop]

    def kept(self) -> int:
        """How many of the real edges a random network has, on average."""
        keys = self.sources + (self.targets << 32)
        return round(np.isin(keys[1:], keys[0]).sum() / (len(keys) - 1))


def rewire(edges: Ints, count: int, seed: tuple[int, ...], parts: Parts) -> Wirings:
    """`edges` is sources and targets, without repeats or self-edges.

    All walks start from one point, which a walk from the real network reached (Besag and
    Clifford, 1989). A network that is itself random is then exchangeable with the others however
    slowly the walks mix, and its rank among them is an exact p-value.
    """
    sources, targets = edges
    is_mutual = np.isin(sources + (targets << 32), targets + (sources << 32))
    # Two directions between the same nodes succeed or fail together, so they move as one link,
    # unless such links are too few to trade with each other and would only hold the rest in place.
    is_mutual &= is_mutual.all() or is_mutual.sum() >= 2 * FEWEST_MUTUAL
    links = np.hstack([edges[:, is_mutual & (sources < targets)], edges[:, ~is_mutual]])
    mutual = int(is_mutual.sum()) // 2
    first, *others = np.random.default_rng(seed).spawn(count + 1)
    walk = partial(_walk, _walk(links, mutual, first), mutual)
    networks = [links, *parts.map(walk, others, "Drawing random networks")]
    both_ways = [np.hstack([one, one[::-1, :mutual]]) for one in networks]
    ordered = [one[0, np.lexsort(one)] for one in both_ways]
    return Wirings(np.array(ordered), np.sort(targets))


def _walk(links: Ints, mutual: int, rng: Generator) -> Ints:
    """In each round, links pair off within their kind and trade targets."""
    links, count = links.copy(), links.shape[1]
    partner = np.arange(count)
    for _ in range(ROUNDS):
        links[:, :mutual] = rng.permuted(links[:, :mutual], axis=0)
        for kind in (rng.permutation(mutual), mutual + rng.permutation(count - mutual)):
            partner[kind] = kind[::-1]
        sources, targets = links
        offered = targets[partner]
        # A trade needs its old and new pairs of nodes to itself. The same round would then undo
        # it, which makes the walk reversible.
        ends = np.array([targets, offered])
        pairs = sources + (ends << 32)
        if mutual:
            pairs = np.minimum(pairs, ends + (sources << 32))
        _, which, claims = np.unique(pairs.ravel(), return_inverse=True, return_counts=True)
        agrees = (claims[which] == 1).reshape(2, -1).all(axis=0) & (sources != offered)
        agrees &= rng.random(count) < np.sqrt(EAGERNESS)
        links[1] = np.where(agrees & agrees[partner], offered, targets)
    return links
