from dataclasses import replace

import numpy as np
import pytest

from benchmarks.simulations import measured
from tidenet.analyses.preparation.recognition import recognise
from tidenet.errors import Refusal

RNG = np.random.default_rng(0)
GENOME = RNG.lognormal(4, 2, (400, 1)) * RNG.lognormal(0, 0.6, (400, 12))
SHARES = GENOME[:30] / GENOME[:30].sum(axis=0)
ONE_IN_TEN = np.where(RNG.random(GENOME.shape) < 0.1, np.nan, 1)


def dataset(values):
    return measured(values.T[:, None], np.arange(12.0), 0, RNG)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (GENOME.round(), "counts"),
        (GENOME.round() * ONE_IN_TEN, "counts"),
        (GENOME[:12].round(), "counts"),
        (np.where(ONE_IN_TEN == 1, GENOME.round(), GENOME)[:40], "counts"),
        (np.where(GENOME > 1, GENOME.round(), -1), "counts"),
        (GENOME - 20, "abundances"),
        (RNG.normal(0, 50, (400, 12)), "other"),
        (GENOME, "abundances"),
        (GENOME / GENOME.sum(axis=0) * 1e6, "abundances"),
        ((GENOME * 1e7).round(), "abundances"),
        (SHARES, "proportions"),
        ((100 * SHARES).round(2), "proportions"),
        (SHARES * np.linspace(0.7, 0.99, 12), "proportions"),
        (RNG.lognormal(0, 0.8, (400, 12)), "ratios"),
        ((GENOME[:20] / GENOME[:20, :1]) ** 2, "ratios"),
        (np.log2(GENOME), "log"),
        (np.log2(GENOME.round() + 1), "log"),
        (np.log2(GENOME + 1).round(), "log"),
        (RNG.uniform(4.5, 5.1, (20, 12)), "log"),
        (GENOME[:12], "other"),
        (RNG.poisson(GENOME[:20] / 30) * RNG.uniform(0.92, 1.08, 12), "counts"),
        (np.where(GENOME > 15, GENOME / 30, 0)[:20], "other"),
        (RNG.uniform(-0.1, 5, (20, 12)), "other"),
        (RNG.normal(0.5, 1, (20, 12)), "log"),
        (np.log2(GENOME) - 1, "log"),
        (RNG.random((400, 12)), "other"),
        (RNG.normal(100, 10, (400, 12)), "other"),
        (np.zeros((3, 12)), "other"),
        (np.full((3, 12), np.nan), "other"),
    ],
)
def test_the_kind_of_values_is_recognised(values, kind):
    assert recognise(dataset(values)).kind == kind


def test_the_users_word_overrules_the_look_of_the_values():
    assert recognise(replace(dataset(GENOME), kind="counts")).kind == "counts"


def test_negative_counts_are_refused_by_name():
    values = GENOME.copy()
    values[4, 2] = -30000
    with pytest.raises(Refusal, match="'G5' has the value -30000, so these are not counts"):
        recognise(replace(dataset(values), kind="counts"))
