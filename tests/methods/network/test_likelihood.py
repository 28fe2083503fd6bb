import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.stats import multivariate_normal

from tidenet.methods.network import noise
from tidenet.methods.network.likelihood import (
    LEVEL,
    PUSH,
    REGULATION,
    Columns,
    Target,
    log_likelihood,
    solve,
)
from tidenet.methods.network.problem import Question, pose


@pytest.fixture
def layout(observed):
    return pose(observed, Question(np.arange(6), np.arange(6))).layout


@pytest.fixture
def columns(observed, rng):
    roles = np.array([LEVEL, LEVEL, PUSH, REGULATION])
    return Columns(rng.normal(size=(len(observed.times), 4)), roles)


def some_settings(rng, delay=0.0):
    settings = rng.normal(-1, 0.4, noise.SETTINGS)
    settings[[noise.DECAY, noise.LENGTH, noise.DELAY]] = rng.uniform(0, 3), rng.integers(10), delay
    return settings


def integrated(forcing, decay, times):
    """From zero, with a forcing of time and the index of the interval's end."""
    levels = [0.0]
    for n in range(1, len(times)):
        step = solve_ivp(
            lambda t, x, n=n: forcing(t, n) - decay * x,
            times[n - 1 : n + 1],
            levels[-1:],
            rtol=1e-10,
            atol=1e-12,
        )
        levels.append(step.y[0, -1])
    return np.array(levels)


@pytest.mark.parametrize("delay", [0.0, 1.0])
def test_the_exponential_steps_solve_the_ode(observed, layout, columns, rng, delay):
    settings = some_settings(rng, delay)
    decay, size = np.exp(settings[[noise.DECAY, noise.EDGE_SIZE]])
    solved = solve(layout, columns, settings, 0)
    np.testing.assert_array_equal(solved[:, 1], columns.values[:, 1])
    for series in observed.series:
        times, (push, regulator) = observed.clock[series], columns.values[series, 2:].T

        def line(values, times=times):
            return lambda t, n: np.interp(t, times, values)

        product = regulator
        if delay:
            change = (regulator - regulator[0]) / layout.delay
            product = regulator[0] + integrated(line(change), 1 / layout.delay, times)
        expected = [
            integrated(lambda t, n, push=push: push[n], decay, times),
            integrated(line(size * product), decay, times),
        ]
        found = solved[series, 2:].T / noise.response_rate(decay)
        np.testing.assert_allclose(found, expected, atol=1e-7)


def dense_covariance(observed, layout, settings):
    """Between all points, written out from the definition and without measurement noise."""
    decay, _, process, smooth, _, offset, start = np.exp(settings[: noise.SHARED])
    share = 1 / (1 + np.exp(-settings[noise.SHARED]))
    stationary = process**2 * noise.response_rate(decay) / decay

    def accidents(elapsed, first):
        both = np.exp(-decay * (elapsed[:, None] + elapsed))
        return np.exp(-decay * np.abs(elapsed[:, None] - elapsed)) - both, first**2 * both

    kernel = layout.shared_kernels[round(settings[noise.LENGTH])][np.ix_(layout.knot, layout.knot)]
    moving, starting = accidents(observed.clock - observed.clock[observed.first], start)
    own = (1 - share) * (stationary * moving + smooth**2 * kernel) + starting + offset**2
    moving, starting = accidents(observed.clock, process)
    shared = share * (stationary * moving + smooth**2 * kernel + starting)
    likeness = layout.loadings @ layout.loadings.T / layout.likeness
    return own * (observed.first[:, None] == observed.first) + shared * likeness


def test_the_evidence_is_that_of_one_large_gaussian(course, observed, layout, columns, rng):
    assert layout.loadings.shape[1] > 0
    target = Target(observed.values[0], observed.weights[0], observed.scatter[0], 1.0)
    point = np.cumsum(np.r_[0, (np.diff(course.times) != 0) | (np.diff(course.series) != 0)])
    is_seen = ~np.isnan(course.values[0])
    values = (course.values[0, is_seen] - observed.centre[0]) / observed.spread[0]
    differences = []
    for _ in range(4):
        settings = some_settings(rng)
        curves = solve(layout, columns, settings, 0)[:, 1:]
        covariance = dense_covariance(observed, layout, settings) + curves @ curves.T
        covariance = covariance[np.ix_(point[is_seen], point[is_seen])]
        covariance += np.exp(2 * settings[noise.MEASUREMENT]) * np.eye(len(values))
        expected = multivariate_normal(cov=covariance).logpdf(values)
        differences.append(log_likelihood(layout, target, columns, settings) - expected)
    np.testing.assert_allclose(differences, differences[0], atol=1e-5)
