import numpy as np
import polars as pl
import pytest

from benchmarks.scoring import as_network, run
from benchmarks.simulations import Case, measured
from tidenet.methods.planted import integrate

TIMES, SPEEDS = np.linspace(0, 120, 41), np.array([0.05, 0.08, 0.11, 0.14])
RESPONSES = {
    "G2": lambda x, _: -0.3 * x,
    "G3": lambda x, _: 5 * x / (2.5 + x),
    "G4": lambda x, time: 0.3 * (x - 7) * (time > 60),
}


def wave(time):
    return 7 + 6 * np.sin(SPEEDS * time)


@pytest.fixture(scope="module")
def tables():
    """G1 is a wave. One target responds along a line, one saturates, and one only from time 60."""

    def rate(time, state):
        return np.array([f(wave(time), time) for f in RESPONSES.values()]) + 4 - 0.05 * state

    targets = integrate(rate, np.add.outer([40.0, 150, 80], [-10, 0, 5, 10]), TIMES)
    states = np.concatenate([wave(TIMES[:, None])[:, None], targets], axis=1).transpose(0, 2, 1)
    data = measured(states, TIMES, 0.05, np.random.default_rng(0))
    return run(Case(data), structure=as_network([("G1", name) for name in RESPONSES])).tables


@pytest.mark.parametrize("target", ["G2", "G3"])
def test_a_response_has_the_planted_shape_in_the_users_units(tables, target):
    found = tables["response_functions"].filter(target=target, period="always")
    level, rate, low, high, points = found["level", "rate", "low", "high", "points"].to_numpy().T
    truth = RESPONSES[target](level, 0)
    truth -= np.average(truth, weights=points)
    assert (level[0], level[-1]) == pytest.approx((1, 13), abs=0.2)
    np.testing.assert_allclose(rate, truth, atol=0.06 * np.ptp(truth))
    assert np.all((low < rate) & (rate < high))
    # A wave lingers at its extremes.
    assert points.sum() == len(TIMES) * len(SPEEDS)
    assert points[-2:].sum() > points[7:9].sum()


def test_an_edge_that_rewires_has_a_response_before_and_after(tables):
    slope = pl.cov("level", "rate") / pl.var("level")
    found = tables["response_functions"].filter(target="G4").group_by("period").agg(slope)
    assert dict(found.rows()) == pytest.approx({"before": 0, "after": 0.3}, abs=0.04)


def test_nodes_are_ranked_for_figures_that_read_only_the_leading_ones(tables):
    assert set(tables["importance"].filter(rank=1)["node"]) == {"G1"}
    assert sorted(tables["fit"].unique("target")["rank"]) == [1, 2, 3, 4]
