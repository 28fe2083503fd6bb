"""A sample sheet: a table with a row for each sample, in a file of its own or inside the data's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_contents
from tidenet.tables.grid import Grid
from tidenet.tables.header import table_in
from tidenet.tables.lists import filled_columns
from tidenet.tables.matrix.column_design import ColumnDesign
from tidenet.tables.matrix.design import Design, determines, distinct_samples
from tidenet.tables.matrix.design_columns import (
    Role,
    find_roles,
    is_certain,
    marked_groups,
    role_named,
)
from tidenet.tables.matrix.layout import Layout
from tidenet.tables.matrix.matching import matches
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.matrix.slips import without_slips
from tidenet.tables.matrix.time_labels import HOW_TO_MAP, TimeLabels
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import DecimalMark
from tidenet.tables.rows import Rows
from tidenet.tables.source import Source
from tidenet.tables.times import heads_times
from tidenet.tables.vocabulary import key

_TITLES = ("title", "sampletitle", "sourcename", "sourcenamech1", "source", "description")
_MOST_ROWS_SEARCHED = 10_000  # a longer sheet of a workbook is rather its data


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    notes: list[str]

    def names(self) -> set[str]:
        """The cells that may name samples."""
        return {cell for column in self._id_columns() for cell in self.grid.column(column)}

    def design_of(
        self,
        layout: Layout,
        own: Design,
        labels: TimeLabels,
        decimal: DecimalMark,
        notes: list[str],
    ) -> Design:
        """The design in the order of the samples. Their `own` serves where the sheet is silent."""
        said = list(self.notes)
        grid, ids = self.in_order_of(layout, said)
        numbers = Numbers(grid, decimal)
        roles = find_roles(grid, numbers)
        roles[ids] = "sample"
        marking, groups = marked_groups(grid, roles)
        if marking:
            titles = [grid.title(at) for at in marking]
            said.append(f"Conditions are marked with 1 under {examples(titles)}.")
            series = own.series if own.series and determines(own.series, groups) else groups
            own = replace(own, series=series, conditions=groups)
        rest = {at: role for at, role in roles.items() if at not in marking}
        design = ColumnDesign(grid, numbers, rest, literal=True).read(labels, own, said)
        if unused := [
            grid.title(at) for at in filled_columns(grid) if at not in (*roles, *marking)
        ]:
            said.append(f"Columns of numbers that are not used: {examples(sorted(unused))}.")
        notes.extend(f"Sample sheet: {note}" for note in said)
        return design

    @property
    def has_time_column(self) -> bool:
        return any(map(heads_times, self.grid.header))

    def in_order_of(self, layout: Layout, notes: list[str]) -> tuple[Grid, int]:
        """The samples' rows, and the column that names them."""
        ids, samples, found = self._best_match(layout)
        listed = self.grid.column(ids).to_list()
        if distinct_samples(listed) == list(samples):
            return self.grid, ids
        rows: dict[str, int] = {}
        wanted = set(found.values())
        for row, name in enumerate(listed):
            if rows.setdefault(name, row) != row and name in wanted:
                raise Refusal(
                    self.grid.place(row, ids),
                    f"Sample '{name}' is listed twice.",
                    "Keep one row for each sample.",
                )
        spare = sorted(rows.keys() - wanted)
        if unlisted := sorted(set(samples) - found.keys()):
            others = f" It lists {examples(spare)}, which the data lacks." if spare else ""
            raise Refusal(
                self.grid.place(-1, ids),
                f"The sheet has no row for {examples(unlisted)} of the data.{others}",
                "Spell the names alike in both files, and give every sample a row. "
                "To leave one out, put 'no' in a column 'include'.",
            )
        if respelled := sorted(name for name in samples if found[name] != name):
            notes.append(
                f"Names are matched though spelled otherwise, as '{found[respelled[0]]}' "
                f"for '{respelled[0]}' of the data."
            )
        if spare:
            notes.append(f"Listed, but not in the data: {examples(spare)}.")
        return self.grid.take([rows[found[name]] for name in samples]), ids

    def _id_columns(self) -> list[int]:
        """The likeliest first. Beside 'sample', the columns of the design are not among them."""
        header = self.grid.header
        roles = {at: role_named(name) for at, name in enumerate(header) if not heads_times(name)}
        named = [at for at, role in roles.items() if role == "sample"]
        others = [at for at in roles if not is_certain(header[at]) or key(header[at]) == "id"]
        return named + others if named else list(dict.fromkeys([*others, *roles])) or [0]

    def _best_match(self, layout: Layout) -> tuple[int, Sequence[str], dict[str, str]]:
        columns = self._id_columns()
        tried = []
        for samples in (layout.samples, *layout.other_samples):
            for column in columns:
                found = matches(samples, self.grid.column(column))
                if len(found) == len(samples):
                    return column, samples, found
                tried.append((column, samples, found))
        return max(tried, key=lambda match: len(match[2]))

    def fit(self, layout: Layout) -> tuple[int, bool]:
        return len(self._best_match(layout)[2]), self.has_time_column


def read_sheets(file: Source) -> list[Sheet]:
    """The file's table, or each sheet of a workbook that could be a sample sheet."""
    try:
        contents = read_contents(file)
        names = contents.sheets
    except Refusal as refusal:
        if refusal.question is None or refusal.question.option != "sheet":
            raise
        names = refusal.question.choices
    if not names:
        notes = list(contents.notes)
        return [Sheet(without_slips(table_in(contents.rows, notes), notes), notes)]
    sheets = []
    for name in names:
        notes = [f"The workbook's sheet '{name}' lists the samples."]
        with suppress(Refusal):
            rows = read_contents(file, name).rows
            if len(rows) <= _MOST_ROWS_SEARCHED:
                sheets.append(Sheet(without_slips(table_in(rows, notes), notes), notes))
    if not sheets:
        raise Refusal(
            file.name,
            f"None of the sheets {examples(names)} is a table of samples.",
            "Give it a header such as 'sample' and 'time', and a row for each sample.",
        )
    return sheets


def embedded_design(
    rows: Rows, layout: Layout, own: Design, labels: TimeLabels, notes: list[str]
) -> Design:
    """What the data's file says of its samples. The user did not write it, so no fault is fatal."""
    of_titles: list[str] = []
    of_columns: list[str] = []
    design = own
    try:
        grid, ids = Sheet(rows.grid(rows[0], pad=True), []).in_order_of(layout, [])
        if own.times is None:
            design = own = _from_titles(grid, labels, of_titles) or own
        numbers = Numbers(grid)
        roles: dict[int, Role] = {**find_roles(grid, numbers), ids: "sample"}
        design = ColumnDesign(grid, numbers, roles).read(labels, own, of_columns)
    except Refusal as refusal:
        of_columns = [f"Not used: {refusal.cause} {HOW_TO_MAP if refusal.question else ''}".strip()]
    if design.times is own.times or (design.series is own.series and design.conditions):
        notes.extend(of_titles)
    notes.extend(f"The file's own sample sheet: {note}" for note in of_columns)
    return design


def _from_titles(grid: Grid, labels: TimeLabels, notes: list[str]) -> Design | None:
    for heading in _TITLES:
        for column, name in enumerate(grid.header):
            said: list[str] = []
            if key(name) == heading and all(titles := grid.labels(column)):
                # A bare number in free text is too little to go by.
                design = design_from_names(titles, said, labels, guess=heading.endswith("title"))
                if design.times is not None:
                    notes.extend(f"From the samples' '{name}': {note}" for note in said)
                    return design
    return None
