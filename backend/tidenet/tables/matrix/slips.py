"""Labels of samples that were once or twice typed another way, as 'wt' among 'WT'."""

from dataclasses import replace

import polars as pl

from tidenet.errors import examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.design_columns import role_named
from tidenet.tables.times import time_heading
from tidenet.tables.vocabulary import heads_variables, spelling

RARER = 3  # times; spellings that are about as common may be two genotypes, as 'dl' and 'Dl' are


def without_slips(grid: Grid, notes: list[str]) -> Grid:
    for column, name in enumerate(grid.header):
        if heads_variables(name) or not (role_named(name) or time_heading(name)):
            continue
        labels = grid.column(column)
        if slips := _slips(labels):
            rows = labels.is_in(list(slips)).arg_true()
            places = rows.cast(pl.Int64) * grid.width + column
            cells = grid.cells.clone().scatter(places, labels.gather(rows).replace(slips))
            grid = replace(grid, cells=cells)
            meant = examples(sorted(set(slips.values())))
            notes.append(f"Under '{name}', read {examples(sorted(slips))} as {meant}.")
    return grid


def _slips(labels: pl.Series) -> dict[str, str]:
    usual: dict[str, tuple[str, int]] = {}
    slips = {}
    for label, count in labels.value_counts(sort=True).iter_rows():
        commonest, most = usual.setdefault(spelling(label), (label, count))
        if RARER * count <= most and spelling(label):
            slips[label] = commonest
    return slips
