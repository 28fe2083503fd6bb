"""Cells that list several labels, as annotations with GO terms often do."""

import polars as pl

from tidenet.errors import examples

_TERM = r"[A-Za-z]+:[A-Za-z]*\d+"  # GO:0006281, ko:K00001
_TERMS = rf"^{_TERM}([;|,\s]+{_TERM})*[;|,\s]*$"


def one_label_a_row(pairs: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    """Splits the column `set`, where its cells clearly are lists."""
    label = pl.col("set")
    cells = pairs.select(label.unique(maintain_order=True))
    split = label.str.extract_all("[^;|]+").list.eval(pl.element().str.strip_chars())
    split = split.list.filter(pl.element() != "")
    pieces = (
        pl.when(label.str.contains(_TERMS))
        .then(label.str.extract_all(_TERM))
        .when(split.list.len() > 0, _are_lists(cells.select(split).to_series()))
        .then(split)
        .otherwise(pl.concat_list(label))
    )
    cells = cells.with_columns(pieces=pieces)
    if several := cells.filter(pl.col("pieces").list.len() > 1)["set"].head(1).to_list():
        notes.append(f"A cell such as {examples(several)} gives several labels.")
    listed = pairs.join(cells, on="set", maintain_order="left").with_columns(set="pieces")
    return listed.drop("pieces").explode("set", empty_as_null=False)


def _are_lists(cells: pl.Series) -> bool:
    """In lineages such as 'Bacteria;Firmicutes', what follows in one cell leads in no other."""
    frame = pl.DataFrame({"first": cells.list.first(), "later": cells.list.slice(1)})
    later = frame.explode("later", empty_as_null=False).filter(pl.col("later") != pl.col("first"))
    return later["later"].is_in(frame["first"].implode()).any()
