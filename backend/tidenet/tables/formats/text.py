"""Bytes as lines of text."""

import re

import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.limits import check_size

_SAVE_AS_TEXT = "Save the table as CSV or TSV."
_XML = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|graphml|html)", re.IGNORECASE)


def is_xml(start: bytes) -> bool:
    """In any encoding: the marks of byte order and the zeros of UTF-16 are passed over."""
    return _XML.match(start[:4096].translate(None, b"\0\xef\xbb\xbf\xfe\xff")) is not None


def text_lines(file_name: str, data: bytes) -> pl.Series:
    from bs4 import UnicodeDammit  # slow to import, and most processes read no file

    if is_xml(data):
        raise Refusal(
            file_name,
            "The file is XML or a web page, not a table.",
            f"{_SAVE_AS_TEXT} Give GraphML where a network is asked for.",
        )
    if re.match(rb'\s*\{\s*"', data):
        raise Refusal(file_name, "The file is JSON, not a table.", _SAVE_AS_TEXT)
    text = data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    del data  # each copy of a large file is let go as soon as the next is made
    if not text:
        return pl.Series([""])
    if not isinstance(text, str) or "\0" in text:
        raise Refusal(file_name, "The file is not plain text.", _SAVE_AS_TEXT)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_size(file_name, text.count("\n"), "lines")
    lines = text.split("\n")  # polars would reserve room for far more lines than there are
    del text
    return pl.Series(lines)
