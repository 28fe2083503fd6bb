"""How probable a support is before its target's data are seen, learned from the whole network."""

from dataclasses import dataclass, field, replace

import numpy as np

from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.state_space.regression import MOST_SOURCES

_NEVER = -1e9
_INDEPENDENT = 0.1  # the weight, beside the sizes seen, of sources that come independently


@dataclass(frozen=True)
class Prior:
    variables: int
    caution: float  # the factor on the evidence that an edge needs
    barred: Bools | None  # targets x sources: pairs that cannot be edges
    edge: float
    memory: float = 0.5  # the chance that a variable's own past is among its sources
    trend: float = 0.1
    by_size: Floats = field(default_factory=lambda: np.zeros(MOST_SOURCES + 1))  # log factors

    @classmethod
    def open_minded(
        cls, variables: int, caution: float = 1.0, barred: Bools | None = None
    ) -> "Prior":
        return cls(variables, caution, barred, edge=min(2 / variables, 0.3))

    def after(self, inclusion: Floats) -> "Prior":
        size, memories, trends = self.variables, inclusion.trace(), inclusion[:, -1].sum()
        edges = inclusion.sum() - memories - trends
        return replace(
            self,
            edge=min(_chance(edges, size * (size - 1)), 0.5),
            memory=_chance(memories, size),
            trend=_chance(trends, size),
        )

    def with_sizes(self, sizes: Floats) -> "Prior":
        """Lean towards the numbers of sources that the targets turn out to have."""
        from scipy.special import comb

        counts, others = np.arange(len(sizes)), self.variables - 1
        expected = comb(others, counts) * self.edge**counts * (1 - self.edge) ** (others - counts)
        for chance in (self.memory, self.trend):
            expected = np.convolve(expected, [1 - chance, chance])[: len(sizes)]
        ratios = sizes / self.variables / expected.clip(1e-3)
        return replace(self, by_size=np.log(ratios + _INDEPENDENT))

    def log_odds(self, cases: int) -> Floats:
        """Targets x candidates."""
        chances = np.array([self.edge, self.memory, self.trend])
        edge, memory, trend = np.log(chances / (1 - chances))
        needed = np.log(cases) / 2 - edge
        odds = np.full((self.variables, self.variables + 1), edge - (self.caution - 1) * needed)
        if self.barred is not None:
            odds[:, :-1][self.barred] = _NEVER
        np.fill_diagonal(odds, memory)
        odds[:, -1] = trend
        return odds


def _chance(found: float, possible: int) -> float:
    """One is left out of those found, so that a lone fluke cannot vouch for itself."""
    return (max(found - 1, 0) + 0.2) / max(possible - 0.6, 0.4)
