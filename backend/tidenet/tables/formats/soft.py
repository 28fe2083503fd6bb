"""GEO's SOFT: a data set with one table, or a family with a table for each sample."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import polars as pl

from tidenet.errors import Refusal
from tidenet.tables.formats.annotated import matrix_rows, sample_rows
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.frames import grid_of_columns
from tidenet.tables.formats.geo import Fields, cut_short, described_samples, no_values
from tidenet.tables.formats.sheets import chosen_sheet
from tidenet.tables.grid import Grid
from tidenet.tables.limits import check_shape
from tidenet.tables.rows import Rows
from tidenet.tables.vocabulary import key, words

_SYMBOLS = words("genesymbol symbol genename orf")


@dataclass
class _Entity:
    kind: str
    name: str
    fields: Fields = field(default_factory=list)
    table: Grid | None = None

    def get(self, label: str) -> str:
        return ",".join(text for name, text in self.fields if name == label)


def read_soft(rows: Rows, sheet: str | None) -> Contents | None:
    if not re.match(r"\^[A-Z]+ *=", rows[0][0]):
        return None
    entities = _entities(rows)
    for entity in entities:
        if entity.kind == "DATASET" and entity.table:
            return _data_set(entity.table, entities)
    samples = [entity for entity in entities if entity.kind == "SAMPLE" and entity.table]
    if not samples:
        if any(entity.kind == "SAMPLE" for entity in entities):
            raise no_values(rows, (one for entity in entities for one in entity.fields))
        raise Refusal(
            rows.file_name,
            "The SOFT file has no table of samples: it describes a platform, or is cut short.",
            "Download the data set (GDS) or the series matrix.",
        )
    return _family(rows.file_name, samples, entities, sheet)


def _entities(rows: Rows) -> list[_Entity]:
    entities: list[_Entity] = []
    begin = None
    for row in rows.cells.list.first().str.contains(r"^[\^!]|^#GSM").arg_true():
        label, _, text = (part.strip() for part in rows.cells[row][0].partition("="))
        if begin is not None:
            if label.endswith("_table_end"):
                table = rows.between(begin, row)
                if len(table) > 1:
                    entities[-1].table = table.grid(table[0], pad=True)
                begin = None
        elif label.startswith("^") or not entities:
            entities.append(_Entity(label[1:], text))
        elif label.endswith("_table_begin"):
            begin = row + 1
        else:
            entities[-1].fields.append((label, text))
    if begin is not None:
        raise cut_short(rows, f"!{entities[-1].kind.lower()}_table_end")
    return entities


def _data_set(grid: Grid, entities: list[_Entity]) -> Contents:
    names = [name for name in grid.header if re.fullmatch(r"GSM\d+", name)]
    fields = dict(one for entity in entities for one in entity.fields)
    columns: defaultdict[str, list[str]] = defaultdict(lambda: [""] * len(names))
    for at, name in enumerate(names):
        if title := re.match(r"Value for \w+: (.*?)(; src:|$)", fields.get(f"#{name}", "")):
            columns["title"][at] = title[1]
    for subset in (entity for entity in entities if entity.kind == "SUBSET"):
        column, value = columns[subset.get("!subset_type")], subset.get("!subset_description")
        members = set(re.findall(r"\w+", subset.get("!subset_sample_id")))
        for at, name in enumerate(names):
            if name in members:
                column[at] = f"{column[at]}, {value}" if column[at] else value
    notes = ["The file is a GEO data set in SOFT format."]
    annotations = [at for at, name in enumerate(grid.header) if at and name not in names]
    return Contents(
        matrix_rows(grid, annotations, notes),
        sample_rows(grid.file_name, names, columns),
        "rows",
        "log" if fields.get("!dataset_value_type", "").startswith("log") else "auto",
        notes=notes,
    )


def _family(
    file_name: str, samples: list[_Entity], entities: list[_Entity], sheet: str | None
) -> Contents:
    platforms = sorted({sample.get("!Sample_platform_id") for sample in samples})
    platform = chosen_sheet(file_name, platforms, sheet if platforms[1:] else None, "platform")
    samples = [sample for sample in samples if sample.get("!Sample_platform_id") == platform]
    values = [_by_id(sample, "VALUE") for sample in samples]
    ids = pl.concat([frame["id"] for frame in values]).unique(maintain_order=True)
    check_shape(file_name, len(ids), len(samples))
    names = [sample.name for sample in samples]
    header = list(names)
    for entity in entities:
        if entity.name == platform and entity.table:
            symbols = [name for name in entity.table.header if key(name) in _SYMBOLS]
            header += symbols
            values += [_by_id(entity, name) for name in symbols]
    columns = [ids.replace_strict(one["id"], one["cell"], default="") for one in values]
    notes = ["The file is a GEO family in SOFT format. Its samples' tables are joined by id."]
    grid = grid_of_columns(file_name, ["ID_REF", *header], [ids, *columns])
    return Contents(
        matrix_rows(grid, range(1 + len(names), grid.width), notes),
        described_samples(file_name, names, [sample.fields for sample in samples]),
        "rows",
        sheets=platforms if platforms[1:] else [],
        notes=notes,
    )


def _by_id(entity: _Entity, column: str) -> pl.DataFrame:
    grid = entity.table
    assert grid is not None
    remedy = "Use the series matrix instead."
    if column not in grid.header:
        raise Refusal(grid.place(-1, 0), f"{entity.name} has no column '{column}'.", remedy)
    ids = grid.column(0)
    if len(again := (~ids.is_first_distinct()).arg_true()):
        cause = f"{entity.name} lists '{ids[again[0]][:40]}' twice."
        raise Refusal(grid.place(again[0], 0), cause, remedy)
    return pl.DataFrame({"id": ids, "cell": grid.column(grid.header.index(column))})
