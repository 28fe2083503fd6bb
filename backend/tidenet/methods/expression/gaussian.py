"""The conditional Gaussian model: y = level + slopes . (x - centres) + noise."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats

PENALTIES = np.geomspace(1e-4, 1e3, 15)  # per case, for predictors of unit variance
PERSISTENCES = np.linspace(0.05, 0.95, 19)


@dataclass(frozen=True)
class Gaussians:
    """Several models of one outcome."""

    level: float
    centres: Floats  # models x predictors
    slopes: Floats  # likewise

    def predict(self, x: Floats) -> Floats:
        return self.level + (self.slopes[:, None] @ (x - self.centres[..., None]))[:, 0]


def fit_gaussians(x: Floats, y: Floats) -> Gaussians:
    """`x` is models x predictors x cases.

    The slopes have a Gaussian prior, whose width is the one under which `y` is likeliest. So a
    target may have more regulators than there are cases.
    """
    level, centres = y.mean(), x.mean(axis=2)
    x, y = x - centres[..., None], y - level
    if not x.size or not y.any():
        return Gaussians(level, centres, np.zeros_like(centres))
    is_wide = x.shape[1] > len(y)
    sizes, axes = np.linalg.eigh(x.mT @ x if is_wide else x @ x.mT)
    sizes = sizes.clip(0)
    # Either way, orthogonal directions among the predictors, and how far y reaches along each.
    along = y @ axes if is_wide else ((x @ y)[:, None] @ axes)[:, 0]
    explained = along**2 * (sizes if is_wide else 1) / (y @ y)
    penalties = len(y) * PENALTIES[:, None, None]
    damped = sizes + penalties
    left = (1 - (explained / damped).sum(axis=2)).clip(1e-12)
    surprise = (len(y) - 1) * np.log(left) + np.log(damped / penalties).sum(axis=2)
    solved = axes @ (along / damped[surprise.argmin(axis=0), np.arange(len(x))])[..., None]
    return Gaussians(level, centres, (x @ solved if is_wide else solved)[..., 0])


def persistence(past: Floats, y: Floats, gaps: Floats) -> float:
    """The share of a departure from the mean that is left after a gap of 1."""
    level = y.mean()
    errors = y - level - PERSISTENCES[:, None] ** gaps * (past - level)
    return PERSISTENCES[(errors**2).sum(axis=1).argmin()]


def gap_weights(persists: float, gaps: Floats, regulators: int) -> Floats:
    """For the regulators, then the past: as one fades the others take over. 1 at a gap of 1."""
    left = persists**gaps
    return np.vstack([np.tile((1 - left) / (1 - persists), (regulators, 1)), left / persists])
