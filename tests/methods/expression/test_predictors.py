import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeRegressor

from tidenet.methods.course import TimeCourse
from tidenet.methods.expression.cases import cases_of, time_folds
from tidenet.methods.expression.gaussian import PENALTIES, fit_gaussians
from tidenet.methods.expression.models import fit_models, training_on
from tidenet.methods.expression.trees import grow_trees


@pytest.mark.parametrize(("depth", "leaf"), [(1, 1), (3, 5), (5, 8)])
def test_trees_are_those_of_scikit_learn(depth, leaf):
    rng = np.random.default_rng(depth)
    x, new = rng.normal(size=(6, 200)).round(1), rng.normal(size=(6, 50))  # with ties
    y = 100 + np.sin(2 * x[0]) + x[1] * x[4] + rng.normal(0, 0.3, 200)
    y[:20] = np.nan
    rows = np.array([[0, 1, 4], [5, 2, 0]])
    trees = grow_trees(x, x.argsort(axis=1), y, rows, depth, leaf, 0.0)
    for some, predicted in zip(rows, trees.predict(new), strict=True):
        oracle = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=leaf, random_state=0)
        assert predicted == pytest.approx(oracle.fit(x[some, 20:].T, y[20:]).predict(new[some].T))


@pytest.mark.parametrize("predictors", [3, 40])
def test_the_gaussian_model_is_ridge_regression_at_the_likeliest_penalty(predictors):
    rng, count = np.random.default_rng(0), 25
    x = rng.normal(size=(predictors, count))
    y = 3 + x[0] - x[1] + rng.normal(size=count)
    contrasts = np.linalg.svd(np.ones((1, count)))[2][1:]

    def evidence(penalty):
        shape, rest = contrasts @ (np.eye(count) + x.T @ x / penalty) @ contrasts.T, contrasts @ y
        variance = rest @ np.linalg.solve(shape, rest) / (count - 1)
        return multivariate_normal(cov=variance * shape).logpdf(rest)

    oracle = Ridge(max(count * PENALTIES, key=evidence)).fit(x.T, y)
    assert fit_gaussians(x[None], y).predict(x[None])[0] == pytest.approx(oracle.predict(x.T))


def test_the_past_fades_with_the_length_of_the_gap():
    rng = np.random.default_rng(0)
    gaps = rng.choice([0.2, 1, 5], 300)
    values = np.array([rng.normal(size=300), np.zeros(300)])
    for at, left in enumerate(0.6 ** gaps[1:]):
        values[1, at + 1] = left * values[1, at] + (1 - left) * values[0, at]
    cases = cases_of(TimeCourse(values, gaps.cumsum(), np.zeros(300, np.int64)), is_ahead=True)
    training = training_on(cases, np.ones(299, np.bool_))
    models = fit_models(training, 1, np.array([[0]]), True, 3)
    errors = models.predict(training, cases.predictors)[0, 0] - values[1, 1:]
    assert models.persists == pytest.approx(0.6, abs=0.11)
    assert errors.std() < 0.1 * values[1].std()


def test_no_case_to_learn_from_touches_a_held_out_point():
    course = TimeCourse(np.arange(9.0)[None], np.arange(9.0), np.zeros(9, np.int64))
    cases = cases_of(course, is_ahead=True)
    training, held_out = cases.split(time_folds(course, 3), 1)
    assert cases.points[held_out].tolist() == [3, 4, 5]
    assert cases.points[training].tolist() == [1, 2, 7, 8]
