"""The declarations of `diffuse` and `neighbors`."""

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result
from tidenet.analyses.diffusion import findings, tables
from tidenet.analyses.diffusion.neighbors import find_neighbors, graph_and_origins
from tidenet.analyses.diffusion.plan import plan_of
from tidenet.analyses.diffusion.request import DiffuseParameters, NeighborsParameters, SeededInputs
from tidenet.analyses.diffusion.scoring import score_tables
from tidenet.analyses.graph.graph import ROUTES
from tidenet.analyses.prose import questions as prose
from tidenet.analyses.study import VARIABLES
from tidenet.methods.parts import Parts


def _check_diffuse(inputs: SeededInputs, parameters: DiffuseParameters) -> None:
    plan_of(inputs, parameters)


def _diffuse(inputs: SeededInputs, parameters: DiffuseParameters, parts: Parts) -> Result:
    plan = plan_of(inputs, parameters)
    found, drawn = score_tables(plan, parts)
    summary = plan.summary + findings.what_was_done(plan) + findings.what_was_found(plan, found)
    return Result(found) + plan.graph.record(*drawn) + Result(summary=summary)


def _check_neighbors(inputs: SeededInputs, parameters: NeighborsParameters) -> None:
    graph_and_origins(inputs, parameters)


DIFFUSE = Analysis(
    name="diffuse",
    title="Diffusion from seeds",
    summary="Rank all nodes by how much reaches them from some seeds, by a random walk or as heat, "
    "and test whether that is more than from random seeds of like degree.",
    citation="Random walk with restart and heat diffusion, after diffusr (Simon Dirmeier).",
    methods=prose.diffuse,
    inputs=SeededInputs,
    parameters=DiffuseParameters,
    tables=(tables.SCORES, tables.SEED_SETS, tables.SCORE_COURSES, ROUTES, VARIABLES),
    main=("start", "seeds", "method", "directed"),
    estimate=estimates.diffuse,
    check=_check_diffuse,
    run=_diffuse,
)
NEIGHBORS = Analysis(
    name="neighbors",
    title="Neighbours",
    summary="List the nodes within some hops, or within a weighted distance, of each seed.",
    citation="Dijkstra's shortest paths, in place of diffusr's nearest neighbours.",
    methods=prose.neighbors,
    inputs=SeededInputs,
    parameters=NeighborsParameters,
    tables=(tables.NEIGHBORS, tables.ORIGINS, ROUTES, VARIABLES),
    main=("start", "seeds", "depth", "direction", "directed"),
    estimate=estimates.neighbors,
    check=_check_neighbors,
    run=find_neighbors,
)
