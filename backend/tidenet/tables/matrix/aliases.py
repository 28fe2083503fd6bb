"""Other names of the variables, from annotation columns or a mapping file."""

import re
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.lists import filled_columns, list_in
from tidenet.tables.matrix.clades import RANKS
from tidenet.tables.matrix.layout import Annotation, Layout
from tidenet.tables.numbers import MISSING
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import heads_variables, key

_READABLE = re.compile(r"symbol|common|genename|shortname|preferred|standardname")
_NAMING = re.compile(r"alias|synonym|ensembl|entrez|uniprot|refseq|genbank|stableid|systematic")
_DESCRIBING = re.compile(
    r"desc|title|type|chr|loc(?!us)|band|seq(?!_?id)|strand|start|end$|length|function|product"
    r"|pathway|ontology|^go|note|comment|annot|class|categ|date|tax|formula|smiles|inchi|organism|unit"
)
_LINEAGES = ("taxonomy", "taxon", "lineage", "consensuslineage", "classification")
_ACCESSION = r"^\d+$|\d{5}|^[A-Z]\d[A-Z0-9]{3}\d$|^[0-9a-f]{32}$"
_VERSION = r"^(ENS[A-Z]*\d{6,}|[NX][MRP]_\d+)\.\d+$"
_BETWEEN_NAMES = r"///|[;|]"
_NO_NAME = [*MISSING, "---"]
_NO_CLADE = r"(?i)^(unclassified|unassigned|unknown|uncultured|unidentified|metagenome|other|_*$)"


def named_as_asked(
    file_name: str, layout: Layout, chosen: str | None, notes: list[str]
) -> tuple[Layout, list[str]]:
    """The variables under the names that the user chose, and the columns that could name them."""
    naming = [at for at in layout.annotations if _names_variables(*at)]
    choices = [layout.names_heading, *(heading for heading, _ in naming)]
    if chosen is None or key(chosen) == key(layout.names_heading):
        return layout, choices
    if not layout.names_heading:
        notes.append("The option 'names' is not used: no column names the variables.")
        return layout, choices
    found = next((at for at in layout.annotations if key(at[0]) == key(chosen)), None)
    if found is None:
        raise Refusal(
            file_name,
            f"No column of names is headed '{chosen[:40]}'.",
            f"Set the option 'names' to one of {examples(choices, 10)}.",
            Question("names", choices),
        )
    heading, cells = found
    usual = pl.Series(layout.variables)
    # 'NA' is a gene where it stands once, and a gap where it stands often.
    is_gap = cells.str.to_lowercase().is_in(_NO_NAME) & ((cells != "NA") | cells.is_duplicated())
    notes.append(f"As asked, the variables are named by '{heading}'.")
    if is_gap.any():
        notes.append(f"Without such a name, {is_gap.sum():,} keep '{layout.names_heading}'.")
    others = [(layout.names_heading, usual), *(at for at in layout.annotations if at is not found)]
    variables = usual.zip_with(is_gap, cells).to_list()
    return replace(layout, variables=variables, annotations=others), choices


def find_aliases(
    layout: Layout, variables: Sequence[str], mapping: Source | None, notes: list[str]
) -> dict[str, tuple[str, ...]]:
    """`variables` are the layout's, made distinct."""
    written = pl.Series(layout.variables, dtype=pl.String)
    found = _mapped(mapping, written, notes) if mapping else []
    naming = [at for at in layout.annotations if _names_variables(*at)]
    found += [_listed(heading, cells) for heading, cells in naming]
    lineages = _lineages(layout.annotations)
    if written.str.contains("[|;] ?[a-zA-Z]__").any():
        lineages.append(("", written))
    found += [_listed("", _last_named(cells)) for _, cells in lineages]
    if headings := [heading for heading, _ in (*naming, *lineages) if heading]:
        notes.append(f"Other names of the variables are read from {examples(headings)}.")
    if not found:
        return {}
    names = pl.Series(variables, dtype=pl.String)
    aliases = pl.concat(found).sort("row", "rank", maintain_order=True)
    aliases = (
        aliases.with_columns(name=names.gather(aliases["row"]))
        .filter(pl.col("alias") != pl.col("name"))
        .unique(["row", "alias"], keep="first", maintain_order=True)
        .group_by("name", maintain_order=True)
        .agg("alias")
    )
    return dict(zip(aliases["name"].to_list(), map(tuple, aliases["alias"].to_list()), strict=True))


def _heads_names(heading: str) -> bool:
    word = key(heading)
    return heads_variables(heading) or bool(_READABLE.search(word) or _NAMING.search(word))


