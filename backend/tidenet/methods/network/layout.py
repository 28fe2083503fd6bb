"""From the sampling design to the shape of the error."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.network.noise import Layout
from tidenet.methods.network.observations import Observations

SMOOTH_LENGTHS = 0.04 * 1.25 ** np.arange(14)  # in spans
LONGEST_BLOCK = 64  # cost grows with its cube, so a longer series is cut
MOST_SHARED_CURVES = 72
DELAY_UNIT = 0.4  # in usual gaps


def lay_out(observed: Observations, pace: Floats) -> Layout:
    """`pace` is the clock on which curves are evenly smooth."""
    starts = [
        piece[0]
        for series in observed.series
        for piece in np.array_split(
            np.arange(series.start, series.stop), -((series.start - series.stop) // LONGEST_BLOCK)
        )
    ]
    bounds = np.array([*starts, len(pace)])
    kernels = np.zeros((len(SMOOTH_LENGTHS), len(pace), np.diff(bounds).max()))
    for start, stop in zip(starts, bounds[1:], strict=True):
        kernels[:, start:stop, : stop - start] = _kernels(pace[start:stop])

    times, first, position = np.unique(observed.clock, return_index=True, return_inverse=True)
    kept = np.unique(np.linspace(0, len(times) - 1, LONGEST_BLOCK).round().astype(np.int64))
    knot = np.abs(position[:, None] - kept).argmin(axis=1)
    loadings = resemblance(observed)[:, : max(1, MOST_SHARED_CURVES // len(kept))]
    sizes = [series.stop - series.start for series in observed.series]
    return Layout(
        gaps=observed.gaps,
        bounds=bounds,
        kernels=kernels,
        shared_gaps=np.diff(times[kept], prepend=0.0),
        shared_kernels=_kernels(pace[first[kept]]),
        knot=knot,
        loadings=np.ascontiguousarray(np.repeat(loadings, sizes, axis=0)),
        likeness=float((loadings**2).sum(axis=1).max()),
        delay_unit=DELAY_UNIT * observed.usual_gap,
    )


def _kernels(pace: Floats) -> Floats:
    """A damped sinc, which unlike a Gaussian kernel also covers regular oscillation."""
    lag = (pace[:, None] - pace) / SMOOTH_LENGTHS[:, None, None]
    return np.sinc(0.6 * lag) * np.exp(-0.5 * (lag / 3) ** 2)


def resemblance(observed: Observations) -> Floats:
    """Series x patterns: the ways in which series move alike, beyond chance, over all variables."""
    count = len(observed.series)
    grid = np.unique(np.quantile(observed.clock, np.linspace(0, 1, 32), method="nearest"))
    rows = np.unique(np.linspace(0, len(observed.values) - 1, 500).astype(np.int64))
    curves = np.zeros((count, len(rows), len(grid)))
    for curve, series in zip(curves, observed.series, strict=True):
        clock, values = observed.clock[series], observed.values[rows, series]
        inside = (grid >= clock[0]) & (grid <= clock[-1])
        if inside.sum() > 1:
            read = values @ np.array(
                [np.interp(grid[inside], clock, e) for e in np.eye(len(clock))]
            )
            curve[:, inside] = read - read.mean(axis=1, keepdims=True)
    flat = curves.reshape(count, -1)
    flat /= np.linalg.norm(flat, axis=1, keepdims=True) + 1e-12
    strengths, patterns = np.linalg.eigh(flat @ flat.T)
    strengths, patterns = strengths[::-1], patterns[:, ::-1]
    # The Marchenko-Pastur edge, counting each variable as a few independent observations.
    chance = (1 + np.sqrt(count / (4 * len(rows)))) ** 2
    real = int((strengths[: count - 1] > max(chance, 1.15)).sum())
    return patterns[:, :real] * np.sqrt(strengths[:real] - strengths[real:].mean())
