"""The model against direct formulas: dense covariances, SciPy's densities and quadrature."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from numpy.testing import assert_allclose
from scipy.linalg import block_diag
from scipy.stats import chi, multivariate_normal

from tidenet.methods.course import TimeCourse
from tidenet.methods.modules import em
from tidenet.methods.modules.curves import Basis
from tidenet.methods.modules.descent import scattered
from tidenet.methods.modules.em import Mixture, expect, improve, maximise, weigh
from tidenet.methods.modules.likelihood import ByShape
from tidenet.methods.modules.noise import CORRELATIONS, free_noise
from tidenet.methods.modules.planted import plant
from tidenet.methods.modules.search import Request, pose

TIMES = np.array([0, 1, 2, 4, 9, 0, 0.5, 1.5])  # the median gap is 1
SERIES = np.array([0, 0, 0, 0, 0, 1, 1, 1])
REPLICATES = np.array([1, 3, 2, 1, 1, 4, 1, 2])
COVARIANCE = (
    0.7
    * CORRELATIONS[200] ** np.abs(TIMES - TIMES[:, None])
    * np.equal.outer(SERIES, SERIES)
    / np.sqrt(np.outer(REPLICATES, REPLICATES))
)


def posed(values, by_shape, order=None, allows_full=False, times=TIMES):
    size = len(times)
    course = TimeCourse(values, times, SERIES[:size])
    request = Request(range(3, 4), order, allows_full, by_shape, seed=0)
    return pose(course, np.isfinite(values) * REPLICATES[:size], request)


def with_gaps(random, values):
    """A quarter is missing, but three values of each variable stay."""
    draws = random.random(values.shape)
    return np.where((draws < 0.25) & (draws.argsort().argsort() < 5), np.nan, values)


def random_case(seed, by_shape, kind, count):
    random = np.random.default_rng(seed)
    curves = random.normal(size=(3, len(TIMES)))
    values = with_gaps(random, curves[np.arange(count) % 3] + random.normal(size=(count, 8)))
    problem = posed(values, by_shape)
    covariance, noise = COVARIANCE, problem.autoregression.fit(COVARIANCE)
    if kind == "full":
        covariance = np.cov(random.normal(size=(8, 30)))
        noise = free_noise(covariance, by_shape)
    shares = np.array([0.5, 0.3, 0.1 if by_shape else 0.2])
    return values, covariance, problem, Mixture(shares, curves, noise, np.full(3, 8))


@pytest.mark.parametrize("kind", ["ar1", "full"])
@pytest.mark.parametrize("seed", range(2))
def test_likelihood_and_moments_by_values_match_scipy(seed, kind):
    values, covariance, problem, mixture = random_case(seed, False, kind, 30)
    total, sums, scatter = 0.0, np.zeros((3, 8)), np.zeros((8, 8))
    for row in values:
        seen = np.isfinite(row)
        among = covariance[np.ix_(seen, seen)]
        strays = row[seen] - mixture.curves[:, seen]
        joint = mixture.shares * multivariate_normal(cov=among).pdf(strays)
        total += np.log(joint.sum())
        slopes = np.linalg.solve(among, covariance[seen])
        completed = mixture.curves + strays @ slopes
        weighed = completed * (joint / joint.sum())[:, None]
        sums += weighed
        scatter += weighed.T @ completed + covariance - covariance[:, seen] @ slopes

    fit, moments = expect(problem, mixture)
    assert fit.log_likelihood == pytest.approx(total)
    parameters = 3 * 8 + 2 + {"ar1": 2, "full": 36}[kind]
    assert fit.bic == pytest.approx(parameters * np.log(30) - 2 * total)
    assert_allclose(moments.sums, sums, atol=1e-6)
    assert_allclose(moments.scatter, scatter, atol=1e-6)


@pytest.mark.parametrize(("kind", "evenness"), [("ar1", 1.0), ("ar1", 27.0), ("full", 3.0)])
def test_memberships_by_shape_match_quadrature(kind, evenness):
    values, covariance, problem, mixture = random_case(0, True, kind, 6)
    problem = replace(problem, likelihood=ByShape.of(problem.blocks[0].seen, evenness))
    ((*_, weights),) = weigh(problem, mixture)

    step = 0.025
    sizes, strengths = np.arange(step / 2, 6, step), np.arange(step / 2, 5, step)
    prior = step * chi(evenness, scale=evenness**-0.5).pdf(strengths)
    for row, memberships in zip(values, weights.memberships, strict=True):
        seen = np.isfinite(row)
        differences = np.diff(np.eye(8)[seen], axis=0)  # they do not depend on the level
        noise = multivariate_normal(cov=differences @ covariance @ differences.T)
        sized = np.outer(sizes, np.diff(row[seen]))[:, None]
        densities = [
            sizes ** (seen.sum() - 2) @ noise.pdf(sized - np.outer(strengths, curve)) @ prior
            for curve in [*mixture.curves @ differences.T, np.zeros(len(differences))]
        ]
        joint = np.r_[mixture.shares, 0.1] * densities
        assert_allclose(memberships, joint[:3] / joint.sum(), atol=2e-3)


def test_the_density_of_shapes_adds_up_to_one():
    """The z-scores of three values lie on a circle of radius sqrt(3)."""
    angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    circle = np.sqrt(2) * np.cos(angles[:, None] + 2 * np.pi / 3 * np.arange(3))
    problems = [posed(point[None], True, times=TIMES[:3]) for point in circle]
    noise = problems[0].autoregression.fit(COVARIANCE[:3, :3])
    mixture = Mixture(np.array([0.8]), np.array([[1.0, -1.0, 0.5]]), noise, np.array([2]))
    densities = np.exp([expect(problem, mixture)[0].log_likelihood for problem in problems])
    assert densities.mean() * 2 * np.pi * np.sqrt(3) == pytest.approx(1, abs=2e-3)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_curves_are_legendre_polynomials_by_generalised_least_squares(order):
    means, precision = np.random.default_rng(0).normal(size=(2, 8)), np.linalg.inv(COVARIANCE)
    design = block_diag(legvander(TIMES[:5] / 4.5 - 1, order), legvander(TIMES[5:], min(order, 2)))
    expected = design @ np.linalg.solve(
        design.T @ precision @ design, design.T @ precision @ means.T
    )
    basis = Basis.of(TimeCourse(means, TIMES, SERIES), order, level_free=False)
    curves, terms = basis.fit(means, np.ones(2), precision, price=1.0)
    assert_allclose(curves, expected.T, atol=1e-10)
    assert terms.tolist() == [design.shape[1]] * 2


def test_the_highest_order_passes_through_every_point():
    means = np.random.default_rng(0).normal(size=(1, 80))
    basis = Basis.of(TimeCourse(means, np.arange(80.0) ** 2, np.zeros(80, int)), 79, False)
    assert_allclose(basis.fit(means, np.ones(1), np.eye(80), 1.0)[0], means, atol=1e-9)


def overlapping(seed, by_shape, **options):
    random = np.random.default_rng(seed)
    values = with_gaps(random, plant(random, 300, 3, np.arange(8.0), noise=0.7).values)
    problem = posed(values, by_shape, **options)
    return problem, scattered(problem, None, 3, random)


@pytest.mark.parametrize("by_shape", [False, True])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", [{"order": 2}, {"allows_full": True}])
def test_no_step_of_em_loses(monkeypatch, options, seed, by_shape):
    """Steps that also choose the order and the covariance pay BIC's price for each parameter."""
    monkeypatch.setattr(em, "_with_pooled_lengths", lambda curves, *_: curves)
    problem, mixture = overlapping(seed, by_shape, **options)
    scores = []
    for _ in range(30):
        fit, moments = expect(problem, mixture)
        price = np.log(problem.count) * (mixture.terms.sum() + mixture.noise.parameters)
        scores.append(2 * fit.log_likelihood - price)
        mixture = maximise(problem, moments, mixture.noise)
    assert np.diff(scores).min() > -1e-3
    assert scores[-1] > scores[0] + 1


@pytest.mark.parametrize("seed", range(3))
def test_pooling_strengths_never_costs_likelihood(seed):
    problem, start = overlapping(seed, True, order=2)
    fits = [expect(problem, start)[0]]
    for _ in range(30):
        fits.append(improve(problem, np.inf, fits[-1].mixture))  # one step
    gains = np.diff([fit.log_likelihood for fit in fits])
    assert gains.min() >= 0 < gains.max()
