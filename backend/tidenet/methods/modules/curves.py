"""Mean curves: one Legendre polynomial per module and series."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag
from scipy.linalg.lapack import dtrtrs

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse


@dataclass(frozen=True)
class Basis:
    """Polynomials of all series, by rising degree, so that each order is a run of first columns."""

    columns: Floats  # times x terms
    orders: Ints  # the orders on offer
    terms: Ints  # how many columns each of them takes

    @classmethod
    def of(cls, course: TimeCourse, order: int | None, level_free: bool) -> "Basis":
        """A series too short for an order gets the highest that it can hold."""
        each = [_polynomials(course.times[part], order) for part in course.series_slices()]
        degrees = np.concatenate([np.arange(block.shape[1]) for block in each])
        # Where each variable has its own level, one constant says nothing.
        kept = np.argsort(degrees, kind="stable")[int(level_free) :]
        orders = np.arange(1, degrees.max() + 1) if order is None else np.array([order])
        terms = np.searchsorted(degrees[kept], orders, side="right")
        return cls(block_diag(*each)[:, kept], orders, terms)

    def fit(
        self, means: Floats, sizes: Floats, precision: Floats, price: float
    ) -> tuple[Floats, Ints]:
        """The curve nearest to each module's mean, and its number of terms.

        Each curve has the order of least BIC, where a term costs `price`.
        """
        weighed = precision @ self.columns
        root = np.linalg.cholesky(self.columns.T @ weighed)
        # On columns made orthonormal under the noise, each term adds its own square to the fit.
        coefficients = dtrtrs(root.T, (means @ weighed).T, trans=True)[0].T
        gains = np.cumsum(sizes[:, None] * coefficients**2 - price, axis=1)
        terms = self.terms[gains[:, self.terms - 1].argmax(axis=1)]
        coefficients[np.arange(len(root)) >= terms[:, None]] = 0
        return (self.columns @ dtrtrs(root.T, coefficients.T)[0]).T, terms

    def highest(self) -> "Basis":
        """With only the highest order on offer."""
        return Basis(self.columns, self.orders[-1:], self.terms[-1:])

    def order(self, terms: Ints) -> int:
        """The highest order among curves with these numbers of terms."""
        return int(self.orders[np.searchsorted(self.terms, terms.max())])


def _polynomials(times: Floats, order: int | None) -> Floats:
    """The span of the Legendre polynomials, made orthonormal on these times.

    Evaluating Legendre's own formulas loses rank at high orders; Arnoldi's recurrence does not.
    """
    count = len(times) if order is None else min(order + 1, len(times))
    position = np.interp(times, times[[0, -1]], [-1.0, 1.0])
    columns = np.full((len(times), count), len(times) ** -0.5)
    for degree in range(1, count):
        column, earlier = position * columns[:, degree - 1], columns[:, :degree]
        for _ in range(2):  # the second pass removes the rounding error of the first
            column -= earlier @ (column @ earlier)
        columns[:, degree] = column / np.linalg.norm(column)
    return columns
