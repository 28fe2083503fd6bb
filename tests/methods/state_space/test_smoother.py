"""The E step against direct conditioning of the joint Gaussian."""

import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.stats import multivariate_normal

from tidenet.methods.course import TimeCourse
from tidenet.methods.parts import LocalParts
from tidenet.methods.state_space.expectation import expect, independent_blocks
from tidenet.methods.state_space.grid import lay_out
from tidenet.methods.state_space.model import Model
from tidenet.methods.state_space.smoother import Chain, Smoother


def joint(chain):
    """The mean and covariance of all states of the first series, before any measurement."""
    count, size = chain.precision.shape
    links = np.eye(count * size)
    for time, length in enumerate(chain.lengths[1:], 1):
        step = (1 - length) * np.eye(size) + length * chain.system
        links[time * size : (time + 1) * size, (time - 1) * size : time * size] = -step
    spread = np.linalg.inv(links)
    pushes = np.r_[chain.start_mean, (chain.lengths[1:, None] * chain.drive[1:, 0]).ravel()]
    shocks = (np.diag(length * chain.process_noise) for length in chain.lengths[1:])
    return spread @ pushes, spread @ block_diag(chain.start_covariance, *shocks) @ spread.T


def conditioned(chain, cells, values, noise):
    mean, covariance = joint(chain)
    among = covariance[np.ix_(cells, cells)] + np.diag(noise)
    gain = np.linalg.solve(among, covariance[cells]).T
    count, size = chain.precision.shape
    return (
        multivariate_normal.logpdf(values, mean[cells], among),
        (mean + gain @ (values - mean[cells])).reshape(count, size),
        (covariance - gain @ covariance[cells]).reshape(count, size, count, size),
    )


@pytest.mark.parametrize(
    ("size", "count", "is_regular"), [(3, 70, True), (4, 25, False), (150, 3, False), (2, 1, True)]
)
def test_the_smoother_is_exact(size, count, is_regular):
    rng = np.random.default_rng(size)
    precision, lengths = np.tile(rng.uniform(2, 9, size), (count, 1)), np.ones(count)
    if not is_regular:
        precision *= rng.integers(3, size=precision.shape)
        lengths = rng.uniform(0.2, 1.25, count)
    root = rng.normal(size=(size, size))
    chain = Chain(
        rng.normal(0, 0.7 / size**0.5, (size, size)),
        rng.uniform(0.3, 1, size),
        rng.normal(size=size),
        root @ root.T / size + np.eye(size),
        lengths,
        precision,
        *rng.normal(size=(2, count, 1, size)),
    )
    cells = np.flatnonzero(precision)
    log_likelihood, means, covariance = conditioned(
        chain, cells, chain.values.ravel()[cells], 1 / precision.ravel()[cells]
    )
    smoother = Smoother(chain)
    assert smoother.log_likelihood == pytest.approx(log_likelihood, abs=1e-9)
    assert smoother.means[:, 0] == pytest.approx(means, abs=1e-9)
    runs = list(smoother.covariances())
    assert sorted(time for times, *_ in runs for time in times) == list(range(count))
    assert (len(runs) < count) == (count == 70)
    for times, variance, lagged in runs:
        for time in times:
            assert np.abs(variance - covariance[time, :, time]).max() < 1e-9
            assert time == count - 1 or np.abs(lagged - covariance[time + 1, :, time]).max() < 1e-9


def test_series_replicates_gaps_and_blocks_add_up():
    rng, size = np.random.default_rng(0), 50
    times = np.tile([0, 1, 1, 1.7, 3.7], 2)
    values = rng.normal(size=(size, len(times)))
    values[0, 1] = values[1, 3] = np.nan
    grid = lay_out(TimeCourse(values, times, np.repeat([0, 1], 5)), 1.0)
    system = block_diag(*rng.normal(0, 0.4, (size // 2, 2, 2)))
    model = Model(
        np.c_[system, rng.normal(size=size)],
        rng.normal(size=(2, size)),
        *rng.uniform(0.3, 1, (4, size)),
    )
    assert len(independent_blocks(system)) == 2
    states = expect(grid, model, LocalParts(1), "")

    drive, total = model.drive(grid.series, grid.clock(grid.times))[:, None], 0
    among, with_sources, responses = np.zeros((3, size, size))
    scaled = (values.T - grid.centre) / grid.scale
    for part, samples in zip(grid.stretches(), np.split(scaled, 2), strict=True):
        start = model.start_mean, np.diag(model.start_variance)
        chain = Chain(
            system,
            model.process_noise,
            *start,
            grid.lengths[part],
            grid.counts[part],
            None,
            drive[part],
        )
        seen = ~np.isnan(samples)
        cells = (np.array([0, 1, 1, 2, 4])[:, None] * size + np.arange(size))[seen]
        noise = model.measurement_noise[cells % size]
        log_likelihood, means, covariance = conditioned(chain, cells, samples[seen], noise)
        total += log_likelihood
        assert states.means[part] == pytest.approx(means, abs=1e-9)
        for time, length in enumerate(chain.lengths[1:]):
            pair = covariance[time : time + 2, :, time : time + 2]
            response = np.array([length - 1, 1]) / length
            among += length * pair[0, :, 0]
            with_sources += length * np.einsum("a,aij->ij", response, pair[:, :, 0])
            responses += length * np.einsum("a,aibj,b->ij", response, pair, response)
    assert states.log_likelihood == pytest.approx(total, abs=1e-9)
    assert np.abs(states.among_sources - among).max() < 1e-9
    assert np.abs(states.with_sources - with_sources).max() < 1e-9
    assert states.of_responses == pytest.approx(responses.diagonal(), abs=1e-9)
