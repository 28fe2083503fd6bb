"""Finding the time in each sample name."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile

from tidenet.errors import examples
from tidenet.tables.matrix.dates import DateDoubt, elapsed, moment_in
from tidenet.tables.matrix.time_labels import HOW_TO_MAP
from tidenet.tables.times import (
    SIGNED_NUMBER,
    Time,
    bare_time,
    lettered_times,
    stated_times,
    time_of,
)

_ANY_NUMBER = re.compile(SIGNED_NUMBER)
_COUNTED = re.compile(
    r"(?<![a-z])(s|v|id|no|gsm|[sed]r[rsx]|sam[a-z]*|lib[a-z]*|lane|well|run|batch|plate|array|chip"
    r"|col[a-z]*|patient|subject|donor|mouse|animal|cell|clone|dose|conc[a-z]*|temp[a-z]*|ph)[\W_]*$",
    re.I,
)
_DATE_OR_CLOCK = re.compile(r"\d[:/]\d|\d{4}[-_.]\d\d[-_.]\d\d|\d\d[-_.]\d\d[-_.]\d{4}")
_SMALLEST_ACCESSION = 100_000


class NoTimes(Exception):
    """Why the names give no times."""

    def __init__(self, why: str, remedy: str = "") -> None:
        self.note = f"The sample names give no times: {why}. {remedy}".strip()


def dated(labels: list[str], notes: list[str]) -> tuple[list[str], list[Time]]:
    """The dates as times; or, beside other times, the labels without those dates of the work."""
    moments = list(takewhile(bool, map(moment_in, labels)))
    found = [moment for moment in moments if moment]
    if len(found) < len(labels) or all(re.fullmatch(r"1:\d\d", at[0]) for at in found):
        return labels, []  # 1:10 and 1:20 are dilutions
    rests = [at.string[: at.start()] + " " * len(at[0]) + at.string[at.end() :] for at in found]
    beside = {tuple(at.amount for at in surely_stated(rest)) for rest in rests}
    if len(beside) > 1 or len({moment[0] for moment in found}) == 1:
        return rests, []
    if any(moment["compact"] and rest.strip() for moment, rest in zip(found, rests, strict=True)):
        return rests, []
    try:
        return labels, elapsed(found, notes)
    except DateDoubt as doubt:
        raise NoTimes(doubt.cause, doubt.remedy) from None


def find_times(
    labels: Sequence[str], names: Sequence[str], guess: bool, are_some: bool
) -> list[Time]:
    """If these `are_some` of the samples only, they may all have the same time."""
    bare = [bare_time(trimmed(label)) for label in labels]
    if guess and all(bare):
        return _bare_numbers(labels)
    if guess and any(time and time.amount for time in bare):
        others = sorted(name for name, time in zip(names, bare, strict=True) if not time)
        raise NoTimes(f"some are plain numbers, but not {examples(others)}", HOW_TO_MAP)
    lacking = list(names)
    for search in (surely_stated, stated_times, lettered_times):
        found = [search(label) for label in labels]
        if any(found):
            found = [times or _zeros(label) for times, label in zip(found, labels, strict=True)]
        if all(found):
            times = _the_one_that_varies(found)
            if times is None and are_some and len(found[0]) == 1:
                times = [one for (one,) in found]
            if times is not None:
                return times
        without = [name for name, times in zip(names, found, strict=True) if not times]
        lacking = min(lacking, without or lacking, key=len)
    if len(lacking) < len(names):
        raise NoTimes(f"there is none in {examples(sorted(lacking))}", HOW_TO_MAP)
    if guess and (times := _numbers_spaced_like_times(labels)):
        return times
    raise NoTimes(f"{examples(sorted(names), 3)} look like labels or sample numbers")


def trimmed(label: str) -> str:
    return label.lstrip(" _").rstrip(" _.-")


def surely_stated(label: str) -> list[Time]:
    """Without the likes of 'T47D' and '3D', which are rather a cell line and a kind of culture."""
    return [time for time in stated_times(label) if label[time.end - 1] != "D"]


def _bare_numbers(labels: Sequence[str]) -> list[Time]:
    numbers = [trimmed(label) for label in labels]
    times = [time for number in numbers if (time := bare_time(number))]
    amounts = sorted({time.amount for time in times})
    if amounts[0] >= _SMALLEST_ACCESSION:
        raise NoTimes("their numbers are so large that they look like ids or dates")
    if _are_codes(amounts):
        raise NoTimes(
            f"numbers from {amounts[0]} to {amounts[-1]} look like ids or channels",
            "If they are times, add their unit.",
        )
    return [Time(time.amount, None, 0, len(at)) for time, at in zip(times, labels, strict=True)]


def _are_codes(numbers: Sequence[Fraction]) -> bool:
    """Times that start far from zero keep a step, unless they are years."""
    if numbers[0] < 100 or any(number.denominator > 1 for number in numbers):
        return False
    are_years = numbers[0] >= 1900 and numbers[-1] <= 2100
    return not are_years and math.gcd(*(int(number - numbers[0]) for number in numbers)) == 1


def _zeros(label: str) -> list[Time]:
    """Time 0 is often written without the unit that the other times have."""
    zero = re.search(r"(?<![^\W_])(?<![0-9][.,])[tx]?0(?![^\W_]|[.,][0-9])", label, re.I)
    return [Time(Fraction(0), None, *zero.span())] if zero else []


def _the_one_that_varies(found: Sequence[list[Time]]) -> list[Time] | None:
    if len({len(times) for times in found}) == 1:
        slots = [list(slot) for slot in zip(*found, strict=True)]
        varying = [slot for slot in slots if len({(t.amount, t.unit) for t in slot}) > 1]
        if len(varying) < 2:
            return varying[0] if varying else None
    raise NoTimes("some hold more than one thing that could be the time")


def _numbers_spaced_like_times(labels: Sequence[str]) -> list[Time] | None:
    """The one number, counted from the end of each name, that behaves as sampling times do."""
    if any(_DATE_OR_CLOCK.search(label) for label in labels):
        return None
    backwards = [[time_of(match) for match in _ANY_NUMBER.finditer(at)][::-1] for at in labels]
    slots = [
        list(slot)
        for slot in zip(*backwards, strict=False)
        if _is_spaced_like_times(sorted({time.amount for time in slot}))
        and not any(
            _COUNTED.search(label[: time.start]) or label[time.end : time.end + 1].isalpha()
            for label, time in zip(labels, slot, strict=True)
        )
    ]
    return slots[0] if len(slots) == 1 else None


def _is_spaced_like_times(numbers: Sequence[Fraction]) -> bool:
    """Sample numbers count up by one or are haphazard. Times keep a step or spread out."""
    if len(numbers) < 3 or numbers[0] >= _SMALLEST_ACCESSION:
        return False
    gaps = [later - earlier for earlier, later in pairwise(numbers)]
    if numbers[0] <= 0:
        return set(gaps) != {1} and (min(gaps) != 1 or max(gaps) > 2 or numbers[0] < 0)
    if any(number.denominator > 1 for number in numbers):
        return all(number.denominator in (1, 2, 4) for number in numbers)
    # Haphazard numbers share a step this large about once in a hundred.
    keeps_step = math.gcd(*map(int, numbers)) ** len(numbers) > 100
    spreads_out = gaps == sorted(gaps) and gaps[-1] >= 4 * gaps[0] and len(set(gaps)) > 2
    # People choose 5, 14 or 48, which have no prime factor above 7, and not 23 or 58.
    are_chosen = all(pow(2 * 3 * 5 * 7, 20, int(number)) == 0 for number in numbers)
    return numbers[0] <= numbers[-1] / 3 and (keeps_step or (spreads_out and are_chosen))
