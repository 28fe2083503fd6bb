"""Which way a table lies."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from tidenet.errors import examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.dates import moment_in
from tidenet.tables.matrix.design import distinct_samples, restarts
from tidenet.tables.matrix.design_columns import is_certain, role_named
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.long import read_long
from tidenet.tables.matrix.long_columns import long_columns
from tidenet.tables.matrix.matching import matches
from tidenet.tables.matrix.measures import names_measures
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.matrix.tidy import CLASS_HEADINGS, has_classes, read_tidy
from tidenet.tables.matrix.wide import names_column, read_wide
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import Reading
from tidenet.tables.times import bare_time, heads_dates, heads_times, time_heading
from tidenet.tables.vocabulary import TOTALS, heads_variables, is_unnamed, key, words

_MOST_NAMED_SAMPLES = 5_000  # a longer first column is not searched for times
_MOST_DESCRIBING_ROWS = 5
_PLAIN_UNITS = words("day days hour hours week weeks minutes")  # that are no genes
_CLUSTER_ROWS = ("EWEIGHT", "EORDER", "AID")  # of Cluster's PCL and CDT files
_VARIABLE_ID = re.compile(r"(?i:z?otu|asv)[ _.-]?\d+|[ACGTN]{30,}|ENS[A-Z]*[GTP]\d{11}.*")


def read_layout(grid: Grid, reading: Reading, listed: Collection[str], notes: list[str]) -> Layout:
    """`listed` has the names in the sample sheet."""
    orientation = reading.orientation
    is_of_wide = reading.measure is not None and names_measures(grid.header, reading.measure)
    as_long = reading.model_copy(update={"measure": None}) if is_of_wide else reading
    if orientation in ("auto", "long") and (columns := long_columns(grid, as_long)):
        return read_long(_without_total(grid, notes), columns, reading, notes)
    if orientation != "columns":
        grid = _without_header_rows(grid, notes)
    if orientation != "columns" and (_has_time_row(grid) or _has_describing_row(grid)):
        grid = grid.turned()
        return read_tidy(grid, Numbers(grid, reading.decimal), listed, notes)
    numbers = Numbers(grid, reading.decimal)
    if orientation == "auto":
        orientation = "columns" if _has_samples_in_rows(grid, numbers, listed) else "rows"
    if orientation == "rows":
        return read_wide(grid, numbers, reading.measure, notes)
    shorter = _without_total(grid, notes)
    if shorter is not grid:
        numbers = Numbers(shorter, reading.decimal)
    return read_tidy(shorter, numbers, listed, notes)


def _without_total(grid: Grid, notes: list[str]) -> Grid:
    """A label that recurs, as that of total RNA does, is no spreadsheet's sum."""
    last = grid.cell(grid.height - 1, 0)
    if last.casefold() not in TOTALS or grid.height == 1 or (grid.column(0) == last).sum() > 1:
        return grid
    notes.append(f"Skipped line {grid.lines[-1]}, a total.")
    return grid.take(list(range(grid.height - 1)))


def _without_header_rows(grid: Grid, notes: list[str]) -> Grid:
    """Cluster's weights, and the row that pandas gives the corner of a header of several rows."""
    top = [grid.cell(row, 0) for row in range(min(grid.height - 1, _MOST_DESCRIBING_ROWS))]
    is_clustered = not {"GWEIGHT", "GID"}.isdisjoint(grid.header)
    rows = [
        row
        for row, name in enumerate(top)
        if (name in _CLUSTER_ROWS and (is_clustered or name != "AID"))
        or (heads_variables(name) and not any(grid.cell(row, at) for at in range(1, grid.width)))
    ]
    if not rows:
        return grid
    notes.append(f"Skipped as part of the header: {examples([top[row] for row in rows])}.")
    return grid.take([row for row in range(grid.height) if row not in rows])


def _has_describing_row(grid: Grid) -> bool:
    """Whether a row such as 'rep' or 'Label' follows a header of times or of samples."""
    corner, first = grid.header[0], grid.cell(0, 0)
    if heads_times(corner):
        return role_named(first) is not None and _give_times(grid.header[1:])
    is_of_samples = role_named(corner) == "sample" or is_unnamed(corner) or key(corner) == "name"
    return is_of_samples and key(first) in CLASS_HEADINGS


