"""The parameters of the model, for standardised variables."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints


@dataclass(frozen=True)
class Model:
    """x[t] = A x[t-1] + baseline + trend * clock + w, and y[t] = x[t] + v."""

    weights: Floats  # targets x (sources, then the clock)
    baselines: Floats  # one row for all series, or a row for each, x variables
    process_noise: Floats  # the diagonal of Q
    measurement_noise: Floats  # the diagonal of R
    start_mean: Floats
    start_variance: Floats

    @property
    def system(self) -> Floats:
        return self.weights[:, :-1]

    @property
    def trend(self) -> Floats:
        return self.weights[:, -1]

    def baseline_of(self, series: Ints) -> Ints:
        return np.minimum(series, len(self.baselines) - 1)

    def drive(self, series: Ints, clock: Floats) -> Floats:
        """What each variable gains in a step, apart from its sources: points x variables."""
        return self.baselines[self.baseline_of(series)] + np.outer(clock, self.trend)
