"""The design that sample names such as 'WT_6h_B' spell out.

All names are read together, since one alone cannot show whether 'alpha7' is a time or the seventh
sample. In doubt there are no times, and a note says why.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from tidenet.errors import examples
from tidenet.tables.matrix.conditions import conditions_among
from tidenet.tables.matrix.design import Design, is_followed, joined, times_by_label
from tidenet.tables.matrix.name_punctuation import (
    check_punctuation,
    parted_at_points,
    without_replicate_parts,
)
from tidenet.tables.matrix.name_times import NoTimes, dated, find_times, trimmed
from tidenet.tables.matrix.time_labels import TimeLabels
from tidenet.tables.times import Time, bare_time, on_one_scale, time_in

FILE_NAME = re.compile(
    r"^.*[/\\](?=.+\.[a-z]\w*$)|(\.(bam|cram|sam|cel|txt|tsv|csv|fastq|fq|gz|raw))+$", re.I
)
_REPLICATE = re.compile(
    r"-?(?:(?<![a-z])|(?<=[0-9][hd]))"
    r"(?:(?:bio|tech)?rep(?:licate|l)?[ _.-]?(?:[0-9]+|[a-z])|[bt]?r[0-9]+(?!_001))"
    r"(?:[.-]|(?![^\W_]))",
    re.I,
)
_BATCH = re.compile(r"(?<![^\W_])batch[ _.-]?(?:[0-9]+|[a-z])(?![^\W_])", re.I)
# The sample number, lane and read that Illumina's software adds.
_SEQUENCING = re.compile(r"(_S[0-9]+)?(_L00[1-8](?![0-9])|_[RI][12]_001)+")
# Not the point in '0.5uM', the last hyphen in 'CD4-_6h', or that in 'Col-0'.
_BETWEEN_FIELDS = re.compile(
    r"(?!(?<=[A-Za-z])[.-]0(?![^\W_]|\.\d))"
    r"(?:[\s_,;:|()\[\]]|\.(?!\d)|(?<!\d)\.|(?<![^\w])-(?=[^\W_]|$))"
)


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
    except NoTimes as why:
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
        own, read = dated([blanked[row] for row in rows], said)
        if not read:
            own, read = _timed(own, [names[row] for row in rows], guess, any(given), said)
        for row, label in zip(rows, own, strict=True):
            blanked[row] = label
    found = [time or read.pop() for time in given[::-1]][::-1]
    scaled = on_one_scale(found, said)
    if scaled is None:
        raise NoTimes("only some of the times have a unit")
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


def _timed(
    labels: list[str], names: Sequence[str], guess: bool, are_some: bool, notes: list[str]
) -> tuple[list[str], list[Time]]:
    found = without_replicate_parts(labels, find_times(labels, names, guess, are_some), notes)
    if (parted := parted_at_points(labels, found)) != labels:
        found = find_times(parted, names, guess, are_some)
    check_punctuation(parted, found)
    return parted, found


def _blanked(pattern: re.Pattern[str], label: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), label)


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).replace("\N{MINUS SIGN}", "-")
    # Spectronaut numbers its columns, and STAR adds its endings without a separator.
    name = re.sub(r"^\[[0-9]+\] (?=.)", "", name[-300:])
    return FILE_NAME.sub("", re.sub(r"(?<=[^\W_])(?=(Aligned|ReadsPerGene)\.)", "_", name))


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


def _read_the_rest(
    labels: Sequence[str], found: Sequence[Time], times: Sequence[float]
) -> tuple[list[str] | None, list[str] | None, list[str]]:
    """The series, conditions and replicate letters or numbers that stand around the times."""
    before = [label[: time.start] for label, time in zip(labels, found, strict=True)]
    after = [label[time.end :] for label, time in zip(labels, found, strict=True)]
    heads = [_fields(text) for text in before]
    tails = _without_endings(heads, [_fields(_SEQUENCING.sub("", text)) for text in after], times)
    last = [fields[-1] if fields else "" for fields in tails]
    from_zero = set(last) == {str(number) for number in range(len(set(last)))}
    replicates = last if from_zero or counts_up(last) else [""] * len(labels)
    tails = [
        fields[:-1] if mark else fields for fields, mark in zip(tails, replicates, strict=True)
    ]
    rests = [head + tail for head, tail in zip(heads, tails, strict=True)]
    rests = _with_gaps_filled(labels, rests)
    if len({len(fields) for fields in rests}) > 1:
        while all(len(fields) > 1 and fields[0] == rests[0][0] for fields in rests):
            rests = [fields[1:] for fields in rests]
        rests = [["_".join(fields)] for fields in rests]
    lasting = [column for column in zip(*rests, strict=True) if is_followed(column, times)]
    varying = [column for column in lasting if len(set(column)) > 1]
    series = joined(varying or lasting)
    touching = any(text[-1:].isalpha() for text in before)
    if series and touching and any(time.unit for time in found):
        _check_not_stages(series, times)
    return series, conditions_among(varying, times), replicates


def _without_endings(
    heads: Sequence[list[str]], tails: list[list[str]], times: Sequence[float]
) -> list[list[str]]:
    """An ending that all names share says nothing, nor does the sample's own number, as 'S12'."""
    while all(tail and len(head + tail) > 1 for head, tail in zip(heads, tails, strict=True)):
        last = [tail[-1] for tail in tails]
        are_ids = all(re.fullmatch("S[0-9]+", at) for at in last) and not is_followed(last, times)
        if len(set(last)) > 1 and not are_ids:
            break
        tails = [tail[:-1] for tail in tails]
    return tails


def _with_gaps_filled(labels: Sequence[str], rests: list[list[str]]) -> list[list[str]]:
    """A name that was given a time as a whole joins the series it names, or the only one."""
    known = {field for fields in rests for field in fields}
    others = {tuple(fields) for fields in rests if fields}
    filled = []
    for label, fields in zip(labels, rests, strict=True):
        if not fields and others and not time_in(trimmed(label)):
            named = [field for field in _fields(label) if field in known]
            fields = named or (list(min(others)) if len(others) == 1 else [trimmed(label)])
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
        raise NoTimes("they look like stages, each with a clock of its own")
