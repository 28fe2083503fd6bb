"""Wide tables in which each variable has a row for each condition, subject or replicate."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.limits import check_size
from tidenet.tables.matrix.design import Design, distinct_samples, joined
from tidenet.tables.matrix.design_columns import is_certain, role_named
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.numbers import Numbers
from tidenet.tables.vocabulary import heads_variables


def stacking_columns(grid: Grid, numbers: Numbers, names: int) -> list[int]:
    """Those such as 'condition', if most variables recur."""
    is_text = numbers.text_columns()
    columns = [
        column
        for column, name in enumerate(grid.header)
        if column != names
        and role_named(name) in ("condition", "subject", "replicate")
        and not heads_variables(name)
        and (is_certain(name) or is_text[column] or role_named(name) == "replicate")
    ]
    if not columns or 1.5 * grid.column(names).n_unique() > grid.height:
        return []
    return [at for at in columns if 1 < grid.column(at).n_unique() < grid.height]


def unstacked(layout: Layout, grid: Grid, columns: list[int], notes: list[str]) -> Layout:
    """The blocks of rows side by side."""
    labels = list(zip(*map(grid.labels, columns), strict=True))
    blocks = {label: at for at, label in enumerate(dict.fromkeys(labels))}
    variables: dict[str, int] = {}
    rows: dict[tuple[int, int], int] = {}
    titles = examples([grid.title(column) for column in columns])
    for row, (name, label) in enumerate(zip(layout.variables, labels, strict=True)):
        first = rows.setdefault((variables.setdefault(name, len(variables)), blocks[label]), row)
        if first != row:
            raise Refusal(
                grid.place(row, columns[0]),
                f"'{name[:40]}' has a row with the same {titles} in line {grid.lines[first]}.",
                "Remove one of the rows, or tell them apart in a column 'replicate'.",
            )
    width = len(layout.samples)
    check_size(grid.file_name, len(variables) * len(blocks) * width, "cells")
    values = np.full((len(variables), len(blocks), width), np.nan)
    of_row, block_of_row = np.array(list(rows)).T
    values[of_row, block_of_row] = layout.values
    notes.append(f"Each variable has a row for each {titles}, which are put side by side.")

    def within(own: Sequence[str] | None, *roles: str) -> list[Sequence[str]]:
        stacked: list[Sequence[str]] = [
            [label[at] for label in blocks for _ in range(width)]
            for at, column in enumerate(columns)
            if role_named(grid.header[column]) in roles
        ]
        return [*stacked, own] if own and len(set(own)) > 1 else stacked

    def design(mapped: TimeLabels, said: list[str]) -> Design:
        tiled = layout.design(mapped, said).only(list(range(width)) * len(blocks))
        return replace(
            tiled,
            series=joined(within(tiled.series, "condition", "subject")),
            conditions=joined(within(tiled.conditions, "condition")),
            replicates=joined(within(tiled.replicates, "replicate")),
        )

    return replace(
        layout.only(np.unique(of_row, return_index=True)[1].tolist()),
        values=values.reshape(len(variables), -1),
        samples=distinct_samples(
            [f"{' '.join(at)}: {name}".strip() for at in blocks for name in layout.samples]
        ),
        design=design,
    )
