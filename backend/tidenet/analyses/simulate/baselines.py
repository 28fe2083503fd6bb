"""What each series does without the intervention: as observed, and beyond that as forecast."""

import numpy as np

from tidenet.analyses.simulate.forecasts import outset_of
from tidenet.analyses.simulate.origins import Origin
from tidenet.methods.arrays import Floats
from tidenet.methods.parts import Parts
from tidenet.methods.simulation.forecast import forecast
from tidenet.methods.simulation.solver import Scenario
from tidenet.methods.simulation.system import System, between


def baselines_of(
    system: System, origins: list[Origin], at: float | None, elapsed: Floats, parts: Parts
) -> list[Scenario]:
    grids = [elapsed + (origin.times[0] if at is None else at) for origin in origins]
    courses = [(o.times[:1], o.levels[:1]) if o.is_new else (o.times, o.levels) for o in origins]
    ahead = {
        number: np.r_[times[-1], grid[later]]
        for number, (grid, (times, _)) in enumerate(zip(grids, courses, strict=True))
        if (later := grid > times[-1] + 1e-6 * system.step).any()
    }
    outsets = [outset_of(origins[number], times) for number, times in ahead.items()]
    paths = forecast(system, outsets, 0, parts, noisy=False) if outsets else []
    for number, path in zip(ahead, paths, strict=True):
        times, levels = courses[number]
        expected = np.median(path, axis=0)
        courses[number] = np.r_[times[:-1], ahead[number]], np.vstack([levels[:-1], expected])
    return [
        Scenario(grid, levels := between(*course, grid), levels, system.inputs_at(one.fitted, grid))
        for one, grid, course in zip(origins, grids, courses, strict=True)
    ]
