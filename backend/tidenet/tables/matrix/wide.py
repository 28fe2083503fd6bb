"""Tables with a variable in each row and a sample in each column."""

import re
from collections.abc import Sequence

import numpy as np

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.annotation_columns import annotation_columns, numbers_rows
from tidenet.tables.matrix.design import Design, distinct_samples, restarts, with_restarts
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.measures import one_measure
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.matrix.stacked import stacking_columns, unstacked
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.numbers import Numbers, is_number, is_round
from tidenet.tables.times import bare_time, stated_times, time_in
from tidenet.tables.vocabulary import heads_variables, is_unnamed, key

_ENDS_OF_EDGES = ({"source", "target"}, {"regulator", "target"}, {"node1", "node2"})


class IsANetwork(Refusal):
    """The file is sound, but is no matrix."""


def read_wide(grid: Grid, numbers: Numbers, measure: str | None, notes: list[str]) -> Layout:
    if any(ends <= set(map(key, grid.header)) for ends in _ENDS_OF_EDGES):
        raise IsANetwork(
            grid.place(-1, 0),
            "This is a list of edges, not a table of measurements.",
            "Give it where a network is asked for.",
        )
    names = names_column(grid, numbers)
    if names is None:
        raise Refusal(
            grid.place(-1, 0),
            "No column holds the names of the variables.",
            "Put the names in the first column, under a header such as 'gene' or 'id'.",
        )
    stacking = stacking_columns(grid, numbers, names)
    columns, annotations = _sample_columns(grid, numbers, [names, *stacking], notes)
    chosen, measures = one_measure(grid, columns, measure, notes)
    columns, samples = list(chosen), list(chosen.values())
    written = [grid.header[column] for column in columns]
    _check_header_is_not_data(grid, names, samples)
    under = f", named under '{grid.header[names]}'" if grid.header[names] else ""
    notes.append(f"Each row is a variable{under}.")
    variables = grid.column(names).to_list()
    corner = grid.header[names]
    if is_unnamed(corner) and all(map(is_number, variables)):
        notes.append(
            "The variables have only numbers for names. If these are times, head the column 'time'."
        )

    def design(labels: TimeLabels, said: list[str]) -> Design:
        # A table exported from BIOM has sample ids in its header, so 1, 2, 3 there are not times.
        are_ids = corner == "#OTU ID" and set(samples) == {str(n + 1) for n in range(len(samples))}
        return with_restarts(design_from_names(samples, said, labels, guess=not are_ids), said)

    layout = Layout(
        orientation="rows",
        variables=variables,
        values=numbers.take(columns, notes),
        samples=distinct_samples(samples),
        design=design,
        other_samples=[distinct_samples(written)] if written != samples and not stacking else (),
        measures=measures,
        names_heading=grid.title(names),
        annotations=[(grid.title(column), grid.column(column)) for column in annotations],
    )
    return unstacked(layout, grid, stacking, notes) if stacking else layout


def names_column(grid: Grid, numbers: Numbers) -> int | None:
    """The column that best names the rows: distinct, headed as names are, and not row numbers."""
    is_text = numbers.text_columns()
    is_text[0] |= numbers.text[:, 0].mean() > 0.5
    candidates = [
        column
        for column, name in enumerate(grid.header)
        if is_text[column] or heads_variables(name) or (column == 0 and _may_be_ids(grid, numbers))
    ]

    def faults(column: int) -> tuple[bool, ...]:
        name = grid.header[column]
        recurs = 2 * grid.column(column).n_unique() <= grid.height
        return (
            recurs,
            not is_text[column] and not heads_variables(name),
            not heads_variables(name) and not is_unnamed(name),
        )

    filled = [column for column in candidates if (grid.column(column) != "").any()]
    return min(filled, key=faults, default=None)


def _may_be_ids(grid: Grid, numbers: Numbers) -> bool:
    name = grid.header[0]
    if is_unnamed(name):
        return True
    # A header with a digit is rather a sample's, over counts that happen to differ.
    return not re.search(r"\d", name) and numbers.is_whole(0) and grid.column(0).is_unique().all()


def _sample_columns(
    grid: Grid, numbers: Numbers, taken: list[int], notes: list[str]
) -> tuple[list[int], list[int]]:
    """The columns of samples, and those of annotations."""
    is_text, is_empty = numbers.text_columns(), numbers.empty_columns()
    known = annotation_columns(grid.header)
    # Text in 'S4' beside numbers in 'S3' is a fault in a sample, and no annotation.
    forms = {_form(grid.header[at]) for at in np.flatnonzero(~is_text & ~is_empty).tolist()}
    samples, annotations, empty = [], [], []
    for column, name in enumerate(grid.header):
        if column in taken or (not name and is_empty[column]):
            continue
        is_like_others = _form(name) != name and _form(name) in forms and not is_unnamed(name)
        is_sample = time_in(name) or stated_times(name) or is_like_others
        is_row_number = (column == 0 and is_unnamed(name)) or numbers_rows(grid, numbers, column)
        is_known = column in known or heads_variables(name) or is_row_number
        if is_empty[column]:
            empty.append(name)
        elif is_known or (is_text[column] and not is_sample):
            annotations.append(column)
        elif name:
            samples.append(column)
        else:
            raise Refusal(
                grid.place(-1, column),
                "This column has values but no name.",
                "Name the sample in the header, or remove the column.",
            )
    if not samples:
        raise Refusal(
            grid.file_name,
            "No column holds measurements.",
            "Give a table of plain numbers, without units or percent signs, with a row per "
            "variable and a column per sample.",
        )
    if annotations:
        notes.append(f"Not samples: {examples(sorted(map(grid.title, annotations)), 10)}.")
    if empty:
        notes.append(f"Left out for having no values: {examples(sorted(empty))}.")
    return samples, annotations


def _form(name: str) -> str:
    return re.sub(r"\d+", "#", name)


def _check_header_is_not_data(grid: Grid, names: int, samples: Sequence[str]) -> None:
    """In a file without a header, the first variable's values would be taken for times."""
    corner = grid.header[names]
    if heads_variables(corner) or is_unnamed(corner) or not any(map(is_number, samples)):
        return
    times = [float(time.amount) for name in samples if (time := bare_time(name))]
    if 2 * len(times) <= len(samples):
        return
    steps = np.diff(times)
    is_ordered = (steps >= 0).all() or (steps <= 0).all() or restarts(times)
    if not is_ordered or not is_round(np.array(times)) or len(set(times)) == 1:
        raise Refusal(
            grid.place(-1, names),
            "The first row looks like data, not like a header of times.",
            "Add a header row. If this is the header, name its first column 'gene' or 'id'.",
        )
