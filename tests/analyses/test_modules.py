from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from tidenet.analyses.modules import MODULES, find_modules
from tidenet.analyses.study import prepare
from tidenet.errors import Refusal
from tidenet.methods.modules import em
from tidenet.methods.parts import LocalParts
from tidenet.tables.records import Dataset, SampleSheet

TIMES = np.arange(12.0)
CURVES = np.array([np.sin(TIMES / 2), np.cos(TIMES / 2), TIMES / 5 - 1])
LABELS = np.repeat(range(3), [60, 40, 20])
scales = pytest.mark.parametrize("scale", ["z", "none"])


def noisy(values, noise=0.15):
    return values + np.random.default_rng(0).normal(0, noise, values.shape)


def dataset(values, times=None, series=None):
    count, samples = values.shape
    sheet = SampleSheet(
        tuple(f"s{sample}" for sample in range(samples)),
        tuple(map(float, range(samples) if times is None else times)),
        tuple(series or "a" * samples),
    )
    return Dataset(tuple(f"g{row}" for row in range(count)), values, sheet)


def run(data, threads=1, **options):
    inputs, parameters = MODULES.inputs(data=data), MODULES.parameters(**{"k": "2-6"} | options)
    MODULES.check(inputs, parameters)
    with threadpool_limits(limits=1):
        return MODULES.run(inputs, parameters, LocalParts(threads))


def labels_of(result):
    return result.tables["modules"]["module"].to_numpy()


@pytest.fixture(scope="module")
def experiment():
    """Two series on different, uneven times, with replicates and gaps.

    Modules 1 and 2 differ only in the second series.
    """
    first, second = [0, 0, 1, 1, 2, 5, 5, 5, 9], [0, 3, 3, 4, 11]
    values = noisy(np.c_[CURVES[[0, 0, 2]][:, first], CURVES[:, second]][LABELS], 0.1)
    values[np.random.default_rng(1).random(values.shape) < 0.05] = np.nan
    return dataset(values, first + second, "a" * 9 + "b" * 5)


@scales
def test_the_tables_hold_the_planted_modules(scale):
    values = noisy(CURVES[LABELS])
    result = run(dataset(values), scale=scale)
    tables = result.tables
    assert {name: set(table.columns) for name, table in tables.items()} == {
        table.name: set(table.columns) for table in MODULES.tables if "change" not in table.name
    }
    assert labels_of(result).tolist() == (LABELS + 1).tolist()
    totals = tables["memberships"].group_by("variable").agg(pl.sum("probability"))
    assert totals["probability"].to_list() == pytest.approx([1] * 120, abs=0.02)
    assert tables["bic"]["k"].to_list() == [2, 3, 4, 5, 6]
    assert tables["bic"].sort("bic")["chosen"].to_list() == [True, False, False, False, False]

    expected = CURVES
    if scale == "z":
        expected, values = ((v - v.mean(1)[:, None]) / v.std(1)[:, None] for v in (CURVES, values))
    curves = tables["module_curves"]
    assert curves["mean"].to_list() == pytest.approx(expected.ravel(), abs=0.15)
    assert curves["low"][:12].to_list() == pytest.approx(np.percentile(values[:60], 10, axis=0))
    assert tables["profiles"].filter(variable="g70")["value"].to_list() == pytest.approx(values[70])
    assert "3 modules of 20 to 60 members" in result.summary.findings[0]
    assert result.summary.warnings == []


@scales
def test_series_replicates_and_gaps(experiment, scale):
    result = run(experiment, scale=scale)
    assert adjusted_rand_score(LABELS, labels_of(result)) > 0.9
    curve = result.tables["module_curves"].filter(module=1)
    assert curve["time"].to_list() == [0, 1, 2, 5, 9, 0, 3, 4, 11]
    steps = " ".join(result.summary.steps)
    assert "Averaged replicates" in steps
    assert "missing values" in steps
    assert ("Scaled" in steps) == (scale == "z")


@scales
def test_results_depend_on_neither_order_nor_threads(experiment, scale):
    random, sheet = np.random.default_rng(0), experiment.samples
    rows, columns = random.permutation(120), random.permutation(14)
    shuffled = dataset(
        experiment.values[np.ix_(rows, columns)],
        [sheet.times[column] for column in columns],
        [sheet.series[column] for column in columns],
    )
    shuffled = replace(shuffled, variables=tuple(experiment.variables[row] for row in rows))
    one, other = run(experiment, scale=scale), run(shuffled, threads=3, scale=scale)
    for name, table in one.tables.items():
        assert_frame_equal(table, other.tables[name], check_exact=True)


