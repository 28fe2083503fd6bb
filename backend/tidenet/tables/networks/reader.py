"""One row per edge, in the order of the names, whatever form the network came in."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl
import polars.selectors as cs

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.formats.packed import file_bytes, first_bytes
from tidenet.tables.formats.text import is_xml
from tidenet.tables.name_sets import sets_from_tables
from tidenet.tables.networks.adjacency import read_adjacency
from tidenet.tables.networks.edge_list import read_edge_list
from tidenet.tables.networks.graphml import read_graphml
from tidenet.tables.networks.listing import PAIR, Listing
from tidenet.tables.networks.sif import read_sif
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Network
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import note_lookalikes

_ENDS = pl.col("source", "target")


def read_network(file: Source, reading: Reading = AUTOMATIC) -> Network:
    notes: list[str] = []
    listing = _listing(file, reading, notes)
    if reading.orientation == "columns" and not listing.is_matrix:
        cause = "The file is no adjacency matrix, so its columns cannot be the sources."
        raise Refusal(file.name, cause, "Leave 'orientation' out.")
    return _network(file.name, listing, notes)


def _listing(file: Source, reading: Reading, notes: list[str]) -> Listing:
    if is_xml(first_bytes(file)):
        return read_graphml(file.name, file_bytes(file), notes)
    rows = read_rows(file, reading.sheet)
    return (
        read_sif(rows, notes)
        or read_adjacency(rows, reading, notes)
        or read_edge_list(rows, reading.decimal, notes)
    )


def network_from_tables(tables: Mapping[str, pl.LazyFrame]) -> Network:
    """A run's edges, as if its edges.tsv had been uploaded."""
    if "edges" not in tables:
        raise Refusal("inputs", "That run has no edges.", "Choose a run that made a network.")
    edges = tables["edges"].select(
        pl.col("source", "target").cast(pl.String),
        pl.col("confidence").cast(pl.Float64),
        pl.col("sign").cast(pl.Int64),
        cs.by_name("coefficient", require_all=False).cast(pl.Float64),
    )
    listing = Listing(edges.collect().rename({"coefficient": "weight"}, strict=False))
    network = _network("inputs", listing, [])
    modules = sets_from_tables(tables).sets if "modules" in tables else {}
    if not set(_nodes(network.edges)) <= modules.keys():
        return network
    module_of = {name: module for module, members in modules.items() for name in members}
    return replace(network, module_of=module_of)


def _network(place: str, listing: Listing, notes: list[str]) -> Network:
    names = sorted(_nodes(listing.edges))
    # As codes in the order of the names, millions of edges are merged and sorted far more cheaply.
    listed = listing.edges.with_columns(_ENDS.cast(pl.Enum(names)))
    sizes = cs.by_name("confidence", "weight", require_all=False)
    edges = listed.filter(pl.all_horizontal(pl.lit(True), sizes.ne_missing(0)))
    if edges.is_empty():
        raise Refusal(place, "There is no edge.", "Give at least one source with its target.")
    if edges.height < listed.height:
        notes.append(f"Pairs marked 0 are not edges: {listed.height - edges.height:,} of them.")
    if listing.directed is False:  # one row for each pair, in whichever direction it was listed
        source, target = pl.col("source"), pl.col("target")
        edges = edges.with_columns(
            source=pl.when(source < target).then(source).otherwise(target),
            target=pl.when(source < target).then(target).otherwise(source),
        ).unique()
    edges = _merged(_with_signs_of_weights(edges), notes)
    linked = set(_nodes(edges))
    note_lookalikes(linked, notes)
    isolated = sorted({*listing.nodes, *names} - linked)
    if isolated:
        notes.append(f"Nodes without an edge are kept: {examples(isolated)}.")
    return Network(
        edges.with_columns(_ENDS.cast(pl.String)),
        tuple(dict.fromkeys(notes)),
        listing.directed,
        tuple(isolated),
        listing.headings,
        listing.is_matrix,
    )


def _nodes(edges: pl.DataFrame) -> list[str]:
    return pl.concat([edges["source"].unique(), edges["target"].unique()]).unique().to_list()


def _with_signs_of_weights(edges: pl.DataFrame) -> pl.DataFrame:
    """Negative weights give signs, and weights that are all 1 or -1 say nothing more."""
    if "weight" not in edges.columns:
        return edges
    weight = edges["weight"]
    if "sign" not in edges.columns and (weight < 0).any():
        edges = edges.with_columns(sign=weight.sign().cast(pl.Int64))
    may_have_gaps = (weight < 0).any()  # as signs may
    return edges.drop("weight") if (weight.abs() == 1).all(ignore_nulls=may_have_gaps) else edges


def _merged(edges: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    edges = edges.sort(PAIR)
    repeated = edges.filter(PAIR.diff() == 0).filter(PAIR.diff().ne_missing(0))
    sign, weight = pl.col("sign"), pl.col("weight")
    merges = {
        "confidence": pl.col("confidence").max(),
        "sign": pl.when(sign.min() == sign.max()).then(sign.min()),
        "weight": pl.when(-weight.min() > weight.max()).then(weight.min()).otherwise(weight.max()),
    }
    kept = [name for name in merges if name in edges.columns]
    if repeated.is_empty():
        return edges.select(_ENDS, *kept)
    pairs = [f"{source} to {target}" for source, target in repeated.select(_ENDS).head(3).rows()]
    more = f" and {repeated.height - 3:,} more" if repeated.height > 3 else ""
    notes.append(f"Edges listed more than once are merged: {examples(pairs)}{more}.")
    by_pair = edges.with_columns(pair=PAIR.set_sorted()).group_by("pair", maintain_order=True)
    return by_pair.agg(_ENDS.first(), *(merges[name] for name in kept)).drop("pair")
