"""From a file to its rows of cells. Nothing past this point knows the file's format."""

from dataclasses import replace

from tidenet.tables.formats.binary import binary_format, read_binary
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.counters import (
    read_feature_counts,
    read_metaphlan,
    read_mothur,
    without_summaries,
)
from tidenet.tables.formats.delimited import find_delimiter, split_rows
from tidenet.tables.formats.gct import read_gct
from tidenet.tables.formats.geo import GEO_START, read_series_matrix
from tidenet.tables.formats.packed import file_bytes, first_bytes, has_suffix
from tidenet.tables.formats.soft import read_soft
from tidenet.tables.formats.text import text_lines
from tidenet.tables.rows import Rows
from tidenet.tables.source import Source


def read_contents(file: Source, sheet: str | None = None) -> Contents:
    """A matrix, with what its format says about it."""
    plain = _decoded(file, sheet, spaces_separate=True)
    rows = plain.rows
    known = (
        read_gct(rows)
        or read_series_matrix(rows)
        or read_soft(rows, sheet)
        or read_feature_counts(rows)
        or read_metaphlan(rows)
        or read_mothur(rows, sheet)
    )
    if known is None or plain.orientation != "auto":
        return without_summaries(plain)
    notes = [*plain.notes, *known.notes]
    return without_summaries(replace(known, sheets=plain.sheets or known.sheets, notes=notes))


def read_rows(file: Source, sheet: str | None = None, *, spaces_separate: bool = True) -> Rows:
    return _decoded(file, sheet, spaces_separate).rows


def _decoded(file: Source, sheet: str | None, spaces_separate: bool) -> Contents:
    if binary := binary_format(first_bytes(file)):
        return read_binary(file.name, file_bytes(file), binary, sheet)
    lines = text_lines(file.name, file_bytes(file))
    # In these formats many lines have no delimiter at all, and names may hold spaces.
    is_ragged = has_suffix(file.name, ".sif") or lines.head(1).str.contains(GEO_START).any()
    if is_ragged and lines.str.contains("\t", literal=True).any():
        return Contents(split_rows(file.name, lines, "\t"))
    return Contents(split_rows(file.name, lines, find_delimiter(lines, spaces_separate)))
