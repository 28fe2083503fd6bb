"""A small neural network that learns to tell simulated networks apart."""

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Floats

_HIDDEN = 32
_STEPS = 300
_BATCH = 128
_RATE = 0.01
_DECAY = 0.3
_NOISE = 0.15  # standard deviations; it keeps the classifier from leaning on any one statistic


def log_likelihoods(groups: list[Floats], target: Floats, rng: Generator) -> Floats:
    """Of the target under each group, up to a constant: the logits, trained on equal shares."""
    if len(groups) == 1:
        return np.zeros(1)
    pooled, sizes = np.vstack(groups), np.array([len(group) for group in groups])
    centre, scale = pooled.mean(axis=0), pooled.std(axis=0) + 1e-3
    rows = np.clip((np.vstack([pooled, target]) - centre) / scale, -5, 5)
    rows = np.column_stack([rows, np.ones(len(rows))]).astype(np.float32)
    labels = rng.integers(len(groups), size=(_STEPS, _BATCH))
    picks = (np.cumsum(sizes) - sizes)[labels] + rng.integers(sizes[labels])
    noise = _NOISE * rng.standard_normal((_STEPS + _BATCH, rows.shape[1]), dtype=np.float32)
    truth = np.eye(len(groups), dtype=np.float32)

    shapes = [(rows.shape[1], _HIDDEN), (_HIDDEN, len(groups))]
    weights = [rng.standard_normal(shape, dtype=np.float32) / shape[0] ** 0.5 for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    for step in range(_STEPS):
        batch = rows[picks[step]] + noise[step : step + _BATCH]
        hidden = np.maximum(batch @ weights[0], 0)
        logits = hidden @ weights[1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        error = odds / odds.sum(axis=1, keepdims=True) - truth[labels[step]]
        slopes = (batch.T @ ((error @ weights[1].T) * (hidden > 0)), hidden.T @ error)
        rate = _RATE * (1 - step / _STEPS)
        for layer, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)  # Adam, with weight decay
            square += 0.01 * (slope * slope - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * layer)
    return (np.maximum(rows[-1] @ weights[0], 0) @ weights[1]).astype(float)
