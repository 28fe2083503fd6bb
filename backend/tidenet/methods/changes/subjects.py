"""Errors that last within a subject, so that its samples are not independent witnesses."""

from itertools import product

import numpy as np
from scipy.linalg import block_diag, orth

from tidenet.methods.arrays import Floats
from tidenet.methods.changes.design import Design
from tidenet.methods.changes.least_squares import NEGLIGIBLE

SHARES = (0.2, 0.4, 0.6, 0.8, 0.95)  # of the error that lasts
SPANS = (0.5, 1.5, 5.0)  # for how long, in usual gaps between times
MOST_VARIABLES = 300


def whitener(design: Design) -> Floats:
    """For the correlation, common to all variables, with the highest restricted likelihood."""
    course, terms = design.course, orth(design.full(), rcond=NEGLIGIBLE)
    gaps = np.isnan(course.values).sum(axis=1)
    values = course.values[gaps <= np.quantile(gaps, 0.25)]
    values = values[:: len(values) // MOST_VARIABLES + 1]
    values = np.nan_to_num(values - np.nanmean(values, axis=1, keepdims=True)).T
    steps = np.diff(course.times)[np.diff(course.series) == 0]
    clock, stretches = course.times / np.median(steps[steps > 0]), course.series_slices()

    def roots(share: float, span: float) -> list[Floats]:
        lags = [np.abs(clock[one, None] - clock[one]) for one in stretches]
        matrices = [share * np.exp(-lag / span) + (1 - share) * np.eye(len(lag)) for lag in lags]
        return [np.linalg.inv(np.linalg.cholesky(matrix)) for matrix in matrices]

    def evidence(pieces: list[Floats]) -> float:
        white, basis = (
            np.vstack([piece @ array[one] for piece, one in zip(pieces, stretches, strict=True)])
            for array in (values, terms)
        )
        span, triangle = np.linalg.qr(basis)
        squares = ((white - span @ (span.T @ white)) ** 2).sum(axis=0) + 1e-300
        stretch = sum(np.log(np.diag(piece)).sum() for piece in pieces)
        stretch -= np.log(np.abs(np.diag(triangle))).sum()
        return stretch - (len(terms) - terms.shape[1]) * np.log(squares).mean() / 2

    guesses = [(0.0, 1.0), *product(SHARES, SPANS)]
    return block_diag(*max((roots(*guess) for guess in guesses), key=evidence))
