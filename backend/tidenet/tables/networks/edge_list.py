"""A table with an edge in each row."""

import re

import polars as pl

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.lists import filled_columns, list_in
from tidenet.tables.networks.listing import Listing
from tidenet.tables.networks.signs import holds_signs, read_signs
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import DecimalMark
from tidenet.tables.rows import Rows
from tidenet.tables.vocabulary import heads_variables, key

_NODE = "(gene|node|protein|name|id|symbol|genesymbol)"
_HEADINGS = {
    "source": f"(source|regulator|from|tf|transcriptionfactor|parent)s?{_NODE}?",
    "target": f"(target|to|tg|regulated|child)s?{_NODE}?",
    "first": f"({_NODE}|interactor)[1a]",
    "second": f"({_NODE}|interactor)[2b]",
    "confidence": "confidence|probability|prob|frequency",
    "sign": "sign",
    "weight": "weight|score|combinedscore|importance|coefficient",
}


def read_edge_list(rows: Rows, decimal: DecimalMark, notes: list[str]) -> Listing:
    grid = list_in(rows, lambda cells: is_header(cells, rows), notes)
    numbers = Numbers(grid, decimal)
    if _is_from_string(grid.header):
        return _string_network(grid, numbers, notes)
    filled = filled_columns(grid)
    if any(grid.header):
        source, target = _ends(grid.header) or (0, 1)
        notes.append(f"Edges run from '{grid.header[source]}' to '{grid.header[target]}'.")
        if _headed("source", grid.header) is None and _headed("target", grid.header) is None:
            notes.append("These headers state no direction, so check that it is the right one.")
    else:
        _check_plain_list(grid, numbers, filled)
        source, target = filled[:2]
        notes.append("Edges run from the first column to the second.")
    edges = {
        "source": grid.filled_column(source, "source"),
        "target": grid.filled_column(target, "target"),
    }
    others = [column for column in filled if column not in (source, target)]
    edges |= edge_attributes(grid, numbers, others, notes)
    return Listing(pl.DataFrame(edges), headings=tuple(grid.header))


def edge_attributes(
    grid: Grid, numbers: Numbers, others: list[int], notes: list[str], *, marks_edges: bool = True
) -> dict[str, pl.Series]:
    """Confidence, sign and weight, as far as these columns give them.

    With `marks_edges`, a lone column of 0 and 1 tells which pairs are edges.
    """
    edges = {}
    roles = _roles(grid, numbers, others, marks_edges)
    for role, column in roles.items():
        name = f"'{grid.header[column]}'" if grid.header[column] else f"column {column + 1}"
        notes.append(f"Each edge's {role} is read from {name}.")
        if role == "sign":
            edges[role] = read_signs(grid, column)
        else:
            edges[role] = pl.Series(numbers.take([column], notes)[:, 0], nan_to_null=True)
    if unused := [grid.title(at) for at in others if at not in roles.values()]:
        notes.append(f"Not used: {examples(sorted(unused))}.")
    return edges


def _is_from_string(header: list[str]) -> bool:
    keys = set(map(key, header))
    return "combinedscore" in keys and (
        {"node1", "node2"} <= keys or {"protein1", "protein2"} <= keys
    )


def _string_network(grid: Grid, numbers: Numbers, notes: list[str]) -> Listing:
    """The web export scores from 0 to 1, and the links file from 0 to 1,000."""
    keys = [key(name) for name in grid.header]
    stem = "node" if "node1" in keys else "protein"
    scores = numbers.take([keys.index("combinedscore")], notes)[:, 0]
    scale = 1000 if (scores > 1).any() else 1
    scaled = ", divided by 1,000" if scale > 1 else ""
    notes.append(f"The network is from STRING: undirected, weighted by 'combined_score'{scaled}.")
    edges = {
        "source": grid.filled_column(keys.index(f"{stem}1"), "first protein"),
        "target": grid.filled_column(keys.index(f"{stem}2"), "second protein"),
        "weight": pl.Series(scores / scale, nan_to_null=True),
    }
    return Listing(pl.DataFrame(edges), directed=False)


def _headed(role: str, header: list[str]) -> int | None:
    found = (at for at, name in enumerate(header) if re.fullmatch(_HEADINGS[role], key(name)))
    return next(found, None)


def _ends(header: list[str]) -> tuple[int, int] | None:
    """The columns of source and target, if these cells are a header that names them."""
    source, target, first, second = (
        _headed(role, header) for role in ("source", "target", "first", "second")
    )
    plain = next(
        (
            at
            for at, name in enumerate(header)
            if heads_variables(name) and at not in (source, target)
        ),
        None,
    )
    for start, end in ((source, target), (first, second), (source, plain), (plain, target)):
        if start is not None and end is not None:
            return start, end
    return None


def is_header(cells: list[str], rows: Rows) -> bool:
    if _headed("source", cells) is not None or _headed("target", cells) is not None:
        return _ends(cells) is not None
    # Nodes too are called gene1 and gene2, or a and b, but then other nodes have such names.
    first, second = _ends(cells) or (0, 1)
    if _ends(cells) is None and cells[:2] != ["a", "b"]:
        return False
    stem, last = cells[first][:-1], cells[first][-1]
    alike = f"^{pl.escape_regex(stem)}{'[0-9]+' if last.isdigit() else '[A-Za-z]'}$"
    names = rows.cells.list.gather([first, second], null_on_oob=True).explode(empty_as_null=False)
    return len(rows) > 1 and names.str.strip_chars().str.contains(alike).sum() <= 2


def _check_plain_list(grid: Grid, numbers: Numbers, filled: list[int]) -> None:
    """Without a header, a list is two names and then at most a sign and a number."""
    is_text = numbers.text_columns()
    if (
        not 2 <= len(filled) <= 4
        or is_text[filled[0]] != is_text[filled[1]]
        or any(numbers.text[0, at] and not holds_signs(grid, at) for at in filled[2:])
        or any(is_text[at] and not holds_signs(grid, at) for at in filled[2:])
    ):
        raise Refusal(
            f"{grid.file_name}, line {grid.lines[0]}",
            "It is not clear which columns hold the sources and the targets.",
            "Give an edge list with the header 'source' and 'target', "
            "or a square matrix with the same names on its rows and columns.",
        )


def _roles(grid: Grid, numbers: Numbers, columns: list[int], marks_edges: bool) -> dict[str, int]:
    """By name, or else by content."""
    is_text = numbers.text_columns()
    roles = {
        role: column
        for role in ("confidence", "sign", "weight")
        if (column := _headed(role, grid.header)) in columns
        and column is not None
        and (role == "sign" or not is_text[column] or key(grid.header[column]) == "weight")
    }
    for column in sorted(set(columns) - set(roles.values()), key=lambda at: grid.header[at]):
        if holds_signs(grid, column):
            roles.setdefault("sign", column)
        elif not is_text[column] and (
            not grid.header[column] or (marks_edges and _is_a_mark(grid, column, columns))
        ):
            roles.setdefault("weight", column)
    return roles


def _is_a_mark(grid: Grid, column: int, columns: list[int]) -> bool:
    """Whether the only further column is 1, 0 and maybe -1, as in a gold standard."""
    return len(columns) == 1 and grid.column(column).str.contains(r"^[+-]?[01]([.,]0+)?$").all()
