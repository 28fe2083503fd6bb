"""Reading a dataset: its values, then its variables and its design."""

import numpy as np

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_contents
from tidenet.tables.header import table_in
from tidenet.tables.matrix.aliases import find_aliases, named_as_asked
from tidenet.tables.matrix.clades import one_rank
from tidenet.tables.matrix.design import Design
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.orientation import read_layout
from tidenet.tables.matrix.samples import described_samples
from tidenet.tables.matrix.sheet import Sheet, embedded_design, read_sheets
from tidenet.tables.matrix.slips import without_slips
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.matrix.variables import (
    distinct_names,
    note_dates,
    note_switches,
    without_headings,
    without_total,
)
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Dataset
from tidenet.tables.rows import Rows
from tidenet.tables.source import Source
from tidenet.tables.vocabulary import note_lookalikes


def read_dataset(
    file: Source,
    samples: Source | None = None,
    reading: Reading = AUTOMATIC,
    aliases: Source | None = None,
) -> Dataset:
    labels = TimeLabels(reading.times)
    sheets = read_sheets(samples) if samples else []
    contents = read_contents(file, reading.sheet)
    notes, embedded, choices = list(contents.notes), contents.samples, {"sheet": contents.sheets}
    kind = contents.kind if reading.values == "auto" else reading.values
    if reading.orientation == "auto":
        reading = reading.model_copy(update={"orientation": contents.orientation})
    grid = without_slips(table_in(contents.rows, notes), notes)
    del contents  # its cells are as large as the grid's
    layout = read_layout(grid, reading, {at for sheet in sheets for at in sheet.names()}, notes)
    del grid

    if reading.measure and not layout.measures:
        notes.append(
            "The option 'measure' was not needed: each sample has one value of a variable."
        )
    choices["measure"] = list(layout.measures)
    layout, choices["names"] = named_as_asked(file.name, layout, reading.names, notes)
    layout = without_total(without_headings(layout, notes), notes)
    layout, choices["rank"] = one_rank(file.name, layout, reading.rank, notes)
    note_switches(layout, notes)
    note_dates(layout.variables, notes)

    sheet = max(sheets, key=lambda one: one.fit(layout), default=None)
    design = _design(layout, embedded, sheet, labels, reading, notes)
    labels.note_unused(notes)
    place = (samples or file).name
    described, left_out = described_samples(place, layout.samples, design, reading.repeats, notes)
    note_lookalikes(described.series, notes)
    values = (
        np.delete(layout.values, sorted(design.left_out), axis=1) if left_out else layout.values
    )
    variables = distinct_names(layout.variables, values, described, notes)
    other_names = find_aliases(layout, variables, aliases, notes)
    return Dataset(
        variables=variables,
        values=np.ascontiguousarray(values),
        samples=described,
        notes=tuple(dict.fromkeys(notes)),
        aliases=other_names,
        kind=kind,
        orientation=layout.orientation,
        left_out=left_out,
        choices={option: values for option, values in choices.items() if len(values) > 1},
    )


def _design(
    layout: Layout,
    embedded: Rows | None,
    sheet: Sheet | None,
    labels: TimeLabels,
    reading: Reading,
    notes: list[str],
) -> Design:
    """The user's sheet overrules the file's own, and that the table."""
    said: list[str] = []
    fault = None
    try:
        design = layout.design(labels, said)
    except Refusal as refusal:
        if sheet is None:
            raise
        design, fault = Design(), refusal
    if embedded is not None:
        described: list[str] = []
        own, design = design, embedded_design(embedded, layout, design, labels, described)
        said = described if design.times not in (None, own.times) else [*said, *described]
    if sheet is None:
        notes.extend(said)
        return design
    own, design = design, sheet.design_of(layout, design, labels, reading.decimal, notes)
    if design.times is None and fault:
        raise fault
    if design.times is None and not sheet.has_time_column:
        raise Refusal(
            f"{sheet.grid.file_name}, line {sheet.grid.header_line}",
            f"None of the columns {examples(sheet.grid.header, 10)} gives the time.",
            "Name the column of times 'time'.",
        )
    if design.times is own.times:
        notes.extend(said)
    return design
