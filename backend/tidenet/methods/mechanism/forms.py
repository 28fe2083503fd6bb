"""The forms that each mechanism takes, with their priors, for a target of a given size."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.mechanism import generators as make
from tidenet.methods.mechanism.bits import blank
from tidenet.methods.mechanism.generators import CANONICAL, CLASSIC, GROWN

MECHANISMS = ("ER", "PA", "DD", "DM", "SW", "NM")
STYLES = ("canonical", "grown", "classic")
_ROUND_NUMBER = 0.9  # prior probability that all nodes of PA or SW make equally many links


@dataclass(frozen=True)
class Size:
    nodes: int
    edges: int
    directed: bool
    unseen: int = 0  # how many nodes without an edge may be missing from the list
    all_linked: bool = False

    @classmethod
    def of(cls, adjacency: Bools, directed: bool) -> "Size":
        nodes, degree = len(adjacency), (adjacency | adjacency.T).sum(axis=1)
        # Where few nodes have one edge, hardly any have none.
        unseen = min(nodes, 3 * int(np.sum(degree == 1))) if degree.all() else 0
        edges = int(adjacency.sum()) // (1 if directed else 2)
        return cls(nodes, edges, directed, unseen, bool(degree.all()))

    @property
    def pairs(self) -> int:
        return self.nodes * (self.nodes - 1) // (1 if self.directed else 2)


@dataclass(frozen=True)
class Limits:
    power: float = 5.0
    divergence: float = 0.95
    mutation: float = 0.5
    connectance: float = 0.5


@dataclass(frozen=True)
class Span:
    """A prior, as the value at each quantile. A bend above 1 favours low values."""

    high: float
    low: float = 0.0
    bend: float = 1.0

    def at(self, quantiles: Floats) -> Floats:
        return self.low + (self.high - self.low) * quantiles**self.bend


@dataclass(frozen=True)
class Form:
    mechanism: str
    style: int
    generator: Callable[[Ints, bool, int, float, float, int, Generator], int]
    parameter: Span
    second: Span | float | None = 0.0  # links per node or mutation; None ties it to the parameter
    weight: float = 1.0  # prior, within the mechanism
    exact: float | None = None  # where the target's edge count is built in, its prior probability
    isolates: bool = False  # may leave nodes without an edge

    def settings(self, quantiles: Floats, rng: Generator) -> Floats:
        """Parameter and second setting. The quantiles are of the one that governs density."""
        if isinstance(self.second, Span):
            free = self.parameter.at(rng.random(len(quantiles)))
            return np.column_stack([free, self.second.at(quantiles)])
        first = self.parameter.at(quantiles)
        second = first if self.second is None else np.full_like(first, self.second)
        return np.column_stack([first, second])

    def simulate(
        self, size: Size, settings: Floats, rng: Generator, most: int = 2**40
    ) -> tuple[Ints, Ints]:
        """Networks and their edge counts. Those with over `most` edges may be unfinished."""
        networks, edges = blank(len(settings), size.nodes), []
        larger = size.nodes + size.unseen * self.isolates
        most = int(most * (1.2 * larger / size.nodes) ** 2) if larger > size.nodes else most
        for network, (first, second) in zip(networks, settings.tolist(), strict=True):
            made = blank(1, larger)[0] if larger > size.nodes else network
            count = self.generator(made, size.directed, self.style, first, second, most, rng)
            if made is not network and count <= most:
                count = make.first_linked(made, network, size.directed)
            edges.append(count)
        return networks, np.array(edges)


def forms_of(mechanism: str, size: Size, limits: Limits, kind: str = "any") -> list[Form]:
    """The mechanism's forms of one kind, the plainest first. Their weights add up to 1."""
    forms = [*_FORMS[mechanism](size, limits)]
    if kind != "any":
        # Without directions, some mechanisms grow just as their canonical form does.
        forms = [form for form in forms if (form.style == GROWN) == (kind == "grown")] or forms
    total = sum(form.weight for form in forms)
    return [replace(form, weight=form.weight / total) for form in forms]


def _random(size: Size, _: Limits) -> Iterator[Form]:
    form = Form("ER", CANONICAL, make.random, Span(1), isolates=True)
    yield form
    if size.directed:
        yield replace(form, style=GROWN, weight=0.3)


def _attachment(size: Size, limits: Limits) -> Iterator[Form]:
    nodes, edges, power = size.nodes, size.edges, Span(limits.power, bend=1.5)
    # With w links each, or as many as there are older nodes, there are totals[w] edges.
    totals = np.r_[0, np.cumsum(np.arange(nodes - 1, 0, -1))]
    links = float(np.interp(edges, totals, np.arange(nodes)))
    round_number = _ROUND_NUMBER / (links * (links + 1)) if links.is_integer() else 0
    exact = round_number + (1 - _ROUND_NUMBER) / size.pairs
    yield Form("PA", CANONICAL, make.attachment, power, links, exact=exact)
    for whole in range(1, nodes // 2):
        if whole * (nodes - whole) == edges:
            exact = 1 / (whole * (whole + 1))
            classic = Span(min(limits.power, 2))
            yield Form("PA", CLASSIC, make.attachment, classic, float(whole), 0.3, exact)
    mean_links = Span(nodes / 4, 0.9, bend=2 * math.log(nodes))
    yield Form("PA", GROWN, make.attachment, power, mean_links, 0.3, isolates=True)


def _duplication(size: Size, limits: Limits) -> Iterator[Form]:
    # A copy without links never gains one, so leaving it out is all that an edge list does.
    gain = -1.0 if size.all_linked else 0.0
    form = Form("DD", CANONICAL, make.duplication, Span(limits.divergence, bend=1.5), gain)
    yield form
    if size.directed:
        yield replace(form, style=GROWN, weight=0.3)


def _mutation(size: Size, limits: Limits) -> Iterator[Form]:
    tied = Span(min(limits.divergence, limits.mutation))
    form = Form("DM", CANONICAL, make.duplication, tied, None, isolates=True)
    yield form
    # Under one gained link in the whole network, it would be DD.
    gain = Span(limits.mutation, min(limits.mutation, 4 / size.nodes**2), bend=3)
    loss = Span(min(limits.divergence, 0.75))
    yield replace(form, style=CLASSIC, parameter=loss, second=gain, weight=0.15)
    if size.directed:
        yield replace(form, style=GROWN, weight=0.15)


def _small_world(size: Size, _: Limits) -> Iterator[Form]:
    links = size.edges / size.nodes
    round_number = _ROUND_NUMBER * size.nodes * links.is_integer()
    exact = (round_number + 1 - _ROUND_NUMBER) / size.pairs
    form = Form("SW", CANONICAL, make.small_world, Span(1), links, exact=exact)
    yield form
    if not size.directed:
        yield replace(form, style=CLASSIC, parameter=Span(1, bend=2), weight=0.5)
    if size.directed or size.edges > size.pairs / 10:  # without directions it is never sparse
        yield Form("SW", GROWN, make.grown_small_world, Span(1), weight=0.3)


def _niche(_: Size, limits: Limits) -> Iterator[Form]:
    form = Form("NM", CANONICAL, make.niche, Span(limits.connectance), isolates=True)
    yield from (form, *(replace(form, style=style, weight=0.3) for style in (GROWN, CLASSIC)))


_FORMS = dict(
    zip(
        MECHANISMS,
        (_random, _attachment, _duplication, _mutation, _small_world, _niche),
        strict=True,
    )
)
