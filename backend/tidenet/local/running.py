"""`tidenet.run`: one analysis, from files to tables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any
from weakref import finalize

import polars as pl

from tidenet.analyses.arguments import choose_analysis, parse_parameters, slots
from tidenet.analyses.declaration import Analysis, Summary
from tidenet.analyses.execute import execute
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.run_folder import RunRecord, scan_table
from tidenet.errors import Refusal
from tidenet.local.files import read_input
from tidenet.local.options import AnyPath, File, asking_about, sort_options
from tidenet.local.output import Output
from tidenet.methods.parts import Progress
from tidenet.tables.records import Dataset


@dataclass(frozen=True)
class LocalRun(os.PathLike[str]):
    """A finished run. It stands for its folder, so it can be an input of the next run."""

    folder: Path
    record: RunRecord = field(repr=False)

    @property
    def summary(self) -> Summary:
        return self.record.summary

    @cached_property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: scan_table(self.folder, name).collect() for name in self.record.tables}

    def __fspath__(self) -> str:
        return str(self.folder)


def run(
    analysis: str,
    first: AnyPath | File,
    /,
    *,
    out: AnyPath | None = None,
    progress: Progress = lambda done, stage: None,
    **options: AnyPath | File | float | None,
) -> LocalRun:
    """Run an analysis on this computer's cores, as `tidenet run` does.

    >>> result = tidenet.run("discover", "genes.csv", samples="sheet.csv", k=6, out="results")
    >>> result.tables["edges"]

    `options` are the command's, with underscores: parameters, further inputs, and how to read the
    first one. An input is a path, a `File` or an earlier run. Without `out`, the files last only
    as long as the result. What cannot be used raises a `Refusal`.
    """
    chosen = choose_analysis(ANALYSES, analysis)
    given = {slots(chosen)[0].name: first, **options}
    if out is not None:
        return run_into(Output(Path(out)), chosen, given, progress)
    scratch = Path(mkdtemp(prefix="tidenet-"))
    try:
        result = run_into(Output(scratch / analysis), chosen, given, progress)
    except BaseException:
        rmtree(scratch, ignore_errors=True)
        raise
    finalize(result, rmtree, scratch, ignore_errors=True)
    return result


def run_into(
    output: Output, analysis: Analysis[Any, Any], options: Mapping[str, Any], progress: Progress
) -> LocalRun:
    wanted = slots(analysis)
    files, given = sort_options(wanted, options)
    for name, file in files.items():
        if not isinstance(file, File):
            raise Refusal(name, "This is not a path.", "Give a file, or the folder of a run.")
    parameters = parse_parameters(analysis, given)
    sources = [path for file in files.values() for path in file.paths]
    with output.staging([table.name for table in analysis.tables], sources) as folder:
        inputs = {}
        for slot in (one for one in wanted if one.name in files):
            is_main_data = slot == wanted[0] and slot.kind.record is Dataset
            with asking_about(slot.name, is_main_data=is_main_data):
                inputs[slot.name] = read_input(slot, files[slot.name])
        record = execute(analysis, inputs, parameters, folder, progress, tsv=True)
    return LocalRun(output.folder, record)
