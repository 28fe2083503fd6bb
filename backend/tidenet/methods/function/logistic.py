"""Logistic regression on pairs of a node and a label, with one model for all labels."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.function.problem import Singles

_MOST_PAIRS, _MOST_STEPS = 30_000, 50


@dataclass(frozen=True)
class Pairs:
    nodes: Ints
    labels: Ints
    truth: Bools
    weights: Floats  # how many pairs each one stands for

    def take(self, kept: Bools) -> "Pairs":
        return Pairs(self.nodes[kept], self.labels[kept], self.truth[kept], self.weights[kept])


def sample_pairs(truth: Bools, promise: Singles, seed: int) -> Pairs:
    """All true pairs, and of the false ones mostly those that look promising."""
    chance = promise + promise.mean() + 1e-9
    chance = np.minimum(chance * (_MOST_PAIRS / chance.sum()), 1)
    chance[truth | (truth.size <= _MOST_PAIRS)] = 1
    kept = np.random.default_rng(seed).random(truth.shape, np.float32) < chance
    nodes, labels = np.nonzero(kept)
    return Pairs(nodes, labels, truth[kept], 1 / chance[kept].astype(np.float64))


def log_odds(chance: Singles, floor: float = 1e-4) -> Singles:
    odds: Singles = logit(np.clip(chance, floor, 1 - floor))
    return odds


def fit_logistic(features: Singles, pairs: Pairs, penalty: float) -> Singles:
    """Coefficients for features x pairs, by Newton's method.

    The first feature is a guess at the log odds, and the penalty pulls towards it alone.
    """
    guess = np.eye(len(features))[0]

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        odds = (coefficients.astype(np.float32) @ features).astype(np.float64)
        misfit = pairs.weights @ (np.logaddexp(0, odds) - pairs.truth * odds)
        return misfit + penalty / 2 * ((coefficients - guess) ** 2).sum(), expit(odds)

    coefficients = guess
    lowest, chance = loss(coefficients)
    for _ in range(_MOST_STEPS):
        errors = (pairs.weights * (chance - pairs.truth)).astype(np.float32)
        gradient = features @ errors + penalty * (coefficients - guess)
        scaled = features * np.sqrt(pairs.weights * chance * (1 - chance)).astype(np.float32)
        step = np.linalg.solve(scaled @ scaled.T + penalty * np.eye(len(guess)), gradient)
        while (gain := gradient @ step) > 1e-3 and (tried := loss(coefficients - step))[0] > lowest:
            step /= 2
        if gain <= 1e-3:
            break
        coefficients, (lowest, chance) = coefficients - step, tried
    return coefficients.astype(np.float32)
