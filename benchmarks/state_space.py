"""Accuracy, time and memory of `state-space`, beside HDSSM's stored results and scikit-learn."""

import json
import resource
import warnings
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import polars as pl
from numpy.random import Generator
from scipy.linalg import eigh
from sklearn.linear_model import LassoCV

from benchmarks.public import source
from benchmarks.report import Row, print_table
from benchmarks.scoring import run
from benchmarks.simulations import Case, Pair, edges_of, measured, unrelated
from tidenet.analyses.declaration import Result
from tidenet.methods.arrays import Floats
from tidenet.methods.state_space.smoother import Chain, Smoother
from tidenet.tables.matrix import read_dataset

PENALTIES = ("spike-slab", "row", "matrix")
SHAPES = ((12, 30, 40), (40, 60, 10), (80, 100, 5))  # variables, times, fresh draws
NOISE = 0.1**0.5


def sparse_system(rng: Generator, size: int, sources: int | None = 2) -> Floats:
    """A stable system with weights of 0.4 to 0.8. With None, targets have 0 to 4 sources."""
    while True:
        system = np.zeros((size, size))
        for row in system:
            count = int(rng.integers(5)) if sources is None else sources
            weights = rng.uniform(0.4, 0.8, count) * rng.choice([-1, 1], count)
            row[rng.choice(size, count, replace=False)] = weights
        if np.abs(np.linalg.eigvals(system)).max() < 0.97:
            return system


def trajectories(rng: Generator, system: Floats, times: int, series: int = 1) -> Floats:
    """Times x series x variables, with shocks of variance 1, after 100 steps to settle."""
    states = rng.normal(size=(times + 100, series, len(system)))
    for time in range(1, len(states)):
        states[time] += states[time - 1] @ system.T
    return states[100:]


def fresh(seed: int, size: int, times: int, sources: int | None = 2) -> Case:
    rng = np.random.default_rng([seed, size])
    system = sparse_system(rng, size, sources)
    data = measured(trajectories(rng, system, times), np.arange(float(times)), NOISE, rng)
    return Case(data, edges_of(system))


def independent(seed: int, size: int, times: int, memory: float = 0.0) -> Case:
    rng = np.random.default_rng([seed, size])
    states = trajectories(rng, memory * np.eye(size), times)
    return Case(measured(states, np.arange(float(times)), NOISE, rng))


def pairs_of(result: Result) -> set[Pair]:
    return set(result.tables["edges"].select("source", "target").iter_rows())


def f1(case: Case, found: set[Pair]) -> float:
    return 2 * len(found & set(case.truth)) / (len(found) + len(case.truth))


def timed(case: Case, **options: Any) -> tuple[Result, float]:  # noqa: ANN401
    start = perf_counter()
    return run(case, "state-space", **options), perf_counter() - start


def lasso_pairs(case: Case) -> set[Pair]:
    """A cross-validated lasso of each variable on all, one step before."""
    values, names = case.data.values.T / case.data.values.std(axis=1), case.data.variables
    with warnings.catch_warnings(action="ignore"):
        fits = [LassoCV(alphas=20, eps=0.02).fit(values[:-1], after) for after in values[1:].T]
    return {(names[j], names[i]) for i, j in np.argwhere([fit.coef_ for fit in fits])}


def stored(folder: Path, size: int) -> Iterator[Case]:
    for path in sorted(folder.glob(f"data/sim/ssm_p{size}_*_A.csv")):
        data = read_dataset(source(path.with_name(path.name.replace("_A", ""))))
        entries = np.argwhere(pl.read_csv(path, infer_schema_length=None).drop("id").to_numpy())
        yield Case(data, {(data.variables[j], data.variables[i]): 0 for i, j in entries})


def accuracy(folder: Path) -> Iterator[Row]:
    yield "Edge F1", *PENALTIES, "HDSSM's best setting", "LassoCV"
    reference = pl.read_csv(folder / "reference/hdssm/sim_summary.csv", null_values="NA")
    for size, times, draws in SHAPES:
        rows = reference.filter(pl.col("data").str.starts_with(f"ssm_p{size}_"))
        best = rows.group_by("method", "setting").agg(pl.mean("f1"))["f1"].to_numpy()
        for kind, cases in {
            "stored": list(stored(folder, size)),
            "fresh": [fresh(seed, size, times) for seed in range(draws)],
            "fresh, 0 to 4 sources": [fresh(seed, size, times, None) for seed in range(draws)],
        }.items():
            own = [
                np.mean([f1(case, pairs_of(timed(case, penalty=penalty)[0])) for case in cases])
                for penalty in PENALTIES
            ]
            peer = np.mean([f1(case, lasso_pairs(case)) for case in cases[:10]])
            hdssm = f"{np.nanmax(best):.3f}" if kind == "stored" else ""
            title = f"{size} x {times}, {len(cases)} {kind}"
            yield title, *(f"{score:.3f}" for score in own), hdssm, f"{peer:.3f}"


