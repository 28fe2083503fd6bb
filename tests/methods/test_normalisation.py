import numpy as np
import pytest

from tidenet.methods import normalisation
from tidenet.methods.units import Units


def counts_of(means, rng, dispersion=0.05):
    return rng.poisson(rng.gamma(1 / dispersion, means * dispersion)).astype(np.float64)


def test_size_factors_find_the_depth_though_a_third_of_the_genes_rise():
    rng = np.random.default_rng(0)
    depth, rise = rng.lognormal(0, 0.6, 24), 4 ** np.linspace(0, 1, 24)
    means = rng.lognormal(4, 2, (3000, 1)) * np.where(np.arange(3000)[:, None] < 1000, rise, 1)
    counts = counts_of(means * depth, rng)
    counts[rng.random(counts.shape) < 0.02] = np.nan
    assert np.log(normalisation.size_factors(counts) / depth).std() < 0.015
    assert np.log(np.nansum(counts, axis=0) / depth).std() > 0.1


@pytest.mark.parametrize("seed", range(5))
def test_scaling_a_sample_scales_its_factor_alone(seed):
    rng = np.random.default_rng(seed)
    values = rng.lognormal(0, 1, (80, 9)) * (rng.random((80, 9)) < 0.8)
    scales = rng.lognormal(0, 2, 9)
    ratio = (
        normalisation.size_factors(values * scales) / normalisation.size_factors(values) / scales
    )
    assert ratio == pytest.approx(ratio[0])


def test_an_empty_sample_has_no_factor():
    factors = normalisation.size_factors(np.array([[1.0, 0, 4], [3, 0, 12]]))
    assert factors == pytest.approx([0.5, np.nan, 2], nan_ok=True)


def test_stabilised_counts_have_even_noise_and_do_not_follow_the_depth():
    rng, factors = np.random.default_rng(1), np.repeat([0.4, 2.5], 400)
    means = np.geomspace(10, 10_000, 40)[:, None]
    counts = counts_of(means * factors, rng)
    units = Units("counts", normalisation.dispersion(counts, factors))
    stable = units.prepared(normalisation.lifted(counts) / factors)
    spread = stable.std(axis=1)
    assert spread.max() / spread.min() < 1.35
    assert np.abs(stable[:, :400].mean(axis=1) - stable[:, 400:].mean(axis=1)).max() < 0.08
    assert stable[-1].mean() == pytest.approx(np.log2(10_000), abs=0.1)
