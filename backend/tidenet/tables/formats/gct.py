"""GCT 1.2 and 1.3, whose second line counts the rows and columns of values and of annotations."""

import re
from dataclasses import replace

from tidenet.errors import Refusal
from tidenet.tables.formats.annotated import matrix_rows, sample_rows
from tidenet.tables.formats.contents import Contents
from tidenet.tables.rows import HEADER_SEARCH, Rows
from tidenet.tables.vocabulary import key


def read_gct(rows: Rows) -> Contents | None:
    versions = rows.between(0, HEADER_SEARCH).column(0).str.contains(r"^#1[.,][23]\b").arg_true()
    if not len(versions) or len(rows) < versions[0] + 3:
        return None
    notes = ["The file is in GCT format."]
    rows = rows.starting_at(versions[0], notes)
    counts = re.fullmatch(
        r"(\d{1,9}) (\d{1,9})(?: (\d{1,9}) (\d{1,9}))?", " ".join(rows[1]).strip()
    )
    if counts is None:
        raise Refusal(
            rows.place(1),
            "The second line of a GCT file must count its rows and columns.",
            "Correct it, or delete the lines above the header.",
        )
    variables, samples = int(counts[1]), int(counts[2])
    annotations, described = (int(counts[3]), int(counts[4])) if counts[3] else (1, 0)
    header = rows[2]
    while len(header) > 1 + annotations + samples and not header[-1]:
        header.pop()
    first = 1 + annotations
    found = len(rows) - 3 - described, len(header) - first
    if found != (variables, samples):
        raise Refusal(
            rows.place(1),
            f"The file declares {variables:,} rows and {samples:,} columns of values, "
            f"but has {max(found[0], 0):,} and {max(found[1], 0):,}.",
            "If it was cut short, get it again. If it was edited, correct these counts.",
        )
    names, columns = header[first:], {}
    if misplaced := [name for name in names if key(name) in ("id", "name", "description")]:
        raise Refusal(
            rows.place(2),
            f"The column '{misplaced[0]}' stands among the samples.",
            "Put the ids and annotations first, as GCT requires.",
        )
    if "/" in header[0]:  # 'id/title', as Morpheus writes
        columns[header[0].partition("/")[2]] = names
    for row in range(3, 3 + described):
        cells = rows[row]
        columns[cells[0]] = (cells[first:] + [""] * samples)[:samples]
    # The last row of annotations stands in for the header, so that the values follow it.
    grid = replace(rows.between(2 + described).grid(header), header_line=int(rows.lines[2]))
    table = matrix_rows(grid, range(1, first), notes)
    return Contents(table, sample_rows(rows.file_name, names, columns), "rows", notes=notes)
