"""Total biomass: a row for each sample, with one or more measurements."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.grid import Grid
from tidenet.tables.header import as_wide_as_the_rows
from tidenet.tables.lists import filled_columns
from tidenet.tables.matrix.design_columns import find_roles, role_named
from tidenet.tables.matrix.sample_names import counts_up
from tidenet.tables.numbers import MISSING, Numbers, is_number
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Totals
from tidenet.tables.rows import HEADER_SEARCH, Rows
from tidenet.tables.source import Source
from tidenet.tables.times import time_heading
from tidenet.tables.vocabulary import is_unnamed, key, words

_TOTALS = words("total totals biomass totalbiomass")
_REPEAT_MARK = re.compile(r"(?<!\d)\d\d?$|(?<![^\W_])[A-Za-z]$")
_LOGARITHM = re.compile(r"(?i)(?<![a-z])(log|(ln|lg|ct|cq)(?![a-z]))")
_USE_THE_HEADER = (
    "Use the header 'sample' and 'total', or 'total1', 'total2' for repeated readings."
)


def read_totals(file: Source, reading: Reading = AUTOMATIC) -> Totals:
    notes: list[str] = []
    grid = _table(read_rows(file, reading.sheet), notes)
    numbers = Numbers(grid, reading.decimal)
    names, measured = _columns(grid, numbers) if any(grid.header) else _bare_columns(grid, numbers)
    if grid.height == 1:
        raise Refusal(
            f"{file.name}, line {grid.lines[0]}",
            "There is only one row of totals.",
            "Give each sample a row of its own.",
        )
    titles = examples([grid.title(column) for column in measured])
    notes.append(
        f"Each total is {'the geometric mean of' if measured[1:] else 'read from'} {titles}."
    )
    if unused := [grid.title(at) for at in filled_columns(grid) if at not in (names, *measured)]:
        notes.append(f"Not used: {examples(sorted(unused))}.")
    if names is None:
        notes.append("The totals have no sample names, so they follow the order of the samples.")
    samples = None if names is None else _sample_names(grid, names)
    return Totals(
        _geometric_means(_readings(grid, numbers, measured, notes)), samples, tuple(notes)
    )


def _table(rows: Rows, notes: list[str]) -> Grid:
    """The header, if any, is the fullest row of words above the first number or gap."""
    rows = rows.without_comments(notes).without_total(notes)
    above = {}
    for row in range(min(len(rows), HEADER_SEARCH)):
        cells = [cell for cell in rows[row] if cell]
        is_data = any(is_number(cell) or cell.lower() in MISSING for cell in cells)
        if is_data and "sample" not in map(role_named, cells):
            break
        is_telling = any(role_named(cell) == "sample" or key(cell) in _TOTALS for cell in cells)
        above[row] = len(cells), is_telling
    if not above:
        return rows.grid(None)
    table = rows.starting_at(max(above, key=above.__getitem__), notes)
    return table.grid(as_wide_as_the_rows(table[0], table, notes))


def _bare_columns(grid: Grid, numbers: Numbers) -> tuple[int | None, list[int]]:
    """Without a header, a second number could be a sample's id or time."""
    columns = filled_columns(grid)
    names = columns.pop(0) if len(columns) > 1 and numbers.text_columns()[columns[0]] else None
    if len(columns) != 1:
        raise Refusal(
            f"{grid.file_name}, line {grid.lines[0]}",
            "No header says which column holds the totals.",
            _USE_THE_HEADER,
        )
    return names, columns


def _columns(grid: Grid, numbers: Numbers) -> tuple[int | None, list[int]]:
    """The column of sample names, if there is one, and those of the measurements."""
    described = find_roles(grid, numbers)
    filled = filled_columns(grid)
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for column in filled:
        if not is_unnamed(grid.header[column]):
            groups[key(_split_heading(grid.header[column])[0])].append(column)
    numeric = [group for group in groups.values() if set(group) - described.keys()]
    best = [group for stem, group in groups.items() if stem in _TOTALS] or numeric
    if len(best) != 1 or not _are_repeats([grid.header[column] for column in best[0]]):
        titles = [grid.title(column) for group in best for column in group]
        cause = f"It is not clear which of {examples(titles)} hold the totals."
        raise Refusal(
            f"{grid.file_name}, line {grid.header_line}",
            cause if best else "No column of numbers is headed as the totals.",
            _USE_THE_HEADER,
        )
    return _names_column(grid, numbers, [at for at in filled if at not in best[0]]), best[0]


