import numpy as np

from tidenet.methods.course import TimeCourse
from tidenet.methods.network.spikes import without_spikes


def test_only_a_lone_value_in_a_dense_series_is_a_spike(rng):
    values = rng.normal(0, 0.1, (4, 37))
    values[0, 9] = values[1, 9:11] = values[2, 33] = 9
    values[3] = np.arange(37) == 9
    course = TimeCourse(values, np.r_[:30, :7].astype(float), np.repeat([0, 1], [30, 7]))
    cleaned, count = without_spikes(course)
    assert count == 1
    assert np.argwhere(np.isnan(cleaned.values)).tolist() == [[0, 9]]
