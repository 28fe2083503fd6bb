"""How well `discover` finds the changing genes and their modules in raw counts."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np

from benchmarks.count_study import CountStudy, recovery
from benchmarks.report import Row, print_table
from benchmarks.scoring import run

SEEDS = (101, 102, 103)
STUDIES = {
    "The usual study": CountStudy(),
    "Changes of 2- to 4-fold": CountStudy(folds=(1, 2)),
    "Dispersion 0.12": CountStudy(dispersion=0.12),
    "30% of the genes rise, and depth drifts 7-fold": CountStudy(
        changing=0.3, all_rise=True, drift=2
    ),
    "One condition": CountStudy(conditions=1),
    "No replicates": CountStudy(replicates=1),
    "200,000 genes": CountStudy(genes=200_000),
}


def studies() -> Iterator[Row]:
    yield "Study", "Flat among the genes in modules", "Changing genes kept", "ARI", "Seconds"
    run(CountStudy(genes=1000).draw(0)[0], "discover")
    for name, study in STUDIES.items():
        figures = []
        for case, labels in map(study.draw, SEEDS):
            start = perf_counter()
            modules = run(case, "discover").tables["modules"]
            seconds = perf_counter() - start
            figures.append((*recovery(modules, labels), seconds))
        flat, kept, agreement, seconds = np.mean(figures, axis=0)
        yield name, f"{flat:.1%}", f"{kept:.1%}", f"{agreement:.2f}", f"{seconds:.1f}"


if __name__ == "__main__":
    print_table(studies())
