"""What moves variables from outside the network must not become an edge."""

from dataclasses import replace

import numpy as np
import polars as pl

from benchmarks.scoring import run, score
from benchmarks.simulations import Case, edges_of, measured
from tidenet.methods.planted import integrate, random_system
from tidenet.tables.records import Event, Schedule

TIMES = np.linspace(0, 10, 21)


def pushed(push):
    """Twelve variables in six series; `push` gives series x variables at a time."""
    rng = np.random.default_rng(3)
    system = random_system(rng, 12, 12)
    states = integrate(lambda t, x: system.rate(t, x) + push(t), rng.normal(0, 1, (6, 12)), TIMES)
    return Case(measured(states, TIMES, 0.1, rng), edges_of(system.weights))


def likely(result, kind):
    return result.tables["pushes"].filter(pl.col("probability") >= 0.5, kind=kind)


def test_a_declared_input_is_traced_to_its_targets():
    size = np.zeros((6, 12))
    size[:3, 0], size[:3, 4] = 1.5, -1.5
    case = pushed(lambda time: size * (3 <= time < 7))
    case = replace(case, data=replace(case.data, samples=replace(case.data.samples, time_unit="h")))
    events = tuple(Event("drug", 180, 420, series) for series in "123")
    result = run(case, inputs=Schedule(events, time_unit="min"))
    assert sorted(likely(result, "input")["target", "sign"].rows()) == [("G1", 1), ("G5", -1)]
    assert score(case, result).aupr > 0.85

    effect = result.tables["effects"].filter(source="drug", kind="input", target="G1")
    is_on = pl.col("series").is_in(list("123")) & (pl.col("time") > 3)
    assert (effect.filter(~is_on)["effect"] == 0).all()
    assert effect.filter(is_on, time=7)["effect"].min() > 0.8


def test_an_undeclared_pulse_is_found_and_timed():
    size = np.zeros((6, 12))
    size[1, 2], size[4, 7] = 2.0, -2.0
    case = pushed(lambda time: size * (time < 5))
    result = run(case)
    found = likely(result, "pulse")["series", "target", "end", "sign"].rows()
    assert {("2", "G3", 5, 1), ("5", "G8", 5, -1)} <= set(found)
    assert len(found) <= 4
    assert score(case, result).aupr > 0.85


def test_a_batch_gets_an_offset():
    case, rng = pushed(lambda time: 0), np.random.default_rng(0)
    batch = rng.integers(3, size=case.data.values.shape[1])
    samples = replace(case.data.samples, batches=tuple(map(str, batch)))
    values = case.data.values + rng.normal(0, 0.5, (12, 3))[:, batch]
    case = replace(case, data=replace(case.data, values=values, samples=samples))
    result = run(case)
    assert score(case, result).aupr > 0.8
    assert result.tables["nodes"]["r2"].median() > 0.9


def test_an_input_that_moves_everything_is_not_taken_for_a_hidden_driver():
    size = np.random.default_rng(1).choice([-1.5, 1.5], 12)
    result = run(
        pushed(lambda time: size * (3 <= time < 7)), inputs=Schedule((Event("diet", 3, 7),))
    )
    found = likely(result, "input")
    assert found.height >= 10
    assert all(
        np.sign(size[int(name[1:]) - 1]) == sign for name, sign in found["target", "sign"].rows()
    )
