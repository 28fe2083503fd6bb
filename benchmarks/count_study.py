"""A simulated RNA-seq study with known modules. The tests use it too."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from benchmarks.simulations import Case, measured, smooth_curves
from tidenet.methods.arrays import Ints


@dataclass(frozen=True)
class CountStudy:
    genes: int = 20_000
    changing: float = 0.12  # share of the genes
    modules: int = 8
    times: tuple[float, ...] = (0, 1, 2, 4, 8, 12, 24)
    replicates: int = 3
    conditions: int = 2
    folds: tuple[float, float] = (1.5, 3.0)  # log2, from a gene's lowest to its highest
    dispersion: float = 0.04
    depth: float = 0.5  # standard deviation of its logarithm
    drift: float = 0.0  # of log depth, from the first time to the last
    all_rise: bool = False

    def draw(self, seed: int) -> tuple[Case, Ints]:
        """Raw counts, and each gene's module; 0 if it is flat."""
        rng, clock = np.random.default_rng(seed), np.linspace(0, 6, len(self.times))
        curve = smooth_curves(rng, (self.conditions, self.modules), 1.5)
        shapes = np.array([curve(time) - curve(0) for time in clock])
        shapes = np.abs(shapes) if self.all_rise else shapes
        shapes = np.dstack([0 * shapes[..., 0], shapes / np.ptp(shapes, axis=(0, 1))])
        labels = rng.integers(1, self.modules + 1, self.genes)
        labels[rng.random(self.genes) > self.changing] = 0
        logs = shapes[..., labels] * rng.uniform(*self.folds, self.genes)
        logs += rng.normal(7, 2.3, self.genes) - 12 * (rng.random(self.genes) < 0.2) * (labels == 0)
        data = measured(logs, np.array(self.times, dtype=np.float64), 0, rng, self.replicates)

        along = np.searchsorted(self.times, np.array(data.samples.times)) / (len(self.times) - 1)
        means = 2**data.values * rng.lognormal(self.drift * (along - 0.5), self.depth)
        spread = self.dispersion * rng.lognormal(0, 0.5, (self.genes, 1))
        counts = rng.poisson(rng.gamma(1 / spread, means * spread)).astype(np.float64)
        return Case(replace(data, values=counts)), labels


def recovery(modules: pl.DataFrame, labels: Ints) -> tuple[float, float, float]:
    """The flat share of the genes in modules, the kept share of changing genes, and their ARI."""
    true = labels[modules["variable"].str.slice(1).cast(pl.Int64).to_numpy() - 1]
    found = modules["module"].to_numpy()
    both = (found > 0) & (true > 0)
    return (
        1 - both.sum() / max(np.count_nonzero(found), 1),
        both.sum() / np.count_nonzero(true),
        adjusted_rand_score(true[both], found[both]),
    )