def _names_column(grid: Grid, numbers: Numbers, others: list[int]) -> int | None:
    """The one headed so, or else another that varies, text before numbers."""
    headed = [at for at, name in enumerate(grid.header) if role_named(name) == "sample"]
    varying = [
        at for at in others if grid.column(at).n_unique() > 1 and not _numbers_the_rows(grid, at)
    ]
    is_text = numbers.text_columns()
    names = min(headed or varying, key=lambda at: not is_text[at], default=None)
    if names is not None and is_unnamed(grid.header[names]) and not is_text[names]:
        raise Refusal(
            grid.place(0, names),
            "These numbers have no header: they may name samples, or end at a decimal comma.",
            "Give a column of names under 'sample', beside the totals.",
        )
    return names


def _split_heading(name: str) -> tuple[str, str]:
    """'qPCR_2 (copies/g)' as 'qPCR_' and '2'."""
    plain = re.sub(r"\s*[(\[].*", "", name)
    mark = _REPEAT_MARK.search(plain)
    return (plain[: mark.start()], mark[0]) if mark else (plain, "")


def _are_repeats(names: list[str]) -> bool:
    """'mass1' and 'mass2' measure one sample again; 'day1' and 'day2' do not."""
    stems, marks = zip(*map(_split_heading, names), strict=True)
    are_times = time_heading(stems[0]) or key(stems[0]) in ("t", "d")
    return len(names) == 1 or (counts_up(marks) and not are_times)


def _numbers_the_rows(grid: Grid, column: int) -> bool:
    counts = ([str(row + first) for row in range(grid.height)] for first in (0, 1))
    return is_unnamed(grid.header[column]) and grid.labels(column) in counts


def _sample_names(grid: Grid, column: int) -> tuple[str, ...]:
    grid.filled_column(column, "sample's name")
    rows: dict[str, int] = {}
    for row, name in enumerate(grid.labels(column)):
        if rows.setdefault(name, row) != row:
            raise Refusal(
                grid.place(row, column),
                f"Sample '{name[:40]}' is listed twice, first in line {grid.lines[rows[name]]}.",
                "Give each sample one row, with its name under 'sample' and repeated readings "
                "side by side.",
            )
    return tuple(rows)


def _readings(
    grid: Grid, numbers: Numbers, columns: list[int], notes: list[str]
) -> NDArray[np.float64]:
    """Positive, or NaN where nothing was measured."""
    remedy = "Give amounts on a linear scale, and leave the cell empty where none was measured."
    for column in columns:
        if _LOGARITHM.search(grid.header[column]):
            raise Refusal(grid.place(-1, column), "These look like logarithms or cycles.", remedy)
    values = numbers.take(columns, notes)
    for row, at in np.argwhere(values < 0).tolist():
        cause = f"'{grid.cell(row, columns[at])[:40]}' is negative, which no total can be."
        raise Refusal(grid.place(row, columns[at]), cause, remedy)
    if not (values > 0).any():
        raise Refusal(grid.file_name, "No total is above 0.", remedy)
    if zeros := np.count_nonzero(values == 0):
        notes.append(f"Readings of 0 count as not measured: {zeros:,} of them.")
    return np.where(values > 0, values, np.nan)


def _geometric_means(readings: NDArray[np.float64]) -> tuple[float | None, ...]:
    # Sorted, so that the order of the columns does not reach the last digit.
    rows = (np.sort(row[~np.isnan(row)]) for row in readings)
    return tuple(float(np.prod(row ** (1 / len(row)))) if len(row) else None for row in rows)
