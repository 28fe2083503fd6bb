"""What edge lists and name lists share: a header that may be there or not."""

import re
from collections.abc import Callable

from tidenet.tables.grid import Grid
from tidenet.tables.rows import HEADER_SEARCH, Rows


def list_in(
    rows: Rows,
    is_header: Callable[[list[str]], bool],
    notes: list[str],
    is_a_row: Callable[[str], bool] = lambda _: False,
) -> Grid:
    """The list below its header. Without a header, the grid's columns have no names.

    `is_a_row` tells whether a lone cell on top of such a list belongs to it, and is no title.
    """
    rows = rows.without_comments(notes).without_total(notes)
    first = [rows[row] for row in range(min(len(rows), HEADER_SEARCH))]
    filled = [sum(map(bool, cells)) for cells in first]
    fewest = min(2, max(filled), rows.width)
    full = [row for row, count in enumerate(filled) if count >= fewest]
    searched = full
    if rows.width == 1:
        named = [row for row in full if is_header(first[row]) or not may_be_a_title(first[row][0])]
        searched = named[:1]
    header = next((row for row in searched if is_header(first[row])), None)
    if header is not None:
        return rows.starting_at(header, notes).grid(first[header], pad=True)
    start = full[0]
    if first[start][0].startswith("#"):
        start += 1
    else:
        while start and is_a_row(first[start - 1][0]):
            start -= 1
    rows = rows.starting_at(min(start, len(rows) - 1), notes)
    notes.append(f"No header was recognised, so line {rows.lines[0]} is read as data.")
    return rows.grid(None, pad=True)


def may_be_a_title(cell: str) -> bool:
    """Only words with spaces or the like can be a title, and not a name."""
    return re.search("[ =:]", cell) is not None


def filled_columns(grid: Grid) -> list[int]:
    return [column for column in range(grid.width) if (grid.column(column) != "").any()]
