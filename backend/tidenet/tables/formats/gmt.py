"""GMT: in each line a set's name, a description, and its members."""

import numpy as np
import polars as pl

from tidenet.errors import Refusal, examples
from tidenet.tables.formats.packed import has_suffix
from tidenet.tables.rows import Rows

_ADDRESS = r"(?i)^https?://"
_DESCRIPTION = rf"{_ADDRESS}|^(na|n/a|none)?$| "


def read_gmt(rows: Rows, notes: list[str]) -> pl.DataFrame | None:
    """Pairs of `name` and `set`. None unless the file is called so, or could be nothing else."""
    if rows.lengths.max() < 3:
        return None
    rows = rows.take(~rows.column(0).str.starts_with("#").to_numpy())
    labels, members = rows.column(0), rows.members(2)
    if members.is_empty() or not (has_suffix(rows.file_name, ".gmt") or _fits(rows, members)):
        return None
    if len(unnamed := (labels == "").arg_true()):
        raise Refusal(rows.place(unnamed[0]), "The set has no name.", "Start the line with one.")
    notes.append("The file is in GMT format: each line is a set, its description and its members.")
    pairs = members.select(
        pl.col("name").str.replace(r",\d\.\d+$", ""),  # Enrichr's weights
        set=labels.gather(members["row"]),
    )
    if empty := sorted(set(labels) - set(pairs["set"].unique())):
        notes.append(f"Left out for having no members: {examples(empty)}.")
    if repeated := sorted(set(labels.filter(labels.is_duplicated()))):
        notes.append(f"Sets listed more than once are joined: {examples(repeated)}.")
    return pairs


def _fits(rows: Rows, members: pl.DataFrame) -> bool:
    """Unlike a table's rows, sets differ in size, and the first is described like the others."""
    rows = rows.take(np.isin(np.arange(len(rows)), members["row"].unique()))
    described = rows.column(1)
    if described.str.contains(_ADDRESS).all():
        return True
    are_descriptions = described.str.contains(_DESCRIPTION) | (described == rows.column(0))
    return are_descriptions.all() and members["row"].unique_counts().n_unique() > 1
