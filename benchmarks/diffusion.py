"""Diffusion: agreement with diffusr, speed beside SciPy, the null's calibration, and memory.

python -m benchmarks.diffusion DATA_FOLDER [agreement] [speed] [null] [memory]
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import expm_multiply
from scipy.stats import spearmanr
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from tidenet.analyses.diffusion.declaration import DIFFUSE
from tidenet.analyses.execute import compute
from tidenet.methods.arrays import Floats
from tidenet.methods.diffusion.heat import Heat
from tidenet.methods.diffusion.neighbors import neighborhoods
from tidenet.methods.diffusion.null import Null, significance
from tidenet.methods.diffusion.process import WIDTH, Process, Seeds, scores_of
from tidenet.methods.diffusion.walk import DirectWalk, Walk
from tidenet.methods.parts import blocks
from tidenet.tables.records import NameSets, Network

NODES, EDGES, SETS = 20_000, 500_000, 100


def _scores(process: Process, sets: list[Seeds]) -> Floats:
    return np.concatenate([scores_of(process, sets[part]) for part in blocks(len(sets), WIDTH)]).T


def _difference(case: dict[str, Any], dense: Floats) -> tuple[str, float]:
    asked, output = case["args"], case["output"]
    adjacency = sparse.csr_array(dense - np.diag(dense.diagonal()))
    if case["fn"] == "nearest.neighbors":
        origins = np.array(asked["nodes"])
        found = neighborhoods(adjacency, asked["k"], None, origins - 1)
        pairs = zip(origins, found, strict=True)
        wrong = sum(len(set(one.nodes + 1) ^ (set(output[str(at)]) - {at})) for at, one in pairs)
        return "neighbours, without the origin", wrong
    start = np.array(asked.get("p0", asked.get("h0")), dtype=float).reshape(len(dense), -1)
    sets = [Seeds(np.flatnonzero(column), column[column > 0]) for column in start.T]
    if case["fn"] == "heat.diffusion":
        heat = Heat.on(adjacency, asked.get("t", 0.5), "normalized")
        return "heat", np.abs(_scores(heat, sets) - output).max()
    walks = [solver.on(adjacency.T.tocsr(), asked.get("r", 0.5)) for solver in (Walk, DirectWalk)]
    is_exact = asked.get("do.analytical") or "thresh" in asked
    kind = "walk, both solvers" if is_exact else "walk that diffusr stops at 1e-4"
    return kind, max(np.abs(_scores(walk, sets) - output["p.inf"]).max() for walk in walks)


def agreement(shared: Path) -> Iterator[Row]:
    file = json.loads((shared / "peers/netcom-diffusr/reference/diffusr_cases.json").read_text())
    yield "Reference cases of diffusr", "Cases", "Largest difference"
    found: dict[str, list[float]] = {}
    others = Counter[str]()
    for case in (case for case in file["cases"] if case["role"] == "reference"):
        if "hub" in case["id"] or "dangling" in case["id"]:
            others["hub rule and dead ends, defined otherwise"] += 1
        elif case["fn"].startswith("normalize"):
            others["matrices that are not written"] += 1
        else:
            kind, difference = _difference(case, np.array(file["graphs"][case["graph"]], float))
            found.setdefault(kind, []).append(difference)
    yield from ((kind, str(len(all_)), f"{max(all_):.1g}") for kind, all_ in found.items())
    yield from ((kind, str(count), "") for kind, count in others.items())


def _graph(clustered: bool) -> sparse.csr_array:
    """Clustered: 200 groups of 100 scattered nodes hold 95% of the edges."""
    rng = np.random.default_rng(0)
    source, target = rng.integers(0, NODES, (2, 2 * EDGES))
    if clustered:
        target = np.where(rng.random(2 * EDGES) < 0.96, source // 100 * 100 + target % 100, target)
    pairs = pl.DataFrame({"a": np.minimum(source, target), "b": np.maximum(source, target)})
    pairs = pairs.filter(pl.col("a") != pl.col("b")).unique(maintain_order=True).head(EDGES)
    ends = rng.permutation(NODES).astype(np.int32)[pairs.to_numpy().T]
    half = sparse.csr_array((np.ones(EDGES), tuple(ends)), shape=(NODES, NODES))
    return half + half.T


def _timed(job: Callable[[], Any], repeats: int = 2) -> tuple[float, Any]:
    seconds = []
    for _ in range(repeats):
        began = time.process_time()
        found = job()
        seconds.append(time.process_time() - began)
    return min(seconds), found


def _transitions(adjacency: sparse.csr_array) -> sparse.csr_array:
    return (adjacency @ sparse.diags_array(1 / adjacency.sum(axis=0))).tocsr()


def _power_iteration(adjacency: sparse.csr_array, start: Floats, error: float) -> Floats:
    onward, found, back = _transitions(adjacency) / 2, start, start / 2
    while True:
        found, before = onward @ found + back, found
        if np.abs(found - before).sum(axis=0).max() < error:
            return found


def _scipy_heat(adjacency: sparse.csr_array, start: Floats) -> Floats:
    return expm_multiply((_transitions(adjacency) - sparse.eye_array(NODES)) / 2, start)


def speed(_: Path) -> Iterator[Row]:
    yield "Graph", "Task", "Tidenet, s", "SciPy, s", "Ratio", "Largest L1 difference"
    rng = np.random.default_rng(1)
    sets = [Seeds(rng.choice(NODES, 10, replace=False), np.full(10, 0.1)) for _ in range(SETS)]
    start = np.column_stack([np.bincount(one.nodes, one.weights, NODES) for one in sets])

    def diffuse(method: Any, adjacency: sparse.csr_array) -> Floats:  # noqa: ANN401
        return _scores(method.on(adjacency, 0.5), sets)

    for name in ("random", "clustered"):
        adjacency = _graph(name == "clustered")
        peers: dict[type, Any] = {Walk: partial(_power_iteration, error=1e-12), Heat: _scipy_heat}
        for method, peer in peers.items():
            ours, found = _timed(partial(diffuse, method, adjacency))
            theirs, expected = _timed(partial(peer, adjacency, start), 1)
            apart = np.abs(found - expected).sum(axis=0).max()
            task = method.__name__.lower()
            yield name, task, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}", f"{apart:.0e}"
        upper = sparse.triu(adjacency).tocoo()
        edges = pl.DataFrame({"source": upper.row, "target": upper.col}).cast(pl.String)
        named = {f"set{at}": tuple(map(str, one.nodes)) for at, one in enumerate(sets)}
        inputs = {"network": Network(edges, directed=False), "seeds": NameSets(named)}
        whole, _ = _timed(partial(compute, DIFFUSE, inputs, DIFFUSE.parameters(), _ignore), 1)
        yield name, "whole analysis, with p-values", f"{whole:.1f}", "", "", ""


def _ignore(*_: object) -> None:
    pass


def null(_: Path) -> Iterator[Row]:
    yield "200 sets of 10 seeds, drawn in proportion to degree", "Observed"
    graph = nx.barabasi_albert_graph(3000, 4, seed=0)
    adjacency = sparse.csr_array(nx.to_scipy_sparse_array(graph, dtype=float))
    degrees, rng = np.diff(adjacency.indptr), np.random.default_rng(0)
    chances = degrees / degrees.sum()
    sets = [Seeds(rng.choice(3000, 10, replace=False, p=chances), np.ones(10)) for _ in range(200)]
    model = Null.of(Walk.on(adjacency, 0.5), degrees, degrees, 95)
    tests = [significance(model, seeds, [at]) for at, seeds in enumerate(sets)]
    p_values, is_hub = np.array([test.p_value for test in tests]), degrees > 50
    for level in (0.05, 0.001):
        passes = p_values <= level
        yield f"p <= {level}: all, hubs", f"{passes.mean():.4f}, {passes[:, is_hub].mean():.4f}"
    yield "Sets with any q <= 0.05", f"{np.mean([(t.q_value <= 0.05).any() for t in tests]):.3f}"
    for name, values in (("score", _scores(model.process, sets).T), ("p-value", p_values)):
        relation = np.mean([spearmanr(degrees, row).statistic for row in values])
        yield f"Rank correlation of degree and {name}", f"{relation:.2f}"


def memory(_: Path) -> Iterator[Row]:
    yield "The command on 1,000,000 nodes and 10,000,000 edges", "CPU s", "Peak GB"
    rng, edges = np.random.default_rng(0), 10_000_000
    with tempfile.TemporaryDirectory() as folder:
        ends = pl.DataFrame(
            {end: rng.integers(0, 1_000_000, edges) for end in ("source", "target")}
        )
        table = ends.select(("gene" + pl.all().cast(pl.String)).name.keep())
        table.with_columns(weight=rng.integers(1, 100, edges) / 100).write_csv(f"{folder}/net.csv")
        command = ["run", "diffuse", "net.csv", "--undirected", "--start=gene1,gene2", "--out=out"]
        tidenet = Path(sys.executable).with_name("tidenet")
        subprocess.run([tidenet, *command], cwd=folder, check=True, capture_output=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    yield (
        "walk, with p-values",
        f"{used.ru_utime + used.ru_stime:.0f}",
        f"{used.ru_maxrss / 1e6:.1f}",
    )


if __name__ == "__main__":
    with threadpool_limits(limits=1):
        for part in (agreement, speed, null, memory):
            if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
                print_table(part(Path(sys.argv[1])))
