"""Which line heads a list of names, and which of its columns hold the names and the labels."""

import re

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.numbers import is_number
from tidenet.tables.rows import HEADER_SEARCH, Rows
from tidenet.tables.seed_weights import heads_weights
from tidenet.tables.vocabulary import heads_variables, is_unnamed, key, words

_NAMES = words(
    "tf tfs transcriptionfactor transcriptionfactors seed seeds source x entry uniprot uniprotid "
    "genestableid"
)
_LABELS = (  # the surest first
    "module",
    "labels?",
    r"(go|geneontology|kegg|reactome|funcat|cog)(go|bp|mf|cc|slim)?"
    r"(term|pathway|category|annotation)?(id|name|accession)?s?"
    r"|(term|set|geneset|pathway|function|annotation)(id|name)?s?"
    r"|(geneontology)?(biologicalprocess|molecularfunction|cellularcomponent)",
    r"(functional)?(class|classes|category|categories)|cluster|community|group|phase|process"
    r"|complex|compartment|locali[sz]ation",
)


def label_rank(cell: str) -> int | None:
    """0 for the surest heading of labels, and None for what is no such heading."""
    return next((at for at, usual in enumerate(_LABELS) if re.fullmatch(usual, key(cell))), None)


def heads_names(cell: str) -> bool:
    return heads_variables(cell) or key(cell) in _NAMES


def heads_values(cell: str) -> bool:
    return label_rank(cell) is not None or heads_weights(cell)


def is_header(cells: list[str], rows: Rows) -> bool:
    at = next((at for at, cell in enumerate(cells) if heads_names(cell)), None)
    if at is None or any(map(is_number, cells)):
        return False
    if at == 0 or is_unnamed(cells[0]) or any(map(heads_values, cells)):
        return True
    # Beside a name, a word such as 'TF' or 'target' may be its label.
    top = (rows[row] for row in range(min(len(rows), HEADER_SEARCH)))
    is_first = cells == next((row for row in top if all(row[:2]) and len(row) > at), cells)
    return is_first and key(cells[at]) != "x" and (rows.column(at) == cells[at]).sum() == 1


def name_columns(grid: Grid, filled: list[int]) -> tuple[int, int | None]:
    """The column of names, and that of labels if there is one."""
    if not any(grid.header):
        if len(filled) > 2:
            raise Refusal(
                f"{grid.file_name}, line {grid.lines[0]}",
                f"There are {len(filled):,} columns, and no header says which holds the names.",
                "Give one name per line, or two columns with the header 'gene' and 'label'.",
            )
        return filled[0], filled[1] if len(filled) == 2 else None
    names = next(at for at, name in enumerate(grid.header) if heads_names(name))
    others = [at for at in filled if at != names and grid.header[at]]
    others = [at for at in others if not heads_weights(grid.header[at])]
    if ranked := [(rank, at) for at in others if (rank := label_rank(grid.header[at])) is not None]:
        return names, min(ranked)[1]
    repeats = len(others) == 1 and 1 < grid.column(others[0]).n_unique() < grid.height
    return names, others[0] if repeats else None
