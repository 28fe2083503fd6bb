"""Variables: their names made distinct, and those that only add up the others."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import examples
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.records import SampleSheet
from tidenet.tables.vocabulary import TOTALS

UNNAMED = "unnamed"
_MONTH = r"(jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])(t|ch|\.)?"
_DATE = (
    rf"(?i)^(\d\d?(\. ?|[-/ ]){_MONTH}([-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d\d"
    r"|(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/\d\d|\d\d?[-/.]\d\d?[-/.]\d{4})([ T][0:]+)?)$"
)
_SERIAL_DATE = r"^(3[6-9]|4\d)\d{3}(\.0)?$"  # days since 1900, from 1998 to 2036


def distinct_names(
    written: Sequence[str], values: NDArray[np.float64], sheet: SampleSheet, notes: list[str]
) -> tuple[str, ...]:
    """Of variables that share a name, the one with the highest total keeps it, in any row order."""
    names = [name or UNNAMED for name in written]
    if "" in written:
        notes.append(f"Variables without a name are called '{UNNAMED}'.")
    if len(set(names)) == len(names):
        return tuple(names)
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
    repeated = sorted(name for name, at in rows.items() if len(at) > 1)
    times = sheet.times or [0.0] * len(sheet.names)
    samples = np.lexsort((sheet.names, times, sheet.series))

    def rank(row: int) -> tuple[float, bytes, bytes]:
        ordered = np.sort(values[row])
        return -float(np.nansum(ordered)), ordered.tobytes(), values[row, samples].tobytes()

    for name in repeated:
        free = (new for number in count(2) if (new := f"{name} ({number})") not in rows)
        for row in sorted(rows[name], key=rank)[1:]:
            names[row] = next(free)
    notes.append(
        f"Repeated names are kept apart by adding (2), (3) and so on, from the highest total down: "
        f"{examples(repeated)}."
    )
    return tuple(names)


def note_dates(variables: Sequence[str], notes: list[str]) -> None:
    """Spreadsheets turn SEPT2 and MARCH1 into dates, and those into numbers."""
    names = pl.Series(variables, dtype=pl.String)
    is_date = names.str.contains(_DATE)
    is_serial = names.str.contains(_SERIAL_DATE)
    is_other_number = names.str.contains(r"^[\d.]+$") & ~is_serial
    if not is_other_number.sum() > is_serial.sum() and 2 * is_serial.sum() <= len(names):
        is_date |= is_serial
    if dates := sorted(set(names.filter(is_date))):
        notes.append(f"A spreadsheet may have turned these names into dates: {examples(dates)}.")


def without_headings(layout: Layout, notes: list[str]) -> Layout:
    """Leave out lines such as 'Densities:', which have no values and head those below."""
    names = layout.variables
    headings = {
        row
        for row, name in enumerate(names)
        if name.endswith(":") and np.isnan(layout.values[row]).all()
    }
    if not 0 < len(headings) < len(names):
        return layout
    notes.append(f"Skipped as headings: {examples([names[row] for row in sorted(headings)])}.")
    return layout.only([row for row in range(len(names)) if row not in headings])


def without_total(layout: Layout, notes: list[str]) -> Layout:
    """Leave out the sum that a spreadsheet adds. A total that was measured stays."""
    for row, name in enumerate(layout.variables):
        if name.casefold() in TOTALS and len(layout.variables) > 2:
            others = np.delete(layout.values, row, axis=0)
            rounding = 1e-3 * np.nansum(np.abs(others), axis=0)
            if np.all(np.abs(np.nansum(others, axis=0) - layout.values[row]) <= rounding):
                notes.append(f"'{name}' is the sum of the other variables, so it is left out.")
                return layout.only([at for at in range(len(layout.variables)) if at != row])
            notes.append(f"'{name}' is kept as a variable, since it is not the sum of the others.")
    return layout


def note_switches(layout: Layout, notes: list[str]) -> None:
    """Among measured values, a variable that is only ever 0 or 1 rather marks a treatment."""
    is_off, is_on = layout.values == 0, layout.values == 1
    is_switch = (is_off | is_on).all(axis=1) & is_off.any(axis=1) & is_on.any(axis=1)
    if is_switch.any() and (layout.values % 1 > 0).any():  # rare counts are 0 or 1 too
        names = sorted(layout.variables[row] for row in np.flatnonzero(is_switch).tolist())
        notes.append(
            f"Only ever 0 or 1, but read as variables: {examples(names)}. "
            "A treatment belongs in a schedule of inputs instead."
        )
