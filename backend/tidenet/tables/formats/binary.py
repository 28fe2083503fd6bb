"""Workbooks, Parquet and h5ad, decoded in a process of their own.

Their libraries trust the sizes that a file declares. A workbook of 2 kB with a cell in its last
corner asks for 550 GB and aborts the process, and a damaged HDF5 file can loop for ever.
"""

import atexit
import os
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from tidenet.errors import Refusal
from tidenet.processes import Crash, Pool, Pulse
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.packed import COPY_AGAIN, ZIP
from tidenet.tables.limits import DELETE_STRAY_CELLS, KEEP_LESS, decoding_bytes, decoding_seconds


class Format(BaseModel):
    noun: str
    reader: str  # by name, so that only the other process imports its library
    if_too_large: str = KEEP_LESS


class _Job(BaseModel):
    format: Format
    file_name: str
    sheet: str | None
    folder: Path


_WORKBOOK = Format(
    noun="workbook",
    reader="workbook:read_workbook",
    if_too_large=DELETE_STRAY_CELLS,
)
_BY_START = {
    ZIP: _WORKBOOK,
    b"\xd0\xcf\x11\xe0": _WORKBOOK,
    b"PAR1\x15": Format(noun="Parquet file", reader="parquet:read_parquet"),
    b"\x89HDF": Format(noun="HDF5 file", reader="h5ad:read_h5ad"),
}


def binary_format(start: bytes) -> Format | None:
    return next((one for mark, one in _BY_START.items() if start.startswith(mark)), None)


def read_binary(file_name: str, data: bytes, format: Format, sheet: str | None) -> Contents:
    most_bytes, most_seconds = decoding_bytes(len(data)), decoding_seconds(len(data))

    def watch(pulse: Pulse) -> None:
        if pulse.memory > most_bytes:
            limit = f"{most_bytes / 1e9:.1f} GB of memory"
        elif pulse.seconds > most_seconds:
            limit = f"{most_seconds} seconds"
        else:
            return
        cause = f"The {format.noun} takes more than {limit} to read, the limit for one of its size."
        raise Refusal(file_name, cause, format.if_too_large)

    with TemporaryDirectory(prefix="tidenet-") as name:
        job = _Job(format=format, file_name=file_name, sheet=sheet, folder=Path(name))
        (job.folder / "data").write_bytes(data)
        del data
        try:
            _decoder().run(job, watch)
        except Crash as crash:
            cause = f"The {format.noun} is damaged, or spans more cells than the memory can hold."
            raise Refusal(file_name, cause, format.if_too_large) from crash
        with (job.folder / "contents").open("rb") as answer:
            return pickle.load(answer)


@cache
def _decoder() -> Pool:
    pool = Pool(__name__)
    atexit.register(pool.close)
    return pool


def work(message: str, progress: Callable[[float, str], None]) -> None:
    """The other process's side."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        for output in (1, 2):  # where Rust prints its panics
            os.dup2(nowhere.fileno(), output)
    job = _Job.model_validate_json(message)
    read = resolve_name(f"{__package__}.{job.format.reader}")
    try:
        contents = read(job.file_name, (job.folder / "data").read_bytes(), job.sheet)
    except Refusal:
        raise
    except BaseException as error:  # a panic is no Exception
        detail = str(error).partition("\n")[0][:120] or type(error).__name__
        cause = f"The {job.format.noun} is damaged or cut short ({detail})."
        raise Refusal(job.file_name, cause, COPY_AGAIN) from error
    with (job.folder / "contents").open("wb") as answer:
        pickle.dump(contents, answer)
