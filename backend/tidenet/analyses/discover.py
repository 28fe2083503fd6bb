"""The `discover` analysis: modules where there are many variables, then the network."""

from tidenet.analyses.declaration import Analysis, Result, Summary
from tidenet.analyses.modules import MODULES, ModuleParameters, check_modules, find_modules
from tidenet.analyses.network import scope as scopes
from tidenet.analyses.network.declaration import NETWORK
from tidenet.analyses.network.experiment import input_curves
from tidenet.analyses.network.fitting import fit_network
from tidenet.analyses.network.request import ExperimentInputs, ModelParameters, NetworkParameters
from tidenet.analyses.network.task import plain_task, prepare_study
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.parts import Parts

MOST_VARIABLES = 150  # for a network of the variables themselves


class DiscoverParameters(ModelParameters, ModuleParameters):
    pass


def _by_modules(study: Study, dynamics: Dynamics) -> bool:
    # The mean of log abundances is no abundance, so taxa stay themselves.
    return len(study.variables) > MOST_VARIABLES and dynamics == Dynamics.ADDITIVE


def _check(inputs: ExperimentInputs, parameters: DiscoverParameters) -> None:
    study, dynamics = prepare_study(inputs, parameters)
    most_modules = parameters.ks[-1]  # a malformed k is refused even where it is not needed
    if not _by_modules(study, dynamics):
        plain_task(scopes.whole(study), dynamics, inputs.inputs, parameters)
        return
    if most_modules < 2:
        raise Refusal("k", "A network needs at least two modules.", "Choose a k of 2 or more.")
    if parameters.transform in ("sqrt", "log"):
        raise Refusal("transform", "It does not apply to a network of modules.", "Leave it out.")
    check_modules(study, parameters)
    input_curves(study, inputs.inputs)


def _unused_options(parameters: DiscoverParameters) -> Summary:
    about_modules = ModuleParameters.model_fields.keys() - ModelParameters.model_fields.keys()
    given = sorted(parameters.model_dump(include=about_modules, exclude_defaults=True))
    warning = (
        f"Did not use {examples(given)}: this is a network of the variables themselves. "
        "To group them, run 'modules'."
    )
    return Summary(warnings=[warning] if given else [])


def _run(inputs: ExperimentInputs, parameters: DiscoverParameters, parts: Parts) -> Result:
    study, dynamics = prepare_study(inputs, parameters)
    result, sizes = Result(summary=study.summary), None
    if _by_modules(study, dynamics):
        found, study, sizes = find_modules(study, parameters, parts.during(0, 0.4))
        result, parts = result + found, parts.during(0.4, 1)
        if len(sizes) == 1:
            return result + Result(summary=Summary(findings=["One module makes no network."]))
    else:
        result += Result(summary=_unused_options(parameters))
    chosen = NetworkParameters(**parameters.model_dump(include=set(ModelParameters.model_fields)))
    task = plain_task(scopes.whole(study), dynamics, inputs.inputs, chosen)
    return result + fit_network(task, chosen, parts, sizes)


DISCOVER = Analysis(
    name="discover",
    title="Discover the network",
    summary=f"With more than {MOST_VARIABLES} variables, find modules and the network "
    "between them; with fewer, the network of the variables themselves.",
    citation="Modules and a sparse additive ODE, after DynamicNet 0.1.0 (Zhenyu Yang, 2022).",
    inputs=ExperimentInputs,
    parameters=DiscoverParameters,
    tables=NETWORK.tables + MODULES.tables,
    check=_check,
    run=_run,
)
