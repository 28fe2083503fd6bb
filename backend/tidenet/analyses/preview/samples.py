"""The samples on their principal components, and those that deserve a second look."""

import numpy as np
from pydantic import BaseModel, Field

from tidenet.analyses.preview.sheet import SampleRow
from tidenet.methods.course import TimeCourse
from tidenet.methods.sample_space import principal_components, strays

MOST_SAMPLES = 3000
SHALLOW = 0.05  # of the median depth
EMPTIER = 0.3  # share of the variables, beyond the median sample's gaps


class Suspect(BaseModel):
    sample: str
    reason: str


class SamplePca(BaseModel):
    """Of the 1,000 most variable of the prepared variables."""

    samples: list[str]
    x: list[float]
    y: list[float]
    explained: list[float] = Field(description="Each component's share of the variance.")
    suspects: list[Suspect] = Field(description="Samples that may have failed or been swapped.")


def sample_pca(course: TimeCourse, names: list[str], suspects: dict[str, str]) -> SamplePca | None:
    if len(course.values) < 2 or not 3 <= len(names) <= MOST_SAMPLES:
        return None
    scores, explained = principal_components(course.values)
    return SamplePca(
        samples=names,
        x=scores[0].round(6).tolist(),
        y=scores[1].round(6).tolist(),
        explained=explained.round(6).tolist(),
        suspects=[Suspect(sample=name, reason=why) for name, why in sorted(suspects.items())],
    )


def out_of_place(course: TimeCourse, names: list[str]) -> dict[str, str]:
    """Sample: why it may have failed or been swapped."""
    if len(names) > MOST_SAMPLES:
        return {}
    return {
        names[stray.sample]: "It is unlike the samples around it, and may have failed."
        if stray.resembles is None
        else f"It is more like '{names[stray.resembles]}' than its replicates, and may be swapped."
        for stray in strays(course)
    }


def thin(rows: list[SampleRow], variables: int, are_counts: bool) -> dict[str, str]:
    """The samples that hold far less than the others."""
    kept = [row for row in rows if row.include]
    total = np.array([row.total for row in kept], dtype=np.float64)
    missing = np.array([row.missing for row in kept]) / variables
    names, reasons = [row.sample for row in kept], {}
    for at in np.flatnonzero(missing > np.median(missing) + EMPTIER):
        reasons[names[at]] = f"{missing[at]:.0%} of its values are missing."
    usual = np.median(total)
    for at in np.flatnonzero(are_counts & (total < SHALLOW * usual)):
        reasons[names[at]] = f"It has {total[at]:,.0f} reads, where {usual:,.0f} are usual."
    return reasons
