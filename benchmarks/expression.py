"""`predict-expression`: its verdicts on true, random and overfitted networks, and its speed."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.random import Generator
from sklearn.tree import DecisionTreeRegressor

from benchmarks import public, simulations
from benchmarks.report import Row, print_table
from benchmarks.scoring import run
from benchmarks.simulations import Case, Pair
from tidenet.analyses.declaration import Result
from tidenet.methods.expression.trees import grow_trees
from tidenet.tables.records import Network


def network_of(pairs: Iterable[Pair]) -> Network:
    return Network(pl.DataFrame(list(pairs), ["source", "target"], orient="row"))


def as_file(result: Result) -> Network:
    """An analysis's edges.tsv, uploaded."""
    edges = result.tables["edges"]
    listed = edges.select("source", "target", "confidence").filter(pl.col("confidence") > 0)
    return Network(listed, headings=tuple(edges.columns))


def predict(case: Case, network: Network, **options: Any) -> Result:  # noqa: ANN401
    return run(Case(case.data), "predict-expression", network=network, **options)


def is_better(result: Result) -> bool:
    return result.summary.facts["verdict"] == "better"


def relabelled(case: Case, rng: Generator) -> Network:
    """The true network, hubs and motifs included, on shuffled names."""
    names = dict(
        zip(case.data.variables, rng.permutation(case.data.variables).tolist(), strict=True)
    )
    return network_of((names[source], names[target]) for source, target in case.truth)


def with_hubs(case: Case, rng: Generator, edges: int) -> Network:
    names = np.array(case.data.variables)
    appeal = rng.permutation(1 / np.arange(1, len(names) + 1))
    sources, targets = rng.choice(names, edges, p=appeal / appeal.sum()), rng.choice(names, edges)
    return network_of(sorted({(a, b) for a, b in np.c_[sources, targets].tolist() if a != b}))


def co_expressed(variables: int, series: int, times: int) -> Case:
    """Five programmes, which a third of the variables do not follow."""
    rng, clock = np.random.default_rng(0), np.arange(times, dtype=np.float64)
    programmes = rng.normal(size=(times, series, 5)).cumsum(axis=0)
    loadings = rng.uniform(-0.5, 1, variables).clip(0)
    states = programmes[..., rng.choice(5, variables, p=[0.5, 0.2, 0.1, 0.1, 0.1])] * loadings
    return Case(simulations.measured(states, clock, 0.3, rng))


def accuracy(folder: Path) -> Iterator[Row]:
    yield "DREAM4-100", "Network", "Timing", "Gaussian", "Random", "Tree", "Random", "Own past", "p"
    for number, case in enumerate(public.load(folder, "DREAM4-100"), 1):
        true = network_of(case.truth)
        trials = [("true", true, "next"), ("true", true, "same")]
        trials += [("shuffled", relabelled(case, np.random.default_rng(number)), "next")]
        trials += [("inferred, refitted", as_file(run(case)), "next")] if number == 1 else []
        for name, network, timing in trials:
            result = predict(case, network, timing=timing)
            table = result.tables["accuracy"]
            means = table.group_by("model").agg(pl.col("r2", "r2_random", "r2_past").mean())
            gaussian, tree = means.sort("model").drop("model").rows()
            scores = (f"{r2:.2f}" for r2 in (*gaussian[:2], *tree[:2], gaussian[2]))
            yield str(number), name, timing, *scores, f"{result.summary.facts['p_value']:.2f}"


def calibration(folder: Path, draws: int) -> Iterator[Row]:
    yield "Data", "Random network", "Called better than chance (5% is right)"
    rng, dream = np.random.default_rng(0), public.load(folder, "DREAM4-100")[0]
    many, one = co_expressed(40, 4, 12), co_expressed(40, 1, 24)
    trials: list[tuple[str, Case, str, Callable[[], Network], dict[str, Any]]] = [
        ("DREAM4-100", dream, "the true one, shuffled", lambda: relabelled(dream, rng), {}),
        ("Co-expressed, 4 series", many, "with hubs", lambda: with_hubs(many, rng, 70), {}),
        (
            "Co-expressed, 1 series",
            one,
            "with hubs, undirected",
            lambda: with_hubs(one, rng, 50),
            {"directed": False, "timing": "same"},
        ),
    ]
    for data, case, name, draw, options in trials:
        results = (
            predict(case, draw(), random_networks=19, seed=seed, **options) for seed in range(draws)
        )
        yield data, name, f"{sum(map(is_better, results))} of {draws}"


def overfitting(draws: int) -> Iterator[Row]:
    yield "`select` on", "Series", "Called better: scored as given", "By default"
    for kind in ("white noise", "smooth curves"):
        for series in (4, 1):
            called = np.zeros(2, np.int64)
            for seed in range(draws):
                case = simulations.unrelated(kind, seed, series)
                network = as_file(run(case, "select"))
                called += [
                    is_better(
                        predict(
                            case, network, random_networks=19, confidence=0.3, inferred_from=how
                        )
                    )
                    for how in ("other-data", "auto")
                ]
            yield kind, str(series), *(f"{count} of {draws}" for count in called)


def timings() -> Iterator[Row]:
    yield "Work", "Seconds", "CPU seconds"
    rng, case = np.random.default_rng(0), co_expressed(2000, 10, 21)
    network = with_hubs(case, rng, 8000)
    x, y = rng.normal(size=(100, 160)), rng.normal(size=160)
    rows = np.array([rng.choice(100, 4, replace=False) for _ in range(2000)])
    peer = DecisionTreeRegressor(max_depth=3, min_samples_leaf=8)
    jobs: dict[str, Callable[[], object]] = {
        "2,000 targets, 210 samples, 20 random networks": lambda: predict(case, network),
        "2,000 trees": lambda: grow_trees(x, x.argsort(axis=1), y, rows, 3, 8, 0.0),
        "The same trees by scikit-learn": lambda: [peer.fit(x[some].T, y) for some in rows],
    }
    grow_trees(x, x.argsort(axis=1), y, rows[:1], 3, 8, 0.0)
    for name, job in jobs.items():
        wall, cpu = time.perf_counter(), time.process_time()
        job()
        yield name, f"{time.perf_counter() - wall:.3g}", f"{time.process_time() - cpu:.3g}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--draws", type=int, default=200, help="of each kind of random network")
    arguments = parser.parse_args()
    print_table(timings())
    print_table(accuracy(arguments.folder / "data"))
    print_table(calibration(arguments.folder / "data", arguments.draws))
    print_table(overfitting(arguments.draws // 10))
