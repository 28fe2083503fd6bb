"""Accuracy and honesty of `network` with its default settings."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import spearmanr

from benchmarks import public, simulations
from benchmarks.report import Row, print_table
from benchmarks.scoring import Scored, as_network, effect_agreement, rewiring_auroc, run, score
from benchmarks.simulations import Case
from tidenet.tables.matrix import read_dataset
from tidenet.tables.records import Dataset, SampleSheet, Totals

SEEDS = (101, 102, 103)


def true_of(scored: list[Scored], confidence: float) -> str:
    true, found = np.sum([one.at_least(confidence) for one in scored], axis=0)
    return f"{true} of {found}"


def mean_aupr(scored: list[Scored]) -> str:
    return f"{np.mean([one.aupr for one in scored]):.3f}"


def public_sets(folder: Path) -> Iterator[Row]:
    yield "Data", "AUPR", "True at 0.9", "True at 0.5", "Right signs at 0.5"
    for name in public.SETS:
        scored = [score(case, run(case)) for case in public.load(folder, name)]
        signed = pl.concat([one.edges for one in scored]).filter(
            pl.col("confidence") >= 0.5, pl.col("true_sign") != 0
        )
        signs = f"{(signed['sign'] == signed['true_sign']).sum()} of {signed.height}"
        is_signed = name.startswith("DREAM3")
        yield name, mean_aupr(scored), true_of(scored, 0.9), true_of(scored, 0.5), signs * is_signed


def halves(folder: Path) -> Iterator[Row]:
    yield (
        "T-cell replicates",
        "Edges at 0.5",
        "In both",
        "Shared of the best 50",
        "Rank correlation",
    )
    data = read_dataset(public.source(folder / "tcell/tcell34.csv"))
    is_odd = np.array([int(series) % 2 == 1 for series in data.samples.series])
    first, second = (
        run(Case(_as_replicates(data, half))).tables["edges"] for half in (is_odd, ~is_odd)
    )
    both = first.join(second, on=["source", "target"])
    found = both.select(pl.col("confidence", "confidence_right") >= 0.5).to_numpy()
    yield (
        "17 odd and 17 even",
        " and ".join(map(str, found.sum(axis=0))),
        str(found.all(axis=1).sum()),
        str(both.filter(pl.max_horizontal("rank", "rank_right") <= 50).height),
        f"{spearmanr(both['confidence'], both['confidence_right']).statistic:.2f}",
    )


def _as_replicates(data: Dataset, kept: np.typing.NDArray[np.bool_]) -> Dataset:
    times = tuple(np.array(data.samples.times)[kept].tolist())
    sheet = SampleSheet(tuple(np.array(data.samples.names)[kept]), times, ("all",) * len(times))
    return replace(data, values=data.values[:, kept], samples=sheet)


def nulls(_: Path) -> Iterator[Row]:
    designs = ((4, 20, 0.2), (1, 20, 0.1), (2, 8, 0.2), (8, 12, 0.1), (5, 21, 0.05))
    yield (
        "Edges at 0.5, in each of 3 draws",
        *(f"{s} x {t}, noise {noise}" for s, t, noise in designs),
    )
    for kind in simulations.NULLS:
        cases = [
            [simulations.unrelated(kind, seed, *design) for seed in SEEDS] for design in designs
        ]
        yield (
            kind,
            *(", ".join(str(run(case).summary.facts["edges"]) for case in row) for row in cases),
        )


def usual_study(_: Path) -> Iterator[Row]:
    yield "Method", "AUPR", "True at 0.8", "True at 0.5"
    cases = [simulations.usual_study(seed) for seed in SEEDS]
    for name, scored in {
        "bayes": [score(case, run(case)) for case in cases],
        "elastic net on levels": [score(c, run(c, "select", response="level")) for c in cases],
    }.items():
        yield name, mean_aupr(scored), true_of(scored, 0.8), true_of(scored, 0.5)


def growth(_: Path) -> Iterator[Row]:
    yield "Times", "Conditions", "Replicates", "Samples", "AUPR", "True at 0.8", "True edges"
    for design in (
        (5, 2, 3), (7, 2, 3), (14, 2, 3), (7, 1, 3), (7, 4, 3), (7, 8, 3),
        (7, 2, 1), (7, 2, 6), (21, 2, 1), (7, 6, 1),
    ):  # fmt: skip
        cases = [simulations.usual_study(seed, *design, targets=200) for seed in SEEDS]
        scored = [score(case, run(case)) for case in cases]
        sizes = map(str, (*design, np.prod(design)))
        yield (
            *sizes,
            mean_aupr(scored),
            true_of(scored, 0.8),
            str(sum(s.true_pairs for s in scored)),
        )


def planted(_: Path) -> Iterator[Row]:
    yield "Simulation", "Figure", "Value"
    for series in (1, 3):
        cases = [simulations.with_effects(seed, series=series) for seed in SEEDS]
        agreed = [
            effect_agreement(run(c, structure=as_network(c.truth)), true) for c, true in cases
        ]
        name, correlations = (
            f"Given structure, {series} series",
            np.concatenate([a[0] for a in agreed]),
        )
        yield name, "Median correlation with the true effects", f"{np.median(correlations):.3f}"
        yield name, "Coverage of the 90% bands", f"{np.mean([a[1] for a in agreed]):.0%}"

    aurocs = [
        rewiring_auroc(score(c, run(c)), switching)
        for c, switching in map(simulations.rewired, SEEDS)
    ]
    yield "A fifth of the edges switch", "AUROC for which", f"{np.mean(aurocs):.3f}"
    steady = pl.concat([run(simulations.rewired(seed, 0)[0]).tables["edges"] for seed in SEEDS])
    flagged = steady.filter(pl.col("confidence") >= 0.5)["rewiring"] >= 0.5
    yield "No edge switches", "Flagged", f"{flagged.sum()} of {len(flagged)}"

    communities = [simulations.community(seed) for seed in SEEDS]
    for name, scored in {
        "Additive ODE": [score(c, run(c)) for c in map(simulations.circuit, SEEDS)],
        "Lotka-Volterra with totals": [
            score(c, run(c, totals=Totals(tuple(totals), None))) for c, totals in communities
        ],
        "Lotka-Volterra without": [
            score(c, run(c, dynamics="lotka-volterra")) for c, _ in communities
        ],
    }.items():
        yield name, "AUPR; true at 0.5", f"{mean_aupr(scored)}; {true_of(scored, 0.5)}"


TABLES: dict[str, Callable[[Path], Iterator[Row]]] = {
    table.__name__: table for table in (public_sets, halves, nulls, usual_study, growth, planted)
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    arguments = parser.parse_args()
    for name in arguments.only:
        print_table(TABLES[name](arguments.folder / "data"))
