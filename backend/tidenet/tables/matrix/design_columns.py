"""Which columns describe the samples, and how."""

import re
from typing import Literal, get_args

from tidenet.errors import Refusal
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.sample_times import states_times
from tidenet.tables.numbers import Numbers
from tidenet.tables.times import heads_dates, time_heading
from tidenet.tables.vocabulary import is_unnamed, key, words

Role = Literal["time", "sample", "subject", "condition", "replicate", "batch", "include", "other"]


def _by_word(**names: str) -> dict[str, Role]:
    return {word: role for role in get_args(Role) for word in names.get(role, "").split()}


_CERTAIN = _by_word(
    sample="sample",
    subject="series timeseries trajectory experiment subject hostsubject id individual patient "
    "participant donor mouse animal",
    condition="condition conditions treatment genotype genotypevariation treatmentgroup",
    replicate="replicate replicates biologicalreplicate technicalreplicate biorep techrep",
    batch="batch",
)
# Genes and measurements have these names too, so they count only over a column of labels.
_POSSIBLE = _by_word(
    subject="rat plant exp run",
    condition="group population cohort strain tissue cellline celltype diet dose site agent "
    "drug stimulus stimulation infection stress disease diseasestate protocol growthprotocol "
    "medium arm cond",
    replicate="rep repl repeat",
    other="sex gender age cage plate lane well block",
)
_LAST_WORD = re.compile(r"(batch|replicate)$")
_INCLUDING = words("include included isincluded use keep")
_EXCLUDING = words("exclude excluded isexcluded omit skip drop")
_YES = words("yes y true t 1 x")
_NO = words("no n false f 0")


def find_roles(grid: Grid, numbers: Numbers) -> dict[int, Role]:
    """The columns that describe samples, in the order of their names."""
    is_text = numbers.text_columns()
    is_half_text = 2 * numbers.text.sum(axis=0) >= grid.height
    roles: dict[int, Role] = dict.fromkeys(_time_columns(grid, numbers), "time")
    for column, name in enumerate(grid.header):
        word = _word(name)
        if column in roles:
            continue
        if _is_switch(grid, column, key(name)):
            roles[column] = "include"
        elif word in _CERTAIN:
            roles[column] = _CERTAIN[word]
        elif (role := _possible(word)) and (is_text[column] or _holds_codes(grid, numbers, column)):
            roles[column] = role
        elif (
            is_text[column]
            or (is_unnamed(name) and _is_row_name(grid, numbers, column))
            or (is_half_text[column] and states_times(grid, column))  # '0', '2h', '6h'
        ):
            roles[column] = "other"
    return dict(sorted(roles.items(), key=lambda item: key(grid.header[item[0]])))


def role_named(name: str) -> Role | None:
    """What a column with this header describes, if it holds labels."""
    word = _word(name)
    return _CERTAIN.get(word) or _possible(word)


def _possible(word: str) -> Role | None:
    """'seq_batch' and 'library replicate' are what their last word says."""
    return _CERTAIN[last[0]] if (last := _LAST_WORD.search(word)) else _POSSIBLE.get(word)


def marked_groups(grid: Grid, roles: dict[int, Role]) -> tuple[list[int], list[str]]:
    """maSigPro's design: a column of 0 and 1 for each group. The columns, and each row's group."""
    grouping = {at for at, role in roles.items() if role in ("subject", "condition")}
    free = [at for at in range(grid.width) if at not in roles or roles[at] == "condition"]
    marks = {at: cells for at in free if set(cells := grid.labels(at)) == {"0", "1"}}
    timing = [grid.labels(at) for at, role in roles.items() if role == "time"]
    if len(marks) < 2 or not timing or not grouping <= marks.keys():
        return [], []
    rows = range(grid.height)
    groups = [[grid.title(at) for at in marks if marks[at][row] == "1"] for row in rows]
    # The groups may share the samples that they start from.
    shared = [row for row in rows if len(groups[row]) > 1]
    if not all(groups) or len({timing[0][row] for row in shared}) > 1:
        return [], []
    return list(marks), ["+".join(names) for names in groups]


def is_certain(name: str) -> bool:
    return _word(name) in _CERTAIN


def switched_off(grid: Grid, column: int) -> set[int]:
    """The rows that a column such as 'include' or 'exclude' leaves out."""
    answers = [label.lower() for label in grid.labels(column)]
    includes = key(grid.header[column]) in _INCLUDING
    # Beside ticks alone, an empty cell may be a no or an oversight.
    allowed = _YES | _NO | (set() if includes and _NO.isdisjoint(answers) else {""})
    for row, answer in enumerate(answers):
        if answer not in allowed:
            cause = f"'{grid.cell(row, column)[:40]}' is neither yes nor no."
            raise Refusal(grid.place(row, column), cause, "Write 'yes' or 'no'.")
    return {row for row, answer in enumerate(answers) if answer in (_NO if includes else _YES)}


def _is_switch(grid: Grid, column: int, word: str) -> bool:
    """The short words are genes too, so they count only over yes and no."""
    if word not in _INCLUDING and word not in _EXCLUDING:
        return False
    return "clude" in word or set(map(str.lower, grid.labels(column))) <= _YES | _NO | {""}


def _word(name: str) -> str:
    return key(re.sub(r"(?i)(?<=...)(id|name|number|[\W_]n[or])\W*$", "", name))


def _holds_codes(grid: Grid, numbers: Numbers, column: int) -> bool:
    """Whether a column has a few round values, each used again and again."""
    return numbers.is_round(column) and 2 * grid.column(column).n_unique() <= grid.height


def _is_row_name(grid: Grid, numbers: Numbers, column: int) -> bool:
    return column in (0, grid.width - 1) and not numbers.missing[:, column].any()


def _time_columns(grid: Grid, numbers: Numbers) -> list[int]:
    """'Year' and 'Hr' are genes too, so beside 'time' they count only if they rise with it."""
    headings = {at: match for at, name in enumerate(grid.header) if (match := time_heading(name))}
    dates = [at for at, name in enumerate(grid.header) if heads_dates(name)]
    units = [at for at, match in headings.items() if match["alone"]]
    plain = [at for at in headings if at not in units]
    if plain:
        is_text = numbers.text[:, plain[0]].any()
        units = [
            at
            for at in units
            if numbers.rise_together(plain[0], at) or (is_text and _holds_codes(grid, numbers, at))
        ]
    elif len(units) > 1:
        units = [at for at in units if numbers.is_round(at)] or units
    return (plain + units or [at for at, name in enumerate(grid.header) if name == "t"]) + dates
