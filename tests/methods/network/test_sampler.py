from itertools import product

import numpy as np
import pytest
from scipy.special import softmax

from tidenet.methods.network import noise
from tidenet.methods.network.likelihood import (
    LEVEL,
    REGULATION,
    Target,
    Terms,
    gather,
    log_likelihood,
    solve,
)
from tidenet.methods.network.problem import Question, pose
from tidenet.methods.network.sampler import Chains, Draws, Prior, Schedule, Tally, run_chains

# Three look-alike regulators with two shapes each, and a group that refines the first.
BOUNDS, PARENT = np.array([2, 4, 6, 8, 10]), np.array([-1, -1, -1, 0])
ODDS, SHARES = np.array([0.5, 0.2, 0.3, 1.5]), np.array([0, 0, *[0.3, 0.7] * 4])
SETTINGS = np.array([2.0, -0.7, -1.5, -1.5, 5.0, -2.0, -1.0, -1.0, -1.0, 0.0])


@pytest.fixture
def model(observed, rng):
    layout = pose(observed, Question(np.arange(6), np.arange(6))).layout
    values = rng.normal(size=len(observed.times)) + rng.normal(0, 0.6, (10, len(observed.times)))
    terms = Terms(
        values.astype(np.float32), np.array([LEVEL] * 2 + [REGULATION] * 8), BOUNDS, PARENT
    )
    signal = solve(layout, gather(terms, np.array([2])), SETTINGS, 0)[:, 0]
    response = 2 * signal + rng.normal(0, 0.4, len(signal))
    return layout, terms, Target(response, observed.weights[0], observed.scatter[0], 0.9)


def sample(model, offer, habits):
    layout, terms, target = model
    prior = Prior(ODDS[None], np.full((1, 4), offer), SHARES, habits)
    chains = Chains(SETTINGS[None].copy(), np.zeros((1, 5), np.int64))
    tally = Tally(np.zeros((1, 10)), np.zeros((1, 10)), np.zeros((1, 2, noise.SETTINGS)))
    draws = Draws(
        np.zeros((1, 0, noise.SETTINGS)), np.zeros((1, 0, 7), np.int64), np.zeros((1, 0, 7))
    )
    stacked = Target(*(array[None].copy() for array in target[:3]), target.temper)
    rng = np.random.default_rng(0)
    run_chains(layout, terms, stacked, prior, chains, Schedule(12_000, 2), tally, draws, rng)
    return tally


def enumerate_models(model, settings):
    """Every allowed set of columns as a 0/1 row, and its log posterior weight."""
    layout, terms, target = model
    rows, weights = [], []
    for choice in product(*([0, first, first + 1] for first in BOUNDS[:-1])):
        if choice[0] or not choice[3]:
            active = np.array([0, 1, *filter(None, choice)])
            odds = sum(np.log(ODDS[g] * SHARES[c]) for g, c in enumerate(choice) if c)
            rows.append(np.isin(np.arange(10), active[2:]))
            weights.append(odds + log_likelihood(layout, target, gather(terms, active), settings))
    return np.array(rows), np.array(weights)


@pytest.mark.parametrize("offer", [1.0, 0.3])
def test_inclusion_probabilities_are_those_of_full_enumeration(model, offer):
    rows, weights = enumerate_models(model, SETTINGS)
    expected = softmax(weights) @ rows
    assert 0.02 < np.sort(expected)[-2] < 0.98
    tally = sample(model, offer, np.zeros((6, noise.SETTINGS)))
    np.testing.assert_allclose(tally.included[0], expected, atol=0.03)


def test_a_setting_is_sampled_from_its_posterior(model):
    habits = np.zeros((6, noise.SETTINGS))
    habits[:, noise.DECAY] = 1.0, 1.0, -3.0, 5.0, 0.6, 1.0
    grid, weights = np.linspace(-3, 5, 41), []
    for decay in grid:
        by_model = enumerate_models(model, np.r_[decay, SETTINGS[1:]])[1]
        weights.append(np.logaddexp.reduce(by_model) - (decay - 1) ** 2 / 2)
    found = sample(model, 1.0, habits).settings[0, 0, noise.DECAY]
    assert found == pytest.approx(softmax(weights) @ grid, abs=0.06)
