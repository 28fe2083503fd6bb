"""Sets of names, from plain lists, names with labels or weights, and GMT."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.formats import read_rows
from tidenet.tables.formats.gmt import read_gmt
from tidenet.tables.grid import Grid
from tidenet.tables.lists import filled_columns, list_in
from tidenet.tables.numbers import MISSING, is_number
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import NameSets
from tidenet.tables.seed_weights import heads_weights, read_weights, weight_column
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import heads_variables, key, words

PLAIN_LIST = "list"
_LIST_HEADINGS = words("tf tfs transcriptionfactor transcriptionfactors seed seeds source x")
_LABEL_HEADINGS = words("module label term set geneset pathway class cluster group phase category")


def read_sets(file: Source, reading: Reading = AUTOMATIC) -> NameSets:
    notes: list[str] = []
    rows = read_rows(file, reading.sheet, spaces_separate=False)
    if (members := read_gmt(rows, notes)) is not None:
        return _sets(file.name, members, notes)
    grid = list_in(rows, _is_header, notes)
    columns = filled_columns(grid)
    if grid.height == 1 and len(columns) > 2 and not any(grid.header):
        notes.append("The file's one line is read as a list of names.")
        names = [grid.column(column)[0] for column in columns]
        return _sets(file.name, pl.DataFrame({"name": names, "set": PLAIN_LIST}), notes)
    names_at, labels_at = _columns(grid, columns)
    pairs = pl.DataFrame({"name": grid.filled_column(names_at, "name"), "set": PLAIN_LIST})
    if any(grid.header):
        notes.append(f"Names are read from '{grid.header[names_at]}'.")
    spare = [at for at in columns if at != names_at and key(grid.header[at]) not in _LABEL_HEADINGS]
    weights_at = weight_column(grid, spare, is_alone=len(columns) == 2)
    if weights_at is not None:
        also = " Other analyses take them for labels of sets." if weights_at == labels_at else ""
        notes.append(
            f"The numbers in column {weights_at + 1} weigh the seeds of a diffusion.{also}"
        )
    seeds = pairs
    if labels_at is not None:
        pairs = pairs.with_columns(set=grid.column(labels_at))
        if key(grid.header[labels_at]) == "module":
            reason = grid.column(grid.header.index("reason")) if "reason" in grid.header else None
            pairs = _named_modules(pairs.with_columns(reason=pl.lit(reason, pl.String)))
        if labels_at != weights_at:
            notes.append(f"Each label in column {labels_at + 1} makes a set.")
            seeds = pairs
    sets = _sets(file.name, pairs, notes)
    if weights_at is None:
        return sets
    try:
        weights = read_weights(grid, weights_at, seeds, reading.decimal)
    except Refusal as fault:
        return replace(sets, weight_fault=(fault.place, fault.cause, fault.remedy))
    labels = [PLAIN_LIST] if weights_at == labels_at else sets.sets
    return replace(sets, weights={label: weights[label] for label in labels})


def sets_from_tables(tables: Mapping[str, pl.LazyFrame]) -> NameSets:
    """A run's modules, as if its modules.tsv had been uploaded."""
    if "modules" not in tables:
        raise Refusal("inputs", "That run has no modules.", "Choose a run that found modules.")
    pairs = tables["modules"].select("reason", name="variable", set="module").cast(pl.String)
    return _sets("inputs", _named_modules(pairs.collect()), [])


def _heads_names(cell: str) -> bool:
    return heads_variables(cell) or key(cell) in _LIST_HEADINGS


def _is_header(cells: list[str]) -> bool:
    return any(map(_heads_names, cells)) and not any(map(is_number, cells))


def _columns(grid: Grid, filled: list[int]) -> tuple[int, int | None]:
    """The column of names, and that of labels if there is one."""
    if not any(grid.header):
        if len(filled) > 2:
            raise Refusal(
                f"{grid.file_name}, line {grid.lines[0]}",
                f"There are {len(filled):,} columns, and no header says which holds the names.",
                "Give one name per line, or two columns with the header 'gene' and 'label'.",
            )
        return filled[0], filled[1] if len(filled) == 2 else None
    names = next(at for at, name in enumerate(grid.header) if _heads_names(name))
    others = [at for at in filled if at != names and grid.header[at]]
    others = [at for at in others if not heads_weights(grid.header[at])]
    labelled = [at for at in others if key(grid.header[at]) in _LABEL_HEADINGS]
    if not labelled and len(others) == 1 and 1 < grid.column(others[0]).n_unique() < grid.height:
        labelled = others
    return names, min(labelled, key=lambda at: key(grid.header[at]) != "module", default=None)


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
    groups = labelled.group_by("set").agg(pl.col("name").unique().sort())
    groups = groups.sort(
        pl.col("set").str.replace(r"\d+$", ""), pl.col("set").str.len_chars(), "set"
    )
    others = pairs.join(labelled, on="name", how="anti")["name"].unique().sort()
    sets = {label: tuple(names) for label, names in groups.iter_rows()}
    return NameSets(sets, tuple(notes), tuple(others))
