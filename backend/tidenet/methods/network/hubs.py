"""Regulators are often hubs: one that acts on many targets is likelier to act on one more."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.parts import blocks

# The shares of the targets that a regulator may have. All are well under a half, so that no edge
# becomes probable without evidence of its own.
SHARES = np.array([0.0005, 0.002, 0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.35], np.float32)
MOST_EXPECTED = 4.0  # regulators of one target
WITNESSES = 2.0


def witness_weights(values: Floats) -> Floats:
    """Look-alike targets repeat the same accident, so a group of them counts as WITNESSES."""
    unit = values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-12)
    others = unit[:: max(1, len(unit) // 2000)]
    alike = [
        np.square(np.square(unit[rows] @ others.T)).sum(axis=1) for rows in blocks(len(unit), 1000)
    ]
    return np.minimum(WITNESSES * len(others) / (np.concatenate(alike) * len(unit)), 1.0)


def hub_rates(factors: Floats, witness: Floats, base: float) -> Floats:
    """Each edge's prior probability, given the Bayes factors of the regulator's other targets.

    Both are targets x regulators. The distribution of shares is itself fitted to all regulators.
    """
    chunks, witness = (
        blocks(len(factors), -(-20_000 // factors.shape[1])),
        witness.astype(np.float32),
    )

    def log_support(rows: slice) -> Floats:
        """Shares x targets x regulators."""
        return witness[rows, None] * np.log(1 + SHARES[:, None, None] * (factors[rows] - 1))

    total = np.zeros((len(SHARES), factors.shape[1]))
    for rows in chunks:
        total += log_support(rows).sum(axis=1)
    likelihood = np.exp(total - total.max(axis=0))
    first = np.sqrt(SHARES * np.exp(-SHARES.astype(np.float64) / base))[:, None] + 1e-30
    prior = first = first / first.sum()
    for _ in range(20):
        posterior = likelihood * prior
        posterior /= posterior.sum(axis=0)
        prior = (posterior.sum(axis=1, keepdims=True) + 5 * first) / (factors.shape[1] + 5)

    rates, with_all = np.empty_like(factors), posterior[:, None].astype(np.float32) + 1e-25
    for rows in chunks:
        without = with_all * np.exp(-log_support(rows))
        rates[rows] = np.tensordot(SHARES, without, 1) / without.sum(axis=0)
    rates *= np.minimum(MOST_EXPECTED / rates.sum(axis=1, keepdims=True), 1.0)
    return rates
