"""Replicates side by side under one name, as Prism lays them out."""

from dataclasses import replace
from itertools import accumulate, groupby

import numpy as np
import polars as pl

from tidenet.tables.grid import Grid
from tidenet.tables.limits import check_size
from tidenet.tables.matrix.design import Design, distinct_samples, joined
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.numbers import Numbers
from tidenet.tables.times import heads_times


def with_names_spread(grid: Grid, numbers: Numbers) -> Grid:
    """'time, Fos, , Jun, ' becomes 'time, Fos, Fos, Jun, Jun'."""
    corner, *names = grid.header
    if not heads_times(corner) or all(names) or not names[0] or numbers.text_columns()[1:].any():
        return grid
    is_filled = ~numbers.empty_columns()[1:]
    spread = pl.Series(names).replace("", None).forward_fill().to_list()
    if min(_runs([name for name, kept in zip(spread, is_filled, strict=True) if kept])) < 2:
        return grid
    kept = [
        new if filled else old for old, new, filled in zip(names, spread, is_filled, strict=True)
    ]
    return replace(grid, header=[corner, *kept])


def as_replicates(file_name: str, layout: Layout, notes: list[str]) -> Layout:
    """Only if every name repeats: a few that do are different variables."""
    runs = _runs(list(layout.variables))
    if min(runs) < 2 or len(runs) > len(set(layout.variables)):
        return layout
    most, width = max(runs), len(layout.samples)
    starts = [0, *accumulate(runs)][:-1]
    check_size(file_name, len(runs) * width * most, "cells")
    values = np.full((len(runs), width, most), np.nan)
    for row, (start, run) in enumerate(zip(starts, runs, strict=True)):
        values[row, :, :run] = layout.values[start : start + run].T
    each = [sample for sample in range(width) for _ in range(most)]
    marks = [str(mark + 1) for mark in range(most)] * width
    notes.append("Columns side by side under one name are read as its replicates.")

    def design(labels: TimeLabels, said: list[str]) -> Design:
        tiled = layout.design(labels, said).only(each)
        return replace(
            tiled,
            replicates=joined([tiled.replicates, marks]) if tiled.replicates else marks,
        )

    return replace(
        layout.only(starts),
        values=values.reshape(len(runs), -1),
        samples=distinct_samples([layout.samples[sample] for sample in each]),
        other_samples=(),
        design=design,
    )


def _runs(names: list[str]) -> list[int]:
    return [len(list(run)) for _, run in groupby(names)] or [0]
