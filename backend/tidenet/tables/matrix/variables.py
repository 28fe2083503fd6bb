"""Names of variables: made distinct, and checked for signs of trouble."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.records import SampleSheet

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
