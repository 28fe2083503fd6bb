"""GEO's series matrix, and what it shares with SOFT."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tidenet.errors import Refusal, examples
from tidenet.tables.formats.annotated import sample_rows
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.packed import COPY_AGAIN
from tidenet.tables.rows import Rows

GEO_START = r'^"?(!Series_|!Sample_|!series_matrix|\^(DATABASE|DATASET|SERIES|SAMPLE|PLATFORM))'
_BEGIN, _END = "!series_matrix_table_begin", "!series_matrix_table_end"
_FIELD = re.compile(r"!Sample_(?:title|characteristics(?:_ch(\d))?)$")

Fields = list[tuple[str, str]]  # of one sample, such as ('!Sample_title', 'WT 6 h')


def read_series_matrix(rows: Rows) -> Contents | None:
    if not rows[0][0].startswith(("!Series_", "!Sample_", _BEGIN)) and rows[-1][0] != _END:
        return None
    labels = rows.column(0)
    is_remark = labels.str.starts_with("!")
    if (labels == _BEGIN).any() and not (labels == _END).any():
        raise cut_short(rows, _END)
    table = rows.take(~is_remark.to_numpy())
    remarks = [rows[row] for row in is_remark.arg_true()]
    if len(table) < 2:
        raise no_values(rows, ((cells[0], cell) for cells in remarks for cell in cells[1:]))
    listed = next((cells[1:] for cells in remarks if cells[0] == "!Sample_geo_accession"), [])
    fields = {
        name: [(cells[0], cells[at]) for cells in remarks if at < len(cells)]
        for at, name in enumerate(listed, start=1)
        if name
    }
    samples = described_samples(rows.file_name, list(fields), list(fields.values()))
    return Contents(table, samples, "rows", notes=["The file is a GEO series matrix."])


def described_samples(
    file_name: str, names: Sequence[str], fields: Sequence[Fields]
) -> Rows | None:
    """A column for the titles, and one for each key among the characteristics."""
    found: defaultdict[tuple[str, str], list[str]] = defaultdict(lambda: [""] * len(names))
    for at, of_sample in enumerate(fields):
        for label, text in of_sample:
            if text and (field := _FIELD.match(label)):
                is_title = label == "!Sample_title"
                for name, value in [("title", text)] if is_title else _characteristics(text):
                    column = found[name, field[1] or "1"]
                    column[at] = f"{column[at]}, {value}" if column[at] else value
    # Of two channels, one mostly holds a common reference. The other gets the plain name.
    columns: dict[str, list[str]] = {}
    for (name, channel), values in sorted(found.items(), key=lambda one: -len(set(one[1]))):
        columns[f"channel {channel} {name}" if name in columns else name] = values
    return sample_rows(file_name, names, dict(sorted(columns.items())))


def cut_short(rows: Rows, last_line: str) -> Refusal:
    cause = f"The file is cut short: the table does not end with '{last_line}'."
    return Refusal(rows.place(len(rows) - 1), cause, COPY_AGAIN)


def no_values(rows: Rows, fields: Iterable[tuple[str, str]]) -> Refusal:
    addresses = (text for label, text in fields if "supplementary_file" in label and "/" in text)
    files = list(dict.fromkeys(address.rpartition("/")[2] for address in addresses))
    return Refusal(
        rows.file_name,
        "GEO left the table of values empty, as it does for sequencing studies.",
        "Download the counts from the supplementary files of the series"
        + (f": {examples(files, 3)}." if files else "."),
    )


def _characteristics(text: str) -> Fields:
    """Older records put several 'key: value' into one field."""
    parts = re.split(r"[;,] *(?=[A-Za-z][^:;,]*: )", text)
    pairs = (part.partition(":") for part in parts)
    return [
        (name.strip().lower(), value.strip()) if colon else ("characteristics", name)
        for name, colon, value in pairs
    ]
