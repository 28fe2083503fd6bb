"""Whether a table is long, with one value in each row, and which column holds what."""

import re
from dataclasses import dataclass

import numpy as np

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.design_columns import Role, find_roles, role_named
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import Reading
from tidenet.tables.times import heads_times
from tidenet.tables.vocabulary import heads_variables, is_unnamed, key, words

_VALUE = re.compile(
    r"(raw|read|norm|normali[sz]ed|rel|relative|log|log2|log10|mean|gene)*"
    r"(value|val|count|read|expression|expr|abundance|intensity|signal|level|measurement|freq"
    r"|concentration|amount|quantity|area|ratio|tpm|[fr]pkm|cpm|vst|rlog|npx|c[tq])s?(values?)?"
)
_NAMING = words("analyte marker cytokine genus organism assay parameter metric measure channel")
_MELTED = words("variable variables name names key id var1 var2 x1 x2 level0 level1 index ind")
_MOST_COLUMNS = 100
_FEWEST_TIDY = 5  # variables, unless a column is headed as values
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
    has_value = any(map(heads_values, header[:_MOST_COLUMNS]))
    has_sample = any(
        heads_times(name) or role_named(name) == "sample" for name in header[:_MOST_COLUMNS]
    )
    if not is_asked and (grid.width > _MOST_COLUMNS or not (has_value or has_sample)):
        return None
    rows = np.random.default_rng(0).choice(grid.height, min(grid.height, _ROWS_SAMPLED), False)
    some = grid.take(sorted(rows.tolist()))
    numbers = Numbers(some)
    is_empty, is_text = numbers.empty_columns(), numbers.text_columns()
    roles = {
        column: role
        for column, role in find_roles(some, numbers).items()
        if not heads_values(header[column]) or is_text[column]
    }
    for column, name in enumerate(header):
        if _naming_rank(name) < 2 and (is_text[column] or numbers.is_whole(column)):
            roles.setdefault(column, "other")
    numeric = [at for at in range(grid.width) if at not in roles and not is_empty[at]]
    has_value = any(heads_values(header[column]) for column in numeric)
    is_plain = is_asked or has_value
    if not is_plain and not (has_sample and 0 < len(numeric) < _FEWEST_TIDY):
        return None
    candidates = [
        column
        for column, role in roles.items()
        if (role == "other" or (is_plain and key(header[column]) == "id"))
        and (is_plain or is_text[column] or len(numeric) == 1)
        and (is_plain or len(numeric) == 1 or heads_variables(header[column]))
        and (not role_named(header[column]) or role != "other")
        and not is_empty[column]
    ]
    distinct = {column: grid.column(column).n_unique() for column in candidates}
    candidates = [
        column
        for column in candidates
        if distinct[column] < grid.height
        and (distinct[column] > 1 or (is_plain and _naming_rank(header[column]) < 2))
    ]
    if not has_sample and len(candidates) < 2 and not is_asked:
        return None
    if not candidates or not numeric:
        if not is_asked:
            return None
        raise Refusal(
            grid.place(-1, 0),
            "A long table needs a column of variables that recur, and a column of values.",
            "Head them 'variable' and 'value', beside 'sample' or 'time'; or change the option "
            "'orientation'.",
        )
    variable = min(
        candidates,
        key=lambda at: (
            distinct[at] == 1,
            not has_sample and _give_times(grid, at, distinct[at]),
            _naming_rank(header[at]),
            roles[at] != "other",
            -distinct[at] if has_sample else 0,
            at,
        ),
    )
    if not is_plain and _naming_rank(header[variable]) == 2:
        raise Refusal(
            grid.place(-1, variable),
            f"The labels {examples(sorted(set(some.labels(variable))), 3)} may name the variables "
            f"of a long table, or series of the one variable '{header[numeric[0]]}'.",
            "Head the column 'variable' or 'series', or set the option 'orientation'.",
            Question("orientation", ["long", "columns"]),
        )
    del roles[variable]
    if not has_sample:
        melted = [at for at in candidates if at != variable and _naming_rank(header[at]) == 1]
        others = [at for at in candidates if at != variable and _naming_rank(header[at]) == 2]
        if melted or others:
            roles[min(melted or others)] = "sample"
        elif not is_asked:
            return None
    return LongColumns(variable, roles, numeric)


def _naming_rank(name: str) -> int:
    """0 for the likes of 'gene'; 1 for 'variable', which melting also puts over samples."""
    if key(name) in _MELTED:
        return 1
    return 0 if not is_unnamed(name) and (heads_variables(name) or key(name) in _NAMING) else 2


def _give_times(grid: Grid, column: int, distinct: int) -> bool:
    if distinct > _ROWS_SAMPLED or _naming_rank(grid.header[column]) == 0:
        return False
    return design_from_names(grid.column(column).unique().sort().to_list(), []).times is not None
