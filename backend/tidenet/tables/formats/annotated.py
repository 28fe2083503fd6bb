"""For formats that say which columns are samples, and that describe the samples."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tidenet.errors import examples
from tidenet.tables.grid import Grid
from tidenet.tables.numbers import Numbers
from tidenet.tables.rows import Rows
from tidenet.tables.vocabulary import heads_variables, key


def matrix_rows(
    grid: Grid, annotations: Collection[int], notes: list[str], *, unwanted: Collection[int] = ()
) -> Rows:
    """The table without those annotations that could pass for samples. Column 1 has the ids."""
    dropped = {column for column in annotations if not _holds_names(grid, column)}
    dropped.update(unwanted)
    if dropped:
        titles = examples([grid.title(column) for column in sorted(dropped)], 10)
        notes.append(f"Annotations, so left out: {titles}.")
    kept = grid.without(dropped)
    corner = grid.header[0] if heads_variables(grid.header[0]) else "id"
    return Rows.of_grid(replace(kept, header=[corner, *kept.header[1:]]))


def sample_rows(
    file_name: str, names: Sequence[str], columns: Mapping[str, Sequence[str]]
) -> Rows | None:
    """A sample sheet, or None if nothing is said of the samples."""
    if not columns:
        return None
    header = [f"{name} label" if key(name) == "sample" else name for name in columns]
    return Rows.of(file_name, [["sample", *header], *zip(names, *columns.values(), strict=True)])


def _holds_names(grid: Grid, column: int) -> bool:
    """Text that tells the variables apart, as a chromosome or a 'true' does not."""
    cells = grid.column(column)
    numbers = Numbers(replace(grid, header=[""], cells=cells))
    filled = cells.filter(~numbers.missing[:, 0])
    if heads_variables(grid.header[column]):
        return len(filled) > 0
    return bool(numbers.text_columns()[0]) and 2 * filled.n_unique() > len(filled)
