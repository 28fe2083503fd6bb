import numpy as np
import pytest
from sklearn.linear_model import ElasticNet

from tidenet.methods import elastic_net

TOLERANCE = 1e-20


def problem(seed, mix):
    rng = np.random.default_rng(seed)
    rows, count = rng.integers(15, 60), rng.integers(5, 120)
    columns = rng.normal(size=(count, rows)) + rng.normal(size=rows) * rng.uniform(0, 2)
    response = 3 + columns[:3].T @ [1.0, -2.0, 0.5] + rng.normal(size=rows)
    weights = rng.integers(0, 4, rows).astype(float)
    with_intercept, costs = np.vstack([columns, np.ones(rows)]), np.r_[np.ones(count), 0.0]
    fit = elastic_net.start(with_intercept, costs, mix, weights / weights.sum(), response)
    return fit, response


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("mix", [0.2, 0.7, 1.0])
def test_the_screened_path_is_scikit_learns(seed, mix):
    fit, response = problem(seed, mix)
    previous = largest = elastic_net.largest_penalty(fit, TOLERANCE)
    for penalty in largest * np.array([0.99, 0.9, 0.6, 0.55, 0.1]):
        elastic_net.solve(fit, penalty, previous, TOLERANCE)
        previous = penalty
        oracle = ElasticNet(penalty, l1_ratio=mix, tol=1e-13, max_iter=200_000)
        oracle.fit(fit.columns[:-1].T, response, sample_weight=fit.weights)
        assert oracle.coef_.any()
        np.testing.assert_allclose(fit.coefficients, [*oracle.coef_, oracle.intercept_], atol=1e-6)


def test_columns_that_screening_wrongly_drops_are_taken_back():
    honest, _ = problem(0, 0.7)
    misled, _ = problem(0, 0.7)
    largest = elastic_net.largest_penalty(honest, TOLERANCE)
    elastic_net.solve(honest, 0.1 * largest, largest, TOLERANCE)
    # With no gradient to go by, the strong rule keeps nothing.
    elastic_net.solve(misled, 0.1 * largest, 0.1 * largest, TOLERANCE)
    np.testing.assert_allclose(misled.coefficients, honest.coefficients, atol=1e-7)


def test_nothing_enters_above_the_largest_penalty_or_at_infinite_cost():
    fit, _ = problem(1, 0.7)
    fit.costs[1] = np.inf
    largest = elastic_net.largest_penalty(fit, TOLERANCE)
    elastic_net.solve(fit, 1.001 * largest, 1.001 * largest, TOLERANCE)
    assert not fit.coefficients[:-1].any()
    elastic_net.solve(fit, 0.01 * largest, largest, TOLERANCE)
    assert fit.coefficients[0] != 0
    assert fit.coefficients[1] == 0
