from dataclasses import replace
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from tidenet.methods.function import collective
from tidenet.methods.function.assessment import hits, reliability
from tidenet.methods.function.logistic import Pairs, fit_logistic
from tidenet.methods.function.prediction import Method, predict
from tidenet.methods.function.problem import pose
from tidenet.methods.function.ranges import ranges_of
from tidenet.methods.function.similarity import layer_of
from tidenet.methods.function.stack import stack
from tidenet.methods.parts import LocalParts

PARTS = LocalParts(1)


def planted(size, chances, known=0.4):
    """A block model whose blocks are the labels, and all of its labels."""
    graph = nx.stochastic_block_model([size] * len(chances), chances, seed=1)
    truth = np.eye(len(chances), dtype=bool).repeat(size, axis=0)
    shown = np.random.default_rng(0).random((len(truth), 1)) < known
    return pose((layer_of(nx.to_scipy_sparse_array(graph)),), truth & shown, 1), truth


@pytest.fixture(scope="module")
def noisy():
    return planted(500, 0.003 + 0.007 * np.eye(3))


@pytest.mark.parametrize("method", get_args(Method))
def test_probabilities_and_held_out_accuracy_hold_for_unseen_nodes(noisy, method):
    problem, truth = noisy
    prediction = predict(problem, method, PARTS)
    new, tested = prediction.unlabelled, prediction.held_out
    right = hits(new.probabilities, truth[new.nodes])
    assert right.mean() > (0.72 if method == "stack" else 0.6)
    assert hits(tested.probabilities, truth[tested.nodes]).mean() == pytest.approx(
        right.mean(), abs=0.06
    )
    assert reliability(new.probabilities, truth[new.nodes]).error < 0.05
    np.testing.assert_allclose(new.probabilities.sum(axis=1), 1, atol=1e-5)


def test_the_labels_of_a_hidden_fold_leave_no_trace_in_its_scores():
    problem, _ = planted(60, 0.03 + 0.07 * np.eye(3))
    labels = problem.labels.copy()
    labels[problem.folds == 3] = [True, False, True]
    ranges, tested = [ranges_of(problem.layers[0], PARTS)], np.flatnonzero(problem.shown())
    before, after = (
        stack(one, ranges, tested, PARTS) for one in (problem, replace(problem, labels=labels))
    )
    np.testing.assert_array_equal(before[3].values, after[3].values)
    assert not np.allclose(before[4].values, after[4].values)


def test_the_stack_learns_that_neighbours_differ():
    problem, truth = planted(150, [[0.002, 0.05], [0.05, 0.002]])
    new = predict(problem, "stack", PARTS).unlabelled
    assert hits(new.probabilities, truth[new.nodes]).mean() > 0.97


def test_the_classic_methods_solve_their_equations():
    problem, _ = planted(30, 0.1 + 0.2 * np.eye(2))
    shown, free, links = problem.shown(), problem.unlabelled, problem.links.toarray()
    degrees, labels = links.sum(axis=1), problem.labels

    def check(method, votes):
        expected = votes / votes.sum(axis=1, keepdims=True)
        np.testing.assert_allclose(method(problem, shown, free).values, expected, atol=0.003)

    check(collective.vote, links[free] @ labels)
    step = 0.7 * links / np.sqrt(np.outer(degrees, degrees))
    check(collective.diffusion, np.linalg.solve(np.eye(60) - step, labels)[free])
    laplacian = (np.diag(degrees) - links)[np.ix_(free, free)]
    check(collective.relaxation, np.linalg.solve(laplacian, links[free] @ labels))


def test_logistic_regression_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    features = np.vstack([np.zeros(300), random.normal(size=(3, 300))]).astype(np.float32)
    truth, weights = features[1] + random.logistic(size=300) > 0, random.uniform(1, 3, 300)
    theirs = LogisticRegression(C=0.5, fit_intercept=False).fit(features[1:].T, truth, weights)
    ours = fit_logistic(features, Pairs(None, None, truth, weights), penalty=2)
    np.testing.assert_allclose(ours[1:], theirs.coef_[0], atol=0.005)
