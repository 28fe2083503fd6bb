"""The columns from which each target's equation is chosen.

Columns come in groups, of which at most one is active at a time. A regulator's group holds the
shapes that its response may have. Three more groups refine it, and are open only while it is
active: two bend the response, and one lets its strength switch at some time.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network.drivers import Drivers
from tidenet.methods.network.likelihood import LEVEL, PUSH, REGULATION, Terms
from tidenet.methods.network.observations import Observations
from tidenet.methods.network.shapes import shapes_at

PULSE_ENDS = (0.25, 0.5, 0.75, 1.0)  # as shares of a series' intervals
SWITCH_TIMES = (0.2, 0.35, 0.5, 0.65, 0.8)  # as shares of the sampled times
# Prior deviations of coefficients. Bends and switches are relative to their edge.
BASAL_SIZE, PUSH_SIZE, BEND_SIZE, SWITCH_SIZE = 2.0, 1.3, 0.4, 1.5


@dataclass(frozen=True)
class Design:
    """The terms, and what their groups stand for. Groups that refine others come last."""

    terms: Terms
    slopes: NDArray[np.float32]  # columns x points: change per standard deviation of the regulator
    regulators: Ints  # the variable behind each of the first groups
    edges: slice
    inputs: slice
    pulses: slice
    drivers: slice
    refinements: list[slice]
    pulse_ends: Ints  # pulses: the last point at which it is on
    pulse_kinds: Ints  # pulses: index of PULSE_ENDS
    switch_times: Floats

    @property
    def roots(self) -> int:
        """How many groups refine no other."""
        return self.drivers.stop

    @property
    def switches(self) -> slice:
        return self.refinements[-1]

    def columns(self, groups: slice) -> slice:
        return slice(self.terms.bounds[groups.start], self.terms.bounds[groups.stop])

    def with_drivers(self, curves: Floats) -> "Design":
        values = self.terms.values.copy()
        values[self.columns(self.drivers)] = curves
        return replace(self, terms=self.terms._replace(values=values))


@dataclass(frozen=True)
class _Groups:
    """Groups of equal size: arrays are groups x columns x points."""

    values: Floats
    role: int
    slopes: Floats | None = None


def build_design(
    observed: Observations,
    regulators: Ints,
    curves: Floats,
    reach: Floats,
    *,
    inputs: Floats,
    batches: Floats,
    drivers: Drivers,
    linear: bool,
) -> Design:
    """`curves` are the regulators' courses, and `reach` scales how much each can do."""
    spread = curves.std(axis=1, keepdims=True) + 1e-9
    shapes, slopes = _shapes((curves - curves.mean(axis=1, keepdims=True)) / spread)
    shapes *= (spread * reach[:, None])[:, None]
    slopes *= reach[:, None, None]

    def regulation(which: slice, factor: Floats | float) -> _Groups:
        return _Groups(shapes[:, which] * factor, REGULATION, slopes[:, which] * factor)

    switch_times = np.unique(np.quantile(np.unique(observed.times), SWITCH_TIMES, method="nearest"))
    after = (observed.times > switch_times[:, None]).astype(np.float64)
    pulses, pulse_ends, pulse_kinds = _pulses(observed)
    basal = np.full((1, len(observed.times)), BASAL_SIZE)
    always = [
        _Groups(np.vstack([0 * basal, basal, batches])[None], LEVEL),
        _Groups(basal[None], PUSH),
    ]
    roots = [
        regulation(slice(0, 1 if linear else 4), 1.0),
        _Groups(PUSH_SIZE * inputs[:, None], PUSH),
        _Groups(PUSH_SIZE * pulses[:, None], PUSH),
        _Groups(drivers.levels[0, :, None], LEVEL),
        _Groups(drivers.pushes[0, :, None], PUSH),
    ]
    refinements = [
        regulation(slice(4, 6), BEND_SIZE),
        regulation(slice(6, 8), BEND_SIZE),
        regulation(slice(0, 1), SWITCH_SIZE * (after - after.mean(axis=1, keepdims=True))),
    ]
    terms, all_slopes = _assemble(always, roots, refinements)
    firsts = np.cumsum([0, *(len(groups.values) for groups in roots + refinements)]).tolist()
    edges, declared, pulsed, levels, pushes, *refining = (slice(*ends) for ends in pairwise(firsts))
    hidden = slice(levels.start, pushes.stop)
    return Design(
        terms, all_slopes, regulators, edges, declared, pulsed, hidden, refining,
        pulse_ends, pulse_kinds, switch_times,
    )  # fmt: skip


def _shapes(z: Floats) -> tuple[Floats, Floats]:
    """Regulators x shapes x points of unit variance, and their derivatives."""
    low, width = z.min(axis=1, keepdims=True), np.ptp(z, axis=1, keepdims=True) + 1e-9

    def evaluate(at: Floats) -> Floats:
        shapes = shapes_at((at - low) / width)
        shapes[:, 0] = at
        return shapes

    shapes, step = evaluate(z), 1e-4
    slopes = (evaluate(z + step) - evaluate(z - step)) / (2 * step)
    # A bend can be all but constant over a regulator that takes only two values.
    spread = np.maximum(shapes.std(axis=2, keepdims=True), 0.1)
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
    always: list[_Groups], roots: list[_Groups], refinements: list[_Groups]
) -> tuple[Terms, NDArray[np.float32]]:
    every = always + roots + refinements
    widths = [groups.values.shape[0] * groups.values.shape[1] for groups in every]
    sizes = [groups.values.shape[1] for groups in roots + refinements for _ in groups.values]
    parents = [np.full(len(groups.values), -1) for groups in roots]
    parents += [np.arange(len(groups.values)) for groups in refinements]

    def stacked(arrays: list[Floats]) -> NDArray[np.float32]:
        return np.vstack([a.reshape(-1, a.shape[2]) for a in arrays], dtype=np.float32)

    terms = Terms(
        values=stacked([groups.values for groups in every]),
        roles=np.repeat([groups.role for groups in every], widths),
        bounds=np.cumsum([sum(widths[: len(always)]), *sizes]),
        parent=np.concatenate(parents),
    )
    return terms, stacked([0 * g.values if g.slopes is None else g.slopes for g in every])
