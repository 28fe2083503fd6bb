"""Finding the header of a matrix or sample sheet among titles and comments."""

import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.numbers import MISSING, is_number
from tidenet.tables.rows import HEADER_SEARCH, Rows
from tidenet.tables.times import time_heading
from tidenet.tables.vocabulary import heads_variables, key, words

# A table on its side starts with such rows, and its row of times is then not the header.
_ABOVE_A_TIME_ROW = words("sample sampleid samplename series subject condition group replicate")


def table_in(rows: Rows, notes: list[str]) -> Grid:
    rows = rows.without_comments(notes)
    if rows.width < 2:
        raise Refusal(
            rows.file_name,
            "The file has only one column.",
            "Separate the columns with commas, tabs or semicolons.",
        )
    start = _header_row(rows)
    start += _continues_below(rows, start)
    groups = rows[start - 1] if start else []
    header = rows[start]
    if groups and heads_variables(groups[0]) and header[0] in ("", groups[0]):
        groups, header = ["", *groups[1:]], [groups[0], *header[1:]]
    if _heads_groups(groups, header):
        notes.append(
            f"Lines {rows.lines[start - 1]} and {rows.lines[start]} together are the header."
        )
        spread = pl.Series(groups).replace("", None).forward_fill().fill_null("")
        header = [f"{group} {name}".strip() for group, name in zip(spread, header, strict=True)]
        table = rows.starting_at(start - 1, notes).between(1)
        if (
            len(table) > 2
            and not header[0]
            and heads_variables(table[1][0])
            and not any(table[1][1:])
        ):
            header[0], table = table[1][0], table.between(1)  # pandas gives the corner its own row
    else:
        table = rows.starting_at(start, notes)
    return table.grid(as_wide_as_the_rows(header, table, notes))


def _header_row(rows: Rows) -> int:
    """The first row with a telling name, if no data comes before it; else the first full row."""
    filled = rows.cells.head(HEADER_SEARCH).list.count_matches("")
    counts = (rows.lengths[:HEADER_SEARCH] - filled.to_numpy()).tolist()
    fullest = min(max(counts), rows.width)
    full = [row for row, count in enumerate(counts) if max(1, fullest / 2) < count <= rows.width]
    if full and full[0] and _heads_subcolumns(rows[full[0] - 1], rows[full[0]]):
        return full[0] - 1
    for row in full:
        cells = [cell for cell in rows[row] if cell]
        has_numbers = any(map(is_number, cells))
        names_time = not has_numbers and any(map(time_heading, cells))
        if names_time and key(rows[full[0]][0]) in _ABOVE_A_TIME_ROW and time_heading(rows[row][0]):
            return full[0]
        if heads_variables(rows[row][0]) or names_time:
            return row
        if has_numbers and len(cells) == fullest:
            break
    # A header with too many names is still the header, and its rows are refused as short.
    return next((row for row, count in enumerate(counts) if count > max(1, fullest / 2)), 0)


def _heads_subcolumns(header: list[str], below: list[str]) -> bool:
    """Prism names only the first of each variable's replicates, beside the column of times."""
    is_data = all(is_number(cell) for cell in below if cell) and bool(below[0])
    return is_data and len(header) == len(below) and bool(header[1] and time_heading(header[0]))


def _continues_below(rows: Rows, row: int) -> bool:
    """Whether this row names groups of samples, beside a corner that spans two rows."""
    if row + 2 >= len(rows):
        return False
    (corner, *groups), (below, *names) = rows[row], rows[row + 1]
    is_merged = any(name and not group for group, name in zip(groups, names, strict=False))
    is_repeated = len(set(groups)) < len(groups) and not any(map(is_number, names))
    return (
        (heads_variables(corner) or not corner)
        and below in ("", corner)
        and (is_merged or is_repeated)
        and not any(map(time_heading, groups))
        and _heads_groups(["", *groups], [corner, *names])
    )


def _heads_groups(above: list[str], header: list[str]) -> bool:
    """Whether the row above the header names groups of samples, as merged cells do."""
    if len(above) != len(header) or above[0] or any(map(time_heading, header)):
        return False
    return len({cell for cell in above if cell.lower() not in MISSING}) > 1


def as_wide_as_the_rows(header: list[str], table: Rows, notes: list[str]) -> list[str]:
    if len(header) != table.width - 1 or len(table) == 1:
        return header
    rows_end_in_delimiter = not any(table.cells[1:].list.last().str.strip_chars())
    if rows_end_in_delimiter and not any(character.isdigit() for character in header[0]):
        return header
    notes.append("The header is one cell short, as R writes it: the first column holds row names.")
    return ["", *header]
