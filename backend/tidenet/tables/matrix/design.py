"""What a file says about its samples."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, TypeVar

ONLY_SERIES = "1"
Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True)
class Design:
    """One entry per sample. None where the file does not say."""

    times: Sequence[float] | None = None
    time_unit: str | None = None
    series: Sequence[str] | None = None
    replicates: Sequence[str] | None = None
    batches: Sequence[str] | None = None
    conditions: Sequence[str] | None = None
    left_out: frozenset[int] = frozenset()  # positions; the time of such a sample may be NaN
    is_stated: bool = False  # the user wrote the series out

    def only(self, rows: Sequence[int]) -> "Design":
        """A row may be taken more than once."""
        taken = self._with_each(lambda entries, _: [entries[row] for row in rows])
        left_out = frozenset(at for at, row in enumerate(rows) if row in self.left_out)
        return replace(taken, left_out=left_out)

    def spread_over(self, rows: Sequence[int], size: int) -> "Design":
        """As the design of these rows among more, the rest of which are left out."""
        at = {row: position for position, row in enumerate(rows)}
        spread = self._with_each(
            lambda entries, gap: [entries[at[row]] if row in at else gap for row in range(size)]
        )
        return replace(spread, left_out=frozenset(range(size)).difference(rows))

    def _with_each(self, change: Callable[[Sequence[Any], Any], list[Any]]) -> "Design":
        return Design(
            self.times and change(self.times, math.nan),
            self.time_unit,
            self.series and change(self.series, ""),
            self.replicates and change(self.replicates, ""),
            self.batches and change(self.batches, ""),
            self.conditions and change(self.conditions, ""),
        )


def distinct_samples(written: Sequence[str]) -> list[str]:
    """Names that fit in a cell of a sheet. A repeated one becomes 'name (2)', 'name (3)'."""
    names = [re.sub(r"\s*[\t\r\n]\s*", " ", name) for name in written]
    taken = set(names)
    numbers: dict[str, Iterator[int]] = {}
    for at, name in enumerate(names):
        if name in numbers:
            names[at] = next(new for n in numbers[name] if (new := f"{name} ({n})") not in taken)
        else:
            numbers[name] = count(2)
    return names


def with_restarts(design: Design, notes: list[str]) -> Design:
    """Where nothing else tells repeats apart, times that start again start a new series."""
    if design.times is None:
        return design
    rows = [row for row, time in enumerate(design.times) if not math.isnan(time)]
    timed = design.only(rows)
    if timed.replicates or len(set(timed.series or ())) > 1:
        return design
    runs = restarts(timed.times or ())
    if runs is None:
        return design
    notes.append(f"The times start again, which makes {max(runs)} series.")
    numbered = Design(series=[str(run) for run in runs]).spread_over(rows, len(design.times))
    return replace(design, series=numbered.series)


def restarts(times: Sequence[float]) -> list[int] | None:
    """The number of each sample's run, if the times run through the same course again."""
    falls = sum(later < earlier for earlier, later in pairwise(times))
    rises = sum(later > earlier for earlier, later in pairwise(times))
    step = -1 if falls > rises else 1  # a table may be sorted latest first
    runs: list[list[float]] = []
    for time in times[::step]:
        if not runs or time < runs[-1][-1]:
            runs.append([])
        runs[-1].append(time)
    courses = [set(run) for run in runs]
    seen = Counter(time for course in courses for time in course)
    start_alike = len({run[0] for run in runs}) == 1
    overlap = all(len(course) > 2 and any(seen[time] > 1 for time in course) for course in courses)
    if sum(len(course) > 1 for course in courses) < 2 or not (start_alike or overlap):
        return None
    return [number for number, run in enumerate(runs, start=1) for _ in run][::step]


def times_by_label(labels: Sequence[Label], times: Sequence[float]) -> dict[Label, set[float]]:
    found: defaultdict[Label, set[float]] = defaultdict(set)
    for label, time in zip(labels, times, strict=True):
        found[label].add(time)
    return found


def is_followed(labels: Sequence[str], times: Sequence[float]) -> bool:
    """Whether any label lasts over time, as a subject does and a sample's id does not."""
    return any(len(course) > 1 for course in times_by_label(labels, times).values())


def determines(labels: Sequence[Hashable], others: Sequence[Hashable]) -> bool:
    """Whether each label always comes with the same one of the others."""
    return len(set(zip(labels, others, strict=True))) == len(set(labels))


def joined(columns: Sequence[Sequence[str]], blank: str = ONLY_SERIES) -> list[str] | None:
    """One label per sample, different wherever any of the columns differs."""
    rows = list(zip(*columns, strict=True))
    labels = [" ".join(filter(None, row)) or blank for row in rows]
    if len(set(labels)) < len(set(rows)):
        return [" / ".join(row) for row in rows]
    return labels or None
