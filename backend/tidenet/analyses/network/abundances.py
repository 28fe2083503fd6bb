"""Microbial abundances, prepared for Lotka-Volterra dynamics."""

from dataclasses import replace

import numpy as np

from tidenet.analyses.arrangement import natural_order
from tidenet.analyses.declaration import Summary
from tidenet.analyses.preparation.fingerprint import FINGERPRINT, fingerprint
from tidenet.analyses.preparation.recognition import recognise
from tidenet.analyses.preparation.totals import biomass_of
from tidenet.analyses.study import Study, prepare
from tidenet.errors import Refusal
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.units import Units
from tidenet.tables.records import Dataset, Totals

LEAST_PRESENCE = 0.25  # share of the samples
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
    kind = recognise(dataset).kind
    is_count, is_even = kind == "counts", np.allclose(depth[depth > 0], depth.max(), rtol=0.02)
    is_relative = is_count or is_even or kind == "proportions"
    depth[depth == 0] = np.nan  # an empty sample is a failed one
    values = values[is_common]
    floor = np.where(values > 0, values, np.inf).min(axis=None if is_count else 1, keepdims=True)
    logs = np.log(np.maximum(values, floor / 2) / depth)

    dynamics, summary = Dynamics.ABSOLUTE, Summary()
    units = Units("log")
    if totals is not None:
        biomass, summary = biomass_of(dataset, totals)
        logs, what = logs + np.log(biomass), "each taxon's share times the sample's total"
    elif is_relative:
        reference = np.nansum(logs, axis=0) / np.maximum((~np.isnan(logs)).sum(axis=0), 1)
        logs, what = logs - reference, "each taxon's ratio to the geometric mean of the taxa"
        dynamics = Dynamics.RELATIVE
        units = Units("shares", float(np.median(np.nansum(values, axis=0)[depth > 0])))
        summary.findings.append(
            "Without totals, only growth relative to the other taxa can be seen: a taxon that "
            "helps one cannot be told from one that harms all the rest."
        )
    else:
        logs, what = logs + np.log(depth), "the values, read as absolute abundances"
    summary.steps.append(f"Took the logarithm of {what}; zeros count as half the least value seen.")
    if not is_common.all():
        summary.steps.insert(0, f"Set aside {(~is_common).sum():,} of {len(names):,} taxa: {RARE}.")
    common = tuple(names[is_common].tolist())
    study = prepare(
        replace(dataset, variables=common, values=logs, kind="other")
    )  # already prepared
    summary = (
        study.summary + summary + Summary(facts={"values": kind, FINGERPRINT: fingerprint(dataset)})
    )
    set_aside = study.set_aside | dict.fromkeys(names[~is_common].tolist(), RARE)
    references = len(common) if dynamics == Dynamics.RELATIVE else None
    return replace(
        study,
        set_aside=set_aside,
        summary=summary,
        is_transformed=True,
        units=units,
        references=references,
    ), dynamics
