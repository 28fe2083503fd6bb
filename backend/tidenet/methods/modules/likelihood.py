"""How likely a variable is in each module, by its values or by its shape alone.

By values:  variable = curve + noise.
By shape:   size * (variable - level) = strength * curve + noise.

Level, size and strength belong to the variable and are integrated out. That makes the second a
true density on the sphere where z-scores lie, so BIC gains nothing from tiling that sphere or
from parting the noisy members of a module from the clean ones.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.modules.gaps import Products

NEGLIGIBLE = -20.0  # log of a probability that is taken as zero
KNOTS = 257


class Weights(NamedTuple):
    """Posterior expectations. By values, size and strength are 1."""

    log_likelihood: float
    memberships: Floats  # variables x modules
    pull: Floats  # variables x modules: membership * size * strength
    mass: Floats  # variables x modules: membership * strength^2
    size: Floats  # variables: root mean square


class ByValues:
    def weigh(self, products: Products, seen: Ints, shares: Floats) -> Weights:
        memberships = products.cross - 0.5 * products.curve + np.log(shares)
        total = _normalise(memberships, -np.inf)
        total -= 0.5 * (products.own + products.log_determinant + seen * np.log(2 * np.pi)).sum()
        return Weights(total, memberships, memberships, memberships, np.ones(len(seen)))


@dataclass(frozen=True)
class ByShape:
    """Strength^2 is chi-squared over its degrees of freedom, `evenness`."""

    evenness: float
    table: Floats  # values seen x KNOTS x 2: see `_tabulate`
    constant: Floats  # values seen

    @classmethod
    def of(cls, seen: Ints, evenness: float) -> "ByShape":
        table, constant = np.zeros((seen.max() + 1, KNOTS, 2)), np.zeros(seen.max() + 1)
        for count in np.unique(seen):
            half = (count - 1) / 2
            table[count] = _tabulate(count - 1, evenness)
            constant[count] = gammaln(half) - half * np.log(np.pi) + np.log(count / 2)
        return cls(evenness, table, constant)

    def weigh(self, products: Products, seen: Ints, shares: Floats) -> Weights:
        memberships, pull, mass = np.empty((3, *products.cross.shape))
        _score_shapes(
            products, seen, np.log(shares), self.evenness, self.table, memberships, pull, mass
        )
        total = _normalise(memberships, np.log(max(1 - shares.sum(), 1e-12)))
        pull *= memberships
        mass *= memberships
        size = np.sqrt((seen - 1 + np.vecdot(pull, products.cross)) / products.own)
        alone = (seen - 1) * np.log(products.own) + products.log_determinant
        return Weights(
            total + (self.constant[seen] - alone / 2).sum(), memberships, pull, mass, size
        )


Likelihood = ByValues | ByShape


def _tabulate(rank: int, evenness: float) -> Floats:
    """The smooth part of log F(c) / F(0), and its slope, on even knots from c = -1 to 1.

    F(c), the integral of exp((rank - evenness) x / 2) / (cosh x - c)^power over x, is what is left
    after integrating over size and strength. Its pole, (1 - c)^(1/2 - power), is taken out.
    """
    power, tilt = (rank + evenness) / 2, (rank - evenness) / (rank + evenness)
    cosine = np.linspace(-1, 1 - 1e-9, KNOTS)[:, None]
    peak = np.arctanh(tilt) - np.arcsinh(tilt * cosine / np.sqrt(1 - tilt**2))
    width = (power * (np.cosh(peak) / (np.cosh(peak) - cosine) - tilt**2)) ** -0.5
    nodes = np.linspace(-4, 4, 33)
    x = peak + width * np.sinh(nodes)
    distance = np.cosh(x) - cosine
    logs = power * (tilt * x - np.log(distance / (1 - cosine))) - np.log(1 - cosine) / 2
    top = logs.max(axis=1, keepdims=True)
    smooth = top[:, 0] + np.log((width * np.exp(logs - top)) @ np.cosh(nodes))
    slope = np.gradient(smooth, 2 / (KNOTS - 1), edge_order=2)
    return np.column_stack([smooth - smooth[KNOTS // 2], slope])


@compiled
def _score_shapes(
    products: Products,
    seen: Ints,
    log_shares: Floats,
    evenness: float,
    table: Floats,
    scores: Floats,
    pull: Floats,
    mass: Floats,
) -> None:
    """Write each module's log odds against noise alone, and the expectations given the module."""
    own, cross, curve, _ = products
    shrinks, priors = log_shares.copy(), log_shares.copy()
    for row in range(len(own)):
        count, unit = seen[row], 1 / np.sqrt(own[row])
        pole = (count + evenness) / 2 - 1
        for k in range(len(log_shares)):
            if row == 0 or curve[row, k] != curve[row - 1, k]:  # they differ only by gaps
                shrinks[k] = 1 / np.sqrt(curve[row, k] + evenness)
                priors[k] = log_shares[k] + evenness * np.log(shrinks[k] * np.sqrt(evenness))
            shrink = shrinks[k]
            cosine = min(max(cross[row, k] * unit * shrink, -1.0), 1 - 1e-14)
            position = (cosine + 1) * ((KNOTS - 1) / 2)
            knot = min(int(position), KNOTS - 2)
            right = position - knot
            smooth = (1 - right) * table[count, knot, 0] + right * table[count, knot + 1, 0]
            slope = (1 - right) * table[count, knot, 1] + right * table[count, knot + 1, 1]
            slope += pole / (1 - cosine)
            scores[row, k] = priors[k] + smooth - pole * np.log(1 - cosine)
            pull[row, k] = slope * unit * shrink
            mass[row, k] = (evenness + cosine * slope) * shrink**2


@compiled
def _normalise(scores: Floats, rest: float) -> float:
    """Turn each row of log scores into probabilities; give the sum of the rows' log totals.

    `rest` is the log score of being in none of the columns.
    """
    log_total = 0.0
    for row in range(len(scores)):
        top, total = scores[row, 0], 0.0
        for k in range(1, scores.shape[1]):
            top = max(top, scores[row, k])
        for k in range(scores.shape[1]):
            below = scores[row, k] - top
            scores[row, k] = np.exp(below) if below > NEGLIGIBLE else 0.0
            total += scores[row, k]
        if rest - top > NEGLIGIBLE:
            top = max(top, rest + NEGLIGIBLE)  # the columns keep their order, however unlikely
            total += np.exp(rest - top)
        for k in range(scores.shape[1]):
            scores[row, k] /= total
        log_total += top + np.log(total)
    return log_total
