import numpy as np

from tidenet.methods.course import TimeCourse
from tidenet.methods.network.scale import choose_scale


def test_the_scale_follows_the_noise(rng):
    times = np.arange(30.0)
    curves = np.sin(np.outer(rng.uniform(0.1, 0.3, 40), times) + rng.uniform(0, 6, (40, 1)))
    errors = rng.normal(0, 0.2, curves.shape)

    def chosen(values):
        return choose_scale(TimeCourse(values, times, np.zeros(30, np.int64))).name

    assert chosen(8 + curves + errors) == "none"
    assert chosen(np.exp(1.5 * curves + errors)) == "log"
    assert chosen((2 + curves + errors) ** 2) == "sqrt"
    assert chosen(np.exp(1.5 * curves + errors) - 1) == "none"
