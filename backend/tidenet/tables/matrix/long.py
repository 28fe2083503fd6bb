"""Long tables: each row has a variable, a sample and one value."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.grid import Grid, as_labels
from tidenet.tables.limits import check_size
from tidenet.tables.matrix.design import distinct_samples
from tidenet.tables.matrix.design_columns import Role
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.long_columns import LongColumns, heads_values
from tidenet.tables.matrix.tidy import design_of_rows, made_up_names, written_names
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import Reading
from tidenet.tables.time_columns import units_column
from tidenet.tables.vocabulary import is_unnamed, key, note_lookalikes, words

_STATISTICS = words("sd se sem std stdev error n p pvalue pval padj qvalue fdr lower upper")
_MOST_CELLS_PER_VALUE = 1_000  # past a million cells, so that no small file fills the memory


class _Groups:
    """The rows that are alike in something, numbered in the order in which they first appear."""

    def __init__(self, marks: NDArray[np.int64]) -> None:
        is_first = pl.Series(marks).is_first_distinct()
        self.firsts = is_first.arg_true().to_numpy()
        numbers = np.arange(len(self.firsts))
        self.of_row = pl.Series(marks).replace_strict(marks[self.firsts], numbers).to_numpy()

    @classmethod
    def of_column(cls, grid: Grid, column: int) -> "_Groups":
        cells = grid.cells.gather_every(grid.width, column)
        written = cells.unique()
        typed = as_labels(written)
        return cls(cells.replace_strict(written, typed.rank("dense").cast(pl.Int64)).to_numpy())

    def __len__(self) -> int:
        return len(self.firsts)

    def within(self, other: "_Groups") -> NDArray[np.int64]:
        return self.of_row * len(other) + other.of_row

    def __mul__(self, other: "_Groups") -> "_Groups":
        return _Groups(self.within(other))

    def determine(self, other: "_Groups") -> bool:
        return np.array_equal(other.of_row[self.firsts][self.of_row], other.of_row)


@dataclass(frozen=True)
class _Column(Grid):
    """One column as a grid, so that millions of labels beside it are not tried as numbers."""

    whole: Grid | None = None
    column_of_whole: int = 0

    def place(self, row: int, column: int) -> str:
        assert self.whole is not None
        return self.whole.place(row, self.column_of_whole)


def read_long(grid: Grid, columns: LongColumns, reading: Reading, notes: list[str]) -> Layout:
    variables = _Groups.of_column(grid, columns.variable)
    plain = [at for at in columns.numeric if heads_values(grid.header[at])]
    if len(columns.numeric) == 1:
        plain = columns.numeric
    rest = [at for at in columns.numeric if at not in plain]
    groups = {at: _Groups.of_column(grid, at) for at in (*columns.roles, *rest)}
    annotations = [
        column
        for column, labels in groups.items()
        if len(labels) > 1
        and columns.roles.get(column) not in ("time", "sample")
        and variables.determine(labels)
    ]
    roles = {at: role for at, role in columns.roles.items() if at not in annotations}
    samples = _Groups(np.zeros(grid.height, dtype=np.int64))
    units = units_column(grid.take([0]))
    for column, role in roles.items():
        if role != "other" or column == units:
            samples *= groups[column]
    measures = plain + [
        column
        for column in rest
        if column not in annotations
        and not (plain and (samples.determine(groups[column]) or _is_statistic(grid, column)))
    ]
    measure = _chosen_measure(grid, measures or rest, reading.measure)
    roles |= {at: "other" for at in rest if at not in (measure, *annotations)}
    telling = [at for at, role in roles.items() if role == "other"]
    samples = _told_apart(variables, samples, [groups[at] for at in telling])
    roles = {at: role for at, role in roles.items() if samples.determine(groups[at])}
    variables, samples = _without_repeats(grid, columns.variable, roles, variables, samples, notes)

    notes.append(
        f"Each row is one value, '{grid.title(measure)}', "
        f"of the variable under '{grid.title(columns.variable)}'."
    )
    known = (columns.variable, measure, *roles, *annotations)
    if unused := [name for at, name in enumerate(grid.header) if name and at not in known]:
        notes.append(f"Not used: {examples(sorted(unused))}.")
    values = _pivoted(grid, measure, reading, variables, samples, notes)
    by_variable, by_sample = (
        grid.take(variables.firsts.tolist()),
        grid.take(samples.firsts.tolist()),
    )
    written = written_names(by_sample, {at: r for at, r in roles.items() if at not in rest})
    names, *others = map(distinct_samples, written or [made_up_names(by_sample, roles)])
    variable_names = by_variable.column(columns.variable).to_list()
    if values.size > grid.height:
        note_lookalikes(variable_names, notes)
    return Layout(
        orientation="long",
        variables=variable_names,
        values=values,
        samples=names,
        design=partial(
            design_of_rows, by_sample, Numbers(by_sample, reading.decimal), roles, written
        ),
        other_samples=others,
        names_heading=grid.title(columns.variable),
        annotations=[(grid.title(at), by_variable.column(at)) for at in annotations],
        measures=[grid.title(column) for column in measures],
    )


def _is_statistic(grid: Grid, column: int) -> bool:
    return key(grid.header[column]) in _STATISTICS or is_unnamed(grid.header[column])


def _chosen_measure(grid: Grid, columns: list[int], chosen: str | None) -> int:
    titles = [grid.title(column) for column in columns]
    if chosen in titles:
        return columns[titles.index(chosen)]
    if chosen is None and len(columns) == 1:
        return columns[0]
    raise Refusal(
        grid.place(-1, columns[-1]),
        f"This looks like a long table, and each of {examples(titles)} could hold its values."
        if chosen is None
        else f"The values are not under '{chosen[:40]}', but under {examples(titles)}.",
        "Choose one with the option 'measure'. If each of these columns is a variable, set "
        "'orientation' to 'columns'.",
        Question("measure", titles),
    )


def _occurrences(variables: _Groups, samples: _Groups) -> NDArray[np.int64]:
    """How many earlier rows have the same variable and sample."""
    cells = pl.DataFrame({"cell": variables.within(samples)})
    if cells.n_unique() == len(cells):
        return np.zeros(len(cells), dtype=np.int64)
    return cells.select(pl.int_range(pl.len()).over("cell")).to_series().to_numpy()


def _told_apart(variables: _Groups, samples: _Groups, columns: list[_Groups]) -> _Groups:
    """Split samples by columns of any name that tell repeats apart, and are not ids of values."""
    for labels in columns:
        if samples.determine(labels):
            continue
        repeats = _occurrences(variables, samples)
        if not repeats.any():
            break
        finer = samples * labels
        left = _occurrences(variables, finer)
        is_dense = len(finer * _Groups(left)) <= 1.5 * len(samples * _Groups(repeats))
        if is_dense and np.count_nonzero(left) < np.count_nonzero(repeats):
            samples = finer
    return samples


def _without_repeats(
    grid: Grid,
    column: int,
    roles: dict[int, Role],
    variables: _Groups,
    samples: _Groups,
    notes: list[str],
) -> tuple[_Groups, _Groups]:
    """Repeats of most variables are replicates, and of a few throughout are repeated names."""
    repeats = _occurrences(variables, samples)
    if not repeats.any():
        return variables, samples
    firsts, seconds = (
        np.bincount(variables.of_row[repeats == nth], minlength=len(variables)) for nth in (0, 1)
    )
    if 2 * np.count_nonzero(seconds) > len(variables):
        notes.append("Rows that repeat a variable and a sample are replicates, in their order.")
        return variables, samples * _Groups(repeats)
    is_sporadic = ((seconds > 0) & (seconds < firsts))[variables.of_row] & (repeats > 0)
    if not is_sporadic.any():
        return variables * _Groups(repeats), samples
    row = int(is_sporadic.argmax())
    cells = variables.within(samples)
    by = examples([grid.title(at) for at in roles])
    raise Refusal(
        grid.place(row, column),
        f"'{grid.cell(row, column)[:40]}' has a value for the same {by or 'sample'} in line "
        f"{grid.lines[(cells == cells[row]).argmax()]}.",
        "Remove one of the rows, or tell them apart in a column 'replicate'.",
    )


def _pivoted(
    grid: Grid,
    column: int,
    reading: Reading,
    variables: _Groups,
    samples: _Groups,
    notes: list[str],
) -> NDArray[np.float64]:
    size = len(variables) * len(samples)
    check_size(grid.file_name, size, "cells")
    if size > max(10**6, _MOST_CELLS_PER_VALUE * grid.height):
        raise Refusal(
            grid.file_name,
            f"The {len(variables):,} variables and {len(samples):,} samples hardly ever meet.",
            "Remove any column that numbers the rows, so that variables share their samples.",
        )
    cells = grid.cells.gather_every(grid.width, column)
    alone = _Column(grid.file_name, [""], cells, grid.header_line, grid.lines)
    numbers = Numbers(replace(alone, whole=grid, column_of_whole=column), reading.decimal)
    values = np.full((len(variables), len(samples)), np.nan)
    values[variables.of_row, samples.of_row] = numbers.take([0], notes)[:, 0]
    if size > grid.height:
        notes.append(f"Values that have no row are missing, not 0: {size - grid.height:,} of them.")
    return values
