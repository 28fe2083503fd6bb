import numpy as np
import pytest
from scipy import stats

from benchmarks.simulations import measured
from tidenet.analyses.design import design_of
from tidenet.analyses.study import prepare
from tidenet.methods.changes.batches import without_batches
from tidenet.methods.changes.design import Design, indicators
from tidenet.methods.changes.f_tests import Outcome, f_tests, find_changes
from tidenet.methods.changes.least_squares import Model
from tidenet.methods.changes.moderation import moderated
from tidenet.methods.course import TimeCourse
from tidenet.methods.parts import LocalParts

PARTS = LocalParts()
TIMES = np.array([0.0, 1, 2, 4, 8, 12, 24])


def design(values, series=2, replicates=3, conditions=None, batches=None):
    times = np.tile(np.repeat(TIMES, replicates), series)
    members = np.repeat(np.arange(series), len(TIMES) * replicates)
    return Design(
        TimeCourse(values, times, members),
        members if conditions is None else np.array(conditions)[members],
        0 * members if batches is None else batches,
    )


def called(outcome):
    return np.mean(outcome.p_value < 0.05)


@pytest.mark.parametrize("seed", range(5))
def test_gaps_give_the_fit_without_their_samples(seed):
    rng = np.random.default_rng(seed)
    terms = np.c_[indicators(np.arange(12) // 3), rng.normal(size=12), np.ones(12)]
    covariance = 0.6 ** np.abs(np.subtract.outer(np.arange(12), np.arange(12)))
    values = np.where(rng.random((40, 12)) < 0.3, np.nan, rng.normal(size=(40, 12)))
    model = Model.of(terms, np.linalg.inv(np.linalg.cholesky(covariance)))
    for row, squares, freedom in zip(values, *model.residuals(values), strict=True):
        seen = ~np.isnan(row)
        white = np.linalg.inv(np.linalg.cholesky(covariance[np.ix_(seen, seen)]))
        x, y = white @ terms[seen], white @ row[seen]
        fit, _, rank, _ = np.linalg.lstsq(x, y, rcond=1e-10)
        assert squares == pytest.approx(((y - x @ fit) ** 2).sum(), abs=1e-8)
        assert freedom == seen.sum() - rank


def test_a_few_variables_get_the_plain_analysis_of_variance():
    values, groups = np.random.default_rng(0).normal(size=(3, 12)), np.arange(12) // 4
    found = f_tests(values, indicators(groups), {"any": np.ones((12, 1))}, None, PARTS)["any"]
    expected = stats.f_oneway(*np.split(values, 3, axis=1), axis=1)
    assert found.statistic == pytest.approx(expected.statistic)
    assert found.p_value == pytest.approx(expected.pvalue)


def test_q_values_are_those_of_benjamini_and_hochberg():
    p = np.random.default_rng(0).random(200) ** 3
    with_gap = np.r_[np.nan, p]
    found = Outcome(*[with_gap] * 5).q_value
    assert np.isnan(found[0])
    assert found[1:] == pytest.approx(stats.false_discovery_control(p))


def test_moderation_finds_the_planted_prior_and_its_trend():
    rng, count = np.random.default_rng(0), 20_000
    levels = rng.uniform(0, 4, count)
    usual = np.exp(-levels)
    variances = usual * 8 / rng.chisquare(8, count) * rng.chisquare(4, count) / 4
    posterior, freedom = moderated(variances, np.full(count, 4), levels)
    assert freedom[0] == pytest.approx(12, abs=0.8)
    assert posterior == pytest.approx((8 * usual + 4 * variances) / 12, rel=0.08)


@pytest.mark.parametrize(("replicates", "gaps"), [(3, 0), (3, 0.3), (1, 0)])
def test_p_values_are_uniform_where_nothing_changes(replicates, gaps):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(3000, 14 * replicates)) * rng.lognormal(0, 0.3, (3000, 1))
    values[rng.random(values.shape) < gaps] = np.nan
    outcomes = find_changes(design(values, replicates=replicates), PARTS)
    assert list(outcomes) == ["time", "time_by_condition", "condition"]
    for outcome in outcomes.values():
        assert stats.kstest(outcome.p_value, "uniform").statistic < 0.035


def test_each_test_finds_its_own_kind_of_change():
    rng = np.random.default_rng(2)
    plain = design(np.zeros((0, 42)))
    rise, second = np.log1p(plain.course.times) - 1.6, plain.conditions
    kinds = np.array([0 * rise, rise, rise * second, 2.0 * second]).repeat(200, axis=0)
    outcomes = find_changes(design(kinds + rng.normal(0, 0.4, kinds.shape)), PARTS)
    shares = {
        test: (outcome.p_value < 0.01).reshape(4, -1).mean(axis=1).round().tolist()
        for test, outcome in outcomes.items()
    }
    assert shares == {
        "time": [0, 1, 1, 0],
        "time_by_condition": [0, 0, 1, 0],
        "condition": [0, 0, 1, 1],
    }


def test_batches_that_lean_towards_late_times_are_not_change():
    rng = np.random.default_rng(3)
    batches = np.tile(np.arange(21) % 3 < np.arange(21) // 3 / 2.5, 2).astype(np.int64)
    noise = rng.normal(size=(2000, 42))
    values = noise + rng.normal(0, 5, (2000, 1)) * batches
    assert called(find_changes(design(values), PARTS)["time"]) > 0.1
    assert 0.03 < called(find_changes(design(values, batches=batches), PARTS)["time"]) < 0.07
    values[rng.random(values.shape) < 0.05] = np.nan
    left = without_batches(design(values, batches=batches)) - noise
    assert np.nanstd(left, axis=1).mean() < 0.25


def test_a_batch_that_is_a_series_is_left_alone():
    values = np.random.default_rng(4).normal(size=(5, 42))
    assert without_batches(design(values, batches=np.arange(42) // 21)) == pytest.approx(values)


def test_subjects_that_wander_do_not_make_conditions_differ():
    rng, shape = np.random.default_rng(5), (2000, 8, len(TIMES))
    steps = rng.normal(size=shape) * np.sqrt(np.diff(TIMES, prepend=-9))
    values = (steps.cumsum(axis=2) + rng.normal(size=shape)).reshape(2000, -1)
    outcomes = find_changes(design(values, 8, 1, conditions=[0, 1] * 4), PARTS)
    assert len(outcomes) == 3
    for outcome in outcomes.values():
        assert 0.02 < called(outcome) < 0.09


def test_series_too_short_for_a_curve_share_one():
    rng = np.random.default_rng(6)
    states = rng.normal(0, 3, (1, 20, 10)) + np.arange(3)[:, None, None] * (np.arange(10) < 5)
    study = prepare(measured(states, np.arange(3.0), 0.5, rng))
    found = find_changes(design_of(study), PARTS)["time"].q_value < 0.001
    assert found.tolist() == [True] * 5 + [False] * 5


def test_a_slight_change_that_many_series_share_is_found():
    rng = np.random.default_rng(7)
    values = rng.normal(size=(2000, 30 * len(TIMES)))
    values[:1000] += 0.4 * np.tile(np.log1p(TIMES), 30)
    p_values = find_changes(design(values, 30, 1), PARTS)["time"].p_value
    assert (p_values[:1000] < 0.01).mean() > 0.95
    assert 0.02 < (p_values[1000:] < 0.05).mean() < 0.07
