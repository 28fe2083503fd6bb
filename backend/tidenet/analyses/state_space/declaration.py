"""The `state-space` analysis: a sparse linear model of one step in time, with hidden states."""

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result
from tidenet.analyses.preparation.repeats import about_repeats
from tidenet.analyses.prose import dynamics as prose
from tidenet.analyses.state_space.findings import summarise
from tidenet.analyses.state_space.request import StateSpaceParameters, set_up
from tidenet.analyses.state_space.tables import TABLES, tabulate
from tidenet.analyses.study import VARIABLES, MatrixInputs
from tidenet.methods.parts import Parts
from tidenet.methods.state_space.erm import fit
from tidenet.methods.state_space.forecast import forecast


def _check(inputs: MatrixInputs, parameters: StateSpaceParameters) -> None:
    set_up(inputs, parameters)


def _run(inputs: MatrixInputs, parameters: StateSpaceParameters, parts: Parts) -> Result:
    study, grid = set_up(inputs, parameters)
    fitted = fit(grid, parameters.settings(), parts)
    tables = tabulate(study, fitted, forecast(fitted, parameters.horizon))
    summary = about_repeats(inputs.data) + summarise(study, fitted, tables, parameters)
    return study.record() + Result(tables, summary)


STATE_SPACE = Analysis(
    name="state-space",
    title="State-space model",
    summary="Find what predicts each variable one step ahead, smooth the noise away, and forecast.",
    citation="The model of HDSSM (Gu and Qiu), with the adaptive lasso (Zou, 2006) or a moment "
    "prior (Johnson and Rossell, 2010).",
    methods=prose.state_space,
    inputs=MatrixInputs,
    parameters=StateSpaceParameters,
    tables=(*TABLES, VARIABLES),
    main=("penalty", "horizon"),
    estimate=estimates.state_space,
    check=_check,
    run=_run,
)
