"""The design that columns such as time, subject and replicate give, in a table or sample sheet."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from tidenet.errors import Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.conditions import conditions_among
from tidenet.tables.matrix.design import (
    ONLY_SERIES,
    Design,
    determines,
    is_followed,
    joined,
    times_by_label,
)
from tidenet.tables.matrix.design_columns import Role, is_certain, role_named, switched_off
from tidenet.tables.matrix.name_times import surely_stated
from tidenet.tables.matrix.sample_names import design_from_names
from tidenet.tables.matrix.sample_times import read_sample_times, states_times, time_columns
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.numbers import Numbers
from tidenet.tables.time_columns import units_column
from tidenet.tables.times import heads_dates
from tidenet.tables.vocabulary import key


class ColumnDesign:
    """With `literal`, a column 'series' is taken at its word, as is a 'condition' beside it."""

    def __init__(
        self, grid: Grid, numbers: Numbers, roles: dict[int, Role], *, literal: bool = False
    ) -> None:
        self._grid = grid
        self._numbers = numbers
        units, is_empty = units_column(grid), numbers.empty_columns()
        self._by_role: defaultdict[Role, list[int]] = defaultdict(list)
        for column, role in roles.items():
            is_blank = is_empty[column] and (role == "time" or not any(grid.labels(column)))
            if column != units and not is_blank:
                self._by_role[role].append(column)
        self._stated = [at for at in roles if literal and key(grid.header[at]) == "series"]

    def read(self, labels: TimeLabels, otherwise: Design, notes: list[str]) -> Design:
        """`otherwise` has what the columns do not say."""
        grid, by_role = self._grid, self._by_role
        if otherwise.times is None:
            self._take_stated_times()
        if not self._stated:
            otherwise = self._spelled_in_groups(labels, otherwise, notes)
        left_out = frozenset[int]().union(*(switched_off(grid, at) for at in by_role["include"]))
        if not by_role["include"]:
            left_out = otherwise.left_out
        timing = self._time_columns(otherwise)
        timed = replace(otherwise, left_out=left_out)
        if timing:
            if self._stated and self._holds_numbers(timing[-1]):
                labels = TimeLabels()  # these are times already, and not to be mapped again
            timed = read_sample_times(grid, self._numbers, timing, labels, left_out, notes)
        kept = [row for row in range(grid.height) if row not in timed.left_out]
        times = None if timed.times is None else [timed.times[row] for row in kept]
        if self._stated:
            otherwise = Design()
            series, conditions = self._stated[:1], by_role["condition"]
        else:
            series, conditions = self._series_columns(kept, times)
        self._check_filled(series if not self._stated else [], kept, "series")
        used = {
            "Times": timing,
            "Series": series,
            "Conditions": conditions,
            "Replicates": by_role["replicate"],
            "Batches": by_role["batch"],
        }
        self._note_use(used, notes)
        design = replace(
            timed,
            series=self._joined(series) or otherwise.series,
            conditions=self._joined(conditions) or otherwise.conditions,
            replicates=self._joined(by_role["replicate"]) or otherwise.replicates,
            batches=self._joined(by_role["batch"]) or otherwise.batches,
        )
        if self._stated:
            return self._as_stated(design, kept, notes)
        unnamed = [at for at in series if at not in by_role["subject"]]
        if unnamed and not conditions and design.times is not None:
            found = conditions_among([grid.labels(at) for at in unnamed], design.times)
            return replace(design, conditions=found)
        return design

    def _take_stated_times(self) -> None:
        """A column of any name that holds '0h', '6h' is the time, if only dates compete."""
        grid, by_role = self._grid, self._by_role
        dates = by_role["time"]
        if not all(heads_dates(grid.header[at]) for at in dates):
            return
        roles: list[Role] = ["other", "condition"] if dates and not self._stated else ["other"]
        found = [(role, at) for role in roles for at in by_role[role] if states_times(grid, at)]
        if dates:
            found = [(role, at) for role, at in found if not self._describes_subjects(at, dates[0])]
        elif len(found) != 1 or role_named(grid.header[found[0][1]]):  # 'age' is too little
            return
        for role, column in found:
            by_role[role].remove(column)
            by_role["time"].append(column)

    def _describes_subjects(self, column: int, dates: int) -> bool:
        """Whether it stays the same while subjects are followed, as their age at entry does."""
        labels = self._grid.labels
        return any(
            determines(labels(at), labels(column)) and not determines(labels(at), labels(dates))
            for at in self._by_role["subject"]
        )

    def _spelled_in_groups(self, labels: TimeLabels, otherwise: Design, notes: list[str]) -> Design:
        """A 'condition' such as 'WT_6h' is a series and a time, unless it lasts over time."""
        timing = [self._grid.labels(column) for column in self._by_role["time"]]
        for column in self._by_role["condition"]:
            groups = self._grid.labels(column)
            may_spell = all(groups) and (timing or any(map(surely_stated, set(groups))))
            if not may_spell or not all(determines(groups, times) for times in timing):
                continue
            spelled = design_from_names(groups, [], labels, guess=False)
            if spelled.times and (
                timing or not otherwise.times or determines(groups, otherwise.times)
            ):
                self._by_role["condition"].remove(column)
                notes.append(f"The labels under '{self._grid.header[column]}' spell the design.")
                return spelled if spelled.series or not otherwise.times else otherwise
        return otherwise

    def _time_columns(self, otherwise: Design) -> list[int]:
        """Beside names that give times, a date is rather that of the laboratory work."""
        return time_columns(
            self._grid,
            [
                column
                for column in self._by_role["time"]
                if otherwise.times is None or not heads_dates(self._grid.header[column])
            ],
        )

    def _holds_numbers(self, column: int) -> bool:
        return not self._numbers.text[:, column].any()

    def _joined(self, columns: Sequence[int]) -> list[str] | None:
        grid = self._grid
        cells = [grid.column(at).to_list() if self._stated else grid.labels(at) for at in columns]
        return joined(cells, blank="")

    def _check_filled(self, columns: Sequence[int], kept: Sequence[int], what: str) -> None:
        for column in columns:
            cells = self._grid.labels(column)
            if blank := [row for row in kept if not cells[row]]:
                raise Refusal(
                    self._grid.place(blank[0], column),
                    f"The {what} of this sample is missing.",
                    "Fill in the cell.",
                )

    def _note_use(self, used: dict[str, list[int]], notes: list[str]) -> None:
        header = self._grid.header
        for what, columns in used.items():
            if columns:
                notes.append(f"{what} are read from {examples([header[at] for at in columns])}.")
        unused = [
            header[column]
            for role, columns in self._by_role.items()
            for column in columns
            if role not in ("sample", "include")
            and header[column]
            and not any(column in taken for taken in used.values())
        ]
        if unused:
            names = examples(sorted(unused, key=key))
            notes.append(f"Not used, since they only describe the samples: {names}.")

    def _as_stated(self, design: Design, kept: Sequence[int], notes: list[str]) -> Design:
        conditions = design.conditions
        if conditions and not any(conditions[row] for row in kept):
            conditions = None
        if conditions and not all(conditions[row] for row in kept):
            self._check_filled(self._by_role["condition"], kept, "condition")
        series = list(design.series or ())
        for row in kept:
            series[row] = series[row] or (conditions[row] if conditions else ONLY_SERIES)
        if conditions:
            own, theirs = [series[row] for row in kept], [conditions[row] for row in kept]
            times = [design.times[row] if design.times else 0.0 for row in kept]
            if _run_side_by_side(own, theirs, times):
                notes.append("A series that is under several conditions is split by condition.")
                series = joined([conditions, series], blank="") or series
        return replace(design, series=series, conditions=conditions, is_stated=True)

    def _series_columns(
        self, kept: Sequence[int], times: Sequence[float] | None
    ) -> tuple[list[int], list[int]]:
        """Subjects, and the conditions under which their names recur; then all conditions."""
        by_role = self._by_role
        labels = {
            column: [cells[row] for row in kept]
            for role in ("subject", "condition", "replicate", "sample", "other")
            for column in by_role[role]
            for cells in [self._grid.labels(column)]
        }
        # 'genotype' goes before 'strain', which may only tell its replicates apart.
        groups = sorted(by_role["condition"], key=lambda at: not is_certain(self._grid.header[at]))
        if times is None:
            groups = [at for at in groups if all(labels[at]) and _makes_groups(labels[at])]
            return groups, groups
        lasting = [at for at in labels if is_followed(labels[at], times) and any(labels[at])]
        chosen = [column for column in by_role["subject"] if column in lasting]
        # With two times only, a treatment may well be sampled at one of them alone.
        is_brief = not chosen and len(set(times)) <= 2
        candidates = [
            column
            for column in groups
            if column in lasting
            or (is_brief and is_certain(self._grid.header[column]) and all(labels[column]))
        ]
        if not chosen and not candidates:
            unnamed = [at for at in lasting if at not in by_role["replicate"]]
            candidates = [at for at in unnamed if _runs_through(labels[at], times)]
        replicates = [labels[at] for at in by_role["replicate"]]
        marks = []
        for column in candidates:
            series = joined([labels[at] for at in chosen]) or [""] * len(times)
            if not is_certain(self._grid.header[column]) and _marks_replicates(
                series, replicates, labels[column], times
            ):
                marks.append(column)
            elif _run_side_by_side(series, labels[column], times):
                chosen.append(column)
        series = joined([labels[at] for at in chosen]) or [""] * len(times)
        conditions: list[int] = []
        for column in groups:
            so_far = joined([labels[at] for at in conditions]) or [""] * len(times)
            is_of_series = all(labels[column]) and determines(series, labels[column])
            if is_of_series and column not in marks and not determines(so_far, labels[column]):
                conditions.append(column)
        return sorted(chosen, key=lambda column: column in by_role["subject"]), conditions


def _makes_groups(labels: Collection[str]) -> bool:
    return 1 < len(set(labels)) < len(labels)


def _runs_through(labels: Sequence[str], times: Sequence[float]) -> bool:
    """A column of any name gives series if each of its labels runs through the course."""
    half = max(2, len(set(times)) / 2)
    return all(labels) and all(len(at) >= half for at in times_by_label(labels, times).values())


def _marks_replicates(
    series: Sequence[str],
    replicates: Sequence[Sequence[str]],
    labels: Sequence[str],
    times: Sequence[float],
) -> bool:
    """Whether the labels lie within series and change only with the replicate, as clones do."""
    if not replicates or len(set(series)) < 2 or not determines(labels, series):
        return False
    courses = times_by_label(labels, times)
    rows = [row for row, label in enumerate(labels) if len(courses[label]) > 1]
    places = list(zip(series, *replicates, strict=True))
    return determines([places[row] for row in rows], [labels[row] for row in rows])


def _run_side_by_side(series: Sequence[str], labels: Sequence[str], times: Sequence[float]) -> bool:
    """Whether two labels overlap in time within a series. Phases, one after another, do not."""
    pairs = list(zip(series, labels, strict=True))
    courses = times_by_label(pairs, times)
    spans = sorted((name, min(at), max(at)) for (name, _), at in courses.items())
    return any(one[0] == next_[0] and next_[1] <= one[2] for one, next_ in pairwise(spans))
