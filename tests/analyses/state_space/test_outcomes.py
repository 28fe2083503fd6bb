"""Options, tables, and inputs that cannot work."""

import numpy as np
import polars as pl
import polars.selectors as cs
import pytest

from benchmarks.scoring import run
from benchmarks.simulations import Case, measured
from benchmarks.state_space import trajectories
from tests.support.command import tidenet
from tests.support.data import write_counts
from tidenet.analyses.run_folder import open_run
from tidenet.analyses.state_space.declaration import STATE_SPACE
from tidenet.errors import Refusal
from tidenet.tables.networks.reader import network_from_tables

CHAIN = np.array([[0.7, 0], [0.8, 0]])


def case_of(values, times=None, noise=0.0):
    """From times x variables."""
    times = np.arange(len(values)) if times is None else np.array(times)
    return Case(
        measured(np.array(values, float)[:, None], 1.0 * times, noise, np.random.default_rng(1))
    )


def chain(times=80):
    return trajectories(np.random.default_rng(0), CHAIN, times)[:, 0]


def test_exact_states_are_least_squares_with_a_true_likelihood_and_bic():
    values = chain() * [1, 5] + [3, -20]
    result = run(case_of(values), "state-space", states="exact", horizon=1)
    slopes, intercepts = np.polyfit(values[:-1, 0], values[1:], 1)
    noise = np.mean((values[1:] - np.outer(values[:-1, 0], slopes) - intercepts) ** 2, axis=0)
    tables, facts = result.tables, result.summary.facts
    edges = tables["edges"].sort("target")
    assert edges.select("source", "target").rows() == [("G1", "G1"), ("G1", "G2")]
    assert edges["coefficient"].to_numpy() == pytest.approx(slopes)
    assert tables["terms"]["intercept"].to_numpy() == pytest.approx(intercepts)
    assert tables["terms"]["process_noise"].to_numpy() == pytest.approx(noise)
    assert tables["terms"]["measurement_noise"].to_list() == [0, 0]
    assert tables["states"]["state"].to_numpy() == pytest.approx(values.T.ravel(), abs=1e-6)
    assert tables["forecasts"]["forecast"].to_numpy() == pytest.approx(
        values[-1, 0] * slopes + intercepts
    )
    deviance = np.sum(79 * (np.log(2 * np.pi * noise) + 1) + np.log(2 * np.pi * values.var(axis=0)))
    assert facts["log_likelihood"] == pytest.approx(-deviance / 2)
    assert facts["bic"] == pytest.approx(deviance + (2 + 3 * 2) * np.log(160))
    assert facts["spectral_radius"] == pytest.approx(slopes[0])


def test_noise_that_is_given_is_held():
    result = run(case_of(chain()), "state-space", process_noise=0.9, measurement_noise=0.2)
    held = result.tables["terms"].select("process_noise", "measurement_noise").to_numpy()
    assert held == pytest.approx(np.array([[0.9, 0.2]] * 2))


def test_a_trend_is_estimated_and_continued():
    times = 1000 + 2 * np.arange(40)
    result = run(case_of(np.c_[0.5 * times - 520], times, noise=0.3), "state-space")
    ahead = result.tables["forecasts"]
    assert ahead["time"].to_list() == [1080, 1082, 1084, 1086, 1088]
    assert ahead["forecast"].to_numpy() == pytest.approx([20, 21, 22, 23, 24], abs=0.5)


@pytest.mark.parametrize(
    ("values", "options", "words"),
    [
        (np.c_[(-2.0) ** np.arange(12)], {"horizon": 100}, "Forecasts end early"),
        (np.c_[1.2 ** np.arange(25) - 9], {}, "unstable"),
        (np.c_[chain(20), chain(20), np.ones(20)], {"penalty": "row"}, "same value"),
        (np.c_[np.arange(9), -np.arange(9), np.arange(9) == 8], {}, "only very strong"),
        (np.exp(2 * chain(30)), {"penalty": "matrix"}, "'abundances'"),
        (chain(30), {"iterations": 1}, "still rising"),
        (chain(30), {"process_noise": 1e-300, "measurement_noise": 1e300}, "Held"),
    ],
)
def test_awkward_data_have_a_stated_outcome_and_finite_tables(values, options, words):
    result = run(case_of(values), "state-space", **options)
    assert words in " ".join(result.summary.warnings + result.summary.steps)
    for table in STATE_SPACE.tables:
        frame = result.tables[table.name]
        assert frame.columns == list(table.columns)
        assert np.isfinite(frame.select(cs.float()).to_numpy()).all()


@pytest.mark.parametrize(
    ("case", "options", "words"),
    [
        (case_of(chain(2)), {}, "2 time points"),
        (case_of(chain(5)), {}, "4 steps"),
        (case_of(chain(9)), {"step": 0.01}, "does not suit"),
        (case_of(chain(9)), {"step": 100}, "does not suit"),
        (case_of(chain(9)), {"states": "exact", "measurement_noise": 1}, "no measurement noise"),
        (case_of(np.tile(chain(9), 1001)), {}, "2,002 variables"),
        (case_of(np.tile(chain(101), 1000)), {}, "more than this model can hold"),
        (case_of(1e200 * chain(9)), {}, "too large or too small"),
    ],
)
def test_what_cannot_work_is_refused(case, options, words):
    with pytest.raises(Refusal, match=words):
        run(case, "state-space", **options)


def test_the_command_writes_a_network_that_other_runs_can_take(tmp_path):
    table = pl.DataFrame({"time": range(80), "a": chain()[:, 0], "b": chain()[:, 1]})
    table.write_csv(tmp_path / "data.csv")
    out = tmp_path / "out"
    tidenet("run", "state-space", tmp_path / "data.csv", "--penalty", "row", "--out", out)
    edges = pl.read_csv(out / "edges.tsv", separator="\t").sort("target")
    assert edges["coefficient"].to_numpy() == pytest.approx([0.7, 0.8], abs=0.15)
    network = network_from_tables(open_run(out).tables)
    assert network.edges.select("source", "target").rows() == [("a", "a"), ("a", "b")]
    assert "adaptive lasso (Zou, 2006), with a penalty for" in (out / "report.html").read_text()


def test_raw_counts_are_fitted_on_their_prepared_scale(tmp_path):
    counts = write_counts(tmp_path / "counts.csv")
    pl.read_csv(counts).head(60).write_csv(counts)
    tidenet("run", "state-space", counts, "--iterations", 2, "--out", tmp_path / "out")
    states = pl.read_csv(tmp_path / "out" / "states.tsv", separator="\t")
    rising = states.filter(variable="id5")["state"]
    assert rising[-1] - rising[0] == pytest.approx(5 * 0.9, abs=0.5)
