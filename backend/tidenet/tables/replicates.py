"""Whether several series repeat one trajectory."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.tables.records import Dataset

_MOST_VARIABLES = 1_000
_SHARED_TO_OWN = 2.0
_STANDARD_ERRORS = 3.0
_LEAST_SHARED = 0.25  # of all movement: own curves that outrun the sampling look like noise


def looks_like_replicates(dataset: Dataset) -> bool:
    """True if the series share clearly more of their movement than each has to itself.

    Take a value as level of its series + shared curve + its series' own curve + noise. Covariance
    between series at the same time measures the shared curve. Covariance between neighbouring
    times within a series, once the shared curve is removed, measures the own curves. Noise adds to
    neither. A wrong yes would merge conditions, so doubt means no.
    """
    sheet = dataset.samples
    if sheet.times is None:
        return False
    series = np.unique(sheet.series, return_inverse=True)[1]
    times = np.unique(sheet.times, return_inverse=True)[1]
    if sheet.conditions:  # only the series of one condition can repeat each other
        times += np.unique(sheet.conditions, return_inverse=True)[1] * (times.max() + 1)
    # Series that have replicates of their own were told apart on purpose.
    if len(set(zip(series.tolist(), times.tolist(), strict=True))) < len(times):
        return False
    samples = np.lexsort((times, series))
    samples = samples[np.bincount(times)[times[samples]] > 1]
    if 2 * len(samples) < len(times) or len(set(times[samples])) < 3:
        return False
    series, times = series[samples], times[samples]
    by_name = pl.Series(dataset.variables).arg_sort().to_numpy()
    values = dataset.values[np.ix_(by_name[:: len(by_name) // _MOST_VARIABLES + 1], samples)]

    seen = ~np.isnan(values)
    values = _to_unit_size(np.where(seen, values, 0.0), np.abs(np.nan_to_num(values)).max(axis=1))
    centred = (values - _totals(values, series) / _totals(seen, series).clip(1)) * seen
    centred = _to_unit_size(centred, np.sqrt((centred**2).mean(axis=1)).round(12))
    others = _totals(seen, times) - seen
    mean_of_others = (_totals(centred, times) - centred) / others.clip(1) * seen
    shared = (centred * mean_of_others).mean()
    # Were the series unrelated, each pair's product would count twice and average 0.
    chance = np.sqrt(2 * ((centred * mean_of_others) ** 2).sum()) / centred.size
    apart = (centred - mean_of_others) * np.sqrt(others / (others + 1))
    own = (apart[:, 1:] * apart[:, :-1])[:, series[1:] == series[:-1]].sum() / centred.size
    return bool(shared > max(_LEAST_SHARED, _SHARED_TO_OWN * own, _STANDARD_ERRORS * chance))


def _to_unit_size(values: NDArray[np.float64], sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    return values / np.where(sizes > 0, sizes, np.inf)[:, None]


def _totals(
    values: NDArray[np.float64] | NDArray[np.bool_], groups: NDArray[np.intp]
) -> NDArray[np.float64]:
    """For each value, its row's total over the columns of the same group."""
    totals = np.zeros((groups.max() + 1, len(values)))
    np.add.at(totals, groups, values.T.astype(np.float64))
    return totals[groups].T
