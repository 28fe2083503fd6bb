"""From a design to the samples as they are stored, with the user's choice of repeats."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from tidenet.errors import Refusal, examples
from tidenet.tables.matrix.design import ONLY_SERIES, Design, determines, joined
from tidenet.tables.reading import Repeats
from tidenet.tables.records import LeftOut, SampleSheet


def described_samples(
    place: str, names: Sequence[str], design: Design, repeats: Repeats, notes: list[str]
) -> tuple[SampleSheet, tuple[LeftOut, ...]]:
    """The samples that are kept, and the others."""
    rows = [row for row in range(len(names)) if row not in design.left_out]
    if not rows:
        raise Refusal(place, "Every sample is left out.", "Include at least one.")
    design = replace(design, series=design.series or [ONLY_SERIES] * len(names))
    kept = design.only(rows)
    series, conditions, times = kept.series or (), kept.conditions, kept.times
    if conditions and not determines(series, conditions):
        notes.append("The condition changes within a series, so no conditions are used.")
        conditions = None
    if times is not None:
        if untimed := [names[row] for row, at in zip(rows, times, strict=True) if math.isnan(at)]:
            raise Refusal(place, f"There is no time for {examples(untimed)}.", "Fill it in.")
        if repeats == "replicates":
            series, conditions = _merged(series, conditions, design.is_stated, notes)
        elif repeats == "series":
            series = _split(series, times, kept.replicates, notes)
        if len(set(zip(series, times, strict=True))) < len(times):
            notes.append("Samples that share a series and a time are replicates.")
    sheet = SampleSheet(
        names=tuple(names[row] for row in rows),
        times=None if times is None else tuple(time + 0.0 for time in times),  # no -0.0
        series=tuple(series),
        batches=tuple(kept.batches) if kept.batches and any(kept.batches) else None,
        time_unit=None if times is None else design.time_unit,
        conditions=tuple(conditions) if conditions else None,
    )
    shown = replace(design, conditions=conditions and design.conditions)
    left_out = tuple(
        _left_out(names[row], row, shown.only([row])) for row in sorted(design.left_out)
    )
    if left_out:
        notes.append(f"Left out, as asked: {examples([sample.name for sample in left_out])}.")
    return sheet, left_out


def _left_out(name: str, position: int, alone: Design) -> LeftOut:
    time = alone.times[0] if alone.times and not math.isnan(alone.times[0]) else None
    series, condition, batch = (
        labels[0] if labels and labels[0] else None
        for labels in (alone.series, alone.conditions, alone.batches)
    )
    return LeftOut(name, position, time, series, condition, batch)


def _merged(
    series: Sequence[str], conditions: Sequence[str] | None, is_stated: bool, notes: list[str]
) -> tuple[Sequence[str], Sequence[str] | None]:
    """Conditions stay apart, unless nothing else could be meant by the repeats."""
    names = sorted(set(series))
    if conditions and len(set(conditions)) < len(names):
        notes.append("As asked, the series of each condition are read as its replicates.")
        return conditions, conditions
    if len(names) == 1 or (conditions and is_stated):
        return series, conditions
    notes.append(f"As asked, series {examples(names)} are read as replicates of one series.")
    return [ONLY_SERIES] * len(series), None


def _split(
    series: Sequence[str],
    times: Sequence[float],
    replicates: Sequence[str] | None,
    notes: list[str],
) -> Sequence[str]:
    """By the replicates' labels, then by their order."""
    split = _within(series, replicates) if replicates else series
    split = _within(split, _occurrences(list(zip(split, times, strict=True))))
    if split is not series:
        notes.append("As asked, each replicate is read as a series of its own.")
    return split


def _within(series: Sequence[str], replicates: Sequence[str]) -> Sequence[str]:
    if determines(series, replicates):
        return series
    marks = [mark or "0" for mark in replicates]
    return joined([series, marks] if len(set(series)) > 1 else [marks]) or series


def _occurrences(items: Sequence[Hashable]) -> list[str]:
    seen: Counter[Hashable] = Counter()
    numbers = []
    for item in items:
        seen[item] += 1
        numbers.append(str(seen[item]))
    return numbers
