from dataclasses import replace

import numpy as np
import pytest

from tidenet.tables.records import Dataset, SampleSheet
from tidenet.tables.replicates import looks_like_replicates

TIMES = np.linspace(0, 1, 15)


def simulated(seed, shared, own, noise, count=4, copies=1):
    rng = np.random.default_rng(seed)

    def curves(*shape):
        return np.sin(2 * np.pi * (TIMES + rng.random((*shape, 1))))

    values = shared * curves(30, 1) + own * curves(30, count) + rng.normal(size=(30, count, 1))
    values = np.tile(values, copies).reshape(30, -1)
    values += noise * rng.normal(size=values.shape)
    values[rng.random(values.shape) < 0.05] = np.nan
    series = tuple(map(str, np.repeat(range(count), len(TIMES) * copies)))
    sheet = SampleSheet(series, tuple(np.tile(TIMES, count * copies)), series)
    scales = 10.0 ** rng.integers(-6, 6, (30, 1))
    return Dataset(tuple(f"g{row}" for row in range(30)), values * scales, sheet)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("shared", "own", "noise", "expected"),
    [
        (1, 0, 0.1, True),
        (1, 0.2, 0.6, True),
        (1, 1, 0.1, False),
        (0, 1, 0.1, False),
        (0, 0, 1, False),
    ],
)
def test_only_a_shared_trajectory_looks_like_replicates(seed, shared, own, noise, expected):
    assert looks_like_replicates(simulated(seed, shared, own, noise)) is expected


def test_one_series_or_series_with_their_own_replicates_do_not():
    assert not looks_like_replicates(simulated(0, 1, 0, 0.1, count=1))
    assert not looks_like_replicates(simulated(0, 1, 0, 0.1, copies=2))


@pytest.mark.parametrize(("conditions", "expected"), [("wwkk", True), ("abcd", False)])
def test_only_series_of_one_condition_repeat_each_other(conditions, expected):
    dataset = simulated(0, 1, 0, 0.1)
    sheet = replace(dataset.samples, conditions=tuple(np.repeat(list(conditions), len(TIMES))))
    assert looks_like_replicates(replace(dataset, samples=sheet)) is expected
