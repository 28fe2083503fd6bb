import numpy as np
from scipy.linalg import block_diag
from scipy.stats import multivariate_normal
from sklearn.gaussian_process.kernels import Matern

from tidenet.methods.network.smoothing import smooth


def test_the_kalman_smoother_is_gaussian_process_regression_on_every_sample(course, observed):
    smoothed = smooth(observed, np.arange(6), observed.clock)
    point = np.cumsum(np.r_[0, (np.diff(course.times) != 0) | (np.diff(course.series) != 0)])
    gaps = []
    for v, raw in enumerate(course.values):
        kernel = Matern(smoothed.lengths[v], nu=1.5)
        prior = block_diag(*(kernel(observed.clock[one, None]) for one in observed.series))
        prior *= smoothed.signal[v]
        seen = point[~np.isnan(raw)]
        values = (raw[~np.isnan(raw)] - observed.centre[v]) / observed.spread[v]
        covariance = prior[np.ix_(seen, seen)] + smoothed.noise[v] * np.eye(len(seen))
        expected = prior[:, seen] @ np.linalg.solve(covariance, values)
        np.testing.assert_allclose(smoothed.curves[v], expected, atol=1e-6)

        weights = observed.weights[v]
        constant = len(seen) * (1 + np.log(2 * np.pi)) + np.log(weights[weights > 0]).sum()
        density = multivariate_normal(cov=covariance).logpdf(values)
        gaps.append(smoothed.log_evidence[v] - constant / 2 - density)
    np.testing.assert_allclose(gaps, 0, atol=1e-5)
