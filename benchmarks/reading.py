"""Time and memory to read and preview a dataset, each in a fresh process, beside polars alone."""

import gzip
import multiprocessing
import os
import shutil
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import psutil

from benchmarks.report import Row, print_table
from tidenet.analyses.preview import preview_dataset
from tidenet.tables.matrix import read_dataset
from tidenet.tables.source import Source

GENOME, USUAL_STUDY = (60_000, 200), (20_000, 42)


def study(variables: int, samples: int, values: str) -> pl.DataFrame:
    random = np.random.default_rng(0)
    matrix = random.lognormal(4, 2, (variables, 1)) * random.gamma(10, 0.1, (variables, samples))
    names = [f"{('WT', 'KO')[at % 2]}_{at // 4}h_rep{at // 2 % 2 + 1}" for at in range(samples)]
    frame = pl.DataFrame(matrix, schema=names, orient="row").select(
        pl.all().cast(pl.Int64) if values == "counts" else pl.all().round_sig_figs(6)
    )
    return frame.insert_column(0, pl.Series("gene", [f"ENSG{at:011}" for at in range(variables)]))


def write_gzip(frame: pl.DataFrame, path: Path) -> None:
    plain = path.with_suffix("")
    frame.write_csv(plain)
    with plain.open("rb") as source, gzip.open(path, "wb", compresslevel=1) as target:
        shutil.copyfileobj(source, target)


def write_xlsx(frame: pl.DataFrame, path: Path) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (frame.columns, *frame.iter_rows()):
        sheet.append(row)
    book.save(path)


def write_h5ad(frame: pl.DataFrame, path: Path) -> None:
    import h5py

    with h5py.File(path, "w") as file:
        file["X"] = frame.drop("gene").to_numpy().T
        for part, names in {"obs": frame.columns[1:], "var": frame["gene"].to_list()}.items():
            file[f"{part}/_index"] = names
            file[part].attrs.update({"_index": "_index", "column-order": []})


WRITERS: dict[str, Callable[[pl.DataFrame, Path], object]] = {
    "csv": pl.DataFrame.write_csv,
    "csv.gz": write_gzip,
    "parquet": pl.DataFrame.write_parquet,
    "h5ad": write_h5ad,
    "xlsx": write_xlsx,
}


def read_and_preview(path: Path) -> None:
    preview_dataset(read_dataset(Source(path, path.name)))


def polars_alone(path: Path) -> None:
    pl.read_csv(path)


def _timed(work: Callable[[Path], None], path: Path) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work(path)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return wall, cpu + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def measured(work: Callable[[Path], None], path: Path) -> Row:
    """Seconds, CPU seconds and peak memory, those of the process that decodes included."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        process = psutil.Process(pool.submit(os.getpid).result())
        result, peak = pool.submit(_timed, work, path), 0
        while not result.done():
            family = [process, *process.children()]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
        wall, cpu = result.result()
    return f"{wall:.1f}", f"{cpu:.1f}", f"{peak / 1e9:.2f} GB"


def timings(scales: list[int], formats: list[str]) -> Iterator[Row]:
    yield "File", "MB", "Seconds", "CPU seconds", "Peak memory", "`polars.read_csv` alone"
    cases = [
        ("csv", (GENOME[0] * scale, GENOME[1]), values)
        for scale in scales
        for values in ("counts", "decimals")
    ]
    cases += [(one, USUAL_STUDY if one == "xlsx" else GENOME, "counts") for one in formats]
    for suffix, shape, values in cases:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"study.{suffix}")
            WRITERS[suffix](study(*shape, values), path)
            floor = measured(polars_alone, path) if suffix == "csv" else None
            yield (
                f"{shape[0]:,} x {shape[1]} {values}, {suffix}",
                f"{path.stat().st_size / 1e6:.0f}",
                *measured(read_and_preview, path),
                f"{floor[0]} s, {floor[2]}" if floor else "",
            )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scales", type=int, nargs="*", default=[1, 10])
    parser.add_argument("--formats", nargs="*", choices=WRITERS, default=list(WRITERS)[1:])
    arguments = parser.parse_args()
    print_table(timings(arguments.scales, arguments.formats))
