"""Variables: their names made distinct, and those that only add up the others."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.records import SampleSheet
from tidenet.tables.vocabulary import TOTALS

UNNAMED = "unnamed"
_DATE = re.compile(r"\d{1,2}-(Mar|Sep|Oct|Dec)|(Mar|Sep|Oct|Dec)-\d\d")


def distinct_names(
    written: Sequence[str], values: NDArray[np.float64], sheet: SampleSheet, notes: list[str]
) -> tuple[str, ...]:
    """Of variables that share a name, the one with the highest total keeps it, in any row order."""
    names = [name or UNNAMED for name in written]
    if "" in written:
        notes.append(f"Variables without a name are called '{UNNAMED}'.")
    if dates := sorted(filter(_DATE.fullmatch, names)):
        notes.append(f"A spreadsheet may have turned these names into dates: {examples(dates)}.")
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
    repeated = sorted(name for name, at in rows.items() if len(at) > 1)
    if not repeated:
        return tuple(names)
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


def without_total(layout: Layout, notes: list[str]) -> Layout:
    """Leave out the sum that a spreadsheet adds. A total that was measured stays."""
    for row, name in enumerate(layout.variables):
        if name.casefold() in TOTALS and len(layout.variables) > 2:
            others = np.delete(layout.values, row, axis=0)
            rounding = 1e-3 * np.nansum(np.abs(others), axis=0)
            if np.all(np.abs(np.nansum(others, axis=0) - layout.values[row]) <= rounding):
                notes.append(f"'{name}' is the sum of the other variables, so it is left out.")
                names = [*layout.variables[:row], *layout.variables[row + 1 :]]
                return replace(layout, variables=names, values=others)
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


def check_one_rank(file_name: str, names: Sequence[str]) -> None:
    """A table of nested clades holds each organism once per rank."""
    known = set(names) - {""}
    nested = [name for name in names if "__" in name and name.rpartition("|")[0] in known]
    if nested:
        raise Refusal(
            file_name,
            f"The variables are clades at nested ranks, such as '{min(nested)}' and its parent.",
            "Keep the rows of one rank, for example the species.",
        )
