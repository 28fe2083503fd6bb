"""Forecasts: each draw of the network is solved forward with accidents like those of the past.

What a draw's equations lack to follow the observed series are its kicks. They hold the basal rates,
hidden drivers and noise, so future kicks are their mean plus a random mix of stretches of them.
"""

from dataclasses import dataclass
from functools import partial
from math import ceil

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.parts import Parts, blocks
from tidenet.methods.simulation.solver import Draw, Scenario, solve
from tidenet.methods.simulation.system import System, between

STRETCHES = 6  # that are mixed into one future
BLOCK = 15  # draws
ENOUGH_SERIES = 3  # to tell the course that all series share from each one's accidents
PHASES = 4
SPARE_FREEDOM = 2
UNSEEN = 0.75  # of the measurement noise; the rest is in the fitted courses, and so in the kicks


@dataclass(frozen=True)
class Outset:
    """Where a forecast begins: at the end of a fitted series, or at the start of a new one."""

    series: int | None  # the fitted series that goes on, or whose inputs a new one gets
    times: Floats  # that are wanted, from the outset on
    levels: Floats | None = None  # of a new series; NaN where unknown


def forecast(
    system: System, outsets: list[Outset], seed: int, parts: Parts, *, noisy: bool = True
) -> list[Floats]:
    """For each outset, draws x times x variables: what might be measured, or else be expected."""
    work = partial(_forecast_block, system, outsets, seed, noisy)
    paths = parts.map(work, blocks(system.draws, BLOCK), "Forecasting")
    return [np.concatenate(pieces) for pieces in zip(*paths, strict=True)]


def _forecast_block(
    system: System, outsets: list[Outset], seed: int, noisy: bool, draws: slice
) -> list[Floats]:
    histories = [_history(system, series) for series in range(len(system.series))]
    paths: list[list[Floats]] = [[] for _ in outsets]
    for number in range(draws.start, draws.stop):
        draw = system.arranged(system.terms(number))
        past = [_kicks(system, draw, history) for history in histories]
        for index, outset in enumerate(outsets):
            rng = np.random.default_rng([seed, number, index])
            steps = max(ceil(np.ptp(outset.times) / system.step - 1e-6), 1)
            if outset.levels is None:
                assert outset.series is not None
                lead = histories[outset.series]
                expected, accidents = _carried_on(past, outset.series, steps, rng)
            else:
                lead = _new_start(system, outset, rng, noisy)
                expected, accidents = _begun_anew(past, steps, rng)
            # The size of accidents is itself known from few series, as with Student's t.
            freedom = len(past) + SPARE_FREEDOM
            accidents *= np.sqrt(freedom / rng.chisquare(freedom, len(system.noise)))
            path = _solve_on(system, draw, lead, outset, expected + noisy * accidents)
            paths[index].append(path + noisy * rng.normal(0, UNSEEN * system.noise, path.shape))
    return [np.array(path, np.float32) for path in paths]


def _scenario(system: System, series: int | None, times: Floats, held: Floats) -> Scenario:
    """Departures are from the mean levels."""
    centre = np.tile(system.course.values.mean(axis=1), (len(times), 1))
    return Scenario(times, centre, held, system.inputs_at(series, times))


def _history(system: System, series: int) -> Scenario:
    points = system.series[series]
    sampled, levels = system.course.times[points], system.course.values[:, points].T
    steps = max(round(np.ptp(sampled) / system.step), 1)
    times = sampled[-1] + system.step * np.arange(-steps, 1)
    return _scenario(system, series, times, between(sampled, levels, times))


def _kicks(system: System, draw: Draw, history: Scenario) -> Floats:
    kicks = np.zeros_like(history.held)
    solve(draw, system.ranges, history, kicks, np.empty_like(kicks))
    return kicks[1:]


def _new_start(system: System, outset: Outset, rng: Generator, noisy: bool) -> Scenario:
    assert outset.levels is not None
    usual = system.course.values[:, system.series[rng.integers(len(system.series))].start]
    measured = outset.levels + noisy * rng.normal(0, system.noise)
    levels = np.where(np.isnan(measured), usual, measured)[None]
    return Scenario(outset.times[:1], levels, levels, system.inputs[:, :0].T)


def _solve_on(system: System, draw: Draw, lead: Scenario, outset: Outset, kicks: Floats) -> Floats:
    """Follow the lead, so that the regulators' products are in place, and then let go."""
    future = lead.times[-1] + system.step * np.arange(1, len(kicks) + 1)
    times, held = np.r_[lead.times, future], np.vstack([lead.held, np.full_like(kicks, np.nan)])
    scenario, moved = _scenario(system, outset.series, times, held), np.empty_like(held)
    solve(draw, system.ranges, scenario, np.vstack([np.zeros_like(lead.held), kicks]), moved)
    return between(times, scenario.reference + moved, outset.times)


def _carried_on(
    past: list[Floats], series: int, steps: int, rng: Generator
) -> tuple[Floats, Floats]:
    """A series keeps the mean kick of its later half, by when a pulse has mostly passed."""
    lately = [kicks[len(kicks) // 2 :].mean(axis=0) for kicks in past]
    departures = np.vstack([kicks - mean for kicks, mean in zip(past, lately, strict=True)])
    return np.tile(lately[series], (steps, 1)), _mixed(departures, steps, rng)


def _begun_anew(past: list[Floats], steps: int, rng: Generator) -> tuple[Floats, Floats]:
    """A new series gets the kicks that the old ones share at each age."""
    mean = np.vstack(past).mean(axis=0)
    if len(past) < ENOUGH_SERIES:
        return np.tile(mean, (steps, 1)), _mixed(np.vstack(past) - mean, steps, rng)
    # A series that ends too soon goes back and forth over its later half.
    aged = np.array([kicks[_ages(len(kicks), steps)] for kicks in past]) - mean
    shared = aged.mean(axis=0)
    weights = rng.normal(size=len(past)) * np.sqrt((1 + 1 / len(past)) / (len(past) - 1))
    return mean + _credible(aged) * shared, np.tensordot(weights, aged - shared, 1)


def _ages(length: int, steps: int) -> Ints:
    half = length // 2
    return np.r_[:half, np.pad(np.arange(half, length), (0, steps), "symmetric")][:steps]


def _credible(aged: Floats) -> Floats:
    """For each variable, the share of the series' mean course that is more than chance."""
    phases = np.array([part.sum(axis=1) for part in np.array_split(aged, PHASES, axis=1)])
    chance = phases.var(axis=1, ddof=1).sum(axis=0) / len(aged)
    return (1 - chance / ((phases.mean(axis=1) ** 2).sum(axis=0) + 1e-300)).clip(0)


def _mixed(kicks: Floats, steps: int, rng: Generator) -> Floats:
    rows = (rng.integers(len(kicks), size=(STRETCHES, 1)) + np.arange(steps)) % len(kicks)
    return np.tensordot(rng.normal(size=STRETCHES) / np.sqrt(STRETCHES), kicks[rows], 1)
