"""What files are read into."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.tables.reading import Values


@dataclass(frozen=True)
class SampleSheet:
    """One entry per sample. Samples that share a series and a time are replicates."""

    names: tuple[str, ...]
    times: tuple[float, ...] | None  # None where the file gives none
    series: tuple[str, ...]  # the trajectory that the sample belongs to
    batches: tuple[str, ...] | None = None
    time_unit: str | None = None
    conditions: tuple[str, ...] | None = None  # groups of series, such as the diets of mice


@dataclass(frozen=True)
class LeftOut:
    """A sample that the user left out, with what is known of it, so that it can be put back."""

    name: str
    position: int  # among all samples of the file
    time: float | None = None
    series: str | None = None
    condition: str | None = None
    batch: str | None = None


@dataclass(frozen=True)
class Dataset:
    """A matrix in the order of its file."""

    variables: tuple[str, ...]  # distinct
    values: NDArray[np.float64]  # variables x samples, NaN where missing
    samples: SampleSheet
    notes: tuple[str, ...] = ()  # what the reader decided or noticed, as sentences
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the readable one first
    kind: Values = "auto"  # of the values, where the user or the format says so
    orientation: Literal["rows", "columns", "long"] = "rows"  # where the file has its variables
    left_out: tuple[LeftOut, ...] = ()
    choices: dict[str, list[str]] = field(default_factory=dict)  # what a reading option could be


@dataclass(frozen=True)
class Inference:
    """The run that made a network."""

    analysis: str
    parameters: dict[str, Any]
    inputs: dict[str, bool]  # for each that it had, whether that was itself a run
    facts: dict[str, Any]


@dataclass(frozen=True)
class Network:
    edges: pl.DataFrame  # source, target, and where the file has them: confidence, sign, weight
    notes: tuple[str, ...] = ()
    directed: bool | None = None  # None where the file does not say
    nodes: tuple[str, ...] = ()  # those without an edge
    headings: tuple[str, ...] = ()  # of an edge list; they may tell which analysis wrote it
    is_matrix: bool = False  # whether the file is an adjacency matrix
    inference: Inference | None = None
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    timeline: pl.LazyFrame | None = None  # series, time, source, target, strength
    module_of: dict[str, str] = field(default_factory=dict)  # by variable, where nodes are modules


@dataclass(frozen=True)
class NameSets:
    """Named sets of variables. A plain list is one set."""

    sets: dict[str, tuple[str, ...]]
    notes: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # names that were measured too, but are in no set
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    is_ranked: bool = False  # whether each set is in order, the best first
    barred: dict[str, tuple[str, ...]] = field(default_factory=dict)  # could not be in that set
    # The file as weighted seeds, by set and name, where it has a column of numbers. Those may
    # be labels as well, and then `sets` holds them as such.
    weights: dict[str, dict[str, float]] | None = None
    weight_fault: tuple[str, str, str] | None = None  # the refusal, for whoever needs the weights

    @property
    def names(self) -> list[str]:
        return sorted({name for members in self.sets.values() for name in members})

    @property
    def all_names(self) -> list[str]:
        """With those that are in no set."""
        return sorted({*self.names, *self.others})


@dataclass(frozen=True)
class Event:
    """A stretch of time in which an input, such as a drug or a diet, was on."""

    name: str
    start: float  # on the dataset's clock
    end: float  # infinite if it stays on
    series: str | None = None  # None for every series


@dataclass(frozen=True)
class Schedule:
    events: tuple[Event, ...]
    time_unit: str | None = None  # where the file states one
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Totals:
    """The total biomass of each sample."""

    values: tuple[float | None, ...]  # positive; None where it was not measured
    samples: tuple[str, ...] | None  # None if the file follows the order of the dataset's samples
    notes: tuple[str, ...] = ()
