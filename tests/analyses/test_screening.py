from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks.scoring import run
from benchmarks.simulations import Case, measured
from tidenet.analyses.changes.screening import screen
from tidenet.analyses.study import prepare
from tidenet.errors import Refusal
from tidenet.methods.parts import LocalParts


def planted(curves, sizes, replicates=1, flat=600):
    """Members of each curve (times x curves) in turn, then flat variables."""
    members = np.c_[np.repeat(curves, sizes, axis=1), np.zeros((len(curves), flat))]
    times = np.arange(len(curves), dtype=np.float64)
    return measured(members[:, None], times, 0.3, np.random.default_rng(0), replicates)


def kept(data, fdr=0.05):
    study = screen(prepare(data), fdr, LocalParts())[1]
    return np.isin(data.variables, study.variables)


RISE = np.linspace(0, 3, 10)[:, None]
ZIGZAG = np.resize([1.0, -1.0], (10, 1))


def test_without_replicates_a_shared_zigzag_is_kept_and_most_noise_is_not():
    is_kept = kept(planted(np.c_[RISE, ZIGZAG], 100))
    assert is_kept[:200].all()
    assert is_kept[200:].mean() < 0.15


def test_without_replicates_a_list_of_mostly_changing_genes_stays_whole():
    assert kept(planted(RISE, 300, flat=30)).all()


def test_an_fdr_of_one_keeps_everything():
    assert kept(planted(RISE, 50, replicates=3), fdr=1).all()


def test_a_small_panel_is_never_screened():
    result = run(Case(planted(RISE, 2, replicates=3, flat=8)), "discover")
    assert result.tables["nodes"]["reason"].to_list() == [None] * 10


def test_a_few_changing_variables_become_the_nodes():
    result = run(Case(planted(np.c_[RISE, RISE**2], 3, replicates=3)), "discover")
    nodes = result.tables["nodes"].drop_nulls("r2")["node"].to_list()
    assert nodes[:6] == ["G1", "G2", "G3", "G4", "G5", "G6"]
    assert len(nodes) < 9
    assert result.tables["modules"]["reason"].count() == 606


def test_batches_that_are_the_times_refuse_the_test_and_keep_every_variable():
    data = planted(RISE, 50, replicates=2)
    data = replace(data, samples=replace(data.samples, batches=tuple(map(str, data.samples.times))))
    with pytest.raises(Refusal, match="The batches follow the times"):
        run(Case(data), "changes")
    assert kept(data).all()


def test_modules_do_not_follow_the_batch():
    data, batch = planted(np.c_[RISE, ZIGZAG], 100, replicates=2, flat=0), np.arange(20) % 2
    batch[:6], batch[-6:] = 0, 1
    offsets = np.random.default_rng(1).choice([-6, 6], (200, 1)) * batch
    sheet = replace(data.samples, batches=tuple(map(str, batch)))
    result = run(Case(replace(data, values=data.values + offsets, samples=sheet)), "modules", k="2")
    modules = result.tables["modules"]["module"].to_numpy()
    assert len(set(modules[:100])) == len(set(modules[100:])) == 1
    assert modules[0] != modules[-1]


def test_donors_under_both_conditions_are_paired():
    rng = np.random.default_rng(2)
    levels = np.tile(rng.normal(0, 3, (3, 100)), (2, 1))
    levels[3:, :20] += 1
    data = measured(np.tile(levels, (6, 1, 1)), np.arange(6.0), 0.3, rng)
    conditions = ("WT",) * 18 + ("KO",) * 18
    series = tuple(f"{name} D{at // 6 % 3}" for at, name in enumerate(conditions))
    data = replace(data, samples=replace(data.samples, series=series, conditions=conditions))
    assert 20 <= run(Case(data), "changes").summary.facts["changing"]["condition"] <= 23


def test_faint_followers_of_a_clear_shape_are_kept_without_letting_noise_in():
    data = planted(np.c_[RISE, 0.2 * RISE], 300, replicates=3, flat=3000)
    clear = run(Case(data), "changes").tables["changes"].filter(pl.col("q_value") <= 0.05)
    is_clear = np.isin(data.variables, clear["variable"])
    is_kept = kept(data)
    assert is_kept[:600].sum() > is_clear[:600].sum() + 30
    assert is_kept[600:].sum() < 0.1 * is_kept.sum()
