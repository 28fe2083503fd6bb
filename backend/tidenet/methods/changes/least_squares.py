"""One linear model, fitted to many variables that each have gaps of their own."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import orth

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.parts import blocks

NEGLIGIBLE = 1e-8
MOST_CELLS = 2_000_000  # in one stack of small matrices


@dataclass(frozen=True)
class Model:
    """y @ form @ y is the residual sum of squares of a variable without gaps."""

    form: Floats
    freedom: int

    @classmethod
    def of(cls, terms: Floats, whitener: Floats | None = None) -> Self:
        """`whitener @ errors` is uncorrelated."""
        span = orth(terms if whitener is None else whitener @ terms, rcond=NEGLIGIBLE)
        form = np.eye(len(terms)) - span @ span.T
        return cls(
            form if whitener is None else whitener.T @ form @ whitener, len(terms) - span.shape[1]
        )

    def residuals(self, values: Floats) -> tuple[Floats, Ints]:
        """Each variable's sum of squares and degrees of freedom.

        A gap takes the value that fits best, which is the same as leaving its sample out.
        """
        is_gap = np.isnan(values)
        filled = np.where(is_gap, 0.0, values)
        pulls = filled @ self.form
        squares, freedom = (pulls * filled).sum(axis=1), np.full(len(values), self.freedom)
        counts = is_gap.sum(axis=1)
        for count in np.unique(counts[counts > 0]).tolist():
            alike = np.flatnonzero(counts == count)
            for block in blocks(len(alike), MOST_CELLS // count**2 + 1):
                rows = alike[block]
                gaps = np.nonzero(is_gap[rows])[1].reshape(-1, count)
                sizes, axes = np.linalg.eigh(self.form[gaps[:, :, None], gaps[:, None]])
                along = np.einsum("vg,vga->va", pulls[rows[:, None], gaps], axes)
                squares[rows] -= (along**2 / np.where(sizes > NEGLIGIBLE, sizes, np.inf)).sum(1)
                freedom[rows] -= (sizes > NEGLIGIBLE).sum(axis=1)
        return squares.clip(0), freedom