def _has_time_row(grid: Grid) -> bool:
    """Whether the table is a tidy one on its side, with rows for time and perhaps subject."""
    top = [grid.cell(row, 0) for row in range(min(grid.height, _MOST_DESCRIBING_ROWS))]
    is_dated = any(heads_dates(name) or key(name) in _PLAIN_UNITS for name in top)
    if is_dated and not _give_times(grid.header[1:]):
        return True
    names = grid.cells.gather_every(grid.width)
    return any(map(time_heading, names.filter(names.str.contains(r"(?i)^\W*time")).unique()))


def _has_samples_in_rows(grid: Grid, numbers: Numbers, listed: Collection[str]) -> bool:
    corner, *others = grid.header
    if heads_times(corner):
        # Above names of variables, 'time' describes the header instead.
        return not (numbers.text[:, 0].all() and _give_times(others))
    if role_named(corner) == "sample" and has_classes(grid) and not _give_times(others[1:]):
        return True
    headings = [name for name in others if time_heading(name) or heads_dates(name)]
    if any((at := time_heading(name)) and not at["alone"] for name in headings):
        return True
    names = names_column(grid, numbers)
    if names is None:
        return not heads_variables(corner) and not _give_times(grid.header)
    header = [name for at, name in enumerate(grid.header) if at != names]
    if listed and grid.height <= 2 * len(listed):
        is_text = numbers.text_columns()
        measured = [name for at, name in enumerate(grid.header) if at != names and not is_text[at]]
        in_rows, in_header = _are_listed(grid.labels(names), listed), _are_listed(measured, listed)
        if in_rows != in_header:
            return in_rows
    if 2 * sum(bool(_VARIABLE_ID.fullmatch(name)) for name in header) > len(header):
        return True
    if (headings or "t" in others) and 2 * grid.column(names).n_unique() <= grid.height:
        return True
    if heads_variables(grid.header[names]) and key(grid.header[names]) not in ("id", "name"):
        return False
    if not all(map(heads_dates, headings)) or _describes_samples(grid, numbers):
        return True
    if grid.height > _MOST_NAMED_SAMPLES:
        return False
    labels = grid.labels(names)
    if all(map(bare_time, header)) and design_from_names(labels, [], guess=False).time_unit:
        return True  # ids and chemical shifts are bare numbers too
    if _give_times(header):
        return False
    is_index = is_unnamed(grid.header[names]) and _is_time_index(labels)
    return bool(headings) or is_index or _give_times(labels, guess=False)


def _describes_samples(grid: Grid, numbers: Numbers) -> bool:
    """Whether a column such as 'condition' holds labels, and so is no sample of that name."""
    return any(
        is_certain(name)
        and role_named(name) in ("subject", "condition", "batch")
        and not heads_variables(name)
        and numbers.text[:, column].any()
        for column, name in enumerate(grid.header)
    )


def _are_listed(names: Sequence[str], listed: Collection[str]) -> bool:
    distinct = distinct_samples(names)
    return 2 * len(matches(distinct, listed)) > len(distinct)


def _give_times(names: Sequence[str], *, guess: bool = True) -> bool:
    """Dates count even if it is not clear which."""
    named = [name for name in names if name]
    return bool(named) and (
        all(map(moment_in, named)) or design_from_names(named, [], guess=guess).times is not None
    )


def _is_time_index(labels: Sequence[str]) -> bool:
    """Row numbers go up by one, or haphazardly once filtered. Times keep a step or spread out."""
    times = [time.amount for label in labels if (time := bare_time(label))]
    distinct = sorted(set(times))
    if len(times) < len(labels) or len(distinct) < 3:
        return False
    if times != sorted(times) and not restarts([float(time) for time in times]):
        return False
    gaps = [later - earlier for earlier, later in pairwise(distinct)]
    if distinct[0] < 0 or any(time.denominator > 1 for time in distinct):
        return all(100 % time.denominator == 0 for time in distinct)
    is_regular = gaps == sorted(gaps) or (min(gaps) >= 5 and not any(gap % 5 for gap in gaps))
    return (
        is_regular and distinct[0] <= gaps[0] and (set(gaps) != {1} or len(distinct) < len(times))
    )
