"""The tables of `state-space`, on the prepared scale."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Table
from tidenet.analyses.network.edges import EDGE_COLUMNS, LEAST_LISTED
from tidenet.analyses.study import Study
from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.state_space.erm import Fit
from tidenet.methods.state_space.forecast import Forecast

_UPPER = 0.95  # the quantile at which a 90% interval ends
_WHERE = {"variable": "The variable.", "series": "The series.", "time": "The time."}

TABLES = (
    Table(
        "edges",
        "The entries of the system matrix A that are not zero, its diagonal included, best first.",
        {
            "source": "The column of A: the variable at one time.",
            "target": "The row of A: the variable one step later. It may be the source itself.",
            "coefficient": "The target's rise one step later, for each unit that the source is "
            "higher, on the prepared scale.",
            "confidence": f"The approximate probability of the edge, or {LEAST_LISTED} if less.",
            "sign": EDGE_COLUMNS["sign"],
            "strength": "The size of the coefficient, in standard deviations of both variables.",
            "rank": EDGE_COLUMNS["rank"],
        },
    ),
    Table(
        "states",
        "Each variable's level without measurement noise, at every step of the model.",
        _WHERE
        | {
            "state": "Its mean, given all samples and the fitted model.",
            "low": "The lower end of its 90% band.",
            "high": "The upper end.",
            "observed": "The mean of the measurements, or empty without any.",
        },
    ),
    Table(
        "forecasts",
        "Each series, continued.",
        _WHERE
        | {
            "forecast": "The expected value.",
            "low": "The lower end of the 90% interval for one new measurement.",
            "high": "The upper end.",
        },
    ),
    Table("observations", "The values that were fitted.", _WHERE | {"value": "As prepared."}),
    Table(
        "terms",
        "The rest of the model: x = A x(one step before) + intercept + trend * time + shock.",
        {
            "variable": _WHERE["variable"],
            "series": "The series. Only the intercept can differ between series.",
            "intercept": "What the variable gains in each step.",
            "trend": "How that changes with each unit of time.",
            "process_noise": "The variance of its shocks: the diagonal of Q.",
            "measurement_noise": "The variance of one measurement: the diagonal of R.",
            "start_mean": "The mean of its first state.",
            "start_variance": "The variance of its first state.",
        },
    ),
    Table(
        "likelihood",
        "The course of the fit. The last row is the model reported.",
        {
            "iteration": "Counted from 1.",
            "round": "0 for the initialiser. Each later round starts with a new choice of edges.",
            "log_likelihood": "Of the prepared values. It does not fall within a round.",
            "entries": "How many entries of A are not zero.",
        },
    ),
    Table(
        "eigenvalues",
        "The eigenvalues of A, largest first.",
        {
            "real": "The real part.",
            "imaginary": "The imaginary part, which is not 0 for an oscillation.",
            "modulus": "The factor by which this mode grows in a step. Under 1, it fades.",
        },
    ),
)


def tabulate(study: Study, fit: Fit, ahead: Forecast) -> dict[str, pl.DataFrame]:
    course = study.course
    observations = _by_point(study, course.series, course.times, value=course.values.T)
    trace = pl.DataFrame(fit.trace)
    return {
        "edges": _edges(study, fit),
        "states": _states(study, fit),
        "forecasts": _forecasts(study, fit, ahead),
        "observations": observations.drop_nulls(),
        "terms": _terms(study, fit),
        "likelihood": trace.insert_column(0, pl.Series("iteration", range(1, trace.height + 1))),
        "eigenvalues": _eigenvalues(fit.model.system),
    }


def _system(fit: Fit) -> Floats:
    return fit.model.system * fit.grid.scale[:, None] / fit.grid.scale


def _edges(study: Study, fit: Fit) -> pl.DataFrame:
    entries = targets, sources = np.nonzero(fit.model.system)
    names, standardised = pl.Series(study.variables), fit.model.system[entries]
    table = pl.DataFrame(
        {
            "source": names.gather(sources),
            "target": names.gather(targets),
            "coefficient": _system(fit)[entries],
            "confidence": fit.confidence[entries].clip(LEAST_LISTED).round(4),
            "sign": np.where(standardised < 0, -1, 1),
            "strength": np.abs(standardised),
        }
    )
    ranked = table.sort("confidence", "strength", descending=True, maintain_order=True)
    return ranked.with_columns(rank=pl.int_range(1, pl.len() + 1))


def _states(study: Study, fit: Fit) -> pl.DataFrame:
    from scipy.special import ndtri

    grid = fit.grid
    state = grid.centre + grid.scale * fit.states.means
    reach = ndtri(_UPPER) * grid.scale * np.sqrt(fit.states.variances)
    observed = np.full_like(state, np.nan)
    observed[grid.sampled] = study.course.averaged()[0].values.T
    band = {"low": state - reach, "high": state + reach}
    return _by_point(study, grid.series, grid.times, state=state, **band, observed=observed)


def _forecasts(study: Study, fit: Fit, ahead: Forecast) -> pl.DataFrame:
    from scipy.special import stdtrit

    mean = fit.grid.centre + fit.grid.scale * ahead.means
    reach = stdtrit(ahead.freedom, _UPPER) * fit.grid.scale * ahead.deviations
    interval = {"low": mean - reach, "high": mean + reach}
    return _by_point(study, ahead.series, ahead.times, forecast=mean, **interval)


def _terms(study: Study, fit: Fit) -> pl.DataFrame:
    grid, model, series = fit.grid, fit.model, np.arange(len(study.series))
    at_zero = model.drive(series, grid.clock(np.zeros(len(series))))
    columns = {
        "intercept": grid.centre - _system(fit) @ grid.centre + grid.scale * at_zero,
        "trend": grid.scale * model.trend / grid.times.std(),
        "process_noise": grid.scale**2 * model.process_noise,
        "measurement_noise": grid.scale**2 * model.measurement_noise.round(9),
        "start_mean": grid.centre + grid.scale * model.start_mean,
        "start_variance": grid.scale**2 * model.start_variance,
    }
    full = {name: np.broadcast_to(column, at_zero.shape) for name, column in columns.items()}
    return _by_point(study, series, np.zeros(len(series)), **full).drop("time")


def _eigenvalues(system: Floats) -> pl.DataFrame:
    values = np.linalg.eigvals(system)
    table = pl.DataFrame({"real": values.real, "imaginary": values.imag, "modulus": np.abs(values)})
    return table.sort("modulus", "real", "imaginary", descending=True)


def _by_point(study: Study, series: Ints, times: Floats, /, **columns: Floats) -> pl.DataFrame:
    """From arrays of points x variables."""
    size = len(study.variables)
    return pl.DataFrame(
        {
            "variable": pl.Series(study.variables).gather(np.repeat(np.arange(size), len(times))),
            "series": pl.Series(study.series).gather(np.tile(series, size)),
            "time": np.tile(times, size),
            **{name: column.T.ravel() for name, column in columns.items()},
        },
        nan_to_null=True,
    )
