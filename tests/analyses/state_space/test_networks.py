"""Planted edges are found, and none is invented."""

from dataclasses import replace

import numpy as np
import pytest
from polars.testing import assert_frame_equal

from benchmarks.simulations import Case, edges_of, measured, unrelated
from benchmarks.state_space import (
    PENALTIES,
    coverage,
    f1,
    fresh,
    independent,
    pairs_of,
    sparse_system,
    timed,
    trajectories,
)
from tidenet.tables.records import Dataset, SampleSheet


def fitted(case, **options):
    return timed(case, **options)[0]


@pytest.mark.parametrize(
    ("penalty", "least"), [("spike-slab", 0.97), ("row", 0.93), ("matrix", 0.93)]
)
def test_planted_edges_are_found_with_their_signs(penalty, least):
    case = fresh(0, 40, 60)
    result = fitted(case, penalty=penalty)
    assert f1(case, pairs_of(result)) >= least
    edges = result.tables["edges"]
    assert edges["confidence"].is_sorted(descending=True)
    for source, target, sign in edges.select("source", "target", "sign").iter_rows():
        assert case.truth.get((source, target), sign) == sign


def test_series_replicates_missing_values_and_uneven_gaps_together():
    rng = np.random.default_rng(0)
    system, kept = sparse_system(rng, 8), np.sort(rng.choice(40, 28, replace=False))
    states = trajectories(rng, system, 40, series=3)[kept] + rng.normal(0, 4, (3, 8))
    data = measured(states, 10.0 * kept, 0.5, rng, replicates=2)
    data.values[rng.random(data.values.shape) < 0.15] = np.nan
    case = Case(data, edges_of(system))
    result = fitted(case)
    assert f1(case, pairs_of(result)) > 0.9
    assert result.summary.facts["step"] == 10
    assert "Gave each series its own baselines, as they differ." in result.summary.steps
    assert result.tables["terms"]["measurement_noise"].mean() == pytest.approx(0.25, rel=0.15)


def test_irregular_times_give_the_coefficients_of_one_step():
    rng, rates = np.random.default_rng(0), np.array([[-0.3, 0], [0.3, -0.3]])
    fine = 0.05**0.5 * trajectories(rng, np.eye(2) + 0.05 * rates, 6000)
    kept = np.sort(rng.choice(6000, 300, replace=False))
    result = fitted(Case(measured(fine[kept], 0.05 * kept, 0.1, rng)), step=0.5, iterations=3)
    found = {(a, b): value for a, b, value, *_ in result.tables["edges"].iter_rows()}
    expected = {("G1", "G1"): 0.85, ("G2", "G2"): 0.85, ("G1", "G2"): 0.15}
    assert found == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_empty_model_wins_in_white_noise(penalty):
    assert fitted(independent(0, 30, 40), penalty=penalty).tables["edges"].height <= 1


def noise_with(change, size=20, times=40):
    rng = np.random.default_rng(0)
    states = change(rng, rng.normal(size=(times, 1, size)))
    return Case(measured(states, np.arange(float(times)), 0, rng))


def shared_shocks():
    rng = np.random.default_rng(4)
    states = rng.normal(size=(27, 1, 34)) + rng.normal(size=(27, 1, 1)) * rng.normal(size=34)
    return Case(measured(states, np.arange(27.0), 0.1**0.5, rng))


UNRELATED = {
    "autocorrelated": lambda: independent(0, 20, 40, 0.8),
    "random walks": lambda: independent(0, 20, 40, 1.0),
    "smooth curves": lambda: unrelated("one trajectory", 0, series=1),
    "trends": lambda: noise_with(lambda rng, x: x + np.arange(40)[:, None, None] * x[0] / 4),
    "spikes": lambda: noise_with(lambda rng, x: x + 30 * (rng.random(x.shape) < 0.04)),
    "lagging followers of hidden drivers": lambda: unrelated("hidden drivers", 1),
    "prompt followers of hidden drivers": lambda: unrelated("hidden drivers", 7),
    "one shock for all": shared_shocks,
    "more variables than times": lambda: independent(0, 120, 8),
}


@pytest.mark.parametrize("kind", UNRELATED)
def test_unrelated_variables_stay_apart(kind):
    assert fitted(UNRELATED[kind](), iterations=2).summary.facts["edges"] <= 1


def test_a_measured_hub_is_not_taken_for_a_hidden_driver():
    rng, system = np.random.default_rng(1), 0.3 * np.eye(30)
    system[:, 0] = 0.8
    data = measured(trajectories(rng, system, 60), np.arange(60.0), 0.3, rng)
    edges = fitted(Case(data), iterations=2).tables["edges"]
    assert edges.filter(source="G1").height >= 28


def test_series_that_repeat_one_experiment_bring_a_warning():
    warnings = fitted(unrelated("one trajectory", 0, times=8), iterations=2).summary.warnings
    assert "repeats of one experiment" in warnings[0]


def test_bands_and_intervals_hold_what_they_should():
    bands, intervals = coverage(0, 30, 80)
    assert 0.85 < bands < 0.95
    assert 0.82 < intervals < 0.97


def test_order_units_and_offsets_change_nothing_but_the_units():
    case = fresh(0, 6, 50)
    data, sheet = case.data, case.data.samples
    plain = fitted(case).tables
    backwards = SampleSheet(sheet.names[::-1], sheet.times[::-1], sheet.series)
    turned = fitted(Case(Dataset(data.variables[::-1], data.values[::-1, ::-1], backwards))).tables
    for name, table in plain.items():
        assert_frame_equal(table, turned[name], check_exact=True)

    units = dict(zip(data.variables, 10.0 ** np.array([-6, -3, 0, 1, 3, 6]), strict=True))
    values = (data.values - 5) * np.array([*units.values()])[:, None]
    edges = fitted(Case(replace(data, values=values))).tables["edges"]
    assert {(a, b): value * units[a] / units[b] for a, b, value, *_ in edges.iter_rows()} == (
        pytest.approx({(a, b): value for a, b, value, *_ in plain["edges"].iter_rows()})
    )
