"""What-ifs against true knockouts, forecasts beside two baselines, and their speed.

python -m benchmarks.simulate DATA_FOLDER
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import RidgeCV

from benchmarks import public, simulations
from benchmarks.report import Row, print_table
from benchmarks.scoring import run
from benchmarks.simulations import Case
from tidenet.analyses.declaration import Result
from tidenet.analyses.execute import compute
from tidenet.analyses.network.model import Model
from tidenet.analyses.simulate.declaration import SIMULATE
from tidenet.methods.arrays import Bools, Floats
from tidenet.tables.records import Dataset, SampleSheet

LARGEST = 100
SEEDS = range(201, 206)


def model_from(network: Result) -> Model:
    tables = {name: table.lazy() for name, table in network.tables.items()}
    return Model(tables, network.summary.facts)


def simulate(model: Model, start: Dataset | None = None, **options: Any) -> Result:  # noqa: ANN401
    inputs = {"model": model, "start": start}
    return compute(SIMULATE, inputs, SIMULATE.parameters(**options), lambda done, stage: None)


def samples_of(data: Dataset, kept: Bools) -> Dataset:
    sheet = data.samples
    assert sheet.times is not None
    names, times, series = (
        tuple(np.array(column)[kept].tolist())
        for column in (sheet.names, sheet.times, sheet.series)
    )
    return replace(data, values=data.values[:, kept], samples=SampleSheet(names, times, series))


def knockouts(folder: Path) -> Iterator[Row]:
    yield "DREAM4-100", f"Right of the {LARGEST} largest", "Of 300", "Correlation"
    for number, case in enumerate(public.load(folder, "DREAM4-100"), 1):
        stem = folder / f"dream4/insilico_size100_{number}"
        deleted, wild = (
            pl.read_csv(f"{stem}_{name}.tsv", separator="\t") for name in ("knockouts", "wildtype")
        )
        truth = (
            pl.DataFrame(deleted.to_numpy() - wild.to_numpy(), deleted.columns, orient="row")
            .with_columns(intervention=pl.Series(deleted.columns))
            .unpivot(index="intervention", value_name="truth")
        )
        model = model_from(run(case))
        responses = simulate(model, knockout="all").tables["responses"].filter(set=False)
        both = responses.join(truth, on=["intervention", "variable"]).sort(-pl.col("change").abs())
        is_right = both["change"] * both["truth"] > 0
        yield (
            f"network {number}",
            str(is_right[:LARGEST].sum()),
            str(is_right[:300].sum()),
            f"{both.select(pl.corr('change', 'truth')).item():.2f}",
        )


def against_truth(case: Case, truth: Floats) -> tuple[float, ...]:
    """The correlation with the true changes, and the bands' coverage of likely and of real ones."""
    table = simulate(model_from(run(case)), knockout="all").tables["responses"].filter(set=False)
    rows, columns = (table[end].str.slice(1).cast(int) - 1 for end in ("intervention", "variable"))
    table = table.with_columns(truth=truth[rows, columns])
    is_covered = pl.col("truth").is_between("low", "high")
    return table.select(
        pl.corr("change", "truth"),
        likely=is_covered.filter(pl.col("probability") >= 0.5).mean().fill_null(np.nan),
        real=is_covered.filter(pl.col("truth").abs() > 0.02).mean(),
    ).row(0)


def planted_knockouts() -> Iterator[Row]:
    yield "Planted Hill kinetics", "Correlation", "Likely responses in their band", "Real ones"
    for variables, series in ((15, 8), (40, 12), (15, 3)):
        studies = (simulations.knocked_out(seed, variables, series) for seed in SEEDS)
        correlation, *covered = np.nanmean([against_truth(*study) for study in studies], axis=0)
        yield (
            f"{variables} variables, {series} series",
            f"{correlation:.2f}",
            *(f"{share:.0%}" for share in covered),
        )


def _cube(data: Dataset) -> Floats:
    """Series x times x variables, with replicates averaged."""
    series, times = len(set(data.samples.series)), len(set(data.samples.times or ()))
    return data.values.reshape(len(data.values), series, times, -1).mean(axis=3).transpose(1, 2, 0)


