"""Simulated studies with a known answer. The tests use them too."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl
from numpy.random import Generator

from tidenet.methods.arrays import Floats
from tidenet.methods.planted import System, integrate, random_system
from tidenet.tables.records import Dataset, SampleSheet

Pair = tuple[str, str]  # source, target


@dataclass(frozen=True)
class Case:
    data: Dataset
    truth: dict[Pair, int] = field(default_factory=dict)  # the sign, or 0 if unknown
    regulators: tuple[str, ...] | None = None


def name(variable: int) -> str:
    return f"G{variable + 1}"


def measured(
    states: Floats, times: Floats, noise: float, rng: Generator, replicates: int = 1
) -> Dataset:
    """A dataset from times x series x variables."""
    _, series, variables = states.shape
    values = np.repeat(states.transpose(2, 1, 0).reshape(variables, -1), replicates, axis=1)
    sheet = SampleSheet(
        tuple(f"S{sample}" for sample in range(values.shape[1])),
        tuple(np.tile(np.repeat(times, replicates), series).tolist()),
        tuple(str(one + 1) for one in range(series) for _ in range(len(times) * replicates)),
    )
    names = tuple(map(name, range(variables)))
    return Dataset(names, values + rng.normal(0, noise, values.shape), sheet)


def as_table(data: Dataset) -> pl.DataFrame:
    """As a file to upload has it."""
    design = {"series": data.samples.series, "time": data.samples.times}
    return pl.DataFrame(design | dict(zip(data.variables, data.values, strict=True)))


def edges_of(weights: Floats) -> dict[Pair, int]:
    return {(name(j), name(i)): int(np.sign(weights[i, j])) for i, j in np.argwhere(weights)}


def smooth_curves(
    rng: Generator, shape: tuple[int, ...], length: float
) -> Callable[[float], Floats]:
    """Random functions of time with unit variance, which change over about `length`."""
    rates = rng.normal(0, 1 / length, (*shape, 12))
    phases = rng.uniform(0, 2 * np.pi, rates.shape)
    return lambda time: np.cos(rates * time + phases).sum(axis=-1) / np.sqrt(6)


def circuit(
    seed: int, variables: int = 20, series: int = 6, times: int = 16, noise: float = 0.1
) -> Case:
    """A random network, started from a different state in each series."""
    rng, clock = np.random.default_rng(seed), np.linspace(0, 8, times)
    system = random_system(rng, variables, variables)
    states = integrate(system.rate, rng.normal(0, 1.5, (series, variables)), clock)
    return Case(measured(states, clock, noise, rng), edges_of(system.weights))


def knocked_out(seed: int, variables: int = 15, series: int = 8) -> tuple[Case, Floats]:
    """Positive amounts under Hill kinetics, and the true mean change at the end of a series for
    each knockout, as knockouts x variables.
    """
    rng, clock = np.random.default_rng(seed), np.linspace(0, 8, 17)
    system = random_system(rng, variables, variables)
    basal = 0.3 + np.maximum(-system.weights, 0).sum(axis=1)
    kept = 1 - np.eye(variables + 1, variables)[:, None]  # the last is the wild type

    def rate(time: float, x: Floats) -> Floats:
        return kept * (basal + x**2 / (1 + x**2) @ system.weights.T - system.decay * x)

    states = integrate(rate, kept * rng.uniform(0.1, 3, (series, variables)), clock)
    data = measured(states[:, -1], clock, 0.04, rng)
    case = Case(replace(data, values=data.values.clip(0)), edges_of(system.weights))
    return case, (states[-1, :-1] - states[-1, -1]).mean(axis=1)


def with_effects(
    seed: int, variables: int = 20, series: int = 3, times: int = 21
) -> tuple[Case, Floats]:
    """A circuit, and its true effect curves as times x series x targets x regulators."""
    rng, clock = np.random.default_rng(seed), np.linspace(0, 8, times)
    system = random_system(rng, variables, variables)
    start = np.zeros((series, variables, variables + 1))
    start[..., -1] = rng.normal(0, 1.5, (series, variables))
    first = system.regulation(start[..., -1])

    def rate(time: float, state: Floats) -> Floats:
        change = -system.decay[:, None] * state
        change[..., :-1] += system.weights * (system.regulation(state[..., -1]) - first)[:, None]
        change[..., -1] = system.rate(time, state[..., -1])
        return change

    states = integrate(rate, start, clock)
    return Case(measured(states[..., -1], clock, 0.05, rng), edges_of(system.weights)), states[
        ..., :-1
    ]


def usual_study(
    seed: int,
    times: int = 7,
    conditions: int = 2,
    replicates: int = 3,
    targets: int = 2000,
    regulators: int = 30,
) -> Case:
    """Cultures at rest are treated at time 0, which sets each regulator on a course of its own."""
    rng, clock = np.random.default_rng(seed), np.linspace(0, 6, times)
    system = random_system(rng, regulators + targets, regulators)
    system.weights[:regulators] = 0
    push = smooth_curves(rng, (conditions, regulators), 1.2)

    def rate(time: float, state: Floats) -> Floats:
        change = system.rate(time, state)
        change[:, :regulators] += 1.5 * push(time)
        return change

    rest = system.weights @ system.regulation(np.zeros(regulators)) / system.decay
    states = integrate(rate, np.tile(rest, (conditions, 1)), clock)
    listed = tuple(map(name, range(regulators)))
    return Case(measured(states, clock, 0.25, rng, replicates), edges_of(system.weights), listed)


def rewired(seed: int, share: float = 0.2, variables: int = 30) -> tuple[Case, set[Pair]]:
    """Ten series in which this share of the edges switch on or off mid-way, and those edges."""
    rng, clock = np.random.default_rng(seed), np.linspace(0, 10, 21)
    system = random_system(rng, variables, variables)
    edges = rng.permutation(np.argwhere(system.weights))
    switching = edges[: round(share * len(edges))]
    halves = [system.weights.copy(), system.weights.copy()]
    for target, source in switching:
        halves[rng.integers(2)][target, source] = 0
    early, late = (System(weights, system.decay, system.threshold) for weights in halves)
    # Without something to keep it moving, a system would be at rest before anything switched.
    push = smooth_curves(rng, (10, variables), 1.0)
    states = integrate(
        lambda time, state: (early if time < 5 else late).rate(time, state) + 0.4 * push(time),
        rng.normal(0, 1.5, (10, variables)),
        clock,
    )
    case = Case(measured(states, clock, 0.1, rng), edges_of(system.weights))
    return case, {(name(source), name(target)) for target, source in switching}


def community(seed: int, taxa: int = 12, subjects: int = 8) -> tuple[Case, Floats]:
    """Read counts of a Lotka-Volterra community, and each sample's total biomass."""
    rng, clock = np.random.default_rng(seed), np.linspace(0, 14, 22)
    weights = rng.choice([0, -0.7, 0.35], (taxa, taxa), p=[0.86, 0.1, 0.04]) * (1 - np.eye(taxa))
    growth = (np.eye(taxa) - weights).sum(axis=1).clip(0.6)
    push = smooth_curves(rng, (subjects, taxa), 1.0)
    logs = integrate(
        lambda time, y: 0.6 * (growth + np.exp(y) @ weights.T - np.exp(y)) + 0.2 * push(time),
        rng.normal(-1, 1, (subjects, taxa)),
        clock,
    )
    data = measured(logs, clock, 0.05, rng)
    totals = np.exp(data.values).sum(axis=0)
    counts = rng.poisson(np.exp(data.values) / totals * rng.uniform(2e4, 6e4, len(totals)))
    case = Case(Dataset(data.variables, counts.astype(np.float64), data.samples), edges_of(weights))
    return case, 1e9 * totals * rng.lognormal(0, 0.05, len(totals))


