"""Total biomass: a row for each sample, with one or more measurements."""

import numpy as np

from tidenet.errors import Refusal
from tidenet.tables.formats import read_rows
from tidenet.tables.lists import filled_columns, list_in
from tidenet.tables.matrix.design_columns import labels_in
from tidenet.tables.numbers import Numbers, is_number
from tidenet.tables.records import Totals
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import key


def read_totals(file: Source) -> Totals:
    notes: list[str] = []
    grid = list_in(read_rows(file), lambda cells: not any(map(is_number, cells)), notes)
    numbers, columns, samples = Numbers(grid), filled_columns(grid), None
    if numbers.text_columns()[columns[0]] or key(grid.header[columns[0]]).startswith("sample"):
        samples = tuple(labels_in(grid, columns.pop(0)))
    if not columns:
        raise Refusal(file.name, "It has no column of numbers.", "Add each sample's total.")
    values = numbers.take(columns, notes)
    is_measured = values > 0
    logs = np.log(np.where(is_measured, values, 1.0)).sum(axis=1)
    counts = is_measured.sum(axis=1)
    if len(columns) > 1:
        notes.append(f"Each total is the geometric mean of {len(columns)} measurements.")
    means = (float(np.exp(log / n)) if n else None for log, n in zip(logs, counts, strict=True))
    return Totals(tuple(means), samples, tuple(notes))
