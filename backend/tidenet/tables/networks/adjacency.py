"""A square matrix whose rows are sources, unless the user says that its columns are."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.header import table_in
from tidenet.tables.networks.edge_list import is_header
from tidenet.tables.networks.listing import Listing
from tidenet.tables.numbers import Numbers, is_number
from tidenet.tables.reading import Reading
from tidenet.tables.rows import HEADER_SEARCH, Rows

WIDEST_LIST = 3  # columns; a square of numbers that is no wider is an edge list


def read_adjacency(rows: Rows, reading: Reading, notes: list[str]) -> Listing | None:
    """None unless the rows have the same names as the columns, or have none and are as many."""
    if not 2 < len(rows) <= rows.width + HEADER_SEARCH:
        return None
    said: list[str] = []
    try:
        grid = table_in(_numbered(rows.without_total(said), said), said)
    except Refusal:
        return None
    numbers = Numbers(grid, reading.decimal)
    is_text = numbers.text_columns()
    columns = [column for column, name in enumerate(grid.header) if name and not is_text[column]]
    names = [grid.header[column] for column in columns]
    for labels in sorted({0, *np.flatnonzero(is_text).tolist()}):
        sources = grid.column(labels).to_list()
        heads = sorted(grid.header[at] for at in columns if at != labels)
        if sorted(sources) == heads and len({*heads}) == len(heads):
            columns = [column for column in columns if column != labels]
            break
    else:
        _refuse_unlike_names(grid, is_text, rows)
        is_square = len(names) == grid.height > 2
        if not is_square or any(map(is_number, names)) or numbers.text.any():
            return None
        sources = names
    weights = np.nan_to_num(numbers.take(columns, said))
    side = "columns" if reading.orientation == "columns" else "rows"
    notes += [*said, f"The file is an adjacency matrix; its {side} are read as the sources."]
    row, column = np.nonzero(weights)
    targets = pl.Series(grid.header).gather(columns)
    edges = pl.DataFrame(
        {
            "source": pl.Series(sources).gather(row),
            "target": targets.gather(column),
            "weight": weights[row, column],
        }
    )
    if side == "columns":
        edges = edges.with_columns(source="target", target="source")
    return Listing(edges, sources, is_matrix=True)


def _numbered(rows: Rows, notes: list[str]) -> Rows:
    """Give names to a square of numbers whose first row cannot be the ids of nodes."""
    size = rows.width - (rows.column(rows.width - 1) == "").all()  # after a trailing separator
    if not WIDEST_LIST < size <= len(rows):
        return rows
    above = len(rows) - size
    first = rows[above][:size]
    are_ids = all(cell.isdigit() for cell in first[1:]) and len({*first[1:]}) == size - 1
    has_header = above > 0 and sum(map(bool, rows[above - 1])) >= size - 1
    if are_ids or has_header or 2 * sum(map(is_number, first)) <= size:
        return rows
    notes.append(f"It has no names, so the nodes are numbered from 1 to {size:,}.")
    names = pl.int_range(1, size + 1, eager=True).cast(pl.String)
    body = pl.select(pl.concat_list(names, rows.cells[above:].list.head(size))).to_series()
    cells = pl.concat([pl.Series([["node", *names]]), body])
    return Rows(rows.file_name, cells, np.r_[rows.lines[above], rows.lines[above:]])


def _refuse_unlike_names(grid: Grid, is_text: NDArray[np.bool_], rows: Rows) -> None:
    """If this is plainly a matrix, with names above and beside its numbers."""
    targets = set(grid.header[1:]) - {""}
    is_matrix = len(targets) > 2 and is_text[0] and not is_text[1:].any()
    if is_matrix and not any(map(is_number, targets)) and not is_header(grid.header, rows):
        sources = grid.column(0)
        odd = sorted({*(targets ^ set(sources)), *sources.filter(sources.is_duplicated())})
        raise Refusal(
            grid.place(-1, 0),
            f"The rows and columns of the matrix differ in their names: {examples(odd)}.",
            "Give each node one row and one column, or give an edge list.",
        )
