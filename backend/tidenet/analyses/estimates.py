"""About how many CPU seconds each analysis takes. `benchmarks/estimates.py` checks them."""

from tidenet.analyses.declaration import Parameters, Size, Sizes
from tidenet.analyses.diffusion.request import DiffuseParameters
from tidenet.analyses.expression import request as expression
from tidenet.analyses.mechanism.request import MechanismParameters
from tidenet.analyses.network.request import ModelParameters, NetworkParameters
from tidenet.analyses.preparation.recognition import SMALL_PANEL
from tidenet.analyses.simulate.request import SimulateParameters
from tidenet.analyses.state_space.request import StateSpaceParameters

USUAL_MODULES = 15
USUAL_NEIGHBOURS = 30
TAXON_COST = 5  # times that of a gene, as measured on one study of mice


def changes(sizes: Sizes, _: Parameters) -> float:
    return 0.15 + 1e-6 * sizes["data"].variables * sizes["data"].samples


def modules(sizes: Sizes, _: Parameters) -> float:
    return 0.2 + 2.8e-6 * sizes["data"].variables * sizes["data"].samples


def discover(sizes: Sizes, parameters: ModelParameters) -> float:
    data = sizes["data"]
    if _are_taxa(sizes, parameters) or data.variables <= SMALL_PANEL:
        return network(
            sizes,
            NetworkParameters(**parameters.model_dump(include=set(ModelParameters.model_fields))),
        )
    return modules(sizes, parameters) + _fit(USUAL_MODULES, USUAL_MODULES, data.samples, parameters)


def network(sizes: Sizes, parameters: NetworkParameters) -> float:
    targets: float = sizes["data"].variables
    if are_taxa := _are_taxa(sizes, parameters):
        targets = min(targets, 100 + targets / 10)  # most of a long list are too rare to model
    if within := sizes.get("within"):
        targets = min(targets, within.names / (max(within.sets, 1) if parameters.module else 1))
    regulators = sizes["regulators"].names if "regulators" in sizes else targets
    if parameters.around:
        targets = min(targets, USUAL_NEIGHBOURS * len(parameters.around.split(",")))
    seconds = _fit(targets, regulators, sizes["data"].samples, parameters)
    seconds *= TAXON_COST if are_taxa else 1
    return seconds / 3 if "structure" in sizes else seconds


def _are_taxa(sizes: Sizes, parameters: ModelParameters) -> bool:
    dynamics = parameters.dynamics
    return dynamics == "lotka-volterra" or (dynamics == "auto" and "totals" in sizes)


def _fit(targets: float, regulators: float, samples: int, parameters: ModelParameters) -> float:
    if parameters.method == "elastic-net":
        return 0.1 + targets * (0.008 + 8e-6 * regulators + 2e-4 * samples)
    return 0.2 + targets * parameters.effort * (0.024 + 7e-6 * regulators + 1e-4 * samples)


def select(sizes: Sizes, _: Parameters) -> float:
    data = sizes["data"]
    regulators = sizes["regulators"].names if "regulators" in sizes else data.variables
    return 0.07 + data.variables * (8e-4 + 2e-6 * regulators + 1.3e-5 * data.samples)


def state_space(sizes: Sizes, parameters: StateSpaceParameters) -> float:
    variables = sizes["data"].variables
    seconds = 0.12 + 2e-3 * variables + 6.5e-5 * variables**2
    return seconds if parameters.penalty == "spike-slab" else 1.6 * seconds


def simulate(sizes: Sizes, parameters: SimulateParameters) -> float:
    model = sizes["model"]
    asked = (parameters.knockout, parameters.knockdown, parameters.overexpress)
    if "all" in asked:
        return 0.05 + model.variables**1.35 * (6e-3 + 6e-5 * model.samples)
    return 0.06 + (2e-5 if any(asked) else 6e-5) * model.variables * model.samples


def predict_expression(sizes: Sizes, parameters: expression.ExpressionParameters) -> float:
    data, given = sizes["data"], sizes["network"]
    is_small = given.edges <= expression.MANY_EDGES
    usual = expression.RANDOM_FOR_FEW if is_small else expression.RANDOM_FOR_MANY
    targets = min(data.variables, given.variables)
    seconds = 0.2 + 2.2e-6 * targets * data.samples * (parameters.random_networks or usual)
    source = parameters.inferred_from
    if source == "these-data" or (source == "auto" and given.is_run):
        seconds += parameters.folds * _fit(targets, targets, data.samples, ModelParameters())
    return seconds


def diffuse(sizes: Sizes, parameters: DiffuseParameters) -> float:
    sets, random = sizes.get("seeds", Size(sets=1)).sets, parameters.random_sets
    walks = max(999, 95 * sets) if random is None else sets * (1 + random)
    return 0.1 + sizes["network"].edges * (4e-6 + 2e-9 * walks)


def neighbors(sizes: Sizes, _: Parameters) -> float:
    return 0.06 + 1e-6 * sizes["network"].edges


def mechanism(sizes: Sizes, parameters: MechanismParameters) -> float:
    nodes, candidates = max(sizes["network"].variables, 1), len(parameters.processes.split(","))
    if parameters.method == "learned":
        simulations = parameters.simulations or min(800, max(200, 20_000 // nodes))
        return 0.3 + candidates * simulations * (2e-4 + 2.4e-6 * nodes + 1.7e-9 * nodes**2)
    grid = parameters.resolution * parameters.reps
    each = 6e-5 * nodes + (2.8e-8 * grid * nodes**2 if parameters.method == "alignment" else 0)
    return candidates * (grid + parameters.null_reps) * each


def compare(sizes: Sizes, _: Parameters) -> float:
    return 0.2 + 3.3e-5 * sizes["network"].variables * sizes["other"].variables


def predict_function(sizes: Sizes, _: Parameters) -> float:
    return 0.2 + 2.7e-5 * sizes["network"].edges


def enrich(sizes: Sizes, _: Parameters) -> float:
    return 0.1 + 1e-4 * sizes["sets"].sets + 5e-6 * sizes["modules"].names
