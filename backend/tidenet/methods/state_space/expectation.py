"""The E step: smoothed states, and the sums of their covariances."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.parts import Parts
from tidenet.methods.state_space.grid import Grid
from tidenet.methods.state_space.model import Model
from tidenet.methods.state_space.smoother import Chain, Smoother

_BLOCK = 48  # variables; unconnected parts of the network are smoothed in blocks of about this size
_LARGE = 300  # variables; in such a block a covariance is costly, and counts as steady sooner


@dataclass(frozen=True)
class States:
    """Over a step of length d from x to x', the response is z = (x' - (1 - d) x) / d."""

    means: Floats  # points x variables
    variances: Floats
    among_sources: Floats  # the sum of d Var(x) over all steps
    with_sources: Floats  # that of d Cov(z, x)
    of_responses: Floats  # the diagonal of that of d Var(z)
    log_likelihood: float


def expect(grid: Grid, model: Model, parts: Parts, label: str) -> States:
    size, blocks = grid.values.shape[1], independent_blocks(model.system)
    drive = model.drive(grid.series, grid.clock(grid.times))
    pieces = parts.map(partial(_smooth_block, grid, model, drive), blocks, label)
    means, variances = np.empty((2, *grid.values.shape))
    among_sources, with_sources = np.zeros((2, size, size))
    of_responses = np.empty(size)
    for block, piece in zip(blocks, pieces, strict=True):
        means[:, block], variances[:, block] = piece.means, piece.variances
        among_sources[np.ix_(block, block)] = piece.among_sources
        with_sources[np.ix_(block, block)] = piece.with_sources
        of_responses[block] = piece.of_responses
    total = sum(piece.log_likelihood for piece in pieces) + _of_replicates(grid, model)
    return States(means, variances, among_sources, with_sources, of_responses, total)


def independent_blocks(system: Floats) -> list[Ints]:
    from scipy.sparse.csgraph import connected_components

    labels = connected_components(system != 0, directed=False)[1]
    blocks: list[list[int]] = [[]]
    for members in np.split(np.argsort(labels, kind="stable"), np.bincount(labels).cumsum()[:-1]):
        if blocks[-1] and len(blocks[-1]) + len(members) > _BLOCK:
            blocks.append([])
        blocks[-1] += members.tolist()
    return [np.array(block) for block in blocks]


def chain_of(grid: Grid, model: Model, drive: Floats, block: Ints, points: Ints) -> Chain:
    """`points` is times x stretches, all of one design."""
    cells = (points[..., None], block)
    return Chain(
        system=model.system[np.ix_(block, block)],
        process_noise=model.process_noise[block],
        start_mean=model.start_mean[block],
        start_covariance=np.diag(model.start_variance[block]),
        lengths=grid.lengths[points[:, 0]],
        precision=grid.counts[cells][:, 0] / model.measurement_noise[block],
        values=grid.values[cells],
        drive=drive[cells],
    )


def _smooth_block(grid: Grid, model: Model, drive: Floats, block: Ints) -> States:
    means, variances = np.empty((2, len(grid.times), len(block)))
    among_sources, with_sources = np.zeros((2, len(block), len(block)))
    lagged_variances, log_likelihood = np.zeros_like(means), 0.0
    tolerance = 1e-7 if len(block) < _LARGE else 1e-5
    for points in _by_design(grid, block):
        smoother = Smoother(chain_of(grid, model, drive, block, points), tolerance)
        means[points] = smoother.means
        log_likelihood += smoother.log_likelihood
        leaving = np.r_[grid.lengths[points[1:, 0]], 0]
        for times, variance, lagged in smoother.covariances():
            variances[points[times]] = variance.diagonal()
            lagged_variances[points[times]] = lagged.diagonal()
            if length := leaving[times[0]]:
                steps = len(times) * points.shape[1]
                among_sources += steps * length * variance
                with_sources += steps * lagged
                if length != 1:
                    with_sources -= steps * (1 - length) * variance
    after, lengths = grid.arrivals, grid.lengths[grid.arrivals, None]
    kept = 1 - lengths
    spread = (
        variances[after] - 2 * kept * lagged_variances[after - 1] + kept**2 * variances[after - 1]
    )
    of_responses = (spread / lengths).sum(axis=0)
    return States(means, variances, among_sources, with_sources, of_responses, log_likelihood)


def _by_design(grid: Grid, block: Ints) -> list[Ints]:
    alike: defaultdict[bytes, list[Ints]] = defaultdict(list)
    for stretch in grid.stretches():
        design = grid.lengths[stretch].tobytes() + grid.counts[stretch, block].tobytes()
        alike[design].append(np.arange(stretch.start, stretch.stop))
    return [np.column_stack(stretches) for stretches in alike.values()]


def _of_replicates(grid: Grid, model: Model) -> float:
    """The log density of replicates given their means, which alone the smoother sees."""
    counts, noise = grid.counts.clip(1), model.measurement_noise
    spare = (counts - 1).sum(axis=0)
    terms = spare * np.log(2 * np.pi * noise) + grid.scatter / noise + np.log(counts).sum(axis=0)
    return float(-terms.sum() / 2)
