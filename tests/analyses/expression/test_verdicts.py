from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks.expression import co_expressed, is_better, network_of, predict, with_hubs
from benchmarks.simulations import Case, circuit, measured, unrelated
from tidenet.analyses.expression.provenance import plan_refit
from tidenet.analyses.expression.request import ExpressionInputs, ExpressionParameters
from tidenet.analyses.registry import ANALYSES
from tidenet.errors import Refusal
from tidenet.tables.records import Dataset, SampleSheet

QUICK = {"random_networks": 19, "folds": 3}
CASE = circuit(2, variables=12)
TRUE = network_of(CASE.truth)
CHAIN = network_of([("G1", "G2"), ("G3", "G4")])


def sound(result):
    for table in result.tables.values():
        assert table.select(pl.col(pl.Float64).is_finite().all()).to_numpy().all()
    return result


def linear(times=30, replicates=1, variables=4):
    """G2 = 1 + 2 G1, at the same time."""
    rng = np.random.default_rng(0)
    states = rng.normal(size=(times, 1, variables))
    states[..., 1] = 1 + 2 * states[..., 0]
    return Case(measured(states, np.arange(float(times)), 0.01, rng, replicates))


def untimed(variables, values):
    names = tuple(f"new{at}" for at in range(len(values[0])))
    return Dataset(
        variables, np.array(values, float), SampleSheet(names, None, ("1",) * len(names))
    )


def test_the_true_network_beats_random_ones_whatever_the_order_of_the_file():
    result = sound(predict(CASE, TRUE, **QUICK))
    accuracy = result.tables["accuracy"]
    assert is_better(result)
    assert accuracy["r2"].mean() > accuracy["r2_random"].mean() + 0.2
    rows = result.tables["held_out"].filter(target=accuracy["target"][0])
    errors = [((rows[name] - rows["observed"]) ** 2).sum() for name in ("gaussian", "baseline")]
    assert accuracy["r2"][0] == pytest.approx(1 - errors[0] / errors[1])
    assert set(rows.group_by("series").agg(pl.col("fold").n_unique())["fold"]) == {1}

    data, sheet = CASE.data, CASE.data.samples
    sheet = SampleSheet(sheet.names[::-1], sheet.times[::-1], sheet.series[::-1])
    turned = Case(Dataset(data.variables[::-1], data.values[::-1, ::-1], sheet))
    again = predict(turned, replace(TRUE, edges=TRUE.edges.reverse()), **QUICK)
    assert all(table.equals(again.tables[name]) for name, table in result.tables.items())


@pytest.mark.parametrize("analysis", ["network", "state-space"])
def test_a_file_of_edges_shows_which_analysis_wrote_it(analysis):
    (edges,) = (table for table in ANALYSES[analysis].tables if table.name == "edges")
    inputs = ExpressionInputs(data=CASE.data, network=replace(TRUE, headings=tuple(edges.columns)))
    assert plan_refit(inputs, ExpressionParameters())[0].analysis.name == analysis


def test_random_networks_with_hubs_get_no_credit_for_co_expression():
    case, rng = co_expressed(12, 3, 8), np.random.default_rng(0)
    results = [predict(case, with_hubs(case, rng, 14), seed=seed, **QUICK) for seed in range(8)]
    assert sum(map(is_better, results)) <= 1
    assert 0.3 < np.mean([result.summary.facts["p_value"] for result in results]) < 0.75


def test_coefficients_and_new_samples_with_aliases_replicates_and_a_self_edge():
    case = linear(replicates=2)
    case = Case(replace(case.data, aliases={"G1": ("lacI",)}))
    network = network_of([("lacI", "G2"), ("G2", "G2"), ("G3", "G4"), ("G1", "nobody")])
    new = untimed(("laci", "other"), [[0.5, -1], [0, 0]])
    result = sound(predict(case, network, new_samples=new, **QUICK))
    terms = result.tables["coefficients"].filter(target="G2")
    assert terms["source"].to_list() == [None, "G1"]
    assert terms["coefficient"].to_list() == pytest.approx([1, 2], abs=0.01)
    assert set(result.tables["accuracy"]["samples"]) == {30}
    predicted = result.tables["new_predictions"].filter(model="gaussian")["predicted"]
    assert predicted.to_list() == pytest.approx([2, -1, None, None], abs=0.01)
    root = result.tables["trees"].row(0, named=True)
    assert root["samples"] == 30
    assert (root["source"], root["mean"]) == ("G1", pytest.approx(case.data.values[1].mean()))
    assert "'nobody'" in result.summary.warnings[0]


def test_undirected_edges_predict_both_ends_even_without_times():
    data = linear().data
    case = Case(replace(data, samples=replace(data.samples, times=None)))
    accuracy = sound(predict(case, CHAIN, directed=False, **QUICK)).tables["accuracy"]
    assert set(accuracy.filter(pl.col("r2") > 0.99)["target"]) == {"G1", "G2"}
    assert accuracy["r2_past"].count() == 0


def test_held_out_series_that_only_repeat_the_others_bring_a_warning():
    result = predict(unrelated("one trajectory", 0, times=8), CHAIN, **QUICK)
    assert any("repeats of one experiment" in warning for warning in result.summary.warnings)


def test_a_hub_with_more_regulators_than_samples_and_gaps_in_the_data():
    case = linear(times=12, variables=40)
    case.data.values[np.random.default_rng(1).random((40, 12)) < 0.1] = np.nan
    star = network_of((name, "G2") for name in case.data.variables)
    result = sound(predict(case, star, **QUICK))
    assert result.summary.facts["verdict"] == "untestable"
    assert "random networks reach" not in " ".join(result.summary.findings)
    assert result.tables["coefficients"]["kind"].value_counts(sort=True).row(0) == ("regulator", 39)
    assert "past" in result.tables["coefficients"]["kind"]


@pytest.mark.parametrize(
    ("case", "edges", "options", "words"),
    [
        (linear(), [("a", "b")], {}, "None of its names"),
        (linear(), [("G1", "G1"), ("G2", "b")], {}, "two different variables"),
        (linear(), [("G1", "G1")], {}, "only self-edges"),
        (linear(), [("M1", "M2")], {}, "modules"),
        (linear(times=4), [("G1", "G2")], {}, "only 3 time points"),
        (linear(), [("G1", "G2")], {"hold_out": "series"}, "only one series"),
        (linear(), [("G1", "G2")], {"new_samples": untimed(("G2",), [[1]])}, "none of the reg"),
    ],
)
def test_what_cannot_work_is_refused(case, edges, options, words):
    with pytest.raises(Refusal, match=words):
        predict(case, network_of(edges), **options)
