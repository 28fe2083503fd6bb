"""The `discover` analysis: modules where there are many variables, then the network."""

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Summary
from tidenet.analyses.modules import MODULES, check_modules
from tidenet.analyses.modules.screened import ScreenedParameters, modules_of_changing
from tidenet.analyses.network import scope as scopes
from tidenet.analyses.network.declaration import NETWORK
from tidenet.analyses.network.edges import no_edges
from tidenet.analyses.network.experiment import input_curves
from tidenet.analyses.network.fitting import fit_network
from tidenet.analyses.network.request import ExperimentInputs, ModelParameters, NetworkParameters
from tidenet.analyses.network.task import plain_task, prepare_study
from tidenet.analyses.preparation.recognition import SMALL_PANEL
from tidenet.analyses.prose import dynamics as prose
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.parts import Parts


class DiscoverParameters(ModelParameters, ScreenedParameters):
    pass


def _by_modules(study: Study, dynamics: Dynamics) -> bool:
    # The mean of log abundances is no abundance, so taxa stay themselves.
    return study.size > SMALL_PANEL and dynamics == Dynamics.ADDITIVE


def _check(inputs: ExperimentInputs, parameters: DiscoverParameters) -> None:
    study, dynamics = prepare_study(inputs, parameters)
    most_modules = parameters.ks[-1]  # a malformed k is refused even where it is not needed
    if not _by_modules(study, dynamics):
        plain_task(scopes.whole(study), dynamics, inputs.inputs, parameters)
        return
    if most_modules < 2:
        raise Refusal("k", "A network needs at least two modules.", "Choose a k of 2 or more.")
    if parameters.transform in ("sqrt", "log") and not study.is_transformed:
        raise Refusal("transform", "It does not apply to a network of modules.", "Leave it out.")
    check_modules(study, parameters)
    input_curves(study, inputs.inputs)


def _unused_options(parameters: DiscoverParameters) -> Summary:
    about_modules = DiscoverParameters.model_fields.keys() - ModelParameters.model_fields.keys()
    given = sorted(parameters.model_dump(include=about_modules, exclude_defaults=True))
    warning = (
        f"Did not use {examples(given)}: this is a network of the variables themselves. "
        "To group them, run 'modules'."
    )
    return Summary(warnings=[warning] if given else [])


def _run(inputs: ExperimentInputs, parameters: DiscoverParameters, parts: Parts) -> Result:
    study, dynamics = prepare_study(inputs, parameters)
    if _by_modules(study, dynamics):
        result, study, sizes = modules_of_changing(study, parameters, parts.during(0, 0.4))
        parts = parts.during(0.4, 1)
    else:
        result, sizes = study.record() + Result(summary=_unused_options(parameters)), None
    if len(study.variables) < 2:
        finding = f"{'One module' if sizes else 'That'} makes no network."
        return result + Result({"edges": no_edges()}, Summary(findings=[finding]))
    chosen = NetworkParameters(**parameters.model_dump(include=set(ModelParameters.model_fields)))
    task = plain_task(scopes.whole(study), dynamics, inputs.inputs, chosen)
    return result + fit_network(task, chosen, parts, sizes)


DISCOVER = Analysis(
    name="discover",
    title="Discover the network",
    summary=f"With more than {SMALL_PANEL} variables, find those that change, their "
    "modules and the network between these; with fewer, the network of the variables themselves.",
    citation="Modules and a sparse additive ODE, after DynamicNet 0.1.0 (Zhenyu Yang, 2022).",
    methods=prose.discover,
    inputs=ExperimentInputs,
    parameters=DiscoverParameters,
    tables=tuple({one.name: one for one in NETWORK.tables + MODULES.tables}.values()),
    main=("k", "effort", "inputs", "totals"),
    estimate=estimates.discover,
    check=_check,
    run=_run,
)
