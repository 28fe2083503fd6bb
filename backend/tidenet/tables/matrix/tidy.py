"""Tables with a sample in each row and a variable in each column."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.annotation_columns import numbers_rows
from tidenet.tables.matrix.column_design import ColumnDesign
from tidenet.tables.matrix.design import Design, distinct_samples, with_restarts
from tidenet.tables.matrix.design_columns import Role, find_roles
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.long_columns import heads_values
from tidenet.tables.matrix.matching import matches
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.matrix.subcolumns import as_replicates, with_names_spread
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.numbers import Numbers
from tidenet.tables.time_columns import UNIT_HEADINGS
from tidenet.tables.times import heads_dates
from tidenet.tables.vocabulary import heads_variables, key, words

CLASS_HEADINGS = words("label class")
_NAMING: tuple[Role, ...] = ("sample", "subject", "condition", "replicate", "other", "batch")


def read_tidy(grid: Grid, numbers: Numbers, listed: Collection[str], notes: list[str]) -> Layout:
    """`listed` has the sample sheet's names, which may show that numbers name the samples."""
    grid = with_names_spread(grid, numbers)
    roles = find_roles(grid, numbers)
    if not roles and listed and grid.column(0).is_unique().all():
        roles = {0: "sample"} if len(matches(grid.labels(0), listed)) == grid.height else {}
    if has_classes(grid) and "time" not in roles.values():
        roles[1] = "condition"
        if not numbers.text[:, 1].any():
            notes.append(f"If the numbers in '{grid.header[1]}' are times, rename it 'time'.")
    counting = [
        at for at in range(grid.width) if at not in roles and numbers_rows(grid, numbers, at)
    ]
    if counting:
        notes.append(f"Left out as row numbers: {examples([grid.header[at] for at in counting])}.")
    is_empty = numbers.empty_columns()
    columns = [
        column
        for column, name in enumerate(grid.header)
        if column not in roles and column not in counting and (name or not is_empty[column])
    ]
    _check_variables(grid, roles, columns, is_empty)
    notes.append(f"Each {'row' if grid.turned_from else 'column'} is a variable.")
    written = written_names(grid, roles)

    def design(labels: TimeLabels, said: list[str]) -> Design:
        return with_restarts(design_of_rows(grid, numbers, roles, written, labels, said), said)

    samples, *others = map(distinct_samples, written or [made_up_names(grid, roles)])
    layout = Layout(
        orientation="rows" if grid.turned_from else "columns",
        variables=[grid.header[column] for column in columns],
        values=numbers.take(columns, notes).T,
        samples=samples,
        design=design,
        other_samples=others,
    )
    has_subcolumns = "time" in roles.values() and not grid.turned_from
    return as_replicates(grid.file_name, layout, notes) if has_subcolumns else layout


def has_classes(grid: Grid) -> bool:
    """MetaboAnalyst wants each sample's class after its name."""
    return key(grid.header[1]) in CLASS_HEADINGS and grid.column(1).n_unique() < grid.height


def _check_variables(
    grid: Grid, roles: dict[int, Role], columns: list[int], is_empty: NDArray[np.bool_]
) -> None:
    if not columns:
        raise Refusal(
            grid.file_name,
            "No column holds measurements: all of them describe the samples.",
            "Give the table of measurements; this file may be its sample sheet.",
        )
    if blank := [at for at in columns if is_empty[at] and heads_variables(grid.header[at])]:
        raise Refusal(
            grid.place(-1, blank[0]),
            "This column is headed as the names of variables, but is empty.",
            "Fill it in, or remove it.",
        )
    is_one_value = len(columns) == 1 and heads_values(grid.header[columns[0]])
    if is_one_value and "replicate" in roles.values():
        samples = set(zip(*map(grid.labels, roles), strict=True))
        if 2 * len(samples) <= grid.height:
            raise Refusal(
                grid.place(-1, columns[0]),
                "Each replicate has several values, and no column says of which variables.",
                "Add a column 'variable', or head this one with the name of its one variable.",
            )


def design_of_rows(
    grid: Grid,
    numbers: Numbers,
    roles: dict[int, Role],
    names: list[list[str]],
    labels: TimeLabels,
    notes: list[str],
) -> Design:
    """From the columns, and without a column of times from the samples' names."""
    named = Design()
    said: list[str] = []
    timing = [grid.header[column] for column, role in roles.items() if role == "time"]
    if all(map(heads_dates, timing)):
        row_numbers = {str(row) for row in range(grid.height + 1)}
        if names:
            are_counted = len(set(names[0]) & row_numbers) == grid.height
            named = design_from_names(names[0], said, labels, guess=not (are_counted or timing))
        if named.times is None and not timing:
            said.append("There is no column named 'time'.")
    if not timing or named.times is not None:
        notes.extend(said)
    return ColumnDesign(grid, numbers, roles).read(labels, named, notes)


def written_names(grid: Grid, roles: dict[int, Role]) -> list[list[str]]:
    """The columns that could name the samples, the best first."""
    has_time = "time" in roles.values()
    naming = [at for at, role in roles.items() if role in ("sample", "subject", "other")]
    naming = [at for at in naming if key(grid.header[at]) not in UNIT_HEADINGS]
    labels = {column: grid.labels(column) for column in naming}
    usable = [
        column
        for column in naming
        if all(labels[column])
        and (
            len(set(labels[column])) == grid.height
            or (not has_time and (roles[column] == "sample" or column == 0))
        )
    ]
    usable.sort(key=lambda at: (roles[at] != "sample", all(map(str.isdigit, labels[at]))))
    return [labels[column] for column in usable]


def made_up_names(grid: Grid, roles: dict[int, Role]) -> list[str]:
    """Such as 'm1 WT: 6h', from as few cells as tell the samples apart."""

    def labels(*wanted: Role) -> list[str]:
        columns = [grid.labels(at) for role in wanted for at in roles if roles[at] == role]
        varying = [column for column in columns if len(set(column)) > 1]
        return [
            " ".join(filter(None, row)) for row in zip([""] * grid.height, *varying, strict=True)
        ]

    times = labels("time")
    tries = []
    for last in range(1, len(_NAMING) + 1):
        whose = labels(*_NAMING[:last])
        tries.append([": ".join(filter(None, at)) for at in zip(whose, times, strict=True)])
    names = max(tries, key=lambda names: len(set(names)))
    return [name or f"row {row}" for row, name in enumerate(names, start=1)]
