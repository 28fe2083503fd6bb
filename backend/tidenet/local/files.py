"""From paths to the records that an analysis takes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from click import format_filename

from tidenet.analyses.arguments import Slot, parse
from tidenet.analyses.execute import Input
from tidenet.analyses.kinds import COMPANIONS, Kind
from tidenet.analyses.run_folder import Origin, sha256, table_path
from tidenet.errors import Refusal
from tidenet.local.output import earlier_run
from tidenet.tables.reading import Reading
from tidenet.tables.records import Network
from tidenet.tables.source import Source

AnyPath = str | os.PathLike[str]
FILE_OPTIONS = (*COMPANIONS, *Reading.model_fields)


class File:
    """An input and how to read it, as in `File("book.xlsx", sheet="factors")`.

    The options are `samples`, `aliases` and the overrides of `Reading`.
    """

    def __init__(self, path: AnyPath, /, **options: AnyPath | None) -> None:
        self.path = Path(path)
        self.options = {name: value for name, value in options.items() if value is not None}

    @property
    def companions(self) -> dict[str, Source]:
        given = (role for role in COMPANIONS if role in self.options)
        return {role: source(Path(self.options[role])) for role in given}

    @property
    def reading(self) -> Reading:
        overrides = {name: one for name, one in self.options.items() if name not in COMPANIONS}
        return parse(Reading, overrides)

    @property
    def paths(self) -> list[Path]:
        return [self.path, *(companion.path for companion in self.companions.values())]


def as_file(given: AnyPath | File, options: Mapping[str, Any]) -> File:
    if isinstance(given, File):
        return File(given.path, **{**given.options, **options})
    return File(given, **options)


def source(path: Path) -> Source:
    return Source(path, format_filename(path, shorten=True))


def read_input(slot: Slot, file: File) -> Input:
    path, kind = file.path, slot.kind
    for needed in file.paths:
        if not needed.exists():
            raise Refusal(str(needed), "There is no such file.", "Check its name and folder.")
    if kind.record is Network and _is_edges_of_a_run(path):
        path = path.parent
    if isinstance(kind, Kind) and not path.is_dir():
        given, companions, reading = source(path), file.companions, file.reading
        record = kind.read(given, reading=reading, **companions)
        return Input(record, Origin.of_files(given, companions, reading))
    if not kind.from_run:
        raise Refusal(str(path), "This is a folder.", "Give a file.")
    if not path.is_dir() or earlier_run(path) is None:
        raise Refusal(
            str(path),
            "This is not the folder of a run.",
            f"Give {'a file, or ' if isinstance(kind, Kind) else ''}the --out folder of an "
            "earlier `tidenet run`.",
        )
    name = source(path.resolve()).name
    return Input(kind.read_run(path, name), Origin.of_run(path, name))


def _is_edges_of_a_run(path: Path) -> bool:
    """Unchanged and still in its run's folder, which knows how they were inferred."""
    if path.name != "edges.tsv" or (run := earlier_run(path.parent)) is None:
        return False
    return run.files.get(path.name) == sha256(path) and table_path(path.parent, "edges").exists()
