"""The generators against netcom's, and how often, how validly and how fast a mechanism is named.

python -m benchmarks.mechanism DATA_FOLDER [TIMES]

TIMES multiplies the number of networks; at 1 the whole takes under three minutes.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import networkx as nx
import numpy as np
import polars as pl
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from tidenet.analyses.declaration import Result
from tidenet.analyses.execute import compute
from tidenet.analyses.mechanism.declaration import MECHANISM
from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.mechanism import by_distance
from tidenet.methods.mechanism import generators as make
from tidenet.methods.mechanism.alignment import Diffusion
from tidenet.methods.mechanism.bits import blank, unpacked
from tidenet.methods.mechanism.forms import MECHANISMS, Limits, Size, forms_of
from tidenet.methods.mechanism.properties import WEIGHTS
from tidenet.tables.records import Network

SCALES = {"ER": 1.0, "PA": 5.0, "DD": 0.5, "DM": 0.5, "SW": 1.0, "NM": 0.5}  # of netcom's u
Case = tuple[str, Bools, bool, float | None]  # mechanism, network, directed, parameter


def netcom_network(
    mechanism: str, nodes: int, directed: bool, u: float, rng: Generator, grown: bool = False
) -> Bools:
    """With netcom's settings, and without its self-loops."""
    parameter, ring = u * SCALES[mechanism], max(1, round(nodes / 10)) * (1 + directed)
    generator, second = {
        "ER": (make.random, 0),
        "PA": (make.attachment, 1),
        "DD": (make.duplication, 0),
        "DM": (make.duplication, parameter),
        "SW": (make.grown_small_world if grown else make.small_world, ring),
        "NM": (make.niche, 0),
    }[mechanism]
    network = blank(1, nodes)[0]
    generator(network, directed, int(grown), parameter, float(second), 2**40, rng)
    return unpacked(network)


def as_network(adjacency: Bools | Floats, directed: bool | None) -> Network:
    names = np.array([f"n{at}" for at in range(len(adjacency))])
    source, target = np.nonzero(adjacency)
    weight = adjacency[source, target].astype(float)
    edges = pl.DataFrame({"source": names[source], "target": names[target], "weight": weight})
    return Network(edges, directed=directed, nodes=tuple(names.tolist()))


def classify(adjacency: Bools, directed: bool | None, **options: Any) -> Result:  # noqa: ANN401
    inputs = {"network": as_network(adjacency, directed)}
    return compute(MECHANISM, inputs, MECHANISM.parameters(**options), lambda done, stage: None)


def summaries(networks: Bools) -> dict[str, Floats]:
    simple = (networks | networks.mT).astype(float)
    degree, closed = simple.sum(axis=2), (simple @ simple * simple).sum(axis=2)
    pairs = degree * (degree - 1)
    return {
        "simple_edges": degree.sum(axis=1) / 2,
        "mutual_pairs": (networks & networks.mT).sum(axis=(1, 2)) / 2,
        "mean_local_clustering": (closed / np.maximum(pairs, 1)).mean(axis=1),
        "transitivity": closed.sum(axis=1) / np.maximum(pairs.sum(axis=1), 1),
        "max_degree": degree.max(axis=1),
        "isolated": (degree == 0).sum(axis=1),
        "max_in": networks.sum(axis=1).max(axis=1),
        "max_out": networks.sum(axis=2).max(axis=1),
    }


def generators(shared: Path) -> Iterator[Row]:
    yield "Generators", "Means compared", "Beyond 3 standard errors", "Largest z"
    file = shared / "peers/netcom-diffusr/reference/netcom_generator_stats.csv"
    rng = np.random.default_rng(1)
    for (kind,), rows in pl.read_csv(file).group_by("kind", maintain_order=True):
        scores, grown = [], kind == "grow"
        for row in rows.iter_rows(named=True):
            # netcom's grown DM never mutates.
            mechanism = "DD" if grown and row["process"] == "DM" else row["process"]
            settings = (mechanism, 50, row["directed"], row["u"], rng, grown)
            found = summaries(np.array([netcom_network(*settings) for _ in range(300)]))
            for name, ours in found.items():
                if not (row["self_loops_mean"] and name in ("max_in", "max_out")):
                    variance = ours.var() / len(ours) + row[f"{name}_sd"] ** 2 / row["draws"]
                    scores.append(abs(ours.mean() - row[f"{name}_mean"]) / (variance + 1e-9) ** 0.5)
        yield kind, str(len(scores)), str(sum(z > 3 for z in scores)), f"{max(scores):.1f}"


def netcom_cases(nodes: int, count: int, grown: bool = False, seed: int = 0) -> Iterator[Case]:
    rng = np.random.default_rng([nodes, grown, seed])
    for at in range(count):
        mechanism, directed, u = MECHANISMS[at % 6], at % 12 < 6, rng.uniform(0.05, 0.95)
        while (network := netcom_network(mechanism, nodes, directed, u, rng, grown)).sum() < 4:
            pass
        yield mechanism, network, directed, u * SCALES[mechanism]


