"""Accuracy and speed of `modules` beside scikit-learn's tied mixture, on one thread.

DATA_FOLDER holds data/spellman and peers/dynamicnet-hdssm.
"""

import resource
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from tidenet.analyses.modules import MODULES
from tidenet.analyses.modules.screened import ScreenedParameters
from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.modules.planted import plant
from tidenet.methods.parts import LocalParts
from tidenet.tables.matrix import read_dataset
from tidenet.tables.records import Dataset, SampleSheet
from tidenet.tables.source import Source

SEEDS = range(1, 6)
TIMES = np.arange(20.0)
SIMULATED = (  # data, labels, Fclusty's results, order
    ("dynamicnet_data", "dynamicnet_inferred_labels", "bundled", 19),
    ("sim/clust_easy", "sim/clust_easy_labels", "clust_easy", None),
    ("sim/clust_hard", "sim/clust_hard_labels", "clust_hard", None),
)

Case = tuple[Dataset, Ints, int]  # data, true labels, seed


def tidenet(data: Dataset, parameters: ScreenedParameters) -> Ints:
    result = MODULES.run(MODULES.inputs(data=data), parameters, LocalParts(threads=1))
    modules = dict(result.tables["modules"].select("variable", "module").rows())
    return np.array([modules[name] for name in data.variables])


def tied_mixture(values: Floats, ks: range, seed: int) -> Ints:
    fits = [GaussianMixture(k, covariance_type="tied", n_init=3, random_state=seed) for k in ks]
    return min(fits, key=lambda fit: fit.fit(values).bic(values)).predict(values)


def from_file(data: Path, labels: Path) -> list[Case]:
    dataset = read_dataset(Source(data, data.name))
    known = dict(pl.read_csv(labels).rows())
    truth = np.unique([known[name] for name in dataset.variables], return_inverse=True)[1]
    return [(dataset, truth, seed) for seed in SEEDS]


def drawn(count: int, noise: float, correlation: float, seed: int) -> Case:
    truth = plant(np.random.default_rng(seed), count, 10, TIMES, noise, correlation)
    sheet = SampleSheet(tuple(map(str, TIMES)), tuple(TIMES), ("series",) * len(TIMES))
    return (
        Dataset(tuple(f"g{row}" for row in range(count)), truth.values, sheet),
        truth.labels,
        seed,
    )


def agreement(cases: list[Case], parameters: ScreenedParameters) -> Row:
    """Both are scored on the variables that Tidenet places. The peer gets a zero for a gap."""
    scores = []
    for data, truth, seed in cases:
        ours = tidenet(data, parameters.model_copy(update={"seed": seed}))
        placed = ours > 0
        values = data.values[placed]
        if parameters.scale == "z":
            values = (values - np.nanmean(values, 1)[:, None]) / np.nanstd(values, 1)[:, None]
        peer = tied_mixture(np.nan_to_num(values), parameters.ks, seed)
        scores.append([adjusted_rand_score(truth[placed], found) for found in (ours[placed], peer)])
    return tuple(f"{each.mean():.3f} ({each.min():.3f})" for each in np.transpose(scores))


def accuracy(folder: Path) -> Iterator[Row]:
    yield "ARI: mean (least) of 5 seeds", "Tidenet", "scikit-learn", "Fclusty"
    peers, spellman = folder / "peers/dynamicnet-hdssm", folder / "data/spellman"
    for name, labels, reference, order in SIMULATED:
        cases = from_file(peers / f"data/{name}.csv", peers / f"data/{labels}.csv")
        fclusty = pl.read_csv(peers / f"reference/fclusty/{reference}_summary.csv").filter(K=10)
        scores = agreement(cases, ScreenedParameters(k="10", scale="none", order=order))
        yield f"{Path(name).name}, K = 10", *scores, f"{fclusty['ari'].item():.3f}"
    for noise, correlation in ((0.4, 0.3), (1.0, 0.6)):
        cases = [drawn(2000, noise, correlation, seed) for seed in SEEDS]
        scores = agreement(cases, ScreenedParameters(k="10", scale="none"))
        yield f"Fresh draws, noise {noise}, K = 10", *scores, ""
    for name in ("alpha", "cdc15", "cdc28"):
        cases = from_file(spellman / f"{name}.csv", spellman / "phase.csv")
        yield f"Spellman {name}, K = 5", *agreement(cases, ScreenedParameters(k="5")), ""


def speed() -> Iterator[Row]:
    """Runs first, and by rising size, because the peak of memory is that of the whole process."""
    yield "K = 2 to 20, 20 times", "K", "ARI", "CPU s", "Peer's time / this", "Peak MB"
    small, truth, _ = drawn(20_000, 0.4, 0.3, seed=0)
    tidenet(drawn(200, 0.4, 0.3, seed=0)[0], ScreenedParameters())  # loads the compiled code
    start = process_time()
    labels = tied_mixture(small.values, range(2, 21), seed=1)
    peer = process_time() - start
    yield "scikit-learn, 20,000", *_found(truth, labels), f"{peer:.2f}", "1", ""
    for count in (20_000, 200_000):
        data, truth, _ = drawn(count, 0.4, 0.3, seed=0)
        for scale in ("none", "z"):
            start = process_time()
            labels = tidenet(data, ScreenedParameters(scale=scale))
            seconds = process_time() - start
            ratio = f"{peer / seconds:.1f}" if count == len(small.values) else ""
            name = f"Tidenet, {count:,}, scale {scale}"
            yield name, *_found(truth, labels), f"{seconds:.2f}", ratio, f"{_peak_megabytes():.0f}"


def _found(truth: Ints, labels: Ints) -> Row:
    return str(len(np.unique(labels))), f"{adjusted_rand_score(truth, labels):.3f}"


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DATA_FOLDER")
    folder = parser.parse_args().folder
    with threadpool_limits(limits=1):
        print_table(speed())
        print_table(accuracy(folder))
