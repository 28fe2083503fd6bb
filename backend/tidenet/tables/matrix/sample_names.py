"""The design that sample names such as 'WT_6h_B' spell out.

All names are read together, since one alone cannot show whether 'alpha7' is a time or the seventh
sample. In doubt there are no times, and a note says why.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, takewhile
from string import ascii_lowercase

from tidenet.errors import examples
from tidenet.tables.matrix.conditions import conditions_among
from tidenet.tables.matrix.dates import DateDoubt, elapsed, moment_in
from tidenet.tables.matrix.design import Design, is_followed, joined, times_by_label
from tidenet.tables.matrix.time_labels import HOW_TO_MAP, TimeLabels
from tidenet.tables.times import (
    SIGNED_NUMBER,
    Time,
    bare_time,
    doubtful_comma,
    doubtful_m,
    lettered_times,
    on_one_scale,
    stated_times,
    time_in,
    time_of,
)

FILE_NAME = re.compile(
    r"^.*[/\\](?=.+\.[a-z]\w*$)|(\.(bam|cram|sam|cel|txt|tsv|csv|fastq|fq|gz|raw))+$", re.I
)
_REPLICATE = re.compile(
    r"-?(?:(?<![a-z])|(?<=[0-9][hd]))"
    r"(?:(?:bio|tech)?rep(?:licate|l)?[ _.-]?(?:[0-9]+|[a-z])|[bt]?r[0-9]+)(?:[.-]|(?![^\W_]))",
    re.I,
)
_BATCH = re.compile(r"(?<![^\W_])batch[ _.-]?(?:[0-9]+|[a-z])(?![^\W_])", re.I)
_ANY_NUMBER = re.compile(SIGNED_NUMBER)
_COUNTED = re.compile(
    r"(?<![a-z])(s|v|id|no|gsm|[sed]r[rsx]|sam[a-z]*|lib[a-z]*|lane|well|run|batch|plate|array|chip"
    r"|col[a-z]*|patient|subject|donor|mouse|animal|cell|clone|dose|conc[a-z]*|temp[a-z]*|ph)[\W_]*$",
    re.I,
)
# Not the point in '0.5uM', nor the last hyphen in 'CD4-_6h'.
_BETWEEN_FIELDS = re.compile(r"[\s_,;:|()\[\]]|\.(?!\d)|(?<!\d)\.|(?<![^\w])-(?=[^\W_]|$)")
_DATE_OR_CLOCK = re.compile(r"\d[:/]\d|\d{4}[-_.]\d\d[-_.]\d\d|\d\d[-_.]\d\d[-_.]\d{4}")
_SMALLEST_ACCESSION = 100_000


class _NoTimes(Exception):
    """Why the names give no times."""

    def __init__(self, why: str, remedy: str = "") -> None:
        self.note = f"The sample names give no times: {why}. {remedy}".strip()


def design_from_names(
    names: Sequence[str], notes: list[str], mapped: TimeLabels | None = None, *, guess: bool = True
) -> Design:
    """With `guess`, numbers count as times without a unit or a word such as 'T'."""
    labels = _without_copy_marks([_plain(name) for name in names], notes)
    given = _given_times(names, labels, mapped or TimeLabels())
    rows = [row for row in range(len(names)) if given.get(row, True)]
    design = Design()
    try:
        if rows:
            kept = [names[row] for row in rows], [labels[row] for row in rows]
            design = _design(*kept, [given.get(row) for row in rows], guess, notes)
    except _NoTimes as why:
        notes.append(why.note)
    return design.spread_over(rows, len(names))


def _given_times(
    names: Sequence[str], labels: Sequence[str], mapped: TimeLabels
) -> dict[int, Time | None]:
    given = {}
    for row, (name, label) in enumerate(zip(names, labels, strict=True)):
        if name in mapped:
            time = mapped[name]
            given[row] = time and replace(time, start=0, end=len(label))
        else:
            is_mapped, time = mapped.within(label)
            if is_mapped:
                given[row] = time
    return given


def _design(
    names: Sequence[str],
    labels: Sequence[str],
    given: Sequence[Time | None],
    guess: bool,
    notes: list[str],
) -> Design:
    # Blanked rather than cut, so that 'rep1.6h' is not 1.6 hours and positions still hold.
    blanked = [_blanked(_REPLICATE, _blanked(_BATCH, label)) for label in labels]
    rows = [row for row, time in enumerate(given) if time is None]
    said: list[str] = []
    read: list[Time] = []
    if rows:
        own, read = _dated([blanked[row] for row in rows], said)
        if not read:
            read = _find_times(own, [names[row] for row in rows], guess, any(given))
            _check_punctuation(own, read)
        for row, label in zip(rows, own, strict=True):
            blanked[row] = label
    found = [time or read.pop() for time in given[::-1]][::-1]
    scaled = on_one_scale(found, said)
    if scaled is None:
        raise _NoTimes("only some of the times have a unit")
    times, unit = scaled
    series, conditions, lettered = _read_the_rest(blanked, found, times)
    notes.extend(said)
    last = max(range(len(names)), key=lambda at: (times[at], names[at]))
    if bare_time(names[last]) and not unit and not any(given):
        notes.append("The sample names are numbers, which are read as times.")
    else:
        example = f"'{names[last]}' is {times[last]:g} {unit or ''}".strip()
        notes.append(f"Times are read from the sample names: {example}.")
    if series and len(set(series)) > 1:
        notes.append(f"The sample names give the series {examples(sorted(set(series)))}.")
    if conditions and conditions != series:
        notes.append(f"They give the conditions {examples(sorted(set(conditions)))}.")
    worded = [" ".join(_REPLICATE.findall(label)).strip(".-") for label in labels]
    replicates = joined([column for column in (worded, lettered) if any(column)])
    batches = [" ".join(_BATCH.findall(label)) for label in labels]
    return Design(times, unit, series, replicates, batches if any(batches) else None, conditions)


def _blanked(pattern: re.Pattern[str], label: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), label)


def _dated(labels: list[str], notes: list[str]) -> tuple[list[str], list[Time]]:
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
        raise _NoTimes(doubt.cause, doubt.remedy) from None


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).replace("\N{MINUS SIGN}", "-")
    return FILE_NAME.sub("", name[-300:])


def _without_copy_marks(labels: list[str], notes: list[str]) -> list[str]:
    """Undo what pandas and R do to a repeated name: 0, 0.1, 0.2, 6, 6.1, 6.2."""
    known = set(labels)
    stems = [re.sub(r"\.[1-8]$", "", label) for label in labels]
    originals = [
        stem if stem in known else label for stem, label in zip(stems, labels, strict=True)
    ]
    distinct = set(originals)
    if len(distinct) < 3 or any(f"{name}.1" not in known for name in distinct):
        return labels
    notes.append("Each sample name recurs with '.1' added, which is read as a repeat of the name.")
    return originals


def _find_times(
    labels: Sequence[str], names: Sequence[str], guess: bool, are_some: bool
) -> list[Time]:
    """If these `are_some` of the samples only, they may all have the same time."""
    bare = [bare_time(_trimmed(label)) for label in labels]
    if guess and all(bare):
        return _bare_numbers(labels)
    if guess and any(time and time.amount for time in bare):
        others = sorted(name for name, time in zip(names, bare, strict=True) if not time)
        raise _NoTimes(f"some are plain numbers, but not {examples(others)}", HOW_TO_MAP)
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
        raise _NoTimes(f"there is none in {examples(sorted(lacking))}", HOW_TO_MAP)
    if guess and (times := _numbers_spaced_like_times(labels)):
        return times
    raise _NoTimes(f"{examples(sorted(names), 3)} look like labels or sample numbers")


def _trimmed(label: str) -> str:
    return label.lstrip(" _").rstrip(" _.-")


def surely_stated(label: str) -> list[Time]:
    """Without the likes of 'T47D' and '3D', which are rather a cell line and a kind of culture."""
    return [time for time in stated_times(label) if label[time.end - 1] != "D"]


def _bare_numbers(labels: Sequence[str]) -> list[Time]:
    numbers = [_trimmed(label) for label in labels]
    times = [time for number in numbers if (time := bare_time(number))]
    if min(time.amount for time in times) >= _SMALLEST_ACCESSION:
        raise _NoTimes("their numbers are so large that they look like ids or dates")
    return [Time(time.amount, None, 0, len(at)) for time, at in zip(times, labels, strict=True)]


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
    raise _NoTimes("some hold more than one thing that could be the time")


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
    return numbers[0] <= numbers[-1] / 3 and (keeps_step or spreads_out)


def _check_punctuation(labels: Sequence[str], found: Sequence[Time]) -> None:
    """Programs that allow no point or hyphen in a name drop it or put '_' in its place."""
    written = [label[time.start : time.end] for label, time in zip(labels, found, strict=True)]
    if doubtful := doubtful_comma(written):
        raise _NoTimes(f"the comma in '{doubtful}' may mark decimals or thousands")
    if doubtful := doubtful_m(written, found):
        raise _NoTimes(f"'{doubtful}' may be minutes ('min') or months ('mo')")
    if {label[1] == "." for label in labels if re.match(r"X\.?[0-9]", label)} == {True, False}:
        raise _NoTimes("a name such as 'X.5' may be -5 as R renames it")
    before = [label[: time.start] for label, time in zip(labels, found, strict=True)]
    follows_number = {bool(re.search(r"(?<![^\W_])[0-9]+[_p-]$", text)) for text in before}
    padded_widths = {len(at) for text in written for at in re.findall(r"(?<![0-9.,])0[0-9]+", text)}
    if len(follows_number) > 1:
        raise _NoTimes("a name such as '0_5h' may mean 0.5 h or 5 h")
    if len(padded_widths) > 1:
        raise _NoTimes("a name such as 'E0515h' may be a range that lost its punctuation")


def _read_the_rest(
    labels: Sequence[str], found: Sequence[Time], times: Sequence[float]
) -> tuple[list[str] | None, list[str] | None, list[str]]:
    """The series, conditions and replicate letters or numbers that stand around the times."""
    before = [label[: time.start] for label, time in zip(labels, found, strict=True)]
    after = [label[time.end :] for label, time in zip(labels, found, strict=True)]
    tails = [_fields(text) for text in after]
    last = [fields[-1] if fields else "" for fields in tails]
    replicates = last if counts_up(last) else [""] * len(labels)
    tails = [
        fields[:-1] if mark else fields for fields, mark in zip(tails, replicates, strict=True)
    ]
    rests = [_fields(text) + fields for text, fields in zip(before, tails, strict=True)]
    rests = _with_gaps_filled(labels, rests)
    if len({len(fields) for fields in rests}) > 1:
        rests = [["_".join(fields)] for fields in rests]
    lasting = [column for column in zip(*rests, strict=True) if is_followed(column, times)]
    varying = [column for column in lasting if len(set(column)) > 1]
    series = joined(varying or lasting)
    touching = any(text[-1:].isalpha() for text in before)
    if series and touching and any(time.unit for time in found):
        _check_not_stages(series, times)
    return series, conditions_among(varying, times), replicates


def _with_gaps_filled(labels: Sequence[str], rests: list[list[str]]) -> list[list[str]]:
    """A name that was given a time as a whole joins the series it names, or the only one."""
    known = {field for fields in rests for field in fields}
    others = {tuple(fields) for fields in rests if fields}
    filled = []
    for label, fields in zip(labels, rests, strict=True):
        if not fields and others and not time_in(_trimmed(label)):
            named = [field for field in _fields(label) if field in known]
            fields = named or (list(min(others)) if len(others) == 1 else [_trimmed(label)])
        filled.append(fields)
    return filled


def _fields(text: str) -> list[str]:
    return [field for field in _BETWEEN_FIELDS.split(text) if field]


def counts_up(marks: Sequence[str]) -> bool:
    """Whether the marks are A, B, C or 1, 2, 3, as replicates are; M and F are not."""
    distinct = {mark.lower().removeprefix("0") for mark in marks if mark}
    numbers = {str(number) for number in range(1, len(distinct) + 2)}
    return distinct <= numbers or distinct == set(ascii_lowercase[: len(distinct)])


def _check_not_stages(series: Sequence[str], times: Sequence[float]) -> None:
    """'WT6h' and 'KO6h' are two series, but 'E12h', 'L24h' and 'M02h' are stages of one life."""
    courses = times_by_label(series, times).values()
    seen = Counter(time for course in courses for time in course)
    if len(courses) > 1 and any(2 * sum(seen[t] > 1 for t in at) <= len(at) for at in courses):
        raise _NoTimes("they look like stages, each with a clock of its own")
