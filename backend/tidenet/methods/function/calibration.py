"""From a method's scores to probabilities, without changing the order of a node's labels."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from tidenet.methods.arrays import Bools
from tidenet.methods.function.logistic import Pairs, fit_logistic, log_odds, sample_pairs
from tidenet.methods.function.problem import Singles
from tidenet.methods.parts import blocks

_PENALTY, _RISING, _NODES_PER_BLOCK = 2.0, 3, 500


@dataclass(frozen=True)
class Calibration:
    """A node's best label has a curve of its own, as its probability is the one acted on."""

    best: Singles
    others: Singles

    def apply(self, scores: Singles, support: Singles) -> Singles:
        chances = np.empty_like(scores)
        for block in blocks(len(scores), _NODES_PER_BLOCK):
            best, backing = scores[block].max(axis=1, keepdims=True), support[block, None]
            top = expit(np.tensordot(self.best, _features(best, best, backing), 1))
            rest = expit(np.tensordot(self.others, _features(scores[block], best, backing), 1))
            chances[block] = np.where(scores[block] == best, top, np.minimum(rest, top))
        # A little of the score keeps the order where the curve is flat.
        return 0.999 * chances + 0.001 * scores


def fit_calibration(scores: Singles, support: Singles, truth: Bools, seed: int) -> Calibration:
    """Learn from held-out scores. Support rises from 0 to 1 with the labelled neighbours."""
    pairs = sample_pairs(truth, scores, seed)
    score, best = scores[pairs.nodes, pairs.labels], scores.max(axis=1)[pairs.nodes]
    features, leads = _features(score, best, support[pairs.nodes]), score == best
    return Calibration(
        fit_logistic(features[:, leads], pairs.take(leads), _PENALTY),
        _fit_rising(features[:, ~leads], pairs.take(~leads)),
    )


def _fit_rising(features: Singles, pairs: Pairs) -> Singles:
    while True:
        coefficients = fit_logistic(features, pairs, _PENALTY) * features.any(axis=1)
        if coefficients[:_RISING].min() >= 0:
            return coefficients
        features[coefficients[:_RISING].argmin()] = 0


def _features(score: Singles, best: Singles, support: Singles) -> Singles:
    """The first `_RISING` rise with the score; the others are the same throughout a node."""
    rising = log_odds(score), score, score * support
    steady = best, (2 * best - 1) ** 2, support, np.float32(1)
    return np.stack(np.broadcast_arrays(*rising, *steady), dtype=np.float32)
