"""Time and memory of `network` and `select`, warm and on all cores, beside scikit-learn."""

import resource
import warnings
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNetCV

from benchmarks import public, simulations
from benchmarks.report import Row, print_table
from benchmarks.scoring import as_network, run
from benchmarks.simulations import Case
from tidenet.methods.arrays import Floats

PEER_TARGETS = 10  # the peers fit each target alone, so a few give the time of all


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def forest(levels: Floats, rate: Floats) -> None:
    """dynGENIE3's regression at its best setting: 100 trees, all candidates at each split."""
    RandomForestRegressor(100, n_jobs=-1, random_state=0).fit(levels, rate)


def elastic_net(levels: Floats, rate: Floats) -> None:
    """The choice of penalty alone, without the 100 resamples that `select` adds."""
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        ElasticNetCV(l1_ratio=0.7, alphas=25, eps=0.02, cv=5).fit(levels, rate)


def peer_seconds(peer: Callable[[Floats, Floats], None], case: Case) -> float:
    data, times = case.data, np.array(case.data.samples.times)
    values = data.values / data.values.std(axis=1, keepdims=True)
    before = np.flatnonzero(np.diff(times) > 0)
    levels = values[np.isin(data.variables, case.regulators or data.variables)][:, before].T
    rates = np.diff(values[-PEER_TARGETS:])[:, before] / np.diff(times)[before]
    return sum(seconds(partial(peer, levels, rate)) for rate in rates) * len(values) / len(rates)


def timings(folder: Path, targets: list[int]) -> Iterator[Row]:
    yield "Job", "Seconds", "Peer", "Peer's time / Tidenet's", "Peak memory so far"
    modules = simulations.with_effects(101, series=1)[0]
    run(modules)
    run(modules, "select")
    given = seconds(partial(run, modules, structure=as_network(modules.truth)))
    yield "Effect curves, 20 variables x 21 times", f"{given:.2f}", "", "", ""

    def compared(name: str, case: Case, analysis: str) -> Row:
        peer = forest if analysis == "network" else elastic_net
        own = seconds(partial(run, case, analysis))
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        ratio = f"{peer_seconds(peer, case) / own:.1f}"
        return f"`{analysis}`, {name}", f"{own:.1f}", peer.__name__, ratio, f"{memory:.1f} GB"

    for name in ("DREAM4-100", "E. coli"):
        for analysis in ("network", "select"):
            yield compared(name, public.load(folder, name)[0], analysis)
    for count in targets:
        case = simulations.usual_study(101, 15, 4, 1, targets=count - 1500, regulators=1500)
        yield compared(f"{count:,} x 1,500 regulators x 60 samples", case, "network")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--targets", type=int, nargs="*", default=[2000, 20_000])
    arguments = parser.parse_args()
    print_table(timings(arguments.folder / "data", arguments.targets))
