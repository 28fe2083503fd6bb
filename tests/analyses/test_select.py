from dataclasses import replace

import numpy as np
import polars as pl

from benchmarks.scoring import run, score
from benchmarks.simulations import circuit, unrelated


def test_rates_find_regulators_that_levels_miss():
    case = circuit(0)
    on_rates, on_levels = (score(case, run(case, "select", response=r)) for r in ("rate", "level"))
    assert on_rates.aupr > max(0.35, 2 * on_levels.aupr)
    found = on_rates.edges.drop_nulls("true_sign").filter(pl.col("confidence") >= 0.5)
    assert (found["sign"] == found["true_sign"]).mean() > 0.95


def test_missing_values_and_a_regulator_list():
    case = circuit(0)
    values = case.data.values.copy()
    values[np.random.default_rng(0).random(values.shape) < 0.1] = np.nan
    listed = tuple(sorted({source for source, _ in case.truth}))
    case = replace(case, data=replace(case.data, values=values), regulators=listed)
    scored = score(case, run(case, "select"))
    assert set(scored.edges["source"]) == set(listed)
    assert scored.aupr > 0.4


def test_white_noise_selects_few_and_frequencies_are_not_called_probabilities():
    case = unrelated("white noise", 0)
    result = run(case, "select")
    assert score(case, result).at_least(0.5)[1] < 0.03 * 40 * 39
    assert result.summary.facts["confidence_meaning"] == "frequency"
    assert "expected_real" not in result.summary.facts
