"""Each series continued from its last state."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.state_space.erm import Fit
from tidenet.methods.state_space.expectation import chain_of, independent_blocks
from tidenet.methods.state_space.smoother import Smoother, as_operator

_ABSURD = 1e3  # standard deviations


@dataclass(frozen=True)
class Forecast:
    """Of one further measurement, standardised. It ends where it would become absurd."""

    series: Ints  # points
    times: Floats
    means: Floats  # points x variables
    deviations: Floats
    freedom: Floats  # variables: the degrees of freedom of the t distribution


def forecast(fit: Fit, horizon: int) -> Forecast:
    grid, model = fit.grid, fit.model
    last = {int(grid.series[stretch.start]): stretch for stretch in grid.stretches()}
    measured = np.count_nonzero(grid.counts[grid.arrivals], axis=0)
    estimated = np.count_nonzero(model.weights, axis=1) + len(model.baselines)
    freedom = (measured - estimated).clip(2).astype(np.float64)
    # Fitted shocks understate true ones, and errors in the weights add to them.
    shocks = model.process_noise * (1 + 2 * estimated / freedom)

    ahead = np.arange(1, horizon + 1) * grid.step
    times = np.array([grid.times[stretch.stop - 1] + ahead for stretch in last.values()])
    means, variances = np.full((2, *times.shape, len(shocks)), np.inf)
    drive = model.drive(grid.series, grid.clock(grid.times))
    blocks = independent_blocks(model.system)
    for row, (series, stretch) in enumerate(last.items()):
        points = np.arange(stretch.start, stretch.stop)[:, None]
        pushes = model.drive(np.full(horizon, series), grid.clock(times[row]))
        for block in blocks:
            chain = chain_of(grid, model, drive, block, points)
            smoother, system = Smoother(chain, 1e-6), as_operator(chain.system)
            mean, covariance = smoother.means[-1, 0], next(smoother.covariances())[1]
            for step, push in enumerate(pushes):
                mean = system @ mean + push[block]
                covariance = system @ (system @ covariance).T + np.diag(shocks[block])
                if np.max(mean**2 + covariance.diagonal() - shocks[block]) > _ABSURD**2:
                    break
                means[row, step, block], variances[row, step, block] = mean, covariance.diagonal()
    kept = np.isfinite(means).all(axis=2)
    deviations = np.sqrt(variances[kept] + model.measurement_noise)
    series_of = np.repeat(list(last), horizon)[kept.ravel()]
    return Forecast(series_of, times[kept], means[kept], deviations, freedom)
