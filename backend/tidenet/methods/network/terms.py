"""The columns from which each target's equation is chosen.

Columns come in groups, of which at most one is active at a time. A regulator's group holds the
shapes that its response may have. Two more groups refine it, and are open only while it is active:
one bends the response, the other lets its strength switch at some time.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.network.noise import EDGE_SIZE, PULSE_SIZE
from tidenet.methods.network.observations import Observations

PULSE_ENDS = (0.25, 0.5, 0.75, 1.0)  # as shares of a series' intervals
SWITCH_TIMES = (0.2, 0.35, 0.5, 0.65, 0.8)  # as shares of the sampled times
BEND_SIZE = 0.4
SWITCH_SIZE = 1.5
BASAL_SIZE = 2.0
DRIVERS = 4
STEEPNESS = 2.0


class Terms(NamedTuple):
    """Column 0 stands for the target. The columns before the first group are always active."""

    start: NDArray[np.float32]  # columns x points: the forcing at the start of the last interval
    end: NDArray[np.float32]  # and at its end
    is_level: Bools  # columns: `end` adds to the target's value, not to its rate of change
    size: Ints  # columns: the setting that scales its prior, or -1
    bounds: Ints  # of the groups' columns
    parent: Ints  # groups: the group that it refines, or -1


@dataclass(frozen=True)
class Design:
    """The terms, and what their groups stand for. Groups that refine others come last."""

    terms: Terms
    regulators: Ints  # the variable behind each of the first groups
    inputs: slice
    pulses: slice
    drivers: slice
    bends: slice
    switches: slice
    pulse_ends: Ints  # pulses: the last point at which it is on
    pulse_kinds: Ints  # pulses: index of PULSE_ENDS
    switch_times: Floats
    slopes: NDArray[np.float32]  # columns x points: change per standard deviation of the regulator

    @property
    def edges(self) -> slice:
        return slice(0, len(self.regulators))

    @property
    def roots(self) -> int:
        """How many groups refine no other."""
        return self.drivers.stop

    def columns(self, groups: slice) -> slice:
        return slice(self.terms.bounds[groups.start], self.terms.bounds[groups.stop])

    def with_drivers(self, curves: Floats) -> "Design":
        end = self.terms.end.copy()
        end[self.columns(self.drivers)] = curves
        return replace(self, terms=self.terms._replace(end=end))


@dataclass(frozen=True)
class _Groups:
    """Groups of equal size: arrays are groups x columns x points."""

    start: Floats
    end: Floats
    size: int = -1
    is_level: bool = False
    slopes: Floats | None = None


def build_design(
    observed: Observations,
    regulators: Ints,
    curves: Floats,
    reach: Floats,
    *,
    inputs: Floats,
    batches: Floats,
    linear: bool = False,
) -> Design:
    """`curves` are the regulators' smooth courses, and `inputs` are means over each interval."""

    def regulation(values: Floats, slopes: Floats, on: Floats | float = 1.0) -> _Groups:
        start = values[..., observed.previous]
        return _Groups(start * on, values * on, EDGE_SIZE, slopes=slopes * on)

    points = len(observed.times)
    spread = curves.std(axis=1, keepdims=True) + 1e-9
    z = (curves - curves.mean(axis=1, keepdims=True)) / spread
    shapes, slopes = _shapes(z)
    shapes *= (spread * reach[:, None])[:, None]
    slopes *= reach[:, None, None]
    responses = slice(0, 1 if linear else 4)

    times = np.unique(observed.times)
    switch_times = np.unique(np.quantile(times, SWITCH_TIMES, method="nearest"))
    after = (observed.times > switch_times[:, None]).astype(np.float64)
    after = SWITCH_SIZE * (after - after.mean(axis=1, keepdims=True))

    pulses, pulse_ends, pulse_kinds = _pulses(observed)
    basal = np.full((1, 1, points), BASAL_SIZE)
    levels = np.vstack([np.zeros(points), basal[0], batches])[None]
    blank = np.zeros((DRIVERS, 1, points))
    always = [_Groups(levels, levels, is_level=True), _Groups(basal, basal)]
    optional = [
        regulation(shapes[:, responses], slopes[:, responses]),
        _Groups(inputs[:, None], inputs[:, None], PULSE_SIZE),
        _Groups(pulses[:, None], pulses[:, None], PULSE_SIZE),
        _Groups(blank, blank, is_level=True),
        regulation(shapes[:, 4:], slopes[:, 4:], BEND_SIZE),
        regulation(shapes[:, :1], slopes[:, :1], after),
    ]
    firsts = np.cumsum([0, *(len(groups.end) for groups in optional)]).tolist()
    terms, all_slopes = _assemble(always, optional, len(regulators))
    spans = [slice(firsts[i], firsts[i + 1]) for i in range(1, 6)]
    return Design(
        terms, regulators, spans[0], spans[1], spans[2], spans[3], spans[4],
        pulse_ends, pulse_kinds, switch_times, all_slopes,
    )  # fmt: skip


def _shapes(z: Floats) -> tuple[Floats, Floats]:
    """Regulators x shapes x points of unit variance, and their derivatives.

    Four responses (a line, one that saturates, one with a threshold, a sigmoid), then two bends.
    """
    low, width = z.min(axis=1, keepdims=True), np.ptp(z, axis=1, keepdims=True) + 1e-9

    def evaluate(at: Floats) -> Floats:
        u = (at - low) / width
        rising = [np.tanh(STEEPNESS * (u - centre) * n) for centre, n in ((0, 1), (1, 1), (0.5, 2))]
        return np.stack([at, *rising, np.cos(2 * np.pi * u), np.cos(3 * np.pi * u)], axis=1)

    shapes, step = evaluate(z), 1e-4
    slopes = (evaluate(z + step) - evaluate(z - step)) / (2 * step)
    spread = shapes.std(axis=2, keepdims=True) + 1e-9
    return (shapes - shapes.mean(axis=2, keepdims=True)) / spread, slopes / spread


def _pulses(observed: Observations) -> tuple[Floats, Ints, Ints]:
    """Steps that may have pushed a variable from the start of a series: pulses x points."""
    kinds = {
        series.start + steps: kind
        for series in observed.series
        for kind, share in enumerate(PULSE_ENDS)
        if (steps := int(share * (series.stop - series.start - 1))) > 0
    }
    ends, points = np.array(list(kinds)), np.arange(len(observed.times))
    on = (points > observed.first[ends][:, None]) & (points <= ends[:, None])
    return on.astype(np.float64), ends, np.array(list(kinds.values()))


def _assemble(
    always: list[_Groups], optional: list[_Groups], regulators: int
) -> tuple[Terms, NDArray[np.float32]]:
    every = always + optional
    widths = [groups.end.shape[0] * groups.end.shape[1] for groups in every]

    def stacked(arrays: list[Floats]) -> NDArray[np.float32]:
        return np.vstack([a.reshape(-1, a.shape[2]) for a in arrays], dtype=np.float32)

    sizes = [groups.end.shape[1] for groups in optional for _ in groups.end]
    parent = np.full(len(sizes), -1)
    parent[len(sizes) - 2 * regulators :] = np.tile(np.arange(regulators), 2)
    terms = Terms(
        start=stacked([groups.start for groups in every]),
        end=stacked([groups.end for groups in every]),
        is_level=np.repeat([groups.is_level for groups in every], widths),
        size=np.repeat([groups.size for groups in every], widths),
        bounds=np.cumsum([sum(widths[: len(always)]), *sizes]),
        parent=parent,
    )
    return terms, stacked([0 * g.end if g.slopes is None else g.slopes for g in every])
