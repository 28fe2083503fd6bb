"""Sets of names, from plain lists, names with labels or weights, and GMT."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.formats.gmt import read_gmt
from tidenet.tables.grid import Grid
from tidenet.tables.label_lists import one_label_a_row
from tidenet.tables.lists import filled_columns, list_in, may_be_a_title
from tidenet.tables.name_columns import (
    heads_names,
    heads_values,
    is_header,
    label_rank,
    name_columns,
)
from tidenet.tables.numbers import MISSING, is_number
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import NameSets
from tidenet.tables.rows import Rows
from tidenet.tables.seed_weights import read_weights, weight_column
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import key, note_lookalikes

PLAIN_LIST = "list"


def read_sets(file: Source, reading: Reading = AUTOMATIC) -> NameSets:
    notes: list[str] = []
    rows = _rows(file, reading)
    if (members := read_gmt(rows, notes)) is not None:
        return _sets(file.name, members, notes)
    grid = list_in(rows, lambda cells: is_header(cells, rows), notes, _is_a_name)
    columns = filled_columns(grid)
    if grid.height == 1 and len(columns) > 1 and not any(grid.header):
        names = [grid.column(column)[0] for column in columns]
        if len(names) > 2 or is_number(names[0]) or not is_number(names[1]):
            notes.append("The file's one line is read as a list of names.")
            return _sets(file.name, pl.DataFrame({"name": names, "set": PLAIN_LIST}), notes)
    return _sets_in_columns(grid, columns, reading, notes)


def _rows(file: Source, reading: Reading) -> Rows:
    """Names may hold spaces, so these separate only under a header such as 'gene weight'."""
    rows = read_rows(file, reading.sheet, spaces_separate=False)
    words = rows[0][0].split() if rows.lengths.max() == 1 else []
    is_spaced = len(words) == 2 and heads_names(words[0]) and heads_values(words[1])
    if is_spaced and rows.column(0).str.contains(" ").all():
        return read_rows(file, reading.sheet)
    return rows


def _is_a_name(cell: str) -> bool:
    return bool(cell) and not (may_be_a_title(cell) or heads_names(cell) or heads_values(cell))


def _sets_in_columns(
    grid: Grid, columns: list[int], reading: Reading, notes: list[str]
) -> NameSets:
    names_at, labels_at = name_columns(grid, columns)
    names = grid.filled_column(names_at, "name")
    pairs = seeds = pl.DataFrame({"name": names, "set": PLAIN_LIST}).with_row_index("row")
    if any(grid.header):
        notes.append(f"Names are read from '{grid.header[names_at]}'.")
    spare = [at for at in columns if at != names_at and label_rank(grid.header[at]) is None]
    weights_at = weight_column(grid, spare, is_alone=len(columns) == 2)
    if weights_at is not None:
        also = " Other analyses take them for labels of sets." if weights_at == labels_at else ""
        notes.append(
            f"The numbers in column {weights_at + 1} weigh the seeds of a diffusion.{also}"
        )
    if labels_at is not None:
        pairs = _labelled(pairs, grid, labels_at, notes)
        if labels_at != weights_at:
            notes.append(f"Each label in column {labels_at + 1} makes a set.")
            seeds = pairs
    used = (names_at, labels_at, weights_at)
    if unused := [grid.title(at) for at in columns if at not in used]:
        notes.append(f"Not used: {examples(sorted(unused))}.")
    sets = _sets(grid.file_name, pairs, notes)
    if weights_at is None:
        return sets
    try:
        weights = read_weights(grid, weights_at, seeds, reading.decimal)
    except Refusal as fault:
        return replace(sets, weight_fault=(fault.place, fault.cause, fault.remedy))
    labels = [PLAIN_LIST] if weights_at == labels_at else sets.sets
    return replace(sets, weights={label: weights[label] for label in labels})


def _labelled(names: pl.DataFrame, grid: Grid, column: int, notes: list[str]) -> pl.DataFrame:
    pairs = names.with_columns(set=grid.column(column))
    if key(grid.header[column]) != "module":
        return one_label_a_row(pairs, notes)
    reason = grid.column(grid.header.index("reason")) if "reason" in grid.header else None
    return _named_modules(pairs.with_columns(reason=pl.lit(reason, pl.String)))


def sets_from_tables(tables: Mapping[str, pl.LazyFrame]) -> NameSets:
    """A run's modules, as if its modules.tsv had been uploaded."""
    pairs = tables["modules"].select("reason", name="variable", set="module").cast(pl.String)
    return _sets("inputs", _named_modules(pairs.collect()), [])


def _named_modules(pairs: pl.DataFrame) -> pl.DataFrame:
    """Module 3 is the set 'M3', as in a network of modules. Module 0 holds what was set aside."""
    module = pl.col("set").str.replace(r"^(\d+)([.,]0+)?$", "M${1}")
    was_measured = ~pl.col("reason").str.starts_with("absent").fill_null(False)
    return pairs.filter(was_measured).with_columns(module.replace("M0", ""))


def _sets(place: str, pairs: pl.DataFrame, notes: list[str]) -> NameSets:
    labelled = pairs.filter(~pl.col("set").str.to_lowercase().is_in(MISSING))
    if labelled.is_empty():
        raise Refusal(place, "No name has a label.", "Fill in the labels, or give the names alone.")
    if labelled.height < pairs.height:
        notes.append(f"Names in no set are left out: {pairs.height - labelled.height:,} of them.")
    note_lookalikes(labelled["set"].unique(), notes)
    groups = labelled.group_by("set").agg(pl.col("name").unique().sort())
    groups = groups.sort(
        pl.col("set").str.replace(r"\d+$", ""), pl.col("set").str.len_chars(), "set"
    )
    others = pairs.join(labelled, on="name", how="anti")["name"].unique().sort()
    sets = {label: tuple(names) for label, names in groups.iter_rows()}
    return NameSets(sets, tuple(notes), others=tuple(others))
