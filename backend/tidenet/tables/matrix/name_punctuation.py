"""What a point or an underscore between digits means in a sample name.

R writes a point for each hyphen and space, so 'MCF7.6h' and 'Day3.1' need not hold decimals. Other
programs allow no point, so 'T0_5h' may.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from tidenet.tables.matrix.name_times import NoTimes
from tidenet.tables.times import Time, doubtful_comma, doubtful_m

_NUMBER = re.compile(r"([0-9]+)(?:\.([0-9]+))?")
# Halves, quarters, eighths, thirds, sixths and a twelfth, as they are rounded.
_ROUND_PART = re.compile(r"(0|5|25|75|[16]25|[38]75|33+|6+[67]|16*7|83+|083*)0*")
_USUAL_PARTS = {"5", "25", "75"}
_MOST = 0.6  # some replicates may be missing
_REWRITE = "Write the names as 'WT_0.5h_rep1', or add a sample sheet."


@dataclass(frozen=True)
class _Written:
    """The number of a time in its label: 'MCF7.6h' has the stem 'MCF', then '7' and '6'."""

    label: str
    stem: str
    whole: str
    part: str
    is_last: bool  # no unit follows
    is_attached: bool  # to a word that does not announce a time, as 'T' and 'day' do

    @property
    def head(self) -> str:
        return self.stem + self.whole

    @property
    def parted(self) -> str:
        return f"{self.head} {self.label[len(self.head) + 1 :]}" if self.part else self.label


def _written(label: str, time: Time) -> _Written:
    number = _NUMBER.search(label, time.start, time.end)
    if number is None:
        return _Written(label, label, "", "", False, False)
    stem = label[: number.start()]
    is_attached = number.start() == time.start and bool(re.search(r"([^\W\d_]|[.-])$", stem))
    return _Written(label, stem, number[1], number[2] or "", number.end() == time.end, is_attached)


def without_replicate_parts(
    labels: Sequence[str], found: Sequence[Time], notes: list[str]
) -> list[Time]:
    """In 'Day0.1', 'Day0.2', 'Day3.1', 'Day3.2' the times end at the point."""
    numbers = list(map(_written, labels, found))
    dotted = [at for at in numbers if at.part]
    if 2 * len(dotted) < len(numbers) or not all(at.is_last for at in dotted):
        return list(found)
    parts, wholes = {int(at.part) for at in dotted}, {at.whole for at in dotted}
    counted = {at.whole for at in dotted if at.part == "1"}
    are_tenths = 9 in parts and (0 in parts or len(dotted) < len(numbers))
    recur = len({(at.whole, at.part) for at in dotted}) >= _MOST * len(wholes) * len(parts)
    count_up = max(parts) <= len(parts) + 1 and len(counted) >= max(2, _MOST * len(wholes))
    if are_tenths or not (recur and count_up):
        return list(found)
    example = max(at.label.strip() for at in dotted)
    if len(parts) == 1 and len(dotted) == len(numbers):
        raise NoTimes(f"the '.1' of '{example}' may be a decimal or a replicate", _REWRITE)
    notes.append(f"The number after the point, as in '{example}', is read as a replicate.")
    return [
        replace(time, amount=Fraction(int(time.amount)), end=len(at.head)) if at.part else time
        for at, time in zip(numbers, found, strict=True)
    ]


def parted_at_points(labels: Sequence[str], found: Sequence[Time]) -> list[str]:
    """The labels, with a space for each point that stands between a label and its time."""
    numbers = list(map(_written, labels, found))
    heads = {f"{at.head}." for at in numbers if at.part}
    # Beside 'MCF7.6h', the second point of 'MCF7.0.5h' is a decimal point.
    dotted = [at for at in numbers if at.part and at.stem not in heads]
    if not dotted or not _points_part(dotted, [at for at in numbers if not at.part]):
        return list(labels)
    return [at.label if at.stem in heads else at.parted for at in numbers]


def _points_part(dotted: Sequence[_Written], plain: Sequence[_Written]) -> bool:
    parts = {at.part for at in dotted}
    odd = {part for part in parts if not _ROUND_PART.fullmatch(part)}
    by_head, by_whole = defaultdict(set), defaultdict(set)
    for at in dotted:
        by_head[at.head].add(at.part)
        by_whole[int(at.whole)].add(at.part)
    stems = {at.stem for at in dotted}
    is_mixed = any(at.stem in stems for at in plain)  # as 'WT0.5h' and 'WT1h' are
    is_attached = any(at.is_attached for at in dotted)
    lacks_start = not is_mixed and 0 not in by_whole
    if not odd:
        # 'M1.0h', 'M1.5h', 'M2.0h', 'M2.5h' may be two mice.
        is_glued = all(at.is_attached and at.stem[-1].isalpha() and not at.is_last for at in dotted)
        is_doubtful = is_glued and lacks_start and "0" in parts
    else:
        heads_last = not is_mixed and all(len(own) > 1 for own in by_head.values())
        widths = {len(part) for part in parts}
        # As .6 and .24 are, but not .05 and .1.
        are_counts = 1 in widths and any(len(part) > 1 for part in odd)
        are_counts &= not any(re.match("0.", part) for part in parts)
        stand_alone = len(parts & {at.whole for at in plain if at.stem not in stems}) > 1
        if heads_last and is_attached and (lacks_start or are_counts or stand_alone):
            return True
        recurs = len(by_whole) > 1 and bool(odd.intersection(*by_whole.values()))
        is_doubtful = not _keep_step_from_zero(dotted, plain) and (
            (is_attached and (lacks_start or recurs or (heads_last and "0" in parts)))
            or (heads_last and (recurs or (any(stems) and (lacks_start or are_counts))))
        )
    if is_doubtful:
        example = max(at.label.strip() for at in dotted if at.part in (odd or parts))
        why = f"the point in '{example}' may be a decimal point or stand between two numbers"
        raise NoTimes(why, _REWRITE)
    return False


def _keep_step_from_zero(dotted: Sequence[_Written], plain: Sequence[_Written]) -> bool:
    """As decimals, and past 1: the 0, 0.2, 0.4 of 'Col.0.4h' keep a step either way."""
    amounts = sorted({Fraction(f"{at.whole or 0}.{at.part or 0}") for at in (*dotted, *plain)})
    steps = {later - earlier for earlier, later in pairwise(amounts)}
    return len(steps) == 1 and amounts[0] in (0, *steps) and amounts[-1] >= 1


def check_punctuation(labels: Sequence[str], found: Sequence[Time]) -> None:
    """Programs that allow no point or hyphen in a name drop it or put another mark in its place."""
    texts = [label[time.start : time.end] for label, time in zip(labels, found, strict=True)]
    numbers = list(map(_written, labels, found))
    if doubtful := doubtful_comma(texts):
        raise NoTimes(f"the comma in '{doubtful}' may mark decimals or thousands")
    if doubtful := doubtful_m(texts, found):
        raise NoTimes(f"'{doubtful}' may be minutes ('min') or months ('mo')")
    if doubtful := _lost_minus(numbers):
        raise NoTimes(f"the point in '{doubtful}' may be a minus sign that R replaced", _REWRITE)
    if doubtful := _lost_point(numbers):
        raise NoTimes(f"the two numbers in '{doubtful}' may be a decimal or a range", _REWRITE)
    padded_widths = {len(at) for text in texts for at in re.findall(r"(?<![0-9.,])0[0-9]+", text)}
    if len(padded_widths) > 1:
        raise NoTimes("a name such as 'E0515h' may be a range that lost its punctuation")


def _lost_minus(numbers: Sequence[_Written]) -> str | None:
    """'Day.7' beside 'Day3'."""
    leads = [re.split(r"[0-9]|[\W_](?=[^\W_])", at.stem)[-1] for at in numbers]
    with_point = {f"{lead}." for lead in leads if lead}
    doubtful = (at for at, lead in zip(numbers, leads, strict=True) if lead in with_point)
    return min((at.label.strip() for at in doubtful), default=None)


def _lost_point(numbers: Sequence[_Written]) -> str | None:
    """'T0_5h' beside 'T1h', or with nothing but halves and quarters; not 'Col-0_6h'."""
    stems = {at.stem for at in numbers}
    times = defaultdict(set)
    for at in numbers:
        times[at.stem].add(at.whole)
    for at in sorted(numbers, key=lambda at: at.label):
        if before := re.search(r"(?<![0-9])([0-9]+)[_p-]$", at.stem):
            stem, own = at.stem[: before.start()], times[at.stem]
            goes_on = f"{stem}1{at.stem[-1]}" in stems
            are_parts = before[1] == "0" and (own - {"0"} if goes_on else own) <= _USUAL_PARTS
            if stem in stems or (are_parts and at.whole != "0"):
                return at.label.strip()
    return None
