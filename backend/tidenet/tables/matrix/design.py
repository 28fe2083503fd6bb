"""From what a file says about its samples to series and replicates."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from tidenet.errors import examples
from tidenet.tables.reading import Repeats
from tidenet.tables.records import SampleSheet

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


def with_restarts(design: Design, notes: list[str]) -> Design:
    """Where nothing else tells repeats apart, times that start again start a new series."""
    if design.times is None or design.replicates or len(set(design.series or ())) > 1:
        return design
    runs = restarts(design.times)
    if runs is None:
        return design
    notes.append(f"The times start again, which makes {max(runs)} series.")
    return replace(design, series=[str(run) for run in runs])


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


def joined(columns: Sequence[Sequence[str]]) -> list[str] | None:
    """One label per sample, different wherever any of the columns differs."""
    rows = list(zip(*columns, strict=True))
    labels = [" ".join(filter(None, row)) or ONLY_SERIES for row in rows]
    if len(set(labels)) < len(set(rows)):
        return [" / ".join(row) for row in rows]
    return labels or None


def sample_sheet(
    names: Sequence[str] | None, design: Design, repeats: Repeats, notes: list[str]
) -> SampleSheet:
    """Apply the user's choice of repeats. Samples without names are named by series and time."""
    times = design.times
    count = len(names or times or ())
    series = design.series or [ONLY_SERIES] * count
    if names is None:
        lead = [f"{name}: " if design.series else "" for name in series]
        names = [f"{name}{time:g}" for name, time in zip(lead, times or (), strict=True)]
    if times is not None:
        series = _as_chosen(series, times, design.replicates, repeats, notes)
        replicated = sum(size > 1 for size in Counter(zip(series, times, strict=True)).values())
        if replicated:
            notes.append("Samples that share a series and a time are replicates.")
    return SampleSheet(
        names=tuple(names),
        times=None if times is None else tuple(time + 0.0 for time in times),  # no -0.0
        series=tuple(series),
        batches=None if design.batches is None else tuple(design.batches),
        time_unit=design.time_unit,
    )


def _as_chosen(
    series: Sequence[str],
    times: Sequence[float],
    replicates: Sequence[str] | None,
    repeats: Repeats,
    notes: list[str],
) -> Sequence[str]:
    names = sorted(set(series))
    if repeats == "replicates" and len(names) > 1:
        notes.append(f"As asked, series {examples(names)} are read as replicates of one series.")
        return [ONLY_SERIES] * len(series)
    if repeats == "series":
        replicates = replicates or _occurrences(list(zip(series, times, strict=True)))
        if len(set(zip(series, replicates, strict=True))) > len(names):
            notes.append("As asked, each replicate is read as a series of its own.")
            return joined([series, replicates] if len(names) > 1 else [replicates]) or series
    return series


def _occurrences(items: Sequence[Hashable]) -> list[str]:
    seen: Counter[Hashable] = Counter()
    numbers = []
    for item in items:
        seen[item] += 1
        numbers.append(str(seen[item]))
    return numbers
