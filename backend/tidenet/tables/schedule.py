"""Declared inputs: a row for each stretch of time in which a drug or diet was on."""

import numpy as np

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.lists import list_in
from tidenet.tables.matrix.design_columns import labels_in
from tidenet.tables.numbers import Numbers
from tidenet.tables.records import Event, Schedule
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import key, words

_HEADINGS = {
    "name": words("name input treatment perturbation drug diet"),
    "start": words("start from begin"),
    "end": words("end to stop until"),
    "series": words("series subject mouse condition"),
}


def read_schedule(file: Source) -> Schedule:
    notes: list[str] = []
    grid = list_in(read_rows(file), lambda cells: "start" in _columns(cells), notes)
    at = _columns(grid.header)
    if not {"name", "start"} <= at.keys():
        raise Refusal(
            f"{file.name}, line {grid.header_line}",
            f"The columns {examples(grid.header)} do not give each input's name and start.",
            "Use the header: name, start, end, and optionally series.",
        )
    names, _ = grid.filled_column(at["name"], "name"), grid.filled_column(at["start"], "start")
    times = Numbers(grid).take([at["start"], at.get("end", at["start"])], notes)
    starts, ends = times[:, 0], np.nan_to_num(times[:, 1], nan=np.inf)
    ends = ends if "end" in at else np.full(len(starts), np.inf)
    if not (ends > starts).all():
        place = grid.place(int(np.argmin(ends > starts)), at["start"])
        raise Refusal(place, "The input does not end after it starts.", "Correct the times.")
    series = labels_in(grid, at["series"]) if "series" in at else [""] * grid.height
    rows = zip(names, starts.tolist(), ends.tolist(), series, strict=True)
    events = (Event(name, start, end, one or None) for name, start, end, one in rows)
    return Schedule(tuple(dict.fromkeys(events)), notes=tuple(notes))


def _columns(header: list[str]) -> dict[str, int]:
    named = [(key(cell), at) for at, cell in enumerate(header)][::-1]
    return {role: at for role, known in _HEADINGS.items() for word, at in named if word in known}
