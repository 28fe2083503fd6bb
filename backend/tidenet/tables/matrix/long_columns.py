"""Whether a table is long, with one value in each row, and which column holds what."""

import re
from dataclasses import dataclass

import numpy as np

from tidenet.errors import Question, Refusal
from tidenet.tables.grid import Grid, as_typed
from tidenet.tables.matrix.design_columns import Role, find_roles, role_named
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import Reading
from tidenet.tables.times import heads_times
from tidenet.tables.vocabulary import heads_variables, is_unnamed, key, words

_VALUE = re.compile(
    r"(raw|read|norm|normali[sz]ed|rel|relative|log|log2|log10|mean|gene)*"
    r"(value|val|count|read|expression|expr|abundance|intensity|signal|level|measurement|freq"
    r"|concentration|amount|quantity|area|mean|ratio|tpm|[fr]pkm|cpm|vst|rlog|npx|c[tq])s?(values?)?"
)
_NAMING = re.compile(
    r"gene(?!ra|ti)|protein|peptide|transcript|mirna|lipid|metabolite|analyte|marker|cytokine|taxon"
    r"|^(phylum|family|genus|organism|assay|parameter|metric|measure|channel)$"
)
_MELTED = words("variable variables name names key id var1 var2 x1 x2 level0 level1 index ind")
_MOST_COLUMNS = 100
_FEWEST_TIDY = 5  # columns of numbers
_ROWS_SAMPLED = 2_000


@dataclass(frozen=True)
class LongColumns:
    variable: int
    roles: dict[int, Role]  # of the columns of labels
    numeric: list[int]  # the others, one of which holds the values


def heads_values(name: str) -> bool:
    return _VALUE.fullmatch(key(re.sub(r"(?<=\w)\s+[(\[].*", "", name))) is not None


def long_columns(grid: Grid, reading: Reading) -> LongColumns | None:
    """None if the table is not long, unless the user says that it is."""
    is_asked = reading.orientation == "long" or reading.measure is not None
    header = grid.header
    if not is_asked and (
        grid.width > _MOST_COLUMNS
        or not any(heads_values(at) or _heads_samples(at) for at in header)
    ):
        return None
    roles, numeric = _labels_and_numbers(grid)
    distinct = {at: grid.cells.gather_every(grid.width, at).n_unique() for at in roles}
    has_samples = any(map(_heads_samples, header))
    recurring = [
        column
        for column, role in roles.items()
        if (role == "other" or key(header[column]) == "id")
        and (not role_named(header[column]) or role != "other")
        and distinct[column] < grid.height
        and (distinct[column] > 1 or _naming_rank(header[column]) < 2)
    ]
    if not recurring or not numeric:
        if not is_asked:
            return None
        raise Refusal(
            grid.place(-1, 0),
            "A long table needs a column of variables that recur, and a column of values.",
            "Head them 'variable' and 'value', beside 'sample' or 'time'; or change the option "
            "'orientation'.",
        )
    variable, *others = sorted(
        recurring,
        key=lambda at: (
            distinct[at] == 1,
            not has_samples and _give_times(grid, at, distinct[at]),
            _naming_rank(header[at]),
            roles[at] != "other",
            -distinct[at] if has_samples else 0,
            at,
        ),
    )
    # Melting a matrix puts its samples under a header such as 'variable' or 'Var2'.
    melted = [at for rank in (1, 2) for at in others if _naming_rank(header[at]) == rank]
    if melted and not has_samples:
        roles[melted[0]] = "sample"
    columns = LongColumns(variable, {at: roles[at] for at in roles if at != variable}, numeric)
    return columns if is_asked or _looks_long(grid, columns, distinct) else None


def _heads_samples(name: str) -> bool:
    return heads_times(name) or role_named(name) == "sample"


def _labels_and_numbers(grid: Grid) -> tuple[dict[int, Role], list[int]]:
    """The filled columns of each sort, judged by a sample of the rows."""
    rows = np.random.default_rng(0).choice(grid.height, min(grid.height, _ROWS_SAMPLED), False)
    some = grid.take(sorted(rows.tolist()))
    numbers = Numbers(some)
    is_empty, is_text = numbers.empty_columns(), numbers.text_columns()
    roles = find_roles(some, numbers)
    for column, name in enumerate(grid.header):
        if heads_values(name) and not is_text[column]:
            roles.pop(column, None)
        elif not is_empty[column] and (
            key(name) in _MELTED or (heads_variables(name) and numbers.is_whole(column))
        ):
            roles.setdefault(column, "other")
    return roles, [at for at in range(grid.width) if at not in roles and not is_empty[at]]


def _looks_long(grid: Grid, columns: LongColumns, distinct: dict[int, int]) -> bool:
    header, variable, numeric = grid.header, columns.variable, columns.numeric
    roles = columns.roles
    samples = [at for at, role in roles.items() if role in ("sample", "time")]
    is_row_a_sample = any(roles[at] == "sample" and distinct[at] == grid.height for at in samples)
    has_values = any(heads_values(header[column]) for column in numeric)
    if not samples and "condition" in roles.values() and _naming_rank(header[variable]) == 0:
        # As for MSstats, where the conditions spell the times.
        others = [header[column] for column in numeric if not heads_values(header[column])]
        return has_values and all(map(role_named, others))
    if not samples or (is_row_a_sample and distinct[variable] > 1):
        return False
    if not any(map(_heads_samples, header)):
        return has_values and len(numeric) == 1
    is_naming = _naming_rank(header[variable]) < 2
    if has_values and is_naming:
        return True
    if distinct[variable] == 1 or key(header[variable]) == "id":
        return False
    if is_naming:
        return len(numeric) < _FEWEST_TIDY or _NAMING.search(key(header[variable])) is not None
    if len(numeric) == 1:
        raise Refusal(
            grid.place(-1, variable),
            f"Labels such as '{grid.cell(0, variable)[:40]}' may name the variables of a long "
            f"table, or series of the one variable '{header[numeric[0]]}'.",
            "Head the column 'variable' or 'series', or set the option 'orientation'.",
            Question("orientation", ["long", "columns"]),
        )
    return False


def _naming_rank(name: str) -> int:
    """0 for the likes of 'gene'; 1 for 'variable', which melting also puts over samples."""
    if key(name) in _MELTED:
        return 1
    return 0 if not is_unnamed(name) and (heads_variables(name) or _NAMING.search(key(name))) else 2


def _give_times(grid: Grid, column: int, distinct: int) -> bool:
    if distinct > _ROWS_SAMPLED or _naming_rank(grid.header[column]) == 0:
        return False
    labels = as_typed(grid.cells.gather_every(grid.width, column).unique())
    return design_from_names(labels.sort().to_list(), []).times is not None
