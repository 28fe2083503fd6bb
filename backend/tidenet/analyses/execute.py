"""Running one analysis into a folder."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from numba.core import event
from threadpoolctl import threadpool_limits

from tidenet.analyses import run_folder
from tidenet.analyses.declaration import Analysis, Parameters, Result
from tidenet.analyses.run_folder import Origin, RunRecord
from tidenet.methods.parts import LocalParts, Progress
from tidenet.tables.export import write_tsv

COMPILING = "Compiling the numerical code, which happens only once"


@dataclass(frozen=True)
class Input:
    record: object  # of `tables.records`
    origin: Origin


def execute(
    analysis: Analysis[Any, Any],
    inputs: Mapping[str, Input],
    parameters: Parameters,
    folder: Path,
    progress: Progress,
    *,
    tsv: bool = False,
    parts: LocalParts | None = None,
) -> RunRecord:
    """Run the analysis and fill a new or empty folder. run.json is written last.

    With `tsv` it gets the files that a server makes on request: the TSVs and the report.
    """
    records = {name: given.record for name, given in inputs.items()}
    result = compute(analysis, records, parameters, progress, parts)
    progress(1.0, "Writing the results")
    record = RunRecord(
        analysis=analysis.name,
        version=version("tidenet"),
        parameters=parameters.model_dump(mode="json"),
        seed=parameters.seed,
        inputs={name: given.origin for name, given in inputs.items()},
        summary=result.summary,
        tables={name: frame.height for name, frame in result.tables.items()},
        files={},
    )
    (folder / run_folder.PARQUET).mkdir(parents=True)
    for name, frame in result.tables.items():
        frame.write_parquet(run_folder.table_path(folder, name))
        if tsv:
            write_tsv(frame, folder / f"{name}.tsv")
    if tsv:
        _write_report(record, folder)
    run_folder.write_record(folder, record)
    return record


def _write_report(record: RunRecord, folder: Path) -> None:
    from tidenet.analyses.report.page import render_report

    # As a server reads it back, so that both give the same file.
    stored = RunRecord.model_validate_json(record.model_dump_json())
    tables = {name: run_folder.scan_table(folder, name) for name in record.tables}
    report = render_report(run_folder.EarlierRun(stored, tables))
    (folder / run_folder.REPORT).write_bytes(report.encode())


def compute(
    analysis: Analysis[Any, Any],
    records: Mapping[str, object],
    parameters: Parameters,
    progress: Progress,
    parts: LocalParts | None = None,
) -> Result:
    inputs = analysis.inputs(**records)
    analysis.check(inputs, parameters)
    stages = _Stages(progress)
    with serial_blas(), event.install_listener("numba:compile", stages):
        parts = replace(parts or LocalParts(), progress=stages.report)
        return analysis.run(inputs, parameters, parts)


def serial_blas() -> AbstractContextManager[object]:
    """Parts supply the parallelism; threads inside BLAS would make sums depend on the cores."""
    # The limit reaches only libraries that are loaded, and SciPy carries a BLAS of its own.
    import_module("scipy.linalg")
    return threadpool_limits(limits=1)


class _Stages(event.Listener):  # type: ignore[misc]
    """Passes progress on, and says so when it stands still because Numba is compiling."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._latest = (0.0, "Starting")
        self._compiling = 0  # a function's callees are compiled within it

    def report(self, done: float, stage: str) -> None:
        self._latest = (done, stage)
        self._tell()

    def on_start(self, _: event.Event) -> None:
        self._compiling += 1
        self._tell()

    def on_end(self, _: event.Event) -> None:
        self._compiling -= 1
        self._tell()

    def _tell(self) -> None:
        done, stage = self._latest
        self._progress(done, COMPILING if self._compiling else stage)
