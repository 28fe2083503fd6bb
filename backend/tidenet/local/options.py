"""The options of a run, here or on a server. This loads none of the numerical code."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from click import format_filename

from tidenet.errors import Refusal
from tidenet.tables.reading import Reading
from tidenet.tables.source import Source

AnyPath = str | os.PathLike[str]
COMPANION_OPTIONS = ("samples", "aliases")
FILE_OPTIONS = (*COMPANION_OPTIONS, *Reading.model_fields)


class File:
    """An input and how to read it, as in `File("book.xlsx", sheet="factors")`.

    The options are `samples`, `aliases` and the overrides of `Reading`.
    """

    def __init__(self, path: AnyPath, /, **options: AnyPath | None) -> None:
        self.path = Path(path)
        self.options = {name: value for name, value in options.items() if value is not None}

    @property
    def companions(self) -> dict[str, Source]:
        given = (role for role in COMPANION_OPTIONS if role in self.options)
        return {role: source(Path(self.options[role])) for role in given}

    @property
    def overrides(self) -> dict[str, AnyPath]:
        return {name: one for name, one in self.options.items() if name not in COMPANION_OPTIONS}

    @property
    def reading(self) -> Reading:
        from tidenet.analyses.arguments import parse

        return parse(Reading, self.overrides)

    @property
    def paths(self) -> list[Path]:
        return [self.path, *(companion.path for companion in self.companions.values())]

    def must_exist(self) -> None:
        for path in self.paths:
            if not path.exists():
                raise Refusal(str(path), "There is no such file.", "Check its name and folder.")


def as_file(given: AnyPath | File, options: Mapping[str, Any]) -> File:
    if isinstance(given, File):
        return File(given.path, **{**given.options, **options})
    return File(given, **options)


def source(path: Path) -> Source:
    return Source(path, format_filename(path, shorten=True))


class Wanted(Protocol):
    """One input of an analysis."""

    @property
    def name(self) -> str: ...
    @property
    def required(self) -> bool: ...
    @property
    def description(self) -> str: ...


def sort_options(
    wanted: Sequence[Wanted], options: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The inputs, with each path as a `File`, and the parameters."""
    given = {name: value for name, value in options.items() if value is not None}
    reading = {name: given.pop(name) for name in FILE_OPTIONS if name in given}
    inputs = {}
    for slot in wanted:
        if slot.name in given:
            one = given.pop(slot.name)
            if isinstance(one, str | os.PathLike | File):
                one, reading = as_file(one, reading), {}
            elif reading:
                cause = f"The input '{slot.name}' is not a file, so it cannot be read another way."
                raise Refusal(next(iter(reading)), cause, "Leave it out, or give the file.")
            inputs[slot.name] = one
        elif slot.required:
            raise Refusal(slot.name, "This input is missing.", f"Give it. {slot.description}")
    return inputs, given


@contextmanager
def asking_about(name: str, *, is_main_data: bool) -> Iterator[None]:
    """A question about any input but the matrix is answered with `--reading-of`."""
    try:
        yield
    except Refusal as refusal:
        if (question := refusal.question) and not is_main_data:
            refusal.question = replace(question, option=f"reading-of {name} {question.option}")
        raise
