"""One Markov chain over a target's active columns and settings; coefficients are integrated out.

Active columns sit in slots. A Gibbs step empties one slot and refills it with any column or none,
so adding, dropping and swapping look-alike regulators are one move. Each cycle offers only some
columns, chosen at random, and raises their prior odds to match; the chain stays exact while its
cost barely grows with the number of regulators.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network import regression
from tidenet.methods.network.likelihood import (
    REGULATION,
    Target,
    Terms,
    gather,
    log_likelihood,
    whitened,
)
from tidenet.methods.network.noise import (
    DECAY,
    EDGE_SIZE,
    SETTINGS,
    Layout,
    factor_in_place,
    response_rate,
)
from tidenet.methods.network.regression import Regression


class Prior(NamedTuple):
    odds: Floats  # targets x groups
    offer: Floats  # targets x groups: the chance that each of its columns is offered in a cycle
    shares: Floats  # columns: its share of its group's odds
    settings: Floats  # 6 x settings: mean, deviation, lowest, highest, step, chance of a step


class Chains(NamedTuple):
    settings: Floats  # targets x settings
    slots: Ints  # targets x slots: a column, or 0 for none


class Tally(NamedTuple):
    """Means over a run, for each target."""

    included: Floats  # targets x columns: probability
    coefficients: Floats  # targets x columns: forcing per span, zero while inactive
    settings: Floats  # targets x 2 x settings: mean and mean square


class Draws(NamedTuple):
    settings: Floats  # targets x draws x settings
    columns: Ints  # targets x draws x most columns; 0 where there are fewer
    coefficients: Floats


class Schedule(NamedTuple):
    cycles: int  # each moves the settings once, then sweeps the slots
    sweeps: int
    scan: float = 0.0  # the least chance of being offered in the first cycle


@compiled
def run_chain(
    layout: Layout,
    terms: Terms,
    target: Target,
    i: int,
    prior: Prior,
    chains: Chains,
    schedule: Schedule,
    tally: Tally,
    draws: Draws,
    rng: Generator,
) -> None:
    """Advance the chain of the i-th target, and fill its rows of `tally` and `draws`."""
    cycles, sweeps, scan = schedule
    settings, slots, drawn = chains.settings[i], chains.slots[i], 0
    for cycle in range(cycles):
        _move_settings(layout, terms, target, prior.settings, settings, slots, rng)
        for s in range(SETTINGS):
            tally.settings[i, 0, s] += settings[s] / cycles
            tally.settings[i, 1, s] += settings[s] ** 2 / cycles
        if sweeps == 0:
            continue

        offered = _offer(terms, prior, i, slots, scan * (cycle == 0), rng)
        columns = gather(terms, offered.columns)
        design, _ = whitened(layout, target, columns, settings)
        fit = _activate(design, terms.bounds[0], offered)

        decay, sums = np.exp(settings[DECAY]), np.zeros((2, len(offered.columns)))
        for sweep in range(sweeps):
            _sweep(fit, offered, sums, rng)
            while drawn * cycles * sweeps < (cycle * sweeps + sweep + 1) * draws.columns.shape[1]:
                for s in range(SETTINGS):
                    draws.settings[i, drawn, s] = settings[s]
                into = draws.columns[i, drawn], draws.coefficients[i, drawn]
                _draw(fit, offered.columns, into, rng)
                drawn += 1
        for c, column in enumerate(offered.columns):
            tally.included[i, column] += sums[0, c] / (cycles * sweeps)
            size = np.exp(settings[EDGE_SIZE]) if columns.roles[c] == REGULATION else 1.0
            forcing = sums[1, c] * size * response_rate(decay)
            tally.coefficients[i, column] += forcing / (cycles * sweeps)
        for s in range(len(slots)):
            slots[s] = offered.columns[offered.slots[s]]


@compiled
def run_chains(
    layout: Layout,
    terms: Terms,
    targets: Target,
    prior: Prior,
    chains: Chains,
    schedule: Schedule,
    tally: Tally,
    draws: Draws,
    rng: Generator,
) -> None:
    """`run_chain` for many targets, whose arrays are stacked in `targets`."""
    for i in range(len(targets.values)):
        target = Target(targets.values[i], targets.weights[i], targets.scatter[i], targets.temper)
        run_chain(layout, terms, target, i, prior, chains, schedule, tally, draws, rng)


@compiled
def _move_settings(
    layout: Layout,
    terms: Terms,
    target: Target,
    prior: Floats,
    settings: Floats,
    slots: Ints,
    rng: Generator,
) -> None:
    """A Metropolis step for each setting, with a proposal that leaves its normal prior alone."""
    active, count = np.arange(terms.bounds[0] + len(slots)), terms.bounds[0]
    for column in slots:
        if column:
            active[count] = column
            count += 1
    columns = gather(terms, active[:count])
    current = log_likelihood(layout, target, columns, settings)
    for s in range(SETTINGS):
        mean, deviation, old = prior[0, s], prior[1, s], settings[s]
        if deviation == 0 or rng.random() > prior[5, s]:
            continue
        reach = min(prior[4, s] * np.exp(0.8 * rng.standard_normal()) / deviation, 1.0)
        jump = reach * deviation * rng.standard_normal()
        settings[s] = mean + np.sqrt(1 - reach**2) * (old - mean) + jump
        if prior[2, s] <= settings[s] <= prior[3, s]:
            proposed = log_likelihood(layout, target, columns, settings)
            if np.log(rng.random()) < proposed - current:
                current = proposed
                continue
        settings[s] = old


class _Offered(NamedTuple):
    """The columns of one cycle. Everything here counts among them, from 0."""

    columns: Ints  # the place of each in the terms
    odds: Floats
    group: Ints  # the first column of its group
    parent: Ints  # the first column of the group that it refines, or 0
    slots: Ints


@compiled
def _offer(
    terms: Terms, prior: Prior, i: int, slots: Ints, least: float, rng: Generator
) -> _Offered:
    """The active columns, and others by chance: at least `least`, unless they refine."""
    bounds, parents, shares = terms.bounds, terms.parent, prior.shares
    offer, group_odds, total = prior.offer[i], prior.odds[i], bounds[-1]
    columns, odds = np.empty(total, np.int64), np.empty(total)
    group, parent = np.empty(total, np.int64), np.empty(total, np.int64)
    first, place = np.zeros(len(bounds), np.int64), np.zeros(total, np.int32)
    for column in slots:
        place[column] = column
    count = bounds[0]
    for c in range(count):
        columns[c], odds[c], group[c], parent[c] = c, 0.0, 0, 0
    for g in range(len(bounds) - 1):
        refined = parents[g]
        if group_odds[g] == 0 or (refined >= 0 and first[refined] == 0):
            continue
        chance = offer[g] if refined >= 0 else max(offer[g], least)
        for column in range(bounds[g], bounds[g + 1]):
            if place[column] or chance == 1 or rng.random() < chance:
                first[g] = first[g] or count
                columns[count], group[count], place[column] = column, first[g], count
                odds[count] = group_odds[g] * shares[column] / (chance or 1.0)
                parent[count] = first[refined] if refined >= 0 else 0
                count += 1
    local = np.empty_like(slots)
    for s in range(len(slots)):
        local[s] = place[slots[s]]
    return _Offered(columns[:count], odds[:count], group[:count], parent[:count], local)


@compiled
def _activate(design: Floats, always: int, offered: _Offered) -> Regression:
    count, width = len(offered.columns), design.shape[1]
    fit = regression.start_regression(design, always + width - count + len(offered.slots))
    for column in range(1, width):
        if column < always or column >= count:
            regression.add(fit, column)
    for column in offered.slots:
        if column:
            regression.add(fit, column)
    return fit


@compiled
def _open_odds(offered: _Offered, leaving: int, odds: Floats) -> bool:
    """Write the odds of the columns that may take the slot of `leaving`; may it be left empty?"""
    group, parent = offered.group, offered.parent
    is_active, is_refined = np.zeros(len(odds), np.bool_), False
    for column in offered.slots:
        if column and column != leaving:
            is_active[group[column]] = True
            is_refined |= leaving > 0 and parent[column] == group[leaving]
    for c in range(len(odds)):
        is_open = not is_active[group[c]] and (parent[c] == 0 or is_active[parent[c]])
        odds[c] = offered.odds[c] if (group[c] == group[leaving] if is_refined else is_open) else 0
    return not is_refined


@compiled
def _sweep(fit: Regression, offered: _Offered, sums: Floats, rng: Generator) -> None:
    """Refill each slot once. Adds each column's chance, and that times its mean, to `sums`."""
    slots, count = offered.slots, len(offered.columns)
    odds, weights, means = np.empty(count), np.empty(count), np.empty(count)
    empty = 0
    for column in slots:
        empty += column == 0
    s = 0
    while s < len(slots):
        old = slots[s]
        may_empty = _open_odds(offered, old, odds)
        # A set of columns can sit in the slots in many orders; the last factor undoes that.
        nothing = regression.weigh(fit, old, odds, weights, means) * may_empty * (empty + (old > 0))
        total = nothing + weights.sum()
        # Empty slots in a row face the same choice until one of them is filled.
        visits, left = 1, rng.random() * total - nothing
        while left < 0 and old == 0 and s + visits < len(slots) and slots[s + visits] == 0:
            visits, left = visits + 1, rng.random() * total - nothing
        s += visits
        for c in range(count):
            chance = weights[c] * (visits / total)
            sums[0, c] += chance
            sums[1, c] += chance * means[c]
        new = 0
        for c in range(count):
            if left < 0:
                break
            if weights[c] > 0:
                new, left = c, left - weights[c]
        if new != old:
            if old:
                regression.remove(fit, old)
            if new:
                regression.add(fit, new)
            slots[s - 1], empty = new, empty + (old > 0) - (new > 0)


@compiled
def _draw(
    fit: Regression,
    offered: Ints,
    into: tuple[Ints, Floats],
    rng: Generator,
) -> None:
    """Draw the coefficients of the active terms from their normal posterior."""
    places, count = np.empty(fit.counts[0], np.int64), 0
    for j in range(fit.counts[0]):
        if fit.active[j] < len(offered):
            places[count] = j
            count += 1
    factor, noise = np.empty((count, count)), np.empty(count)
    for i in range(count):
        for j in range(i + 1):
            factor[i, j] = (i == j) - fit.solved[places[i], fit.active[places[j]]]
    factor_in_place(factor, count)
    for i in range(count):
        noise[i], value = rng.standard_normal(), fit.solved[places[i], 0]
        for j in range(i + 1):
            value += factor[i, j] * noise[j]
        column = fit.active[places[i]]
        into[0][i], into[1][i] = offered[column], value
