"""CSV, TSV and their kin, split into cells of text."""

import csv
from collections.abc import Iterator
from itertools import chain

import numpy as np
import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.limits import check_size
from tidenet.tables.rows import Rows

_SAMPLE_LINES = 30
_SAMPLE_LENGTH = 2_000
_BETWEEN_CELLS = "\0"  # text files hold none
_BLANK = _BETWEEN_CELLS + " \t\xa0-"  # a row of dashes is a rule, or a row of units without any


def split_rows(file_name: str, text: str, spaces_separate: bool) -> Rows:
    """The rows that are not blank. Quotes are resolved here, so that polars can split the rest."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_size(file_name, text.count("\n"), "lines")
    lines = text.split("\n")
    del text
    delimiter = _delimiter(lines, spaces_separate)
    records, numbers, cells = [], [], 0
    source = enumerate(lines, start=1)
    for number, line in source:
        lines[number - 1] = ""  # frees it, so that one copy of a large file is held
        try:
            record = _record(line, source, delimiter)
        except csv.Error as error:
            raise Refusal(
                f"{file_name}, line {number}",
                "A quotation mark opens a cell, and the cell is not closed.",
                "Close or remove the quotation mark.",
            ) from error
        if record.strip(_BLANK) and not record.startswith("```"):
            width = record.count(_BETWEEN_CELLS) + 1
            cells += width
            check_size(file_name, width, "columns")
            check_size(file_name, cells, "cells")
            records.append(record)
            numbers.append(number)
    if not records:
        raise Refusal(file_name, "The file is empty.", "Save or export the table again.")
    joined = pl.Series(records)
    del records
    return Rows(file_name, joined.str.split(_BETWEEN_CELLS), np.array(numbers))


def _delimiter(lines: list[str], spaces_separate: bool) -> str:
    filled = [line for line in lines if line.strip()]
    table = [line for line in filled if not line.startswith("#")] or filled
    sample = [line[:_SAMPLE_LENGTH] for line in table[:: len(table) // _SAMPLE_LINES + 1]]
    # Names hold commas, bars and spaces too, but a delimiter is on nearly every line.
    usual = [mark for mark in "\t;,| " if 2 * sum(mark in line for line in sample) > len(sample)]
    marks = [mark for mark in usual if mark != " "]
    if len(marks) > 1 and "\t" not in marks:
        from clevercsv import Detector  # slow to import

        dialect = Detector().detect("\n".join(sample), delimiters=marks)
        if dialect is not None and dialect.delimiter:
            return str(dialect.delimiter)
    return next(iter(usual if spaces_separate else marks), "\t")


def _record(line: str, following: Iterator[tuple[int, str]], delimiter: str) -> str:
    if delimiter == " ":
        line = line.strip()
    if '"' not in line or (line.startswith("#") and f'{delimiter}"' not in line):
        return _unquoted(line, delimiter)
    if line.count('"') % 2:  # a cell may go on in the next line
        lines = (f"{part}\n" for part in chain([line], (later for _, later in following)))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        return _BETWEEN_CELLS.join(next(reader))
    # Often only the name is quoted, and the numbers after it need no parser.
    end = line.rindex('"') + 1
    quoted = next(csv.reader([line[:end]], delimiter=delimiter, skipinitialspace=True))
    return _BETWEEN_CELLS.join(quoted) + _unquoted(line[end:], delimiter)


def _unquoted(text: str, delimiter: str) -> str:
    while delimiter == " " and "  " in text:
        text = text.replace("  ", " ")
    return text.replace(delimiter, _BETWEEN_CELLS)
