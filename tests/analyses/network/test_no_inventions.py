"""A confident false network under default settings is the worst fault that there is."""

from dataclasses import replace

import polars as pl
import pytest

from benchmarks.scoring import run, score
from benchmarks.simulations import NULLS, Case, unrelated


@pytest.mark.parametrize("kind", NULLS)
@pytest.mark.parametrize(
    ("seed", "series", "times", "noise"), [(21, 4, 20, 0.2), (22, 8, 10, 0.1), (23, 2, 16, 0.1)]
)
def test_variables_that_do_not_interact_get_at_most_three_edges(kind, seed, series, times, noise):
    case = unrelated(kind, seed, series, times, noise)
    assert score(case, run(case)).at_least(0.5)[1] <= 3


def test_hidden_drivers_are_reported():
    result = run(unrelated("hidden drivers", 1))
    driven = result.tables["pushes"].filter(pl.col("probability") > 0.5, kind="driver")
    assert driven["target"].n_unique() >= 35
    assert any("hidden drivers" in finding for finding in result.summary.findings)


def test_one_short_series_gives_leads_and_says_so():
    result = run(unrelated("white noise", 0, series=1, times=8))
    assert "do not establish any" in result.summary.findings[0]
    assert "more series" in result.summary.findings[1]
    assert result.tables["edges"]["drawn"].head(5).all()


def test_repeats_on_different_clocks_are_no_network():
    data = unrelated("one trajectory", 3).data
    times = tuple(
        t + 20 * int(s) for t, s in zip(data.samples.times, data.samples.series, strict=True)
    )
    result = run(Case(replace(data, samples=replace(data.samples, times=times))))
    assert result.summary.facts["edges"] <= 3
    assert any("odds of all edges were divided" in finding for finding in result.summary.findings)
