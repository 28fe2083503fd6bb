"""From a method's scores to probabilities, without changing the order of a node's labels."""

import numpy as np
from scipy.special import expit

from tidenet.methods.arrays import Bools
from tidenet.methods.function.logistic import fit_logistic, log_odds, sample_pairs
from tidenet.methods.function.problem import Singles
from tidenet.methods.parts import blocks

_PENALTY, _RISING, _NODES_PER_BLOCK = 2.0, 6, 500


def fit_calibration(scores: Singles, support: Singles, truth: Bools, seed: int) -> Singles:
    """Learn from held-out scores. Support rises from 0 to 1 with the labelled neighbours."""
    pairs = sample_pairs(truth, scores, seed)
    best = scores.max(axis=1)[pairs.nodes]
    features = _features(scores[pairs.nodes, pairs.labels], best, support[pairs.nodes])
    while True:
        coefficients = fit_logistic(features, pairs, _PENALTY) * features.any(axis=1)
        falling = np.flatnonzero(coefficients[:_RISING] < 0)
        if not len(falling):
            return coefficients
        features[falling] = 0


def calibrate(scores: Singles, support: Singles, coefficients: Singles) -> Singles:
    chances = np.empty_like(scores)
    for block in blocks(len(scores), _NODES_PER_BLOCK):
        best = scores[block].max(axis=1, keepdims=True)
        features = _features(scores[block], best, support[block, None])
        chances[block] = expit(np.tensordot(coefficients, features, 1))
    # A little of the score keeps the order where the curve is flat.
    return 0.999 * chances + 0.001 * scores


def _features(score: Singles, best: Singles, support: Singles) -> Singles:
    """The first `_RISING` rise with the score; the others are the same throughout a node."""
    leads = score == best
    rising = log_odds(score), score, score * support, leads, leads * support, leads * (1 - score)
    return np.stack(np.broadcast_arrays(*rising, best, support, np.float32(1)), dtype=np.float32)
