"""From a file to its rows of cells. Nothing past this point knows the file's format."""

from pathlib import PurePath

from tidenet.errors import Refusal
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.delimited import split_rows
from tidenet.tables.limits import check_size
from tidenet.tables.rows import Rows
from tidenet.tables.source import Source

_SAVE_AS_TEXT = "Save the table as CSV or TSV."
_BY_START = {
    b"\x1f\x8b": ("compressed with gzip", "Unpack it first."),
    b"PK\x03\x04": ("a workbook or a zip archive", _SAVE_AS_TEXT),
    b"\xd0\xcf\x11\xe0": ("a workbook", _SAVE_AS_TEXT),
    b"\x89HDF": ("in HDF5 format", _SAVE_AS_TEXT),
    b"<?xml": ("in XML format", _SAVE_AS_TEXT),
    b"^DATABASE": ("in GEO's SOFT format", _SAVE_AS_TEXT),
    b"!Series_": ("a GEO series matrix", _SAVE_AS_TEXT),
    b"#1.3": ("in GCT 1.3 format", "Save the names and values alone as CSV or TSV."),
}
_BY_SUFFIX = {
    ".sif": ("in SIF format", "Save it as two columns, 'source' and 'target'."),
    ".gmt": ("in GMT format", "Save it as two columns, 'gene' and 'set'."),
}


def read_contents(file: Source, sheet: str | None = None) -> Contents:
    return Contents(read_rows(file))


def read_rows(file: Source, sheet: str | None = None, *, spaces_separate: bool = True) -> Rows:
    return split_rows(file.name, _text(file), spaces_separate)


def _text(file: Source) -> str:
    from bs4 import UnicodeDammit  # slow to import, and most processes read no file

    try:
        check_size(file.name, file.path.stat().st_size, "bytes")
        data = file.path.read_bytes()
    except OSError as error:
        raise Refusal(
            file.name, f"The file cannot be opened: {error.strerror}.", "Check its path."
        ) from error
    signed = (known for start, known in _BY_START.items() if data.startswith(start))
    if unsupported := next(signed, _BY_SUFFIX.get(PurePath(file.name).suffix.lower())):
        what, remedy = unsupported
        raise Refusal(file.name, f"The file is {what}, which Tidenet does not read.", remedy)
    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Refusal(file.name, "The file is not plain text.", _SAVE_AS_TEXT)
    return text
