"""What `state-space` is asked, and whether it can be done."""

from typing import Literal

import numpy as np
from pydantic import Field

from tidenet.analyses.declaration import Parameters
from tidenet.analyses.study import MatrixInputs, Study, prepare, require_times
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal
from tidenet.methods.state_space.erm import Settings
from tidenet.methods.state_space.grid import LONGEST_GAP, Grid, gaps_of, lay_out, usual_step
from tidenet.methods.state_space.support import Penalty

FEWEST_TIMES, FEWEST_STEPS = 3, 5
MOST_VARIABLES, MOST_POINTS = 2000, 20_000
MOST_STATES = 5_000_000  # variables x points
MOST_COVARIANCES = 400_000_000  # variables x variables x points of one series: 3.2 GB
_EXTREME = 1e100


class StateSpaceParameters(Parameters):
    penalty: Penalty = Field(
        "spike-slab",
        title="Choice of edges",
        description="How edges are chosen: by a spike-and-slab prior, or by an adaptive lasso with "
        "a penalty for each target (row) or one for all (matrix).",
        json_schema_extra={
            "words": {
                "spike-slab": "Spike and slab",
                "row": "Lasso for each target",
                "matrix": "One lasso for all",
            }
        },
    )
    horizon: int = Field(
        5, ge=1, le=100, title="Steps to forecast", description="How many steps to forecast."
    )
    step: float | None = Field(
        None,
        gt=0,
        title="Length of a step",
        description="The time that one step of the model takes. By default, the usual gap between "
        "samples.",
    )
    states: Literal["hidden", "exact"] = Field(
        "hidden",
        title="Measurements are",
        description="With exact, the values are taken as free of measurement noise, which makes "
        "the model a vector autoregression.",
        json_schema_extra={"words": {"hidden": "Noisy"}},
    )
    process_noise: float | None = Field(
        None,
        gt=0,
        title="Process noise",
        description="Fixes Q: the variance of each variable's shock in one step, on the prepared "
        "scale. By default it is estimated.",
    )
    measurement_noise: float | None = Field(
        None,
        gt=0,
        title="Measurement noise",
        description="Fixes R: the variance of one measurement, on the prepared scale. By default "
        "it is estimated.",
    )
    iterations: int = Field(
        100,
        ge=1,
        le=1000,
        title="Most iterations",
        description="The most EM iterations once the edges are chosen.",
    )

    def settings(self) -> Settings:
        noise = 0.0 if self.states == "exact" else self.measurement_noise
        return Settings(self.penalty, self.process_noise, noise, self.iterations)


def set_up(inputs: MatrixInputs, parameters: StateSpaceParameters) -> tuple[Study, Grid]:
    if parameters.states == "exact" and parameters.measurement_noise is not None:
        raise Refusal(
            "measurement_noise",
            "Exact states have no measurement noise.",
            "Leave it out, or let the states be hidden.",
        )
    require_times(inputs.data, FEWEST_TIMES)
    study = prepare(inputs.data, inputs.totals)
    size, gaps = len(study.variables), gaps_of(study.course)
    if size > MOST_VARIABLES:
        raise Refusal(
            "data",
            f"{size:,} variables are more than the {MOST_VARIABLES:,} that this model can hold.",
            "Keep those of interest, such as the leading ones of 'changes', or run 'discover'.",
        )
    sizes = np.nanmax(np.abs(study.course.values), axis=1)
    if len(extreme := np.flatnonzero((sizes > _EXTREME) | (sizes < 1 / _EXTREME))):
        raise Refusal(
            "data",
            f"The values of '{study.variables[extreme[0]]}' are too large or too small to square.",
            "Give them in another unit.",
        )
    if len(gaps) < FEWEST_STEPS:
        raise Refusal(
            "data",
            f"The series have {counted(len(gaps), 'step')} from one time point to the next.",
            f"This analysis needs at least {FEWEST_STEPS}; check how times and series were read.",
        )
    step = parameters.step or usual_step(gaps)
    if (
        np.count_nonzero(gaps <= LONGEST_GAP * step) < FEWEST_STEPS
        or step > LONGEST_GAP * gaps.max()
    ):
        raise Refusal(
            "step",
            f"A step of {step:g} does not suit gaps of {gaps.min():g} to {gaps.max():g}.",
            f"Give a step of which at least {FEWEST_STEPS} gaps take about 1 to {LONGEST_GAP}.",
        )
    grid = lay_out(study.course, step)
    points, longest = len(grid.times), max(part.stop - part.start for part in grid.stretches())
    if points > MOST_POINTS or size * points > MOST_STATES or size**2 * longest > MOST_COVARIANCES:
        raise Refusal(
            "data",
            f"{counted(size, 'variable')} at {points:,} steps of {step:g} are more than this model "
            "can hold.",
            "Use fewer variables or times or, if the step is shorter than most gaps, a longer one.",
        )
    return study, grid