def _ridge_var(past: Floats, start: Floats, steps: int) -> Floats:
    """Series x steps x variables. The ridge shrinks each step's change."""
    before, spread = past[:, :-1].reshape(-1, past.shape[2]), past.std(axis=(0, 1))
    change = np.diff(past, axis=1).reshape(before.shape)
    ridge = RidgeCV(np.logspace(-2, 4, 13)).fit(before / spread, change / spread)
    states = [start]
    for _ in range(steps):
        states.append(states[-1] + ridge.predict(states[-1] / spread) * spread)
    return np.stack(states[1:], axis=1)


def forecast_scores(case: Case, left_out: str) -> Floats:
    """Errors of the forecast, of no change and of the ridge VAR; and the bands' coverage."""
    data, cube = case.data, _cube(case.data)
    times, series = np.array(data.samples.times), np.array(data.samples.series)
    clock = np.unique(times)
    if left_out == "series":
        is_past, past, truth, first = series != series[-1], cube[:-1], cube[-1:, 1:], cube[-1:, 0]
        start, ahead = samples_of(data, ~is_past), clock[1:]
    else:
        cut = len(clock) * 3 // 4
        is_past, past, truth, first = (
            times < clock[cut],
            cube[:, :cut],
            cube[:, cut:],
            cube[:, cut - 1],
        )
        start, ahead = None, clock[cut:]
    model = model_from(run(replace(case, data=samples_of(data, is_past))))
    horizon = len(ahead) * (clock[1] - clock[0])
    table = simulate(model, start, horizon=horizon).tables["projections"].drop_nulls("forecast")
    courses = table.partition_by("series", "variable", as_dict=True)
    middle, low, high = (
        np.array(
            [
                [np.interp(ahead, *courses[one, name]["time", column]) for name in data.variables]
                for one in table["series"].unique(maintain_order=True)
            ]
        ).transpose(0, 2, 1)
        for column in ("forecast", "low", "high")
    )
    guesses, spread = (
        (middle, first[:, None], _ridge_var(past, first, len(ahead))),
        cube.std((0, 1)),
    )
    errors = [np.sqrt(np.mean(((guess - truth) / spread) ** 2)) for guess in guesses]
    return np.array([*errors, np.mean((low <= truth) & (truth <= high))])


def forecasts(folder: Path) -> Iterator[Row]:
    yield "Data", "Left out", "Tidenet", "No change", "Ridge VAR", "In the 90% band"
    studies = {
        "Circuits, 20 x 6 series": [simulations.circuit(seed) for seed in SEEDS],
        "Noisy circuits, 40 x 3": [simulations.circuit(seed, 40, 3, 24, 0.3) for seed in SEEDS],
        "Driven circuits, 30 x 10": [simulations.rewired(seed, 0)[0] for seed in SEEDS],
        "Unrelated curves, 40 x 4": [simulations.unrelated("smooth curves", n) for n in SEEDS],
        "DREAM4-100": public.load(folder, "DREAM4-100"),
    }
    for title, cases in studies.items():
        for left_out in ("series", "last quarter"):
            *errors, covered = np.mean([forecast_scores(case, left_out) for case in cases], axis=0)
            yield title, left_out, *(f"{error:.2f}" for error in errors), f"{covered:.0%}"


def speed() -> Iterator[Row]:
    yield "Variables", "Network", "One knockout", "Forecast", "All knockouts"
    for variables in (100, 1000):
        case, begun = simulations.circuit(SEEDS[0], variables, 10, 21), perf_counter()
        model = model_from(run(case))
        seconds = [perf_counter() - begun]
        for options in ({"knockout": "G1"}, {}, {"knockout": "all"}):
            begun = perf_counter()
            simulate(model, None, **options)
            seconds.append(perf_counter() - begun)
        yield f"{variables:,}", *(f"{each:.2f} s" for each in seconds)


if __name__ == "__main__":
    data_folder = Path(sys.argv[1]) / "data"
    print_table(knockouts(data_folder))
    print_table(planted_knockouts())
    print_table(forecasts(data_folder))
    print_table(speed())
