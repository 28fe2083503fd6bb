"""A fitted state-space model in words."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.state_space.request import StateSpaceParameters
from tidenet.analyses.study import Study
from tidenet.analyses.wording import about, counted
from tidenet.methods.state_space.erm import Fit
from tidenet.methods.state_space.grid import LONGEST_GAP

_FEW_STEPS = 20
_SKEWED = 1.0
_SMOOTH = 1.5  # the caution from which it is worth a warning
_CHOICES = {
    "spike-slab": "a spike-and-slab prior",
    "row": "an adaptive lasso with a penalty for each target",
    "matrix": "an adaptive lasso with one penalty for the whole matrix",
}


def summarise(
    study: Study, fit: Fit, tables: Mapping[str, pl.DataFrame], parameters: StateSpaceParameters
) -> Summary:
    links = tables["edges"].filter(pl.col("source") != pl.col("target"))
    memories, radius = tables["edges"].height - links.height, tables["eigenvalues"]["modulus"][0]
    is_cut = tables["forecasts"].height < tables["terms"].height * parameters.horizon
    return Summary(
        findings=[*_findings(study, fit, links, memories, radius)],
        steps=[*_steps(study, fit, parameters)],
        warnings=[*_warnings(study, fit, radius, is_cut)],
        facts={
            "level": "variables",
            "confidence_meaning": "probability",
            "threshold": THRESHOLD,
            "edges": links.height,
            "self_edges": memories,
            "step": fit.grid.step,
            "log_likelihood": fit.trace[-1].log_likelihood,
            "free_parameters": fit.parameters,
            "bic": fit.bic,
            "converged": fit.converged,
            "spectral_radius": radius,
            "stable": radius < 1,
        },
    )


def _time(study: Study, length: float) -> str:
    return f"{length:,.10g} {study.time_unit or ('time unit' if length == 1 else 'time units')}"


def _findings(
    study: Study, fit: Fit, links: pl.DataFrame, memories: int, radius: float
) -> Iterator[str]:
    size, step = len(study.variables), _time(study, fit.grid.step)
    if links.is_empty():
        beyond = ", beyond what they share" if fit.has_drivers else ""
        yield f"No variable clearly helps to predict another {step} later{beyond}: none are linked."
    else:
        best = links.row(0, named=True)
        yield (
            f"The model has {counted(links.height, 'edge')} between {size:,} variables, and "
            f"expects {about(float(links['confidence'].sum()))} of them to be more than chance. "
            "Indirect effects and unmeasured drivers make edges too."
        )
        yield (
            f"The clearest: when {best['source']} is high, {best['target']} is "
            f"{'higher' if best['sign'] > 0 else 'lower'} {step} later."
        )
    if fit.has_drivers:
        yield (
            "Many variables move together, as if something unmeasured drove them. An edge had to "
            "predict more than that common movement does."
        )
    yield f"A variable's own past helps to predict it in {memories:,} of {size:,} cases."
    if trends := int(np.count_nonzero(fit.model.trend)):
        yield f"A steady trend drives {counted(trends, 'variable')}; forecasts continue it."
    if 0.01 < radius < 1:
        half_life = float(f"{fit.grid.step * np.log(0.5) / np.log(radius):.2g}")
        yield f"The system is stable: its slowest disturbance halves in {_time(study, half_life)}."


def _steps(study: Study, fit: Fit, parameters: StateSpaceParameters) -> Iterator[str]:
    grid = fit.grid
    yield (
        f"Fitted a state-space model with a step of {_time(study, grid.step)}, and chose its edges "
        f"by {_CHOICES[parameters.penalty]}."
    )
    if filled := int(np.count_nonzero(~grid.sampled)):
        yield f"Bridged longer gaps with {counted(filled, 'unobserved state')}."
    if uneven := int(np.count_nonzero(grid.lengths[grid.arrivals] != 1)):
        yield f"Scaled change and noise to the length of {counted(uneven, 'uneven step')}."
    if breaks := len(grid.starts) - len(study.series):
        yield f"Started afresh after {counted(breaks, 'gap')} of more than {LONGEST_GAP} steps."
    if len(fit.model.baselines) > 1:
        yield "Gave each series its own baselines, as they differ."
    if parameters.states == "exact":
        yield "Took the values, or the means of their replicates, as exact states."
    fixed = {"process": parameters.process_noise, "measurement": parameters.measurement_noise}
    yield from (f"Held the {name} noise at {value:g}." for name, value in fixed.items() if value)


def _warnings(study: Study, fit: Fit, radius: float, is_cut: bool) -> Iterator[str]:
    skews = np.average(fit.grid.values**3, axis=0, weights=fit.grid.counts)
    is_raw = not study.is_transformed and np.nanmin(study.course.values) >= 0
    if is_raw and np.median(skews) > _SKEWED:
        yield (
            "The values are mostly low with a few high peaks, which this model describes badly. "
            "If they are amounts, read the values as 'abundances' to fit their logarithms."
        )
    if radius >= 1:
        yield (
            f"The fitted system is unstable: a disturbance grows {radius:.3g}-fold in each step. "
            "It may describe growth within the samples, but do not rely on its forecasts."
        )
    if is_cut:
        yield "Forecasts end early, where they would pass 1,000 standard deviations of the data."
    if (steps := np.count_nonzero(fit.grid.sampled[fit.grid.arrivals])) < _FEW_STEPS:
        yield (
            f"With {steps} steps between time points, only very strong edges can be found, and "
            "bands and intervals may be too narrow."
        )
    if fit.caution >= _SMOOTH:
        yield (
            "The curves are so smooth that they predict each other even when run backwards, so "
            f"an edge needed {fit.caution:.1f} times the usual evidence. The 'network' analysis is "
            "made for such data."
        )
    if not fit.converged:
        yield "The likelihood was still rising when the fit ended. Allow more iterations."
