"""Microbial abundances, prepared for Lotka-Volterra dynamics."""

from dataclasses import replace

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.matching import positions
from tidenet.analyses.study import Study, natural_order, prepare
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Floats
from tidenet.methods.network.problem import Dynamics
from tidenet.tables.records import Dataset, Totals

LEAST_PRESENCE = 0.25  # share of the samples
MOST_READS = 5e8  # whole numbers with a greater sum are cells or copies
RARE = f"present in fewer than {LEAST_PRESENCE:.0%} of the samples"


def prepare_abundances(dataset: Dataset, totals: Totals | None) -> tuple[Study, Dynamics]:
    """A study of log abundances or, where only shares are known, of centred log-ratios."""
    # Sums over taxa must not depend on the order of the file.
    order = natural_order(dataset.variables)
    names, values = np.array(dataset.variables)[order], np.asfortranarray(dataset.values[order])
    if np.nanmin(values) < 0:
        row = np.flatnonzero((values < 0).any(axis=1))[0]
        raise Refusal(
            "data",
            f"'{names[row]}' has negative values, so these are not abundances.",
            "Give counts, proportions or densities, or choose additive dynamics.",
        )
    depth = np.nansum(values, axis=0)
    is_common = (values > 0).sum(axis=1) >= LEAST_PRESENCE * np.count_nonzero(depth)
    if is_common.sum() < 2:
        raise Refusal(
            "data",
            f"{'All taxa but one are' if is_common.any() else 'All taxa are'} {RARE}.",
            "Sum them to a higher rank, such as genus.",
        )
    is_count = np.array_equal(values, values.round(), equal_nan=True) and depth.max() < MOST_READS
    is_relative = is_count or np.allclose(depth[depth > 0], depth.max(), rtol=0.02)
    depth[depth == 0] = np.nan  # an empty sample is a failed one
    values = values[is_common]
    floor = np.where(values > 0, values, np.inf).min(axis=None if is_count else 1, keepdims=True)
    logs = np.log(np.maximum(values, floor / 2) / depth)

    dynamics, summary = Dynamics.ABSOLUTE, Summary()
    if totals is not None:
        biomass, summary = _biomass(dataset, totals)
        logs, what = logs + np.log(biomass), "each taxon's share times the sample's total"
    elif is_relative:
        reference = np.nansum(logs, axis=0) / np.maximum((~np.isnan(logs)).sum(axis=0), 1)
        logs, what = logs - reference, "each taxon's ratio to the geometric mean of the taxa"
        dynamics = Dynamics.RELATIVE
        summary.findings.append(
            "Without totals, only growth relative to the other taxa can be seen: a taxon that "
            "helps one cannot be told from one that harms all the rest."
        )
    else:
        logs, what = logs + np.log(depth), "the values, read as absolute abundances"
    summary.steps.append(f"Took the logarithm of {what}; zeros count as half the least value seen.")
    if not is_common.all():
        summary.steps.insert(0, f"Set aside {(~is_common).sum():,} of {len(names):,} taxa: {RARE}.")
    study = prepare(replace(dataset, variables=tuple(names[is_common].tolist()), values=logs))
    set_aside = study.set_aside | dict.fromkeys(names[~is_common].tolist(), RARE)
    return replace(study, set_aside=set_aside, summary=study.summary + summary), dynamics


def _biomass(dataset: Dataset, totals: Totals) -> tuple[Floats, Summary]:
    samples, values = dataset.samples.names, np.array([*totals.values, None], dtype=np.float64)
    if totals.samples is None and len(totals.values) != len(samples):
        raise Refusal(
            "totals",
            f"It has {len(totals.values):,} rows without names, for {len(samples):,} samples.",
            "Add a first column with the samples' names.",
        )
    biomass = values[:-1] if totals.samples is None else values[positions(samples, totals.samples)]
    lacking = [name for name, total in zip(samples, biomass, strict=True) if np.isnan(total)]
    if len(lacking) > len(samples) / 2:
        raise Refusal(
            "totals",
            f"It has no total for {len(lacking):,} of the {len(samples):,} samples, such as "
            f"{examples(lacking, 3)}.",
            "Use the same sample names as in the data.",
        )
    warning = f"Samples without a total count as missing: {examples(lacking)}."
    return biomass, Summary(steps=list(totals.notes), warnings=[warning] if lacking else [])
