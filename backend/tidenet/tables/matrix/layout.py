"""What every orientation of a matrix is read into."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.tables.matrix.design import Design
from tidenet.tables.matrix.time_labels import TimeLabels

Annotation = tuple[str, pl.Series]  # a column's header, and its cell for each variable


@dataclass(frozen=True)
class Layout:
    orientation: Literal["rows", "columns", "long"]
    variables: Sequence[str]  # as written, so maybe blank or repeated
    values: NDArray[np.float64]  # variables x samples
    samples: Sequence[str]  # distinct, and the same whatever sheet or times are given
    # Read on demand, since its faults and notes do not matter once a sheet gives the design.
    design: Callable[[TimeLabels, list[str]], Design]
    other_samples: Sequence[Sequence[str]] = ()  # further names by which a sheet may list them
    names_heading: str = ""
    annotations: Sequence[Annotation] = ()
    measures: Sequence[str] = ()  # what the option 'measure' can choose

    def only(self, rows: list[int]) -> "Layout":
        return replace(
            self,
            variables=[self.variables[row] for row in rows],
            values=self.values[rows],
            annotations=[(heading, cells.gather(rows)) for heading, cells in self.annotations],
        )
