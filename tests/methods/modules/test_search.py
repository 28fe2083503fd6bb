"""The search against planted truth."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from tidenet.methods.course import TimeCourse
from tidenet.methods.modules.planted import ORDER, plant
from tidenet.methods.modules.profiles import z_scaled
from tidenet.methods.modules.search import Request, search
from tidenet.methods.parts import LocalParts

TIMES = np.arange(16.0)
WAVES = np.sin(TIMES / 2.5 + np.array([[0.0], [1.6], [3.2], [4.8]]))
seeds = pytest.mark.parametrize("seed", range(3))


def modules_of(values, by_shape, ks=range(1, 11), times=TIMES):
    course = TimeCourse(values, times, np.zeros(len(times), dtype=np.int64))
    request = Request(ks, None, True, by_shape, seed=1)
    return search(z_scaled(course) if by_shape else course, request, LocalParts(1))


@seeds
def test_k_order_curves_and_noise_are_recovered_on_uneven_times_with_gaps(seed):
    random = np.random.default_rng(seed)
    times = np.cumsum(random.uniform(0.2, 3, 16))
    truth = plant(random, 800, 5, times, noise=0.2, correlation=0.6)
    values = np.where(random.random(truth.values.shape) < 0.2, np.nan, truth.values)
    found = modules_of(values, False, times=times)

    noise = found.chosen.mixture.noise
    assert (found.chosen.k, noise.kind) == (5, "ar1")
    assert found.chosen.order in (ORDER, ORDER + 1)
    assert adjusted_rand_score(truth.labels, found.labels) > 0.97
    assert np.abs(found.curves[found.labels] - truth.curves[truth.labels]).mean() < 0.03
    expected = 0.6 ** np.abs(times - times[:, None])
    assert np.abs(np.linalg.inv(noise.precision) / 0.2**2 - expected).max() < 0.06


@seeds
def test_overlapping_modules_are_found_nearly_as_well_as_with_the_true_curves(seed):
    truth = plant(np.random.default_rng(seed), 1500, 8, TIMES, noise=0.8, correlation=0.6)
    precision = np.linalg.inv(0.8**2 * 0.6 ** np.abs(TIMES - TIMES[:, None]))
    strays = truth.values[:, None] - truth.curves
    odds = np.log(np.bincount(truth.labels)) - np.vecdot(strays @ precision, strays) / 2
    found = modules_of(truth.values, False, range(8, 9))
    best = adjusted_rand_score(truth.labels, odds.argmax(axis=1))
    assert adjusted_rand_score(truth.labels, found.labels) > best - 0.06


@seeds
def test_a_shape_is_one_module_whatever_the_level_and_strength_of_its_members(seed):
    random, labels = np.random.default_rng(seed), np.arange(3000) % 4  # more than the sample
    strengths = random.choice([0.8, 4.0], (3000, 1))
    values = random.normal(8, 3, (3000, 1)) + strengths * WAVES[labels]
    found = modules_of(values + random.normal(0, 0.3, values.shape), True)
    assert len(found.curves) == 4
    assert adjusted_rand_score(labels, found.labels) > 0.98


@pytest.mark.parametrize("by_shape", [False, True])
def test_a_free_covariance_sees_through_a_batch_effect(by_shape):
    random, labels = np.random.default_rng(0), np.arange(600) % 4
    batch = random.normal(0, 1.5, (600, 1)) * (TIMES % 2)
    found = modules_of(WAVES[labels] + batch + random.normal(0, 0.3, (600, 16)), by_shape)
    assert (found.chosen.mixture.noise.kind, found.continuum) == ("full", False)
    assert adjusted_rand_score(labels, found.labels) > 0.98


@seeds
def test_a_cycle_is_cut_into_phases_as_well_as_by_a_tied_mixture(seed):
    random = np.random.default_rng(seed)
    phases = random.uniform(0, 2 * np.pi, 600)
    drifts = random.normal(0, 0.15, (600, 3)) @ random.normal(size=(3, 16))
    values = np.sin(TIMES / 1.5 + phases[:, None]) + drifts + random.normal(0, 0.3, (600, 16))
    found = modules_of(values, True, range(5, 6))
    peer = GaussianMixture(5, covariance_type="tied", random_state=0).fit_predict(values)

    def coherence(labels):
        return sum(abs(np.exp(1j * phases[labels == label]).sum()) for label in range(5)) / 600

    assert found.continuum
    assert coherence(found.labels) > max(coherence(peer) - 0.02, 0.85)


@pytest.mark.parametrize("by_shape", [False, True])
def test_noise_is_one_module(by_shape):
    assert modules_of(np.random.default_rng(0).normal(size=(500, 16)), by_shape).chosen.k == 1


def test_probabilities_are_calibrated():
    truth = plant(np.random.default_rng(0), 3000, 4, TIMES, noise=1.0, correlation=0.5)
    found = modules_of(truth.values, False, range(4, 5))
    meant = np.array([np.bincount(truth.labels[found.labels == k]).argmax() for k in range(4)])
    right = np.mean(meant[found.labels] == truth.labels)
    assert right < 0.95
    assert found.probabilities.max(axis=1).mean() == pytest.approx(right, abs=0.03)
