"""The --out folder: it gets a whole run or stays as it was, and the user's files are left alone."""

import os
import secrets
import shutil
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tidenet.analyses import run_folder
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.run_folder import RECORD, REPORT, RunRecord
from tidenet.errors import Refusal

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM)


def earlier_run(folder: Path) -> RunRecord | None:
    try:
        return run_folder.read_record(folder)
    except (FileNotFoundError, ValidationError):
        return None


@contextmanager
def staged_output(
    out: Path, analysis: Analysis[Any, Any], sources: Sequence[Path], farewell: Callable[[], None]
) -> Iterator[Path]:
    """A hidden folder to fill. Once that has succeeded, its files replace the earlier run's.

    An interrupt removes it, calls `farewell` and ends the process.
    """
    out = out.resolve()
    _replaceable(out, analysis, sources)  # refuse before the work, not after it
    nearest = next(folder for folder in (out, *out.parents) if folder.is_dir())
    staged = nearest / f".tidenet-{secrets.token_hex(8)}"

    def abandon(number: int, _: object) -> None:
        shutil.rmtree(staged, ignore_errors=True)
        farewell()
        os._exit(128 + number)  # an exception would wait for the threads that are computing

    with _on_interrupt(abandon):
        staged.mkdir()
        try:
            yield staged
            with _on_interrupt(signal.SIG_IGN):
                for path in _replaceable(out, analysis, sources):
                    path.unlink()
                _move(staged, out)
        finally:
            shutil.rmtree(staged, ignore_errors=True)


def _replaceable(out: Path, analysis: Analysis[Any, Any], sources: Sequence[Path]) -> list[Path]:
    """The files of an earlier run that are as it wrote them. Any other in the way is refused."""
    remedy = "Move it, or choose another --out."
    earlier = earlier_run(out)
    written = {out / name: digest for name, digest in earlier.files.items()} if earlier else {}
    ours = [path for path in written if path.is_file() and path.resolve().is_relative_to(out)]
    for path in ours:
        if run_folder.sha256(path) != written[path]:
            raise Refusal(str(path), "It was edited after the earlier run wrote it.", remedy)
    if earlier:
        ours.append(out / RECORD)
        for path in sources:
            if path.resolve() in (out, *ours):
                raise Refusal(str(path), "This input would be replaced by the results.", remedy)
    needed = [out / RECORD, out / REPORT]
    for table in analysis.tables:
        needed += [out / f"{table.name}.tsv", run_folder.table_path(out, table.name)]
    for path in needed:
        if path.exists() and path not in ours:
            raise Refusal(str(path), "It is not from an earlier run, and would be lost.", remedy)
    return ours


def _move(staged: Path, out: Path) -> None:
    if not out.exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        staged.rename(out)
        return
    (out / run_folder.PARQUET).mkdir(exist_ok=True)
    for name in (*run_folder.read_record(staged).files, RECORD):
        (staged / name).rename(out / name)


@contextmanager
def _on_interrupt(handler: Any) -> Iterator[None]:  # noqa: ANN401
    before = {number: signal.signal(number, handler) for number in _INTERRUPTS}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
