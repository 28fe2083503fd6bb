"""Declared inputs: a row for each stretch of time in which a drug or diet was on."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.grid import Grid
from tidenet.tables.lists import filled_columns, list_in
from tidenet.tables.matrix.design_columns import role_named
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Event, Schedule
from tidenet.tables.source import Source
from tidenet.tables.time_columns import read_times, units_column
from tidenet.tables.times import heading_unit, time_heading
from tidenet.tables.vocabulary import key, note_lookalikes, words

_NAMES = words("input treatment perturbation intervention event drug antibiotic diet stimulus")
_BOUNDS = {"start": "starts?|begins?|from|onset", "end": "ends?|stops?|to|until|finish"}
_EVERY_SERIES = ("", "all", "All", "NA")  # 'ALL' is a leukaemia
_USE_THE_HEADER = "Use the header: name, start, end and, if the series differ, series."


def read_schedule(file: Source, reading: Reading = AUTOMATIC) -> Schedule:
    notes: list[str] = []
    grid = list_in(read_rows(file, reading.sheet), _is_header, notes)
    at = _columns(grid, notes)
    names = grid.filled_column(at["name"], "input's name")
    starts, ends, unit = _stretches(grid, Numbers(grid, reading.decimal), at, notes)
    series = grid.labels(at["series"]) if "series" in at else [""] * grid.height
    events = [
        Event(name, start, end, None if one in _EVERY_SERIES else one)
        for name, start, end, one in zip(names, starts.tolist(), ends.tolist(), series, strict=True)
    ]
    note_lookalikes(names, notes)
    if endless := sorted({event.name for event in events if event.end == np.inf}):
        notes.append(f"Inputs without an end stay on: {examples(endless)}.")
    if general := sorted({event.name for event in events if event.series is None}):
        notes.append(f"Inputs without a series apply to every series: {examples(general)}.")
    return Schedule(_merged(events, notes), unit, tuple(dict.fromkeys(notes)))


def _as_time_heading(name: str, bound: str) -> str | None:
    """'Start day' as 'time day' and 'end (h)' as 'time (h)'; None for 'end date' or 'dose'."""
    spaced = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name)
    rest, found = re.subn(rf"(?i)\b(t ?)?({_BOUNDS[bound]})(\b|(?=time|day))", "", spaced, count=1)
    return next(filter(time_heading, (f"time {rest}", rest)), None) if found else None


def _role(name: str) -> str | None:
    if key(name) == "name" or key(name).removesuffix("name") in _NAMES:
        return "name"
    if role_named(name) in ("subject", "condition") and key(name) != "dose":
        return "series"
    return next((bound for bound in _BOUNDS if _as_time_heading(name, bound)), None)


def _is_header(cells: list[str]) -> bool:
    roles = set(map(_role, cells)) - {None}
    return "start" in roles and len(roles) > 1


def _columns(grid: Grid, notes: list[str]) -> dict[str, int]:
    at = {}
    for role in ("name", "start", "end", "series"):
        fitting = [column for column, name in enumerate(grid.header) if _role(name) == role]
        best = [column for column in fitting if key(grid.header[column]) == role] or fitting
        if len(best) > 1:
            titles = examples([grid.header[column] for column in best])
            raise Refusal(
                grid.place(-1, best[1]),
                f"Each of {titles} could be the {role}.",
                f"Call one of them, and only one, '{role}'.",
            )
        if best:
            at[role] = best[0]
    place = f"{grid.file_name}, line {grid.header_line}"
    for role in ("start", "name"):
        if role not in at:
            raise Refusal(place, f"No column is headed as the input's {role}.", _USE_THE_HEADER)
    used = {*at.values(), units_column(grid)}
    unused = [grid.title(column) for column in filled_columns(grid) if column not in used]
    if unused and "end" not in at:
        raise Refusal(
            place,
            f"No column is headed as the end, and {examples(unused)} may or may not give it.",
            "Add a column 'end', and leave it empty for inputs that stay on.",
        )
    if unused:
        notes.append(f"Not used: {examples(sorted(unused))}.")
    return at


def _stretches(
    grid: Grid, numbers: Numbers, at: dict[str, int], notes: list[str]
) -> tuple[NDArray[np.float64], NDArray[np.float64], str | None]:
    """Starts, ends and their unit. A unit in one of the two headers holds for both."""
    own = {
        at[bound]: heading_unit(_as_time_heading(grid.header[at[bound]], bound) or "")
        for bound in _BOUNDS
        if bound in at
    }
    shared = next(filter(None, own.values()), None)
    units = {column: unit or shared for column, unit in own.items()}
    times, unit = read_times(grid, numbers, units, notes)
    starts = times[:, 0]
    ends = np.nan_to_num(times[:, 1], nan=np.inf) if "end" in at else np.full(grid.height, np.inf)
    if np.isnan(starts).any():
        place = grid.place(int(np.isnan(starts).argmax()), at["start"])
        raise Refusal(place, "The start is missing.", "Fill in the time, or remove the row.")
    if (ends <= starts).any():
        raise Refusal(
            grid.place(int((ends <= starts).argmax()), at["end"]),
            "The input does not end after it starts.",
            "Correct the times. For a single dose, give the time over which it acts.",
        )
    return starts, ends, unit


def _merged(events: Iterable[Event], notes: list[str]) -> tuple[Event, ...]:
    """Sorted, with overlapping stretches of one input joined so that no time counts twice."""
    merged: list[Event] = []
    for event in sorted(events, key=lambda one: (one.name, one.series or "", one.start)):
        last = merged[-1] if merged else None
        if (
            last
            and (last.name, last.series) == (event.name, event.series)
            and event.start < last.end
        ):
            merged[-1] = replace(last, end=max(last.end, event.end))
            notes.append(f"Overlapping stretches of '{event.name}' are joined.")
        else:
            merged.append(event)
    return tuple(merged)
