"""What can be asked of `modules`, and what is refused."""

import re
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from tidenet.analyses.declaration import Parameters
from tidenet.analyses.study import Study
from tidenet.errors import Refusal

MOST_MODULES = 200
MOST_TIMES = 2000  # over all series
MOST_MAGNITUDE = 1e100  # and its inverse; sums of squares must stay in range


class ModuleParameters(Parameters):
    k: Annotated[str, BeforeValidator(lambda k: str(k) if isinstance(k, int) else k)] = Field(
        "2-20",
        title="Number of modules",
        description="How many modules: a number such as 10, or a range such as 2-20 from which "
        "the best is chosen by BIC.",
    )
    order: int | None = Field(
        None,
        ge=1,
        title="Flexibility of the curves",
        description="Degree of each module's polynomial curve; higher follows sharper turns. "
        "Chosen by BIC if not given.",
    )
    scale: Literal["z", "none"] = Field(
        "z",
        title="Group by",
        description="'z' groups variables by the shape of their curves, whatever their level and "
        "size. 'none' groups them by their values.",
        json_schema_extra={"words": {"z": "Shape", "none": "Values"}},
    )
    covariance: Literal["auto", "ar1"] = Field(
        "auto",
        title="Scatter within a module",
        description="How members stray from their curve. With 'ar1', nearer times stray more "
        "alike; 'auto' also allows any other pattern, where BIC prefers it.",
        json_schema_extra={"words": {"ar1": "Alike at near times"}},
    )

    @property
    def ks(self) -> range:
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", self.k)
        ks = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not ks or ks[0] < 1 or ks[-1] > MOST_MODULES:
            raise Refusal(
                "k",
                f"'{self.k[:40]}' is not a number of modules from 1 to {MOST_MODULES}, or a "
                "rising range of them.",
                "Give a number such as 10, or a range such as 2-20.",
            )
        return ks


def check_modules(study: Study, parameters: ModuleParameters) -> None:
    """Refuse what `find_modules` cannot do."""
    count, fewest = len(study.variables), parameters.ks[0]
    if fewest > count:
        raise Refusal(
            "k",
            f"{fewest} modules need as many variables, and {count} can be analysed.",
            f"Choose a k of {count} or less.",
        )
    means, counts = study.course.averaged()
    lengths = np.bincount(means.series[counts.any(axis=0)])
    if lengths.max() < 2:
        raise Refusal(
            "data",
            "No series has values at more than one time point.",
            "Check how times and series were read.",
        )
    if parameters.order is not None and parameters.order >= lengths.max():
        raise Refusal(
            "order",
            f"A curve of order {parameters.order} needs {parameters.order + 1} time points, and "
            f"the longest series has {lengths.max()}.",
            f"Choose an order of {lengths.max() - 1} or less, or leave it to be chosen.",
        )
    if lengths.sum() > MOST_TIMES:
        raise Refusal(
            "data",
            f"The series have {lengths.sum():,} time points in all; modules are found for up to "
            f"{MOST_TIMES:,}.",
            "Read series that repeat one experiment as replicates, or use fewer of them.",
        )
    largest = np.nanmax(np.abs(means.values))
    if parameters.scale == "none" and not 1 / MOST_MAGNITUDE < largest < MOST_MAGNITUDE:
        raise Refusal(
            "scale",
            f"The values reach {largest:.0e}, which is too extreme to group them as they are.",
            "Choose the scale 'z', or change the unit.",
        )
