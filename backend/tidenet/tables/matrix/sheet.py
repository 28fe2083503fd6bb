"""A sample sheet: a second file with a row for each sample."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tidenet.errors import Refusal, examples
from tidenet.tables.formats import read_rows
from tidenet.tables.grid import Grid
from tidenet.tables.header import table_in
from tidenet.tables.lists import filled_columns
from tidenet.tables.matrix.design import Design
from tidenet.tables.matrix.design_columns import design_from_columns, find_roles
from tidenet.tables.numbers import Numbers
from tidenet.tables.reading import DecimalMark
from tidenet.tables.source import Source


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    notes: list[str]

    @classmethod
    def read(cls, file: Source) -> "Sheet":
        notes: list[str] = []
        return cls(table_in(read_rows(file), notes), notes)

    def cells(self) -> set[str]:
        return {cell for column in range(self.grid.width) for cell in self.grid.labels(column)}

    def design_of(
        self, samples: Sequence[str], own: Design, decimal: DecimalMark, notes: list[str]
    ) -> Design:
        """The design in the order of `samples`. Their `own` times serve if the sheet has none."""
        said = list(self.notes)
        ids = self._id_column(samples)
        grid = self.grid.take(self._rows_of(samples, ids, said))
        numbers = Numbers(grid, decimal)
        roles = find_roles(grid, numbers)
        roles[ids] = "sample"
        design = design_from_columns(grid, numbers, roles, said, own)
        if design.times is None:
            raise Refusal(
                f"{grid.file_name}, line {grid.header_line}",
                f"None of the columns {examples(grid.header, 10)} gives the time.",
                "Name the column of times 'time'.",
            )
        if unused := [grid.title(at) for at in filled_columns(grid) if at not in roles]:
            said.append(f"Columns of numbers that are not used: {examples(sorted(unused))}.")
        notes.extend(f"Sample sheet: {note}" for note in said)
        return design

    def _id_column(self, samples: Sequence[str]) -> int:
        roles = find_roles(self.grid, Numbers(self.grid))
        wanted = set(samples)
        return max(
            range(self.grid.width),
            key=lambda column: (
                roles.get(column) != "time",
                len(wanted.intersection(self.grid.labels(column))),
                roles.get(column) == "sample",
            ),
        )

    def _rows_of(self, samples: Sequence[str], ids: int, notes: list[str]) -> list[int]:
        rows: dict[str, int] = {}
        wanted = Counter(samples)
        for row, name in enumerate(self.grid.labels(ids)):
            if rows.setdefault(name, row) != row and name in wanted:
                raise Refusal(
                    self.grid.place(row, ids),
                    f"Sample '{name}' is listed twice.",
                    "Keep one row for each sample.",
                )
        unlisted, spare = sorted(wanted.keys() - rows.keys()), sorted(rows.keys() - wanted.keys())
        if unlisted:
            others = f" It lists {examples(spare)}, which the data lacks." if spare else ""
            raise Refusal(
                self.grid.place(-1, ids),
                f"The sheet has no row for {examples(unlisted)} of the data.{others}",
                "Spell the names alike in both files; add rows, or remove samples from the data.",
            )
        if repeated := sorted(name for name, count in wanted.items() if count > 1):
            raise Refusal(
                self.grid.place(rows[repeated[0]], ids),
                f"The data has several samples named {examples(repeated)}.",
                "Give each sample a name of its own in both files.",
            )
        if spare:
            notes.append(f"Listed, but not in the data: {examples(spare)}.")
        return [rows[name] for name in samples]
