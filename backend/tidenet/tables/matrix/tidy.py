"""Tables with a sample in each row and a variable in each column."""

from collections.abc import Collection

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.design import Design, with_restarts
from tidenet.tables.matrix.design_columns import Role, design_from_columns, find_roles
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.numbers import Numbers
from tidenet.tables.vocabulary import heads_variables


def read_tidy(grid: Grid, numbers: Numbers, listed: Collection[str], notes: list[str]) -> Layout:
    """`listed` is every cell of the sample sheet, which shows the column that names the samples."""
    roles = find_roles(grid, numbers)
    if listed and 0 not in roles and set(grid.labels(0)) <= set(listed):
        roles[0] = "sample"
    is_empty = numbers.empty_columns()
    columns = [
        column
        for column, name in enumerate(grid.header)
        if column not in roles and (name or not is_empty[column])
    ]
    _check_variables(grid, roles, columns)
    notes.append(f"Each {'row' if grid.turned_from else 'column'} is a variable.")

    samples = _sample_names(grid, roles, listed)
    design_notes: list[str] = []
    named = Design()
    if "time" not in roles.values():
        if samples is None:
            samples = [str(row + 1) for row in range(grid.height)]
            design_notes.append("There is no column named 'time'.")
        else:
            are_row_numbers = set(samples) <= {str(row) for row in range(grid.height + 1)}
            named = design_from_names(samples, design_notes, guess=not are_row_numbers)
    design = design_from_columns(grid, numbers, roles, design_notes, named)
    return Layout(
        variables=[grid.header[column] for column in columns],
        values=numbers.take(columns, notes).T,
        samples=samples,
        design=with_restarts(design, design_notes),
        design_notes=design_notes,
    )


def _sample_names(grid: Grid, roles: dict[int, Role], listed: Collection[str]) -> list[str] | None:
    has_time = "time" in roles.values()
    naming = [at for at, role in roles.items() if role in ("sample", "subject", "other")]
    labels = {column: grid.labels(column) for column in naming}
    usable = [
        column
        for column in naming
        if all(labels[column])
        and (len(set(labels[column])) == grid.height or (column == 0 and not has_time))
    ]
    best = min(
        usable,
        key=lambda at: (-sum(name in listed for name in labels[at]), roles[at] != "sample"),
        default=None,
    )
    return None if best is None else labels[best]


def _check_variables(grid: Grid, roles: dict[int, Role], columns: list[int]) -> None:
    if not columns:
        raise Refusal(
            grid.file_name,
            "No column holds measurements: all of them describe the samples.",
            "Give the table of measurements; this file may be its sample sheet.",
        )
    for column in [*columns, *(at for at, role in roles.items() if role == "other")]:
        name = grid.header[column]
        names_variables = heads_variables(name) or (len(columns) == 1 and column in roles)
        if (
            names_variables
            and len(columns) < 5
            and 1 < grid.column(column).n_unique() < grid.height
        ):
            raise Refusal(
                grid.place(-1, column),
                "This looks like a long table, with one value in each row.",
                "Pivot it, so that each variable has a column of its own.",
            )
