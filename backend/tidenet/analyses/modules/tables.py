"""The tables of `modules`."""

import numpy as np
import polars as pl

from tidenet.analyses.study import Study
from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.modules.search import Modules

LEAST_MEMBERSHIP = 0.01


def module_tables(study: Study, found: Modules, curves: Floats) -> dict[str, pl.DataFrame]:
    """The study is as scaled, with replicates averaged, and the curves are on its scale."""
    labels, probabilities = found.labels, found.probabilities
    certainty = probabilities.max(axis=1)
    return {
        "modules": _modules_table(study, labels, certainty),
        "memberships": _memberships_table(study, probabilities),
        "module_curves": _curves_table(study, labels, curves),
        "profiles": _profiles_table(study, labels, certainty),
        "bic": _bic_table(found),
    }


def _modules_table(study: Study, labels: Ints, certainty: Floats) -> pl.DataFrame:
    placed = pl.DataFrame(
        {
            "variable": study.variables,
            "module": labels + 1,
            "probability": certainty,
        }
    )
    return pl.concat([placed, in_no_module(study.set_aside)], how="diagonal")


def in_no_module(reasons: dict[str, str]) -> pl.DataFrame:
    """Rows of the table `modules`."""
    return pl.DataFrame(
        [(name, 0, None, reason) for name, reason in reasons.items()],
        schema={
            "variable": pl.String,
            "module": pl.Int64,
            "probability": pl.Float64,
            "reason": pl.String,
        },
        orient="row",
    )


def _memberships_table(study: Study, memberships: Floats) -> pl.DataFrame:
    rows, modules = np.nonzero(memberships >= LEAST_MEMBERSHIP)
    return pl.DataFrame(
        {
            "variable": pl.Series(study.variables).gather(rows),
            "module": modules + 1,
            "probability": memberships[rows, modules],
        }
    )


def _curves_table(study: Study, labels: Ints, curves: Floats) -> pl.DataFrame:
    frames = []
    for module, curve in enumerate(curves):
        members = study.course.values[labels == module]
        # Times at which no member was measured have no percentiles.
        seen = ~np.isnan(members).all(axis=0)
        low, high = band = np.full((2, len(curve)), np.nan)
        band[:, seen] = np.nanpercentile(members[:, seen], [10, 90], axis=0)
        columns = {"module": module + 1, "size": len(members), **study.when(1)}
        frames.append(pl.DataFrame(columns | {"mean": curve, "low": low, "high": high}))
    return pl.concat(frames).cast({"module": pl.Int64, "size": pl.Int64}).fill_nan(None)


def _profiles_table(study: Study, labels: Ints, certainty: Floats) -> pl.DataFrame:
    order = np.lexsort((-certainty, labels))
    ranks = np.arange(len(order)) - np.searchsorted(labels[order], labels[order]) + 1
    times = len(study.course.times)
    return pl.DataFrame(
        {
            "module": np.repeat(labels[order] + 1, times),
            "member_rank": np.repeat(ranks, times),
            "variable": pl.Series(study.variables).gather(np.repeat(order, times)),
            **study.when(len(order)),
            "value": study.course.values[order].ravel(),
        }
    ).fill_nan(None)


def _bic_table(found: Modules) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "k": fit.k,
            "order": fit.order,
            "covariance": fit.mixture.noise.kind,
            "log_likelihood": fit.log_likelihood,
            "parameters": fit.parameters,
            "bic": fit.bic,
            "chosen": fit is found.chosen,
        }
        for fit in found.fits
    )