NULLS = ("white noise", "smooth curves", "switches", "offsets", "one trajectory", "hidden drivers")


def unrelated(kind: str, seed: int, series: int = 4, times: int = 20, noise: float = 0.2) -> Case:
    """Forty variables that do not act on each other."""
    rng, clock, variables = np.random.default_rng(seed), np.linspace(0, 10, times), 40

    def curves(*shape: int) -> Floats:
        curve = smooth_curves(rng, shape, rng.uniform(1.0, 2.5))
        return np.array([curve(time) for time in clock])

    makers: dict[str, Callable[[], Floats]] = {
        "white noise": lambda: rng.normal(size=(times, series, variables)),
        "smooth curves": lambda: curves(series, variables),
        "switches": lambda: np.tanh(
            rng.normal(0, 1, (series, variables))
            * (clock[:, None, None] - rng.uniform(1, 9, (series, variables)))
        ),
        "offsets": lambda: (
            rng.normal(0, 1, (series, variables)) + rng.integers(2) * curves(1, variables)
        ),
        "one trajectory": lambda: curves(1, variables).repeat(series, axis=1),
        "hidden drivers": lambda: _followers(rng, series, variables, clock),
    }
    return Case(measured(makers[kind](), clock, noise, rng))


def _followers(rng: Generator, series: int, variables: int, clock: Floats) -> Floats:
    """Two unseen curves move every variable: at once, or through each variable's own decay."""
    drivers, loadings = smooth_curves(rng, (series, 2), 1.5), rng.normal(0, 0.8, (2, variables))
    if rng.integers(2):
        return np.array([drivers(time) @ loadings for time in clock])
    decay = rng.uniform(0.4, 2.0, variables)
    return integrate(lambda t, x: decay * (drivers(t) @ loadings - x), drivers(0) @ loadings, clock)