def _names_variables(heading: str, cells: pl.Series) -> bool:
    """A column of any header does so if it holds single words that are mostly distinct."""
    if key(heading) in (*_LINEAGES, *RANKS.values()):
        return False
    if _heads_names(heading):
        return True
    filled = cells.filter(~cells.str.to_lowercase().is_in(_NO_NAME))
    is_word = filled.str.contains(r"^\S{1,30}$") & filled.str.contains(
        r"^[\d.,+-]*[\pL&&[^eE]]|^\pL"
    )
    return (
        not _DESCRIBING.search(key(heading))
        and filled.n_unique() > max(1, len(filled) / 2)
        and is_word.sum() > 0.9 * len(filled)
    )


def _listed(heading: str, cells: pl.Series) -> pl.DataFrame:
    """A row for each name in the cells, ranked by how readable the column is."""
    filled = cells.filter(cells != "")
    if 2 * filled.str.contains(_ACCESSION).sum() > len(filled):
        rank = 3
    elif 2 * filled.str.contains(" .* ").sum() > len(filled):
        rank = 2
    else:
        rank = 0 if _READABLE.search(key(heading)) else 1
    return (
        pl.DataFrame({"alias": cells.str.replace_all(_BETWEEN_NAMES, "\0").str.split("\0")})
        .with_row_index("row")
        .explode("alias", empty_as_null=False)
        .with_columns(pl.col("alias").str.strip_chars(), rank=rank)
        .filter(~pl.col("alias").str.to_lowercase().is_in(_NO_NAME))
    )


def _lineages(annotations: Sequence[Annotation]) -> list[Annotation]:
    """Columns that hold a whole lineage, and one put together from a column for each rank."""
    by_word = {key(heading): (heading, cells) for heading, cells in annotations}
    lineages = [by_word[word] for word in _LINEAGES if word in by_word]
    if ranks := [by_word[word] for word in RANKS.values() if word in by_word]:
        whole = pl.select(pl.concat_str([pl.lit(cells) for _, cells in ranks], separator=";"))
        lineages.append((ranks[-1][0], whole.to_series()))
    return lineages


def _last_named(lineages: pl.Series) -> pl.Series:
    """A species that is given by its epithet alone gets its genus."""
    clade = pl.element().str.strip_chars().str.replace_all(r"^([a-zA-Z]|D_\d+)__|\(\d+\)$", "")
    is_named = ~pl.element().str.contains(_NO_CLADE) & ~pl.element().str.to_lowercase().is_in(
        MISSING
    )
    named = lineages.str.replace_all("|", ";", literal=True).str.split(";").list.eval(clade)
    named = named.list.eval(pl.element().filter(is_named))
    last = named.list.last().fill_null("")
    return named.list.tail(2).list.join(" ").zip_with(last.str.contains("^[a-z]+$"), last)


def _mapped(file: Source, variables: pl.Series, notes: list[str]) -> list[pl.DataFrame]:
    known = set(variables.to_list())
    grid = list_in(
        read_rows(file), lambda cells: known.isdisjoint(cells) and any(map(_heads_names, cells)), []
    )
    columns = {column: grid.column(column) for column in filled_columns(grid)}
    if len(columns) < 2:
        raise Refusal(
            file.name,
            "The file has only one column.",
            "Give each variable's name beside its other name, such as an id and a symbol.",
        )
    ours = pl.DataFrame({"id": _unversioned(variables)}).with_row_index("variable")
    hits = {
        at: ours["id"].is_in(_unversioned(cells).implode()).sum() for at, cells in columns.items()
    }
    ids = max(hits, key=hits.__getitem__)
    if not hits[ids]:
        theirs = [cell for cells in columns.values() for cell in cells.tail(2)]
        raise Refusal(
            file.name,
            f"None of its names, such as {examples(theirs[:6], 6)}, is a variable of the data, "
            f"which has {examples(variables.head(3).to_list())}.",
            "Give a table in which one column has the names as the data spells them.",
        )
    theirs_by_row = pl.DataFrame({"id": _unversioned(columns.pop(ids))}).with_row_index("row")
    pairs = theirs_by_row.filter(pl.col("id") != "").join(ours, on="id", maintain_order="left")
    naming = [at for at, cells in columns.items() if _names_variables(grid.header[at], cells)]
    notes.append(
        f"'{file.name}' has other names for {hits[ids]:,} of {len(variables):,} variables."
    )
    return [
        _listed(grid.header[at], columns[at])
        .join(pairs, on="row", maintain_order="left")
        .select(pl.col("variable").alias("row"), "alias", "rank")
        for at in naming or [min(columns)]
    ]


def _unversioned(names: pl.Series) -> pl.Series:
    return names.str.replace(_VERSION, "${1}")
