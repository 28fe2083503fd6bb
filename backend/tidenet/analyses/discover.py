"""The `discover` analysis: modules where there are many variables, then the network."""

from tidenet.analyses.changes.declaration import CHANGES, ChangeParameters
from tidenet.analyses.changes.screening import screen
from tidenet.analyses.declaration import Analysis, Result, Summary
from tidenet.analyses.modules import MODULES, ModuleParameters, check_modules, find_modules
from tidenet.analyses.modules.tables import in_no_module
from tidenet.analyses.network import scope as scopes
from tidenet.analyses.network.declaration import NETWORK
from tidenet.analyses.network.edges import no_edges
from tidenet.analyses.network.experiment import input_curves
from tidenet.analyses.network.fitting import fit_network
from tidenet.analyses.network.request import ExperimentInputs, ModelParameters, NetworkParameters
from tidenet.analyses.network.task import plain_task, prepare_study
from tidenet.analyses.preparation.recognition import SMALL_PANEL
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.parts import Parts

FEWEST_FOR_MODULES = 20  # variables that change
NOTHING_CHANGES = (
    "Fewer than two variables change detectably, which makes no network. More replicates would "
    "help. To keep every variable all the same, set 'fdr' to 1."
)


class DiscoverParameters(ModelParameters, ModuleParameters, ChangeParameters):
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
        result, study, sizes = _nodes_of_many(study, parameters, parts.during(0, 0.4))
        parts = parts.during(0.4, 1)
    else:
        result, sizes = study.record() + Result(summary=_unused_options(parameters)), None
    if len(study.variables) < 2:
        finding = "One module makes no network." if sizes else NOTHING_CHANGES
        return result + Result({"edges": no_edges()}, Summary(findings=[finding]))
    chosen = NetworkParameters(**parameters.model_dump(include=set(ModelParameters.model_fields)))
    task = plain_task(scopes.whole(study), dynamics, inputs.inputs, chosen)
    return result + fit_network(task, chosen, parts, sizes)


def _nodes_of_many(
    study: Study, parameters: DiscoverParameters, parts: Parts
) -> tuple[Result, Study, list[int] | None]:
    """The modules of the variables that change, and their sizes; if few change, those variables."""
    tested, study = screen(study, parameters.fdr, parts.during(0, 0.1))
    result = study.record() + tested
    if len(study.variables) < max(FEWEST_FOR_MODULES, parameters.ks[0]):
        reasons = dict.fromkeys(study.variables, "changes, but too few do to form modules")
        return result + Result({"modules": in_no_module(reasons | study.set_aside)}), study, None
    found, modules, sizes = find_modules(study, parameters, parts.during(0.1, 1))
    return result + found, modules, sizes


DISCOVER = Analysis(
    name="discover",
    title="Discover the network",
    summary=f"With more than {SMALL_PANEL} variables, find those that change, their "
    "modules and the network between these; with fewer, the network of the variables themselves.",
    citation="Modules and a sparse additive ODE, after DynamicNet 0.1.0 (Zhenyu Yang, 2022).",
    inputs=ExperimentInputs,
    parameters=DiscoverParameters,
    tables=tuple(
        {one.name: one for one in NETWORK.tables + MODULES.tables + CHANGES.tables}.values()
    ),
    check=_check,
    run=_run,
)
