"""The design that columns such as time, subject and replicate give, in a table or sample sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, get_args

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.design import Design, is_followed, joined, times_by_label
from tidenet.tables.numbers import Numbers
from tidenet.tables.time_columns import read_times, units_column
from tidenet.tables.times import heading_unit, time_heading
from tidenet.tables.vocabulary import is_unnamed, key

Role = Literal["time", "sample", "subject", "condition", "replicate", "batch", "other"]


def _by_word(**names: str) -> dict[str, Role]:
    return {word: role for role in get_args(Role) for word in names.get(role, "").split()}


_CERTAIN = _by_word(
    sample="sample",
    subject="series timeseries trajectory experiment subject hostsubject id individual patient "
    "participant donor mouse animal",
    condition="condition treatment genotype",
    replicate="replicate replicates biologicalreplicate technicalreplicate biorep techrep",
    batch="batch",
)
# Genes and measurements have these names too, so they count only over a column of labels.
_POSSIBLE = _by_word(
    subject="rat plant exp run",
    condition="group population cohort strain tissue cellline celltype diet dose site",
    replicate="rep repl repeat",
    other="sex gender age cage plate lane well block",
)


def find_roles(grid: Grid, numbers: Numbers) -> dict[int, Role]:
    """The columns that describe samples, in the order of their names."""
    is_text = numbers.text_columns()
    roles: dict[int, Role] = dict.fromkeys(_time_columns(grid, numbers), "time")
    for column, name in enumerate(grid.header):
        word = _word(name)
        if column in roles:
            continue
        if word in _CERTAIN:
            roles[column] = _CERTAIN[word]
        elif word in _POSSIBLE and (is_text[column] or _holds_codes(grid, numbers, column)):
            roles[column] = _POSSIBLE[word]
        elif is_text[column] or (is_unnamed(name) and _is_row_name(grid, numbers, column)):
            roles[column] = "other"
    return dict(sorted(roles.items(), key=lambda item: key(grid.header[item[0]])))


def role_named(name: str) -> Role | None:
    """What a column with this header describes, if it holds labels."""
    return (_CERTAIN | _POSSIBLE).get(_word(name))


def design_from_columns(
    grid: Grid,
    numbers: Numbers,
    roles: dict[int, Role],
    notes: list[str],
    otherwise: Design,
) -> Design:
    """`otherwise` has the times for a grid without a time column."""
    by_role: defaultdict[Role, list[int]] = defaultdict(list)
    units = units_column(grid)
    roles = {column: role for column, role in roles.items() if column != units}
    for column, role in roles.items():
        by_role[role].append(column)
    used: dict[str, list[int]] = {"Times": _time_column(grid, by_role["time"])}
    times, unit = otherwise.times, otherwise.time_unit
    if used["Times"]:
        times, unit = _read_times(grid, numbers, used["Times"][0], notes)
    if times is None:
        return otherwise
    used["Series"] = _series_columns(grid, by_role, times)
    used["Replicates"] = by_role["replicate"]
    used["Batches"] = by_role["batch"]
    for what, columns in used.items():
        if columns:
            notes.append(f"{what} are read from {examples([grid.header[at] for at in columns])}.")
    for column in used["Series"]:
        grid.filled_column(column, "series of this sample")
    unused = [at for at in roles if not any(at in columns for columns in used.values())]
    if names := [grid.header[at] for at in unused if roles[at] != "sample" and grid.header[at]]:
        notes.append(f"Not used, since they only describe the samples: {examples(names)}.")
    series, replicates, batches = (
        joined([grid.labels(column) for column in used[what]])
        for what in ("Series", "Replicates", "Batches")
    )
    return Design(times, unit, series or otherwise.series, replicates, batches)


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
    plain = [at for at, match in headings.items() if not match["alone"]]
    units = [at for at, match in headings.items() if match["alone"]]
    if plain:
        return plain + [at for at in units if numbers.rise_together(plain[0], at)]
    if len(units) > 1:
        return [at for at in units if numbers.is_round(at)] or units
    return units or [at for at, name in enumerate(grid.header) if name == "t"]


def _time_column(grid: Grid, columns: list[int]) -> list[int]:
    """At most one: 'time' goes before 'timepoint' and 'day'."""
    plain = [at for at in columns if (match := time_heading(grid.header[at])) and match["word"]]
    best = plain or columns
    if len(best) > 1:
        raise Refusal(
            grid.place(-1, best[1]),
            f"Each of {examples([grid.header[at] for at in best])} could be the time.",
            "Name one of them 'time', and remove any other column that starts with that word.",
        )
    return best


def _read_times(
    grid: Grid, numbers: Numbers, column: int, notes: list[str]
) -> tuple[list[float], str | None]:
    if numbers.missing[:, column].any():
        raise Refusal(
            grid.place(int(numbers.missing[:, column].argmax()), column),
            "This sample has no time.",
            "Fill in the time, or remove the row.",
        )
    times, unit = read_times(grid, numbers, {column: heading_unit(grid.header[column])}, notes)
    return times[:, 0].tolist(), unit


def _series_columns(
    grid: Grid, by_role: defaultdict[Role, list[int]], times: Sequence[float]
) -> list[int]:
    """Subjects, and the conditions under which the same subject's name is used again."""
    columns = [*by_role["subject"], *by_role["condition"], *by_role["sample"], *by_role["other"]]
    labels = {column: grid.labels(column) for column in columns}
    lasting = [at for at in columns if is_followed(labels[at], times) and any(labels[at])]
    chosen = [column for column in lasting if column in by_role["subject"]]
    candidates = [column for column in lasting if column in by_role["condition"]]
    if not chosen and not candidates:
        # A column of any name gives series if each of its labels runs through the course.
        half = max(2, len(set(times)) / 2)
        candidates = [
            column
            for column in lasting
            if all(labels[column])
            and all(len(at) >= half for at in times_by_label(labels[column], times).values())
        ]
    for column in candidates:
        series = joined([labels[at] for at in chosen]) or [""] * len(times)
        if _run_side_by_side(series, labels[column], times):
            chosen.append(column)
    return sorted(chosen, key=lambda column: column in by_role["subject"])


def _run_side_by_side(series: Sequence[str], labels: Sequence[str], times: Sequence[float]) -> bool:
    """Whether two labels overlap in time within a series. Phases, one after another, do not."""
    pairs = list(zip(series, labels, strict=True))
    courses = times_by_label(pairs, times)
    spans = sorted((name, min(at), max(at)) for (name, _), at in courses.items())
    return any(one[0] == next_[0] and next_[1] <= one[2] for one, next_ in pairwise(spans))
