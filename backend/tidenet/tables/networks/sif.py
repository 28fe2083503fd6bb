"""Cytoscape's SIF: a source, a type of interaction and its targets, or a node alone."""

import polars as pl

from tidenet.errors import Refusal, examples
from tidenet.tables.formats.packed import has_suffix
from tidenet.tables.networks.edge_list import is_header
from tidenet.tables.networks.listing import Listing
from tidenet.tables.networks.signs import signs_of
from tidenet.tables.rows import HEADER_SEARCH, Rows

_INTERACTION = (  # Cytoscape's, those of Pathway Commons, and plain verbs
    r"(?i)^(pp|pd|pr|rc|cr|gl|pm|mp|binds|regulates|(interacts|reacts|in-complex)[ _-]with"
    r"|controls-.*|.*-(precedes|affects|by|produce))$"
)
_MUTUAL = r"(?i)^(pp|binds|.*[ _-]with)$"


def read_sif(rows: Rows, notes: list[str]) -> Listing | None:
    """None unless the file is called so, or its second column holds types of interaction."""
    is_called_so = has_suffix(rows.file_name, ".sif")
    if not is_called_so and not _has_interactions(rows.between(0, 1000)):
        return None
    if any(is_header(rows[row], rows) for row in range(min(len(rows), HEADER_SEARCH))):
        return None
    if rows.lengths.max() == 1:  # most lines are lone nodes, which hid that spaces separate
        rows = Rows.of(rows.file_name, [line.split() for line in rows.column(0)], list(rows.lines))
    rows = rows.take(~rows.column(0).str.starts_with("#").to_numpy())
    sources, kinds, targets = rows.column(0), rows.column(1), rows.members(2)
    has_targets = pl.int_range(len(rows), eager=True).is_in(targets["row"].implode())
    if not has_targets.any():
        return None
    if len(broken := ((sources == "") | ((kinds != "") != has_targets)).arg_true()):
        raise Refusal(
            rows.place(broken[0]),
            "The line is neither a node alone nor a source, an interaction and its targets.",
            "Write it as in 'A pp B', or remove it.",
        )
    kinds = kinds.gather(targets["row"])
    edges = pl.DataFrame({"source": sources.gather(targets["row"]), "target": targets["name"]})
    notes.append(
        "The file is in SIF format. Edges run from the first name to those after the interaction: "
        f"{examples(kinds.unique().sort().to_list())}."
    )
    if len(mutual := kinds.filter(kinds.str.contains(_MUTUAL)).unique().sort()):
        notes.append(
            f"Interactions of the type {examples(mutual.to_list())} have no real direction. To "
            "follow them both ways, use the network as undirected."
        )
    signs = signs_of(kinds).replace(0, None)
    if signs.is_not_null().any():
        edges = edges.with_columns(sign=signs)
    return Listing(edges, sources.unique().to_list())


def _has_interactions(rows: Rows) -> bool:
    linked = rows.take(((rows.column(2) != "") & ~rows.column(0).str.starts_with("#")).to_numpy())
    kinds = linked.column(1)
    # '1' is an interaction between names, but a node or a value among numbers.
    is_number = r"^[+-]?[0-9.,]*$"
    among_names = ~linked.column(0).str.contains(is_number) & signs_of(linked.column(2)).is_null()
    is_sign = signs_of(kinds).is_not_null() & ~kinds.str.contains(r"[02-9]|1.") & among_names
    return len(linked) > 0 and (kinds.str.contains(_INTERACTION) | is_sign).all()
