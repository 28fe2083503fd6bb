"""Uneven depth, and the ties that shares make, must not become modules or edges."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks.count_study import CountStudy, recovery
from benchmarks.scoring import run
from benchmarks.simulations import Case, unrelated
from tidenet.analyses.network.abundances import prepare_abundances
from tidenet.analyses.preparation.totals import biomass_of
from tidenet.analyses.study import prepare
from tidenet.tables.records import LeftOut, Totals


def with_values(case, values, **changes):
    variables = case.data.variables[: len(values)]
    return Case(replace(case.data, variables=variables, values=values, **changes))


def test_the_usual_study_gives_the_modules_of_the_changing_genes():
    case, labels = CountStudy().draw(11)
    result = run(case, "discover")
    flat, kept, agreement = recovery(result.tables["modules"], labels)
    assert flat <= 0.1
    assert kept >= 0.85
    assert agreement >= 0.85
    aside = result.tables["modules"].filter(module=0)
    assert aside["reason"].null_count() == 0
    assert {"absent: always zero", "does not change over time"} <= set(aside["reason"])
    assert result.tables["variables"].height == result.tables["modules"].height == 20_000
    assert any(step.startswith("Corrected for library size") for step in result.summary.steps)


def test_depth_that_drifts_with_time_makes_no_modules():
    case, _ = CountStudy(genes=2000, changing=0, drift=2.5, depth=0.3).draw(12)
    result = run(case, "discover")
    assert result.tables["modules"]["module"].to_list() == [0] * 2000
    assert result.tables["edges"].is_empty()
    assert "makes no network" in result.summary.findings[-1]
    unprepared = run(with_values(case, case.data.values, kind="other"), "changes")
    assert unprepared.summary.facts["changing"]["time"] > 1000


@pytest.mark.parametrize("variables", [5, 12, 40])
@pytest.mark.parametrize("as_shares", [False, True])
def test_depth_and_closure_make_no_edges(variables, as_shares):
    case, rng = unrelated("white noise", 13, series=3, times=12), np.random.default_rng(13)
    amounts = 2 ** (case.data.values[:variables] + rng.normal(8, 2, (variables, 1)))
    depth = rng.lognormal(np.sin(np.array(case.data.samples.times)), 0.6)
    values = amounts / amounts.sum(axis=0) if as_shares else rng.poisson(amounts * depth) * 1.0
    result = run(with_values(case, values))
    assert result.summary.facts["values"] == ("proportions" if as_shares else "counts")
    assert result.summary.facts["edges"] == 0


def test_totals_turn_shares_back_into_abundances():
    case = unrelated("smooth curves", 14, series=1)
    amounts = 2**case.data.values
    shares = with_values(case, amounts / amounts.sum(axis=0)).data
    study = prepare(shares, Totals(tuple(amounts.sum(axis=0)), None))
    assert study.course.values == pytest.approx(case.data.values)


def test_the_order_of_rows_and_columns_does_not_matter():
    case, _ = CountStudy(genes=600, changing=0.3).draw(15)
    data, rng = case.data, np.random.default_rng(0)
    rows, columns = rng.permutation(600), rng.permutation(42)
    sheet = replace(
        data.samples,
        **{
            field: tuple(getattr(data.samples, field)[column] for column in columns)
            for field in ("names", "times", "series")
        },
    )
    names = tuple(data.variables[row] for row in rows)
    shuffled = replace(data, variables=names, values=data.values[rows][:, columns], samples=sheet)
    first, second = (run(Case(one), "changes").tables for one in (data, shuffled))
    for name in first:
        assert first[name].equals(second[name])
    assert first["changes"].filter(pl.col("q_value") < 0.05).height > 300


def test_totals_without_names_still_count_the_samples_that_were_left_out():
    data = unrelated("smooth curves", 14, series=1).data
    data = replace(data, values=np.abs(data.values), left_out=(LeftOut("failed", 3),))
    biomass = biomass_of(data, Totals(tuple(range(1, 22)), None))[0]
    assert biomass.tolist() == [1, 2, 3, *range(5, 22)]


def test_modules_alone_does_not_group_flat_genes_by_depth():
    case, _ = CountStudy(genes=2000, changing=0).draw(16)
    assert run(case, "modules").tables["modules"]["module"].max() == 0


@pytest.mark.parametrize(
    ("genes", "saved"),
    [
        (60, lambda counts: counts * 1.01),
        (1000, lambda counts: np.log2(counts + 1)),
        (1000, lambda counts: np.where(counts == 0, -1, counts)),
    ],
    ids=["a panel of fractions", "logarithms", "negative marks"],
)
def test_depth_is_removed_from_counts_in_disguise(genes, saved):
    case, _ = CountStudy(genes=genes, changing=0, drift=1.5, depth=0.3).draw(17)
    result = run(with_values(case, saved(case.data.values)), "changes")
    assert result.summary.facts["changing"]["time"] <= 2


def test_lotka_volterra_keeps_the_totals_of_many_taxa_with_replicates():
    data = CountStudy(genes=300, changing=0).draw(18)[0].data
    totals = Totals(tuple(np.random.default_rng(0).lognormal(20, 1, 42)), None)
    study = prepare_abundances(data, totals)[0]
    biomass = np.exp(study.course.values).sum(axis=0)
    assert np.sort(biomass) == pytest.approx(np.sort(totals.values), rel=0.01)
