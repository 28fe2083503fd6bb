from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks import simulations
from benchmarks.scoring import as_network, rewiring_auroc, run, score
from benchmarks.simulations import circuit
from tidenet.tables.records import Totals


def test_a_circuit_is_found_with_its_signs_and_honest_probabilities():
    case = circuit(11)
    result = run(case)
    scored = score(case, result)
    assert scored.aupr > 0.85
    true, confident = scored.at_least(0.9)
    assert true >= 0.9 * confident >= 0.5 * len(case.truth)
    found = scored.edges.drop_nulls("true_sign").filter(pl.col("confidence") >= 0.5)
    assert (found["sign"] == found["true_sign"]).all()
    facts = result.summary.facts
    assert facts["expected_real"] == pytest.approx(found.height, rel=0.15)
    assert facts["surrogate_edges"] < facts["edges"] / 3
    assert facts["converged"]


def test_gaps_uneven_times_and_short_series_cost_little():
    case, rng = circuit(12, series=8, times=21), np.random.default_rng(0)
    sheet = case.data.samples
    ends = np.array([8 - int(series) % 3 for series in sheet.series])
    kept = np.flatnonzero((rng.random(len(ends)) < 0.8) & (sheet.times <= ends))
    values = case.data.values[:, kept]
    values[rng.random(values.shape) < 0.1] = np.nan
    fields = {
        name: tuple(np.array(vars(sheet)[name])[kept].tolist())
        for name in ("names", "times", "series")
    }
    case = replace(case, data=replace(case.data, values=values, samples=replace(sheet, **fields)))
    assert score(case, run(case)).aupr > 0.8


def test_the_usual_study_is_honest_and_beats_the_elastic_net_on_levels():
    case = simulations.usual_study(7, targets=500)
    result = run(case)
    scored = score(case, result)
    true, confident = scored.at_least(0.8)
    assert true >= 0.8 * confident >= 5
    assert scored.aupr >= 2 * score(case, run(case, "select", response="level")).aupr
    assert set(result.tables["edges"]["source"]) <= set(case.regulators)


def test_edges_that_switch_are_told_from_those_that_do_not():
    case, switching = simulations.rewired(5)
    scored = score(case, run(case))
    assert rewiring_auroc(scored, switching) >= 0.85
    assert scored.edges.filter(pl.col("rewiring") > 0.9)["rewiring_time"].median() == 5


def test_a_steady_network_is_not_called_rewired():
    case, _ = simulations.rewired(5, share=0)
    found = run(case).tables["edges"].filter(pl.col("confidence") >= 0.5)
    assert (found["rewiring"] >= 0.5).mean() <= 0.05


def test_a_good_prior_network_helps_and_a_wrong_one_is_seen_through():
    case = circuit(13, series=2, times=10, noise=0.2)
    alone = score(case, run(case))
    assert score(case, run(case, prior=as_network(case.truth))).aupr > alone.aupr + 0.15

    case = circuit(13)
    wrong = {(target, source) for source, target in case.truth} - case.truth.keys()
    result = run(case, prior=as_network(sorted(wrong)))
    assert score(case, result).aupr > 0.85
    assert result.summary.facts["prior_share"] < 0.15


def test_a_community_is_found_from_counts_and_totals():
    case, totals = simulations.community(4)
    result = run(case, totals=Totals(tuple(totals), None))
    scored = score(case, result)
    assert result.summary.facts["dynamics"] == "lotka-volterra"
    assert scored.aupr > 0.65
    found = scored.edges.filter(pl.col("confidence") >= 0.5)
    assert (found["sign"] == found["true_sign"]).sum() >= 0.8 * found.height > 4


def test_without_totals_the_depth_of_sequencing_changes_nothing():
    case, _ = simulations.community(4, taxa=6, subjects=3)
    deeper = np.random.default_rng(0).integers(1, 5, case.data.values.shape[1])
    first, second = (
        run(replace(case, data=replace(case.data, values=values)), dynamics="lotka-volterra")
        for values in (case.data.values + 1, (case.data.values + 1) * deeper)
    )
    np.testing.assert_allclose(
        *(one.tables["fit"]["observed"] for one in (first, second)), atol=1e-9
    )
    assert first.summary.facts["transform"] == "log-ratio"
    assert "Without totals" in first.summary.findings[0]


def test_lone_wild_values_are_set_aside_and_reported():
    case, rng = circuit(11), np.random.default_rng(0)
    is_wild = (rng.random(case.data.values.shape) < 0.02) & (
        np.array(case.data.samples.times) % 8 > 0
    )
    values = case.data.values + is_wild * rng.choice([-8, 8], is_wild.shape)
    case = replace(case, data=replace(case.data, values=values))
    result = run(case)
    assert score(case, result).aupr > 0.8
    assert result.tables["fit"]["observed"].null_count() >= 0.7 * is_wild.sum()
    assert any("Treated as missing" in step for step in result.summary.steps)
