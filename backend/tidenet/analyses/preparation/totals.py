"""The total biomass of each sample, from a file of totals."""

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.names import positions
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Floats
from tidenet.tables.records import Dataset, Totals


def biomass_of(dataset: Dataset, totals: Totals) -> tuple[Floats, Summary]:
    if np.fmin.reduce(dataset.values, axis=None) < 0:
        raise Refusal("totals", "The data have negative values, so no shares.", "Leave them out.")
    samples, values = dataset.samples.names, np.array([*totals.values, None], dtype=np.float64)
    left_out = [sample.position for sample in dataset.left_out]
    if totals.samples is None and len(totals.values) == len(samples) + len(left_out):
        values = np.delete(values, left_out)
    elif totals.samples is None and len(totals.values) != len(samples):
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
