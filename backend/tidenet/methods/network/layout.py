"""From the sampling design to the shape of the error."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.network.noise import Layout
from tidenet.methods.network.observations import Observations

SMOOTH_LENGTHS = 0.04 * 1.25 ** np.arange(14)  # in spans
LONGEST_BLOCK = 64  # cost grows with its cube, so a longer series is cut
MOST_SHARED_CURVES = 72
# Likeness between series that is not worth modelling: their correlation, and how far it overstates
# the evidence.
SLIGHT_CORRELATION, SLIGHT_INFLATION = 1 / 3, 2.0
LAG = 0.7  # in usual gaps


def lay_out(observed: Observations, curves: Floats, pace: Floats) -> Layout:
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
    loadings = _resemblance(observed, curves)[:, : max(1, MOST_SHARED_CURVES // len(kept))]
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
        delay=LAG * observed.usual_gap,
    )


def _kernels(pace: Floats) -> Floats:
    """A damped sinc, which unlike a Gaussian kernel also covers regular oscillation."""
    lag = (pace[:, None] - pace) / SMOOTH_LENGTHS[:, None, None]
    return np.sinc(0.6 * lag) * np.exp(-0.5 * (lag / 3) ** 2)


def _resemblance(observed: Observations, smooth: Floats) -> Floats:
    """Series x patterns: the ways in which series move alike, beyond chance, over all variables."""
    count = len(observed.series)
    grid = np.unique(np.quantile(observed.clock, np.linspace(0, 1, 32), method="nearest"))
    rows = np.unique(np.linspace(0, len(observed.values) - 1, 500).astype(np.int64))
    curves = np.zeros((count, len(rows), len(grid)))
    for curve, series in zip(curves, observed.series, strict=True):
        clock, values = observed.clock[series], smooth[rows, series]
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
    # Ignoring the patterns from the k-th on would overstate the evidence by inflation[k].
    tails = np.cumsum(strengths[::-1])[::-1], np.cumsum(strengths[::-1] ** 2)[::-1]
    inflation = tails[1] * np.arange(count, 0, -1) / np.maximum(tails[0] ** 2, 1e-6)
    slight = np.minimum(1 + np.arange(count)[::-1] * SLIGHT_CORRELATION**2, SLIGHT_INFLATION)
    real = int(np.argmax(inflation <= slight + 1e-9))
    return patterns[:, :real] * np.sqrt(strengths[:real] - strengths[real:].mean())