def networkx_cases(nodes: int, count: int) -> Iterator[Case]:
    """At other densities, and without the nodes that an edge list would miss."""
    rng = np.random.default_rng(nodes)
    makers: dict[str, Callable[[int, float, int], Any]] = {
        "ER": lambda links, u, seed: nx.gnp_random_graph(nodes, 2 * links / nodes, seed),
        "PA": lambda links, u, seed: nx.barabasi_albert_graph(nodes, links, seed),
        "DD": lambda links, u, seed: nx.duplication_divergence_graph(nodes, 0.3 + 0.6 * u, seed),
        "SW": lambda links, u, seed: nx.watts_strogatz_graph(nodes, 2 * links, u / 2, seed),
    }
    for at in range(count):
        mechanism = [*makers][at % 4]
        graph = makers[mechanism](int(rng.integers(1, 7)), rng.random(), at)
        graph.remove_nodes_from([*nx.isolates(graph)])
        yield mechanism, nx.to_numpy_array(graph) > 0, False, None


def accuracy(times: int) -> Iterator[Row]:
    yield (
        *("Networks", "Count", "True one first", "Its mean probability", "True one rejected"),
        *("Wrong ones rejected", "Interval covers"),
    )
    for title, cases in {
        "Canonical, 20 nodes": netcom_cases(20, 96 * times),
        "Canonical, 50 nodes": netcom_cases(50, 48 * times),
        "Canonical, 100 nodes": netcom_cases(100, 24 * times),
        "Grown, 50 nodes": netcom_cases(50, 24 * times, grown=True),
        "NetworkX, 80 nodes": networkx_cases(80, 24 * times),
    }.items():
        scores = []
        for seed, (mechanism, network, directed, truth) in enumerate(cases):
            table = classify(network, directed, seed=seed).tables["mechanisms"]
            true = table.row(named=True, by_predicate=pl.col("mechanism") == mechanism)
            wrong = table.filter(pl.col("mechanism") != mechanism)["fits"].to_numpy()
            covers = np.nan if truth is None else (true["low"] or 0) <= truth <= (true["high"] or 0)
            is_first = table["mechanism"][0] == mechanism
            scores.append(
                (is_first, true["probability"], not true["fits"], 1 - wrong.mean(), covers)
            )
        shares = ("" if np.isnan(share) else f"{share:.1%}" for share in np.mean(scores, axis=0))
        yield title, str(len(scores)), *shares


def distance_tests(times: int) -> Iterator[Row]:
    yield "True mechanism rejected, 20 nodes", "Count", "empirical", "ks", "rank-sum"
    by_properties = by_distance.ByProperties(WEIGHTS)
    by_alignment = by_distance.ByAlignment(Diffusion((1, 2, 4, 8)))
    for title, search in {
        "Properties, grid": by_distance.Search(by_properties),
        "Properties, optimiser": by_distance.Search(by_properties, optimise=True),
        "Alignment, grid of 20": by_distance.Search(by_alignment, resolution=20),
    }.items():
        p_values = []
        for seed, (mechanism, network, directed, _) in enumerate(netcom_cases(20, 48 * times)):
            size = Size.of(network, directed)
            form = forms_of(mechanism, size, Limits())[0]
            with threadpool_limits(limits=1):
                fit = by_distance.fit(form, network, size, search, seed)
            p_values.append([*fit.p_values.values()])
        rejected = np.mean(np.array(p_values) < 0.05, axis=0)
        yield title, str(len(p_values)), *(f"{share:.1%}" for share in rejected)


def misfits() -> Iterator[Row]:
    yield "Network", "Verdict", "Largest p-value"
    for title, graph in {
        "Lattice, 5 x 5": nx.grid_2d_graph(5, 5),
        "Lattice, 10 x 10": nx.grid_2d_graph(10, 10),
        "Triangular lattice, 45 nodes": nx.triangular_lattice_graph(8, 8),
        "2 modules of 20": nx.planted_partition_graph(2, 20, 0.6, 0.02, seed=1),
        "5 modules of 20": nx.planted_partition_graph(5, 20, 0.5, 0.01, seed=1),
        "Ring of 8 cliques of 6": nx.ring_of_cliques(8, 6),
    }.items():
        result = classify(nx.to_numpy_array(graph) > 0, False)
        largest = result.tables["mechanisms"]["p_value"].to_numpy().max()
        yield title, str(result.summary.facts["verdict"]), f"{largest:.3f}"


def speed(shared: Path) -> Iterator[Row]:
    yield "Random network", "Verdict", "Seconds", "CPU seconds", "netcom, as recorded"
    recorded = pl.read_csv(shared / "peers/netcom-diffusr/reference/timings.csv")
    theirs = dict(recorded.filter(software="netcom").select("nodes", "cpu_s").rows())
    rng = np.random.default_rng(1)
    for nodes, chance, directed in [(50, 0.2, True), (100, 0.2, True), (2000, 0.003, False)]:
        network = netcom_network("ER", nodes, directed, chance, rng)
        wall, cpu = perf_counter(), process_time()
        verdict = str(classify(network, directed).summary.facts["verdict"])
        seconds = f"{perf_counter() - wall:.2f}", f"{process_time() - cpu:.2f}"
        title = f"{nodes:,} nodes, {'directed' if directed else 'undirected'}, density {chance}"
        yield title, verdict, *seconds, f"{theirs[nodes]:,.0f}" if nodes in theirs else ""


if __name__ == "__main__":
    folder, multiple = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1
    for table in (
        generators(folder),
        misfits(),
        speed(folder),
        accuracy(multiple),
        distance_tests(multiple),
    ):
        print_table(table)
