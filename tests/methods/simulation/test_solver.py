"""The solver against SciPy's, on equations written out by hand."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from tidenet.methods.simulation.solver import ABUNDANCE, LEVEL, SHARE, Draw, Ranges, Scenario, solve
from tidenet.methods.units import Units

TIMES = np.linspace(0, 6, 121)
DECAY = np.array([1.0, 0.7, 30.0])
# 0 acts on 1 by a sigmoid, 1 on 2 by a line from time 2 on, 2 on 1 by a bend; an input pushes 2.
DRAW = Draw(
    bounds=np.array([0, 1, 2, 3, 4]),
    target=np.array([1, 2, 1, 2]),
    shape=np.array([3, 0, 4, 8]),
    coefficient=np.array([0.5, -40.0, 0.2, 6.0]),
    after=np.array([-np.inf, 2.025, -np.inf, -np.inf]),
    decay=DECAY,
)
ACTIVITIES = {LEVEL: lambda x: x, ABUNDANCE: np.exp, SHARE: lambda x: np.exp(x) / np.exp(x).sum()}


def solved(draw, link, delay, width, held, kicks=None):
    three, out = np.ones(3), np.empty_like(held)
    ranges = Ranges(link, delay, 0 * three, width * three, -1e6 * three, 1e6 * three)
    scenario = Scenario(TIMES, np.ones_like(held), held, np.ones((len(TIMES), 1)))
    solve(draw, ranges, scenario, np.zeros_like(held) if kicks is None else kicks, out)
    return out


def first_held_at(level):
    held = np.full((len(TIMES), 3), np.nan)
    held[:, 0] = level
    return held


@pytest.mark.parametrize("delay", [0.0, 0.4])
@pytest.mark.parametrize(("link", "width"), [(LEVEL, 2.5), (ABUNDANCE, 8.0), (SHARE, 1.0)])
def test_departures_agree_with_an_adaptive_solver(link, width, delay):
    def regulation(time, levels):
        u = ACTIVITIES[link](levels) / width
        first = 0.5 * np.tanh(4 * u[0] - 2) + 0.2 * np.cos(2 * np.pi * u[2])
        return np.array([first, -40 * u[1] * (time > 2.025)])

    def rate(time, state):
        moved, product = state[:2], state[2:]
        made = regulation(time, np.r_[0.3, 1 + moved]) - regulation(time, np.ones(3))
        change = (product if delay else made) - DECAY[1:] * moved + [0, 6]
        return np.r_[change, (made - product) / (delay or 1)]

    expected = solve_ivp(rate, (0, 6), np.zeros(4), t_eval=TIMES, rtol=1e-8, atol=1e-10).y[:2].T
    found = solved(DRAW, link, delay, width, first_held_at(0.3))
    assert np.abs(expected).max(axis=0).min() > 0.1
    np.testing.assert_allclose(found[::10, 1:], expected[::10], atol=0.01)


def test_the_kicks_of_an_imposed_course_reproduce_it():
    course = 1 + 0.5 * np.sin(TIMES[:, None] * [1, 2, 3])
    kicks, start = np.zeros_like(course), np.full_like(course, np.nan)
    solved(DRAW, LEVEL, 0.4, 2.5, course, kicks)
    start[0] = course[0]
    np.testing.assert_allclose(1 + solved(DRAW, LEVEL, 0.4, 2.5, start, kicks), course, atol=1e-3)


def test_a_runaway_loop_and_a_wild_regulator_stay_bounded():
    loop = DRAW._replace(shape=np.array([0, 0, 0, 8]), coefficient=np.array([5.0, 300, 50, 0]))
    found = solved(loop, LEVEL, 0.0, 2.5, first_held_at(1e9))
    # A line levels off one width beyond the range, at 2; the reference stands at 0.4.
    assert found[-1, 1:] == pytest.approx([1.6 * 55 / 0.7, 1.6 * 10], rel=0.1)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from(["none", "sqrt", "log", "log2", "counts"]),
    st.floats(0.01, 0.25),
    st.lists(st.floats(0, 1e7), min_size=1, max_size=5),
)
def test_units_lead_back_to_the_uploaded_values(name, constant, values):
    units, values = Units(name, constant), np.array(values)
    np.testing.assert_allclose(units.uploaded(units.prepared(values)), values, 1e-9, 1e-9)