@scales
def test_units_of_time_and_value_change_nothing(scale):
    values = noisy(CURVES[LABELS], 0.6)
    factors = np.logspace(-200, 200, 120)[:, None] if scale == "z" else 1e-6
    one = run(dataset(values), scale=scale)
    other = run(dataset((values + 1e5) * factors, 60 * TIMES - 1000), scale=scale)
    assert_frame_equal(one.tables["modules"], other.tables["modules"], abs_tol=1e-4)


def test_every_variable_has_a_module_or_a_reason():
    values = noisy(CURVES[LABELS])
    values[0], values[1, 2:] = 7.0, np.nan
    table = run(dataset(values)).tables["modules"]
    assert table["variable"].n_unique() == 120
    assert dict(table.filter(module=0).select("variable", "reason").rows()) == {
        "g0": "the same value at every time",
        "g1": "measured at fewer than 3 time points",
    }


@scales
def test_a_curve_is_empty_where_no_member_was_measured(scale):
    values = noisy(CURVES[LABELS])
    values[:, 3] = values[LABELS == 2, 11] = np.nan
    curves = run(dataset(values), scale=scale).tables["module_curves"]
    empty = curves.filter(pl.col("mean").is_null()).select("module", "time").rows()
    assert empty == [(1, 3), (2, 3), (3, 3), (3, 11)]


@scales
@pytest.mark.parametrize(
    ("shape", "k"), [((1, 5), 1), ((2, 3), 2), ((2, 30), 2), ((200, 3), 3), ((12, 8), 12)]
)
def test_small_matrices_get_the_modules_asked_for(shape, k, scale):
    result = run(dataset(noisy(np.zeros(shape))), k=k, scale=scale)
    assert set(labels_of(result)) == set(range(1, k + 1))
    assert result.tables["modules"]["probability"].is_between(0, 1 + 1e-12).all()


def test_two_variables_pass_with_the_default_range():
    assert sorted(labels_of(run(dataset(CURVES[:2]), k="2-20"))) == [1, 2]


def test_sparse_counts_keep_the_fit_finite():
    counts = np.random.default_rng(0).poisson(0.2, (500, 8)).astype(float)
    assert run(dataset(counts), k="2-20").tables["bic"]["bic"].is_finite().all()


@scales
def test_repeated_variables_fill_fewer_modules_and_say_so(scale):
    result = run(dataset(CURVES[LABELS]), k=5, scale=scale)
    assert labels_of(result).tolist() == (LABELS + 1).tolist()
    assert "Only 3 of the 5 modules" in result.summary.warnings[0]


@pytest.mark.parametrize(("k", "edge"), [("2-3", "3, is the highest"), ("3-5", "3, is the lowest")])
def test_a_best_k_at_the_edge_is_a_warning(k, edge):
    (warning,) = run(dataset(noisy(CURVES[LABELS])), k=k).summary.warnings
    assert edge in warning


def test_running_out_of_steps_is_a_warning(monkeypatch):
    monkeypatch.setattr(em, "MOST_STEPS", 0)
    summary = run(dataset(noisy(CURVES[LABELS])), k=3).summary
    assert not summary.facts["converged"]
    assert "still improving" in summary.warnings[-1]


def test_variables_that_are_noise_are_reported_and_leave_the_modules_alone():
    study = prepare(dataset(noisy(np.r_[CURVES[LABELS], np.zeros((600, 12))])))
    result, modules, sizes = find_modules(study, MODULES.parameters(k=3), LocalParts(1))
    assert "noise alone" in result.summary.warnings[0]
    assert (modules.variables, sum(sizes)) == (("M1", "M2", "M3"), 720)
    means = modules.course.values[labels_of(result)[[0, 60, 100]] - 1]
    shapes = (CURVES - CURVES.mean(1)[:, None]) / CURVES.std(1)[:, None]
    assert np.abs(means - shapes).max() < 0.3


def test_a_given_order_and_covariance_are_kept():
    result = run(dataset(noisy(CURVES[LABELS])), order=1, covariance="ar1", scale="none")
    assert (result.summary.facts["order"], result.summary.facts["covariance"]) == (1, "ar1")
    line = result.tables["module_curves"].filter(module=1)["mean"]
    assert np.diff(line, 2) == pytest.approx(0)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        *[(dataset(CURVES), {"k": k}, "k: .* rising range") for k in ("0", "3-2", "x", "2-999")],
        (dataset(CURVES), {"k": 4}, "k: 4 modules need as many variables"),
        (dataset(CURVES), {"order": 12}, "order: .* order of 11 or less"),
        (dataset(CURVES[:, :2]), {}, "data: .* at least 3"),
        (dataset(np.tile(CURVES, 200)), {}, "data: .* 2,400 time points"),
        (dataset(CURVES * 1e200), {"scale": "none"}, "scale: .* too extreme"),
        (
            dataset(np.where(TIMES % 4, np.nan, CURVES), series="aaaabbbbcccc"),
            {},
            "data: No series has values at more than one time",
        ),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(Refusal, match=message):
        run(data, **options)
