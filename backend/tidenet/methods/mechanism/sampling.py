"""Networks of one form with about as many edges as the target, and how likely that many are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.mechanism.forms import Form, Size
from tidenet.methods.mechanism.statistics import statistics

_TOLERANCE = 0.1  # of the edge count, or of the missing edges if those are fewer
_PILOT = 40  # networks in each round of narrowing
_MOST_ROUNDS = 6
_PATIENCE = 8  # tries for each network wanted
_HOPELESS = 200  # tries after which a form is left if none came near
_FEWEST = 25  # networks from which anything can be learnt
_BLOCK_CELLS = 64_000_000


@dataclass(frozen=True)
class Sample:
    form: Form
    settings: Floats  # networks x (parameter, second setting)
    excess: Floats  # edges beyond the target's, in tolerances
    statistics: Floats
    likelihood: float  # of the target's edge count
    share_near: float  # of the tries, counting the target as one
    nearest: Floats  # the settings that came closest to the edge count

    @property
    def usable(self) -> bool:
        return len(self.settings) >= _FEWEST

    def at_target_density(self) -> Floats:
        """The statistics, less what is owed to the difference in edge count."""
        design = np.vander(self.excess, 3, increasing=True)
        slopes = np.linalg.solve(
            design.T @ design + np.diag([0, 1e-3, 1]), design.T @ self.statistics
        )
        return self.statistics - design[:, 1:] @ slopes[1:]


def samples(form: Form, size: Size, counts: Iterable[int], rng: Generator) -> Iterator[Sample]:
    """The sample as it reaches each of these counts, or as far as patience takes it."""
    tolerance = max(1, int(_TOLERANCE * min(size.edges, size.pairs - size.edges)))
    low, high = (0.0, 1.0) if form.exact else _narrow(form, size, tolerance, rng)
    block = int(np.clip(_BLOCK_CELLS // size.nodes**2, 4, 100))
    settings, excess = np.zeros((0, 2)), np.zeros(0)
    found: list[Floats] = []
    for wanted in counts:
        while (kept := sum(map(len, found))) < wanted and len(excess) < _PATIENCE * wanted:
            if len(excess) >= _HOPELESS and not kept:
                break
            tried = form.settings(rng.uniform(low, high, block), rng)
            networks, edges = form.simulate(size, tried, rng, size.edges + tolerance)
            settings = np.vstack([settings, tried])
            excess = np.r_[excess, (edges - size.edges) / tolerance]
            if len(networks := networks[np.abs(edges - size.edges) <= tolerance]):
                found.append(statistics(networks, size.directed))
        near = np.abs(excess) <= 1
        yield Sample(
            form,
            settings[near],
            excess[near],
            np.vstack(found) if found else np.zeros((0, 0)),
            form.exact or (high - low) * _density_at_zero(excess, tolerance),
            (kept + 1) / (len(excess) + 1),
            settings[np.abs(excess).argmin()],
        )


def _density_at_zero(excess: Floats, tolerance: int) -> float:
    """The chance of the very count, from the narrowest window that holds enough networks."""
    gaps = np.sort(np.rint(np.abs(excess) * tolerance))
    window = min(gaps[:_FEWEST][-1], tolerance)
    return float((np.sum(gaps <= window) + 0.1) / len(gaps) / (2 * window + 1))


def _narrow(form: Form, size: Size, tolerance: int, rng: Generator) -> tuple[float, float]:
    """The quantiles of the prior between which the edge count can come near the target's."""
    low, high = 0.0, 1.0
    for _ in range(_MOST_ROUNDS):
        quantiles = np.linspace(low, high, _PILOT)
        settings = form.settings(quantiles, rng)
        edges: Ints = np.concatenate(
            [
                form.simulate(size, some, rng, size.edges + tolerance)[1]
                for some in np.split(settings, 1 if size.nodes < 500 else 10)
            ]
        )
        side = np.sign(edges - size.edges) * (np.abs(edges - size.edges) > tolerance)
        passing = np.flatnonzero(side[:-1] * side[1:] <= 0)
        if not len(passing):
            break
        margin = 1 + (passing[-1] - passing[0]) // 4
        first, last = max(passing[0] - margin, 0), min(passing[-1] + 1 + margin, _PILOT - 1)
        low, high = quantiles[first], quantiles[last]
        if last - first > _PILOT // 3:
            break
    return low, high
