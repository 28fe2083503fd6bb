"""Columns of times, whose units stand in the cells, in the header or in a column of their own."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.numbers import Numbers
from tidenet.tables.times import (
    Time,
    doubtful_comma,
    doubtful_m,
    on_one_scale,
    time_in,
    unit_of,
)
from tidenet.tables.vocabulary import key, words

UNIT_HEADINGS = words("unit units timeunit timeunits")


def read_times(
    grid: Grid,
    numbers: Numbers,
    units: Mapping[int, str | None],
    notes: list[str],
    known: Mapping[tuple[int, int], Time | None] | None = None,
) -> tuple[NDArray[np.float64], str | None]:
    """The columns in `units`, which gives their headers' units, on one scale and NaN at gaps.

    `known` has the times of cells that were read in another way, and None for those to skip.
    """
    columns = list(units)
    known = known or {}
    is_given = ~numbers.missing[:, columns]
    for (row, column), time in known.items():
        is_given[row, columns.index(column)] = time is not None
    cells = [(row, columns[at]) for row, at in np.argwhere(is_given).tolist()]
    if numbers.text[:, columns].any() or any(known.values()):
        others = iter(_written_times(grid, [cell for cell in cells if cell not in known]))
        written = [known.get(cell) or next(others) for cell in cells]
    else:
        amounts = numbers.take(columns, notes)[is_given].tolist()
        written = [Time(Fraction(repr(amount)), None, 0, 0) for amount in amounts]
    by_row = [""] * grid.height if (at := units_column(grid)) is None else grid.column(at).to_list()
    times = [
        replace(time, unit=time.unit or unit_of(by_row[row]) or units[column])
        for time, (row, column) in zip(written, cells, strict=True)
    ]
    scaled = on_one_scale(times, notes)
    if scaled is None:
        bare = cells[int(np.argmax([time.unit is None and time.amount != 0 for time in times]))]
        raise Refusal(
            grid.place(*bare),
            f"'{grid.cell(*bare)}' has no unit, while other times have one.",
            "Give every time a unit, or none.",
        )
    values = np.full(is_given.shape, np.nan)
    values[is_given] = scaled[0]
    return values, scaled[1]


def units_column(grid: Grid) -> int | None:
    """A column called 'unit' may also be that of a dose or of the values."""
    headed = (at for at, name in enumerate(grid.header) if key(name) in UNIT_HEADINGS)
    return next((at for at in headed if any(map(unit_of, grid.column(at).unique()))), None)


def _written_times(grid: Grid, cells: list[tuple[int, int]]) -> list[Time]:
    texts = [grid.cell(*cell) for cell in cells]
    known = {text: time_in(text) for text in set(texts)}
    if doubtful := doubtful_comma(texts):
        raise Refusal(
            grid.place(*cells[texts.index(doubtful)]),
            f"The comma in '{doubtful[:40]}' may mark decimals or thousands.",
            "Write the time without a comma.",
        )
    times = []
    for cell, text in zip(cells, texts, strict=True):
        if (time := known[text]) is None:
            raise Refusal(
                grid.place(*cell),
                f"No time can be read from '{text[:40]}'.",
                "Write each time as a number, with or without a unit: 0, 30min, 1.5 h, day 3.",
            )
        times.append(time)
    if doubtful := doubtful_m(texts, times):
        raise Refusal(
            grid.place(*cells[texts.index(doubtful)]),
            f"'{doubtful[:40]}' may be minutes or months.",
            "Write the unit as 'min' or 'mo'.",
        )
    return times
