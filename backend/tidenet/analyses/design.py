"""A study's conditions and batches, as linear models take them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.study import Study
from tidenet.methods.arrays import Ints
from tidenet.methods.changes.batches import without_batches
from tidenet.methods.changes.design import Design
from tidenet.methods.course import TimeCourse

MOST_SAMPLES = 3000
FEWEST_FOR_A_CURVE = 4  # samples of a series


def design_of(study: Study) -> Design:
    """Where no conditions are given, each series is one, unless the series are too short."""
    course = study.course
    conditions = _numbered(study.conditions, len(course.times))
    if study.conditions is None and np.median(np.bincount(course.series)) >= FEWEST_FOR_A_CURVE:
        conditions = course.series
    return Design(course, conditions, _numbered(study.batches, len(course.times)), _donors(study))


def _donors(study: Study) -> Ints | None:
    """The series 'WT D1' and 'KO D1' share a donor. Were they strangers, the test stays valid."""
    if study.conditions is None:
        return None
    pairs = [
        (study.series[series].replace(condition, "", 1).strip(" _/"), condition)
        for series, condition in zip(study.course.series.tolist(), study.conditions, strict=True)
    ]
    recurs = min(Counter(donor for donor, _ in set(pairs)).values()) > 1
    return _numbered([donor for donor, _ in pairs], len(pairs)) if recurs else None


def batches_removed(study: Study) -> tuple[TimeCourse, Summary]:
    design = design_of(study)
    if design.batches.max() == 0 or len(design.batches) > MOST_SAMPLES:
        return study.course, Summary()
    step = "Subtracted each batch's offset, as far as it can be told from time and series."
    return replace(study.course, values=without_batches(design)), Summary(steps=[step])


def _numbered(labels: Sequence[str] | None, samples: int) -> Ints:
    return np.unique(labels or [""] * samples, return_inverse=True)[1]
