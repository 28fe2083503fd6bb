"""From a request for `diffuse` to what is computed, refusing what cannot be."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.diffusion.request import MOST_ROWS, DiffuseParameters, SeededInputs
from tidenet.analyses.diffusion.seeds import seed_sets
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.graph.loading import load_course, load_graph, nearest_time
from tidenet.errors import Refusal
from tidenet.methods.diffusion.flow import out_strength, with_sign_copies
from tidenet.methods.diffusion.heat import Heat
from tidenet.methods.diffusion.null import ROUGH, Null
from tidenet.methods.diffusion.process import EXACT, WIDTH, Process, Seeds
from tidenet.methods.diffusion.temporal import Temporal
from tidenet.methods.diffusion.walk import DirectWalk, Walk, most_steps

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_DIRECT = 10_000  # nodes; the factors of a well-mixed graph are nearly dense
FEWEST_DRAWS, MOST_DRAWS = 95, 999
# Work is counted in edges crossed by a block of columns. A core does about 5e8 a second.
_MOST_WORK = 1e12
_WORK_FOR_DRAWS = 3e9
_WEIGHT = pl.col("weight")


@dataclass(frozen=True)
class Plan:
    graph: Graph  # without loops
    course: dict[float, Graph]  # in the order of travel; empty unless over time
    sets: dict[str, Seeds]
    parameters: DiffuseParameters
    draws: int
    summary: Summary

    @property
    def has_signs(self) -> bool:
        graphs = self.course.values() or [self.graph]
        return any((graph.edges["sign"] < 0).any() for graph in graphs)

    def process(self, signed: bool = False) -> Process:
        """With `signed`, on the graph of `with_sign_copies`."""
        asked = self.parameters

        def matrix(graph: Graph) -> "csr_array":
            if not signed:
                return self._oriented(graph.adjacency)
            entry = pl.when(pl.col("sign") < 0).then(-_WEIGHT).otherwise(_WEIGHT)
            return with_sign_copies(self._oriented(graph.matrix(entry)))

        if self.course:
            networks = [matrix(graph) for graph in self.course.values()]
            restart = asked.restart if asked.method == "walk" else None
            return Temporal.on(networks, np.array([*self.course]), asked.duration, restart)
        if asked.method == "heat":
            return Heat.on(matrix(self.graph), asked.duration, asked.laplacian, asked.correct_hubs)
        walk = DirectWalk.on if asked.solver == "direct" else Walk.on
        return walk(matrix(self.graph), asked.restart, asked.correct_hubs)

    def null(self, process: Process) -> Null:
        adjacency = self._oriented(self.graph.adjacency)
        in_degrees = np.bincount(adjacency.indices, minlength=process.size)
        return Null.of(process, np.diff(adjacency.indptr), in_degrees, self.draws)

    def _oriented(self, matrix: "csr_array") -> "csr_array":
        return matrix.T.tocsr() if self.parameters.direction == "upstream" else matrix


def plan_of(inputs: SeededInputs, parameters: DiffuseParameters) -> Plan:
    whole = {"at": None, "series": None} if parameters.over_time else {}
    graph = load_graph(inputs, parameters.model_copy(update=whole)).without_loops()
    course = _course(inputs, parameters) if parameters.over_time else {}
    sets, summary = seed_sets(graph, inputs, parameters.start)
    _check_method(graph, parameters)
    nodes = len(graph.nodes)
    rows = sum(min(nodes, len(one.nodes) + (parameters.top or nodes)) for one in sets.values())
    if rows > MOST_ROWS:
        cause = f"The table would have {rows:,} rows, and the limit is {MOST_ROWS:,}."
        raise Refusal("top", cause, "Set 'top' to list only each set's best, or give fewer sets.")
    draws = _affordable_draws(graph, len(course), len(sets), parameters)
    return Plan(graph, course, sets, parameters, draws, summary)


def _course(inputs: SeededInputs, parameters: DiffuseParameters) -> dict[float, Graph]:
    graphs = load_course(inputs, parameters)
    times = sorted(graphs, reverse=parameters.direction == "upstream")
    if parameters.at is not None:
        times = times[times.index(nearest_time(times, parameters.at)) :]
    if len(times) < 2:
        remedy = "Choose another time, or leave it out."
        raise Refusal("at", "No time is left to travel through from there.", remedy)
    return {time: graphs[time] for time in times}


def _check_method(graph: Graph, asked: DiffuseParameters) -> None:
    laplacian = asked.laplacian if asked.method == "heat" else "random-walk"
    is_direct = asked.method == "walk" and asked.solver == "direct"
    if asked.over_time and (asked.correct_hubs or is_direct or laplacian != "random-walk"):
        cause = "It has no hub correction, direct solver or other Laplacian."
        raise Refusal("over_time", cause, "Leave these out; the z-scores allow for hubs.")
    if asked.correct_hubs and laplacian != "random-walk":
        cause = f"It does not apply to the {laplacian} Laplacian."
        raise Refusal("correct_hubs", cause, "Leave one of the two out.")
    if laplacian == "normalized" and (graph.adjacency != graph.adjacency.T).nnz:
        cause = "The normalized form needs edges that are alike in both directions."
        raise Refusal("laplacian", cause, "Read the network as undirected, or choose another.")
    most = MOST_DIRECT // 2 if (graph.edges["sign"] < 0).any() else MOST_DIRECT
    if is_direct and len(graph.nodes) > most:
        cause = f"'direct' takes {most:,} nodes at most here, not {len(graph.nodes):,}."
        raise Refusal("solver", cause, "Choose 'iterative', which gives the same scores.")


def _affordable_draws(graph: Graph, times: int, sets: int, asked: DiffuseParameters) -> int:
    nodes = len(graph.nodes)
    per_step = graph.edges.height * (1 if graph.directed else 2) + 20 * nodes + 5000

    def work(tolerance: float) -> float:
        if asked.method == "walk" and not times:
            is_direct = asked.solver == "direct"
            return 3 * nodes**2 if is_direct else per_step * most_steps(asked.restart, tolerance)
        steps = asked.duration
        if asked.laplacian == "combinatorial" and not times:
            steps *= out_strength(graph.adjacency).max()
        return per_step * (steps + 5 * max(1, 2 * times))

    per_draw = sets * (work(ROUGH) / (2 * WIDTH) + 20_000)
    draws = asked.random_sets
    if draws is None:
        draws = int(np.clip(_WORK_FOR_DRAWS // per_draw // 32 * 32 - 1, FEWEST_DRAWS, MOST_DRAWS))
    if work(EXACT) * (sets // WIDTH + 1) + per_draw * draws > _MOST_WORK:
        is_walk = asked.method == "walk" and not times
        nearer = "Raise 'restart', use the direct solver" if is_walk else "Shorten 'time'"
        remedy = f"{nearer}, lower 'random_sets', or give fewer sets."
        raise Refusal("parameters", "This diffusion would take too long.", remedy)
    return draws
