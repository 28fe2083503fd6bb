"""Reading a dataset: which way the table lies, then its values and its design."""

from collections.abc import Collection, Sequence

import numpy as np

from tidenet.errors import Refusal
from tidenet.tables.formats import read_rows
from tidenet.tables.grid import Grid
from tidenet.tables.header import table_in
from tidenet.tables.matrix.design import sample_sheet
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.matrix.sheet import Sheet
from tidenet.tables.matrix.tidy import read_tidy
from tidenet.tables.matrix.variables import (
    check_one_rank,
    distinct_names,
    note_switches,
    without_total,
)
from tidenet.tables.matrix.wide import names_column, read_wide
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Dataset
from tidenet.tables.source import Source
from tidenet.tables.times import time_heading
from tidenet.tables.vocabulary import TOTALS, heads_variables, key, note_lookalikes

_MOST_NAMED_SAMPLES = 5_000  # a longer first column is not searched for times


def read_dataset(
    file: Source,
    samples: Source | None = None,
    reading: Reading = AUTOMATIC,
    aliases: Source | None = None,
) -> Dataset:
    notes: list[str] = []
    sheet = Sheet.read(samples) if samples else None
    listed = sheet.cells() if sheet else set()
    layout = _read_layout(table_in(read_rows(file), notes), reading, listed, notes)
    layout = without_total(layout, notes)
    note_switches(layout, notes)
    check_one_rank(file.name, layout.variables)
    if sheet is None:
        design = layout.design
        notes.extend(layout.design_notes)
    elif layout.samples is None:
        raise Refusal(
            file.name,
            "The rows have no sample names that the sample sheet could refer to.",
            "Add a column named 'sample', or leave out the sheet.",
        )
    else:
        design = sheet.design_of(layout.samples, layout.design, reading.decimal, notes)
    described = sample_sheet(layout.samples, design, reading.repeats, notes)
    note_lookalikes(described.series, notes)
    variables = distinct_names(layout.variables, layout.values, described, notes)
    values = np.ascontiguousarray(layout.values)
    return Dataset(variables, values, described, tuple(dict.fromkeys(notes)), kind=reading.values)


def _read_layout(grid: Grid, reading: Reading, listed: Collection[str], notes: list[str]) -> Layout:
    if reading.orientation != "columns" and _has_time_row(grid):
        grid = grid.turned()
    numbers = Numbers(grid, reading.decimal)
    orientation = "columns" if grid.turned_from else reading.orientation
    if orientation == "auto":
        orientation = "columns" if _has_samples_in_rows(grid, numbers, listed) else "rows"
    if orientation == "rows":
        return read_wide(grid, numbers, notes)
    if not grid.turned_from and _ends_in_a_total(grid):
        notes.append(f"Skipped line {grid.lines[-1]}, a total.")
        grid = grid.take(list(range(grid.height - 1)))
        numbers = Numbers(grid, reading.decimal)
    return read_tidy(grid, numbers, listed, notes)


def _ends_in_a_total(grid: Grid) -> bool:
    """A label that recurs, as that of total RNA does, is no spreadsheet's sum."""
    *others, last = grid.labels(0)
    return last.casefold() in TOTALS and bool(others) and last not in others


def _has_time_row(grid: Grid) -> bool:
    """Whether the table is a tidy one on its side, with rows for time and perhaps subject."""
    names = grid.column(0)
    return any(map(time_heading, names.filter(names.str.contains("(?i)^time"))))


def _has_samples_in_rows(grid: Grid, numbers: Numbers, listed: Collection[str]) -> bool:
    corner, *others = grid.header
    if time_heading(corner) or corner == "t":
        # Above names of variables, 'time' describes the header instead.
        return not (numbers.text[:, 0].all() and _give_times(others))
    headings = [match for name in others if (match := time_heading(name))]
    if any(not match["alone"] for match in headings):
        return True
    names = names_column(grid, numbers)
    if names is None:
        return not heads_variables(corner) and not _give_times(grid.header)
    labels = grid.labels(names)
    if listed:
        in_header = np.mean([name in listed for name in grid.header])
        return bool(np.mean([name in listed for name in labels]) > in_header)
    if (headings or "t" in others) and 2 * len(set(labels)) <= len(labels):
        return True
    if heads_variables(grid.header[names]) and key(grid.header[names]) not in ("id", "name"):
        return False
    return bool(headings) or (
        len(labels) <= _MOST_NAMED_SAMPLES
        and _give_times(labels, guess=False)
        and not _give_times([name for at, name in enumerate(grid.header) if at != names])
    )


def _give_times(names: Sequence[str], *, guess: bool = True) -> bool:
    named = [name for name in names if name]
    return bool(named) and design_from_names(named, [], guess=guess).times is not None
