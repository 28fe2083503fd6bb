"""What both orientations of a matrix are read into."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tidenet.tables.matrix.design import Design


@dataclass(frozen=True)
class Layout:
    variables: Sequence[str]  # as written, so maybe blank or repeated
    values: NDArray[np.float64]  # variables x samples
    samples: Sequence[str] | None  # None if the samples have times but no names
    design: Design
    design_notes: Sequence[str]  # of no interest once a sample sheet gives the design
