"""The grid, and the R and M steps."""

from dataclasses import fields, replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from sklearn.linear_model import lars_path

from tidenet.methods.course import TimeCourse
from tidenet.methods.parts import LocalParts
from tidenet.methods.state_space import lasso, spike_slab
from tidenet.methods.state_space.erm import Settings, fit, maximise
from tidenet.methods.state_space.expectation import expect
from tidenet.methods.state_space.grid import lay_out, usual_step
from tidenet.methods.state_space.regression import Regression

PARTS = LocalParts(1)


def course_at(times, size=2):
    values = np.random.default_rng(0).normal(size=(size, len(times))).cumsum(axis=1)
    return TimeCourse(values, np.array(times, float), np.zeros(len(times), int))


def regression_of(design, responses):
    cases, targets = responses.shape
    most = np.full(targets, min(design.shape[1], 12))
    squares = (responses**2).sum(axis=0)
    return Regression(
        design.T @ design, responses.T @ design, squares, np.ones(targets), cases, most
    )


@pytest.mark.parametrize(
    ("gaps", "step"),
    [([2, 2, 10, 6, 8], 2), ([4, 3, 4, 3, 7], 4), ([0.33, 0.34, 0.33], 1 / 3), ([1] + [7] * 9, 7)],
)
def test_the_usual_step(gaps, step):
    assert usual_step(np.array(gaps, float)) == pytest.approx(step, 1e-5)


def test_gaps_are_filled_shortened_or_broken():
    grid = lay_out(course_at([0, 2, 6, 7, 10, 100, 102]), 2.0)
    assert grid.times.tolist() == [0, 2, 4, 6, 7, 8.5, 10, 100, 102]
    assert grid.lengths.tolist() == [0, 1, 1, 1, 0.5, 0.75, 0.75, 0, 1]
    assert grid.counts[:, 0].tolist() == [1, 1, 0, 1, 1, 0, 1, 1, 1]


def test_the_lasso_path_is_that_of_least_angle_regression():
    rng = np.random.default_rng(0)
    design = rng.normal(size=(30, 8)) + 2 * rng.normal(size=(30, 1))
    responses = design @ rng.normal(size=(8, 20)) + 3 * rng.normal(size=(30, 20))
    pilots = rng.uniform(0.3, 2, (20, 8))
    path = lasso.follow(regression_of(design, responses), pilots)
    for target, pilot in enumerate(pilots):
        alphas, _, weights = lars_path(design * pilot, responses[:, target], method="lasso")
        knots = slice(1, len(alphas))
        assert path.penalties[knots, target] == pytest.approx(30 * alphas[:-1])
        between = np.abs(weights[:, 1:] + weights[:, :-1]) > 1e-12
        assert (path.supports[knots, target] == between.T).all()
    assert (path.supports[:-1] & ~path.supports[1:]).any(), "no source ever left"


def test_one_penalty_serves_all_rows_of_the_matrix():
    supports = np.array([[[False]] * 3, [[True]] * 3])
    # The second target alone would stay empty, but its source enters before the third's.
    errors = np.array([[100.0, 100, 100], [50, 99, 50]])
    path = lasso.Path(supports, np.array([[np.inf] * 3, [9, 8, 2]]), errors)
    assert lasso.by_row(path, 50, np.zeros((3, 1))).ravel().tolist() == [True, False, True]
    assert lasso.by_matrix(path, 50, np.zeros((3, 1))).all()
    assert not lasso.by_matrix(path, 50, np.full((3, 1), -50.0)).any()


def test_the_search_gives_the_probabilities_of_full_enumeration():
    rng = np.random.default_rng(0)
    design = rng.normal(size=(25, 6)) + rng.normal(size=(25, 1))
    responses = design[:, :2] @ rng.normal(0, 0.7, (2, 8)) + rng.normal(size=(25, 8))
    regression, log_odds = regression_of(design, responses), np.full((8, 6), -2.0)
    every = []
    for size in range(7):
        members = np.tile(np.array([*combinations(range(6), size)], int), (8, 1, 1))
        every.append(spike_slab.assess(regression, members, np.ones(members.shape[:2], bool)))
    searched, exact = (
        spike_slab.weigh(levels, log_odds, np.zeros(7))
        for levels in (spike_slab.explore(regression, log_odds, 8), every)
    )
    assert searched.inclusion == pytest.approx(exact.inclusion, abs=0.02)
    assert (searched.support == exact.support).all()


def test_the_m_step_follows_the_gradient_of_the_likelihood():
    """Where repeated M steps come to rest, no free parameter can raise the likelihood."""
    rng, clock = np.random.default_rng(1), np.repeat([0, 1, 2, 2.6, 3.7, 4.7], 2)
    values = np.repeat(rng.normal(0, 1, (2, 12, 6)).cumsum(axis=2), 2, axis=2).reshape(2, -1)
    values += rng.normal(0, 0.4, values.shape)
    grid = lay_out(TimeCourse(values, np.tile(clock, 12), np.repeat(np.arange(12), 12)), 1.0)
    model, support = fit(grid, Settings(), PARTS).model, np.ones((2, 3), bool)
    for _ in range(40):
        model = maximise(grid, model, expect(grid, model, PARTS, ""), support, Settings())
    best = expect(grid, model, PARTS, "").log_likelihood
    for field in fields(model):
        for factor in (0.99, 1.01):
            nudged = replace(model, **{field.name: factor * getattr(model, field.name)})
            assert expect(grid, nudged, PARTS, "").log_likelihood < best, field.name


def test_the_likelihood_never_falls_within_a_round():
    trace = fit(lay_out(course_at([*range(20), 21.5, 25], size=6), 1.0), Settings(), PARTS).trace
    gains = [b.log_likelihood - a.log_likelihood for a, b in pairwise(trace) if a.round == b.round]
    assert len(gains) > 5
    assert min(gains) > -1e-6
