"""The `simulate` analysis."""

from dataclasses import dataclass, replace

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Summary
from tidenet.analyses.prose import dynamics as prose
from tidenet.analyses.simulate import findings
from tidenet.analyses.simulate.baselines import baselines_of
from tidenet.analyses.simulate.fitted import Fitted, read_fitted
from tidenet.analyses.simulate.forecasts import PROJECTIONS, forecast_series
from tidenet.analyses.simulate.interventions import interventions_of
from tidenet.analyses.simulate.origins import Origin, origins_of
from tidenet.analyses.simulate.request import SimulateInputs, SimulateParameters
from tidenet.analyses.simulate.responses import (
    REACH,
    RESPONSE_COURSES,
    RESPONSES,
    ROUTES,
    lists_every_variable,
    response_tables,
    routes,
)
from tidenet.analyses.study import VARIABLES
from tidenet.errors import Refusal
from tidenet.methods.parts import Parts
from tidenet.methods.simulation.intervention import Intervention, grid, respond
from tidenet.methods.simulation.system import System

MOST_SPANS = 10  # how far past the experiment's start a solution may go
LEAST_LISTED = 0.05  # standard deviations, where there are too many pairs to list them all
RANKING_DRAWS = 30  # likewise
MOST_WORK = 3e11  # interventions x series x steps x terms of all draws
MOST_FORECAST_CELLS = 2e7  # series x variables x draws
_SHOWN_FACTS = ("time_unit", "level", "dynamics", "threshold", "confidence_meaning")


@dataclass(frozen=True)
class _Plan:
    fitted: Fitted
    interventions: dict[str, Intervention]
    origins: list[Origin]
    horizon: float
    summary: Summary


def _plan(inputs: SimulateInputs, parameters: SimulateParameters) -> _Plan:
    fitted = read_fitted(inputs.model)
    interventions = interventions_of(fitted, parameters)
    if interventions and not lists_every_variable(fitted, len(interventions)):
        fitted = replace(fitted, system=fitted.system.thinned(RANKING_DRAWS))
    system = fitted.system
    origins, summary = origins_of(fitted, inputs.start, parameters.series)
    horizon = parameters.horizon or system.span
    _check_times(fitted, origins, parameters.at, horizon, bool(interventions))
    _check_size(system, len(interventions), len(origins), horizon)
    summary += findings.without_equations(fitted, bool(interventions))
    return _Plan(fitted, interventions, origins, horizon, summary)


def _check_times(
    fitted: Fitted, origins: list[Origin], at: float | None, horizon: float, intervenes: bool
) -> None:
    span, latest = fitted.system.span, max(origins, key=lambda origin: origin.times[0])
    if not 1e-6 * span <= horizon <= MOST_SPANS * span:
        raise Refusal(
            "horizon",
            f"The experiment lasted {fitted.duration(span)}, and says little about {horizon:g}.",
            f"Give up to {MOST_SPANS * span:g}, in the unit of the samples' times.",
        )
    if at is None:
        return
    if not intervenes:
        raise Refusal("at", "There is no intervention.", "Name one, or leave this out.")
    if not latest.times[0] <= at <= latest.times[0] + MOST_SPANS * span:
        raise Refusal(
            "at",
            f"Series '{latest.name}' runs from {latest.times[0]:g} to {latest.times[-1]:g}.",
            "Give a time on that clock, or choose another series.",
        )


def _check_size(system: System, interventions: int, series: int, horizon: float) -> None:
    work = max(interventions, 1) * series * horizon / system.step * len(system.equations.draw)
    if work > MOST_WORK or series * len(system.noise) * system.draws > MOST_FORECAST_CELLS:
        raise Refusal(
            "series",
            f"Solving {series:,} series of this network {max(interventions, 1):,} times would "
            "take too long.",
            "Choose one series or a shorter horizon, or name the variables to set.",
        )


def _check(inputs: SimulateInputs, parameters: SimulateParameters) -> None:
    _plan(inputs, parameters)


def _run(inputs: SimulateInputs, parameters: SimulateParameters, parts: Parts) -> Result:
    plan = _plan(inputs, parameters)
    fitted, names = plan.fitted, [origin.name for origin in plan.origins]
    facts = {key: fitted.facts[key] for key in _SHOWN_FACTS}
    facts |= {"series": names, "horizon": plan.horizon}
    catalogue = {} if fitted.catalogue.is_empty() else {VARIABLES.name: fitted.catalogue}
    about = Result(catalogue, plan.summary + Summary(facts=facts))
    if not plan.interventions:
        return forecast_series(fitted, plan.origins, plan.horizon, parameters.seed, parts) + about

    elapsed, system = grid(fitted.system, plan.horizon), fitted.system
    baselines = baselines_of(system, plan.origins, parameters.at, elapsed, parts.during(0, 0.1))
    least = 0.0 if lists_every_variable(fitted, len(plan.interventions)) else LEAST_LISTED
    found = respond(
        system,
        baselines,
        [*plan.interventions.values()],
        least,
        parameters.seed,
        parts.during(0.1, 1),
    )
    tables = response_tables(fitted, plan.interventions, found, plan.horizon)
    tables[ROUTES.name] = routes(inputs.model.tables["edges"], tables[RESPONSES.name])
    summary = findings.what_was_done(fitted, parameters, names)
    return Result(tables, summary + findings.what_responds(fitted, tables, plan.horizon)) + about


SIMULATE = Analysis(
    name="simulate",
    title="What if?",
    summary="Solve a fitted network forward: knock out, knock down or over-express variables, "
    "switch an input on or off, or name none of these for a forecast.",
    citation="The sparse additive ODE of 'network', solved in draws from its posterior.",
    methods=prose.simulate,
    inputs=SimulateInputs,
    parameters=SimulateParameters,
    tables=(RESPONSES, RESPONSE_COURSES, REACH, ROUTES, PROJECTIONS, VARIABLES),
    main=("knockout", "knockdown", "overexpress", "fold"),
    estimate=estimates.simulate,
    check=_check,
    run=_run,
)
