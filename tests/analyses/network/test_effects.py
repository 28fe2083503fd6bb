import numpy as np
import polars as pl
import pytest

from benchmarks.scoring import as_network, effect_agreement, run
from benchmarks.simulations import Case, circuit, measured, with_effects
from tidenet.methods.planted import integrate


@pytest.mark.parametrize(("seed", "series"), [(5, 1), (6, 3), (7, 5)])
def test_effects_on_a_given_structure_follow_the_true_ones(seed, series):
    case, truth = with_effects(seed, series=series)
    correlations, covered = effect_agreement(run(case, structure=as_network(case.truth)), truth)
    assert len(correlations) == len(case.truth)
    assert np.median(correlations) >= 0.95
    assert covered > 0.65


def test_slope_decay_and_effects_are_in_the_users_units():
    """dy/dt = 4 - 0.05 y - 0.3 x, where x is a wave of known course."""
    rng, times = np.random.default_rng(0), np.linspace(0, 120, 41)
    speeds = np.array([0.05, 0.08, 0.11])

    def response(x):
        return integrate(lambda t, y: 4 - 0.05 * y - 0.3 * x(t), np.array([10.0, 30, 60]), times)

    def wave(time):
        return 7 + 5 * np.sin(speeds * time)

    states = np.stack([wave(times[:, None]), response(wave)], axis=2)
    result = run(Case(measured(states, times, 0.05, rng)), structure=as_network([("G1", "G2")]))
    effects = result.tables["effects"].filter(target="G2")
    independent = response(lambda time: 7).T.ravel()
    np.testing.assert_allclose(effects.filter(kind="independent")["effect"], independent, atol=1.5)
    regulator = effects.filter(kind="regulator")
    np.testing.assert_allclose(
        regulator["effect"], states[..., 1].T.ravel() - independent, atol=1.5
    )
    np.testing.assert_allclose(regulator["slope"], -0.3, atol=0.03)
    assert result.tables["nodes"]["decay"][1] == pytest.approx(0.05, rel=0.05)


@pytest.fixture(scope="module", params=["bayes", "elastic-net"])
def tables(request):
    return run(circuit(3, variables=10, series=3), method=request.param).tables


def test_effects_add_up_to_the_fitted_curve(tables):
    keys = ["series", "time", "target"]
    total = tables["effects"].group_by(keys).agg(pl.col("effect").sum())
    fit = tables["fit"].join(total, on=keys, validate="1:1")
    assert fit.height == 3 * 16 * 10
    np.testing.assert_allclose(fit["effect"], fit["fitted"], atol=1e-9)
    np.testing.assert_allclose(fit["fitted"] + fit["unexplained"], fit["observed"], atol=1e-9)


def test_dependent_effects_start_at_zero(tables):
    first = tables["effects"].filter(pl.col("kind") != "independent", time=0)
    assert first.height > 10
    np.testing.assert_allclose(first["effect"], 0, atol=1e-9)


def test_importance_is_standardised_effect_times_confidence(tables):
    spread = tables["fit"].group_by("target").agg(spread=pl.col("observed").std(ddof=0))
    curves = tables["effects"].filter(kind="regulator").join(spread, on="target")
    share = pl.col("confidence") * pl.col("effect").abs() / pl.col("spread")
    expected = curves.group_by("series", "time", node="source").agg(expected=share.sum())
    both = tables["importance"].join(expected, on=["series", "time", "node"], how="left")
    assert both["importance"].max() > 0.5
    np.testing.assert_allclose(both["importance"], both["expected"].fill_null(0), atol=1e-9)


def test_edges_are_every_pair_best_first_and_the_found_ones_have_curves(tables):
    edges = tables["edges"]
    assert edges["source", "target"].n_unique() == edges.height == 90
    assert not (edges["source"] == edges["target"]).any()
    assert edges["confidence"].is_sorted(descending=True)
    assert edges["confidence"].is_between(0, 1).all()
    assert set(edges["sign"]) == {-1, 1}
    assert edges.filter(pl.col("confidence") >= 0.5)["drawn"].all()
    curves = tables["effects"].filter(kind="regulator")["source", "target", "rank"]
    assert set(curves.rows()) == set(edges.filter("drawn")["source", "target", "rank"].rows())