def false_edges() -> Iterator[Row]:
    yield "Edges between unrelated variables, mean (most) of 10 draws", *PENALTIES
    kinds = {
        f"{kind}, {size} x {times}": [independent(seed, size, times, memory) for seed in range(10)]
        for kind, memory in (("White noise", 0), ("AR(1) of 0.8", 0.8), ("Random walks", 1))
        for size, times, _ in SHAPES[::2]
    } | {
        f"{kind.capitalize()}, 40 x 4 x 20": [unrelated(kind, seed) for seed in range(10)]
        for kind in ("smooth curves", "hidden drivers")
    }
    for kind, cases in kinds.items():
        counts = [
            [sum(a != b for a, b in pairs_of(timed(case, penalty=penalty)[0])) for case in cases]
            for penalty in PENALTIES
        ]
        yield kind, *(f"{np.mean(found):.1f} ({max(found)})" for found in counts)


def coverage(seed: int, size: int, times: int, horizon: int = 5) -> tuple[float, float]:
    """The shares of true states in their bands, and of later values in their intervals."""
    rng = np.random.default_rng([seed, size])
    states = trajectories(rng, sparse_system(rng, size), times + horizon)
    data = measured(states[:times], np.arange(float(times)), NOISE, rng)
    tables = timed(Case(data), horizon=horizon)[0].tables
    later = states[times:] + rng.normal(0, NOISE, states[times:].shape)

    def inside(table: str, truth: Floats) -> float:
        low, high = tables[table].select("low", "high").to_numpy().T
        return float(np.mean((low <= truth.T.ravel()) & (truth.T.ravel() <= high)))

    return inside("states", states[:times]), inside("forecasts", later)


def intervals() -> Iterator[Row]:
    yield "Held by 90%", "Bands of states", "Intervals of forecasts"
    for size, times, draws in SHAPES:
        shares = np.mean([coverage(seed, size, times) for seed in range(draws)], axis=0)
        yield f"{size} x {times}", *(f"{share:.1%}" for share in shares)


def smoother_errors(folder: Path) -> Iterator[Row]:
    """Any invertible C, and full Q and R, become I and diagonal ones in another basis."""
    yield "Largest error against", "Log-likelihood", "Means", "Covariances", "Lag-one covariances"
    for title in ("identity_C", "general_C_exact", "full_QR_exact"):
        text = (folder / f"reference/kalman/{title}.json").read_text()
        given = {key: np.array(value) for key, value in json.loads(text).items()}
        unmix = np.linalg.inv(given["C"])
        shocks, vectors = eigh(given["Q"], unmix @ given["R"] @ unmix.T)
        there, back = vectors.T, np.linalg.inv(vectors.T)
        values = (given["y"] @ (there @ unmix).T)[:, None]
        chain = Chain(
            there @ given["A"] @ back,
            shocks,
            there @ given["x0"],
            there @ given["V0"] @ there.T,
            np.ones(len(values)),
            np.ones_like(values[:, 0]),
            values,
            np.zeros_like(values),
        )
        smoother = Smoother(chain)
        pairs = [pair for times, *pair in smoother.covariances() for _ in times][::-1]
        variances, lagged = back @ np.swapaxes(np.array(pairs), 0, 1) @ back.T
        rescaling = len(values) * np.linalg.slogdet(there @ unmix)[1]
        errors = (
            smoother.log_likelihood + rescaling - given["loglik"],
            smoother.means[:, 0] @ back.T - given["smoothed_mean"],
            variances - given["smoothed_cov"],
            lagged[:-1] - given["lag_one_cov"][1:],
        )
        yield title, *(f"{np.abs(error).max():.0e}" for error in errors)


def timings(folder: Path) -> Iterator[Row]:
    yield "Seconds (entries of A)", *PENALTIES, "LassoCV", "Peak memory so far"
    cases = {
        f"Subject {subject}": Case(
            read_dataset(source(folder / f"data/hdssm_subject{subject}.csv"))
        )
        for subject in (15, 6)
    } | {"80 x 100": next(stored(folder, 80)), "1,000 x 100": fresh(0, 1000, 100)}
    timed(cases["80 x 100"])
    for title, case in cases.items():
        runs = [timed(case, penalty=penalty) for penalty in PENALTIES]
        cells = [f"{seconds:.2f} ({len(pairs_of(result)):,})" for result, seconds in runs]
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        start = perf_counter()
        lasso_pairs(case)
        yield title, *cells, f"{perf_counter() - start:.2f}", f"{memory:.1f} GB"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DATA_FOLDER")
    peer = parser.parse_args().folder / "peers/dynamicnet-hdssm"
    for rows in (smoother_errors(peer), accuracy(peer), false_edges(), intervals(), timings(peer)):
        print_table(rows)
