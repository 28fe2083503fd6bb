"""CSV, TSV and their kin, split into cells of text."""

import csv
from collections.abc import Iterator

import numpy as np
import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.limits import check_size
from tidenet.tables.rows import Rows

_SAMPLE_LINES = 30
_SAMPLE_LENGTH = 2_000
BETWEEN_CELLS = "\0"  # text files hold none
_FILLED = r"[^\x00 \t\xa0-]"  # a row of dashes is a rule, or a row of units without any
_REMARKS = ("#", "!", "^")  # a quotation mark in such a line never reaches into the next


def split_rows(file_name: str, lines: pl.Series, delimiter: str) -> Rows:
    if delimiter == " ":
        lines = lines.str.strip_chars()
    records = _records(file_name, lines, delimiter)
    del lines
    return filled_rows(file_name, records)


def filled_rows(file_name: str, records: pl.Series) -> Rows:
    """The rows that are not blank, from lines with `BETWEEN_CELLS` as their delimiter."""
    is_row = records.str.contains(_FILLED) & ~records.str.starts_with("```")
    kept = is_row.to_numpy()
    if not kept.any():
        raise Refusal(file_name, "The file is empty.", "Save or export the table again.")
    records = records.filter(kept)
    widths = records.str.count_matches(BETWEEN_CELLS, literal=True).to_numpy() + 1
    check_size(file_name, int(widths.max()), "columns")
    check_size(file_name, int(widths.sum()), "cells")
    return Rows(file_name, records.str.split(BETWEEN_CELLS), np.flatnonzero(kept) + 1)


def find_delimiter(lines: pl.Series, spaces_separate: bool) -> str:
    filled = lines.filter(lines.str.contains(r"\S"))
    table = filled.filter(~filled.str.starts_with("#"))
    table = table if len(table) else filled
    spread = table.gather_every(len(table) // _SAMPLE_LINES + 1)
    sample = spread.str.head(_SAMPLE_LENGTH).to_list()
    # Names hold commas, bars and spaces too, but a delimiter is on nearly every line.
    usual = [mark for mark in "\t;,| " if 2 * sum(mark in line for line in sample) > len(sample)]
    marks = [mark for mark in usual if mark != " "]
    if len(marks) > 1 and "\t" not in marks:
        from clevercsv import Detector  # slow to import

        dialect = Detector().detect("\n".join(sample), delimiters=marks)
        if dialect is not None and dialect.delimiter:
            return str(dialect.delimiter)
    return next(iter(usual if spaces_separate else marks), "\t")


def _records(file_name: str, lines: pl.Series, delimiter: str) -> pl.Series:
    """Lines with their quotes resolved. One that only continues a cell above becomes blank.

    Most quotes enclose a whole cell without a delimiter, and can simply go. That leaves few lines
    for `csv`, which takes ten times as long.
    """
    records = lines.str.replace_all(" +", " ") if delimiter == " " else lines
    records = records.str.replace_all(delimiter, BETWEEN_CELLS, literal=True)
    quoted = records.str.contains('"', literal=True)
    if not quoted.any():
        return records
    cell = r'("[^"\x00]*"|[^"\x00]*)'
    hard = (quoted & ~records.str.contains(rf"^{cell}(\x00{cell})*$")).arg_true()
    parsed: dict[int, str] = {}

    def following(at: int) -> Iterator[str]:
        yield f"{lines[at]}\n"
        for later in range(at + 1, len(lines)):
            parsed[later] = ""
            yield f"{lines[later]}\n"

    for at, line in zip(hard, lines.gather(hard), strict=True):
        try:
            if at not in parsed:
                parsed[at] = BETWEEN_CELLS.join(_cells(line, following(at), delimiter))
        except csv.Error as error:
            raise Refusal(
                f"{file_name}, line {at + 1}",
                "A quotation mark opens a cell, and the cell is not closed.",
                "Close or remove the quotation mark.",
            ) from error
    records = records.str.replace_all('"', "", literal=True)
    if parsed:
        records = records.scatter(sorted(parsed), pl.Series([parsed[at] for at in sorted(parsed)]))
    return records


def _cells(line: str, with_following: Iterator[str], delimiter: str) -> list[str]:
    is_remark = line.startswith(_REMARKS)
    if is_remark and f'{delimiter}"' not in line:
        return line.split(delimiter)
    may_go_on = line.count('"') % 2 == 1 and not is_remark
    source = with_following if may_go_on else [line]
    return next(csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=may_go_on))
