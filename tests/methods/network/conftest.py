import numpy as np
import pytest

from tidenet.methods.course import TimeCourse
from tidenet.methods.network.observations import observe


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def course(rng):
    """Six variables in three like series of uneven times, with replicates and gaps."""
    times = [np.sort(rng.choice(14, size, replace=False)).astype(float) for size in (9, 7, 9)]
    series = np.repeat(np.arange(3), [len(one) for one in times])
    copies = rng.integers(1, 3, len(series))
    times, series = np.repeat(np.concatenate(times), copies), np.repeat(series, copies)
    values = np.sin(np.outer(rng.uniform(0.2, 0.7, 6), times) + rng.uniform(0, 6, (6, 1)))
    values += rng.normal(0, 0.15, values.shape)
    values[rng.random(values.shape) < 0.1] = np.nan
    return TimeCourse(values, times, series)


@pytest.fixture
def observed(course):
    return observe(course)
