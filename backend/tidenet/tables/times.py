"""Times as people write them: '8min', '1.5 h', '1h30min', 'T0', 'day 3'."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

SECONDS = {"s": 1, "min": 60, "h": 3_600, "d": 86_400, "wk": 604_800}
SECONDS |= {"mo": 2_629_800, "yr": 31_557_600}
_WORDS = {
    "s": "seconds?|secs?",
    "min": "minutes?|mins?",
    "h": "hours?|hrs?",
    "d": "days?",
    "wk": "weeks?|wks?",
    "mo": "months?",
    "yr": "years?|yrs?",
}
# Capital M and S are rather molar and sedimentation (16S). 'hpi' is hours post infection.
_LETTERS = {
    "s": "(?-i:s)",
    "min": "(?-i:m)|'",
    "h": "h(?:p[a-z])?",
    "d": "d(?:p[a-z])?",
    "wk": "w(?:pi)?",
    "mo": "mo",
    "yr": "y",
}
_SPELLINGS = {unit: re.compile(f"{_WORDS[unit]}|{_LETTERS[unit]}", re.I) for unit in SECONDS}
_UNIT = "|".join(spelling.pattern for spelling in _SPELLINGS.values())
_UNIT_WORD = "|".join(_WORDS.values())
_NUMBER = r"(?:[0-9]{1,15}(?:[.,][0-9]{1,20})?|(?<![^\W_])\.[0-9]{1,20})(?![0-9])"

_START = r"(?<![^\W_])"  # \b would take '_' for a letter
_END = r"(?=(?-i:[A-F])?(?![^\W_]))"  # a replicate's letter may follow, as in '6hA'
SIGNED_NUMBER = rf"(?P<minus>(?<![^\s_=(])-)?(?<![0-9])(?P<number>{_NUMBER})"
_LEAD = r"time[ _]?point|time|tp|zt|ct|t"
_WITH_UNIT = re.compile(
    rf"(?:{_START}(?:{_LEAD}|x)[ _=]?(?P<lead_minus>-)?)?{SIGNED_NUMBER}"
    rf"[ _.]?[(\[]?(?P<unit>{_UNIT})[)\]]?"
    rf"(?: ?(?P<minutes>[0-5]?[0-9]) ?(?:{_SPELLINGS['min'].pattern}))?{_END}",
    re.I,
)
_THEN_NUMBER = rf"[ _=.]?(?P<lead_minus>-)?(?P<number>{_NUMBER}){_END}"
_AFTER_UNIT = re.compile(rf"{_START}(?P<unit>{_UNIT_WORD}){_THEN_NUMBER}", re.I)
_LEADS_ITS_NUMBER = re.compile("day|week|month|year", re.I)
_AFTER_LEAD = re.compile(rf"{_START}(?P<unit>{_LEAD}|d){_THEN_NUMBER}", re.I)
_ALONE = re.compile(rf"(?P<minus>-)?\+?(?P<number>{_NUMBER}(?:e[+-]?[0-9][0-9]?)?)", re.I)
_OF_WHAT = (
    r"(?:(?:sampl(?:e|ing)|collection|elapsed|study|visit|harvest|treatment|incubation|culture"
    r"|exposure|stimulation|infection) ?)?"
)
_HEADING = re.compile(
    rf"{_OF_WHAT}(?:(?:(?P<word>times?)|time ?points?|t(?= .)|zt)(?: ?(?:in )?(?P<unit>{_UNIT}))?"
    rf"|(?P<alone>{_UNIT_WORD}|[hd]p[if])|measurement ?id)(?: (?:post|after|since|from) .*)?",
    re.I,
)
_DATE_HEADING = re.compile(
    rf"{_OF_WHAT}(?:date(?: ?time| collected| sampled| of (?:sampling|collection))?|time ?stamp)",
    re.I,
)
# A quick first look, for headers that name 60,000 genes.
_MAY_HEAD_TIMES = re.compile(rf"time|date|t[\W_]|zt|{_UNIT_WORD}|[hd]p[if]|measurement", re.I)
_REMARK = re.compile(r"|[ _-]+(post|after)(?![a-z])\D*| *\((?!before|pre)\D*\)", re.I)


@dataclass(frozen=True)
class Time:
    """A time and where it stands in a label."""

    amount: Fraction
    unit: str | None
    start: int
    end: int
    after_hyphen: bool = False  # as in 'day-3', where the hyphen may or may not be a minus


def time_heading(name: str) -> re.Match[str] | None:
    """Matches 'Time', 'time (in d)', 'time_h', 'timepoint' and 'Day'."""
    if not _MAY_HEAD_TIMES.search(name):
        return None
    text = re.sub(r"[\W_]+", " ", name).strip()
    return _HEADING.fullmatch(text) or _HEADING.fullmatch(re.sub(r"\s*[(\[].*", "", name))


def heads_dates(name: str) -> bool:
    if not _MAY_HEAD_TIMES.search(name):
        return False
    return _DATE_HEADING.fullmatch(re.sub(r"[(\[].*|[\W_]", " ", name).strip()) is not None


def heads_times(name: str) -> bool:
    """Whether a column with this header says when the samples were taken."""
    return name == "t" or heads_dates(name) or time_heading(name) is not None


def heading_unit(name: str) -> str | None:
    heading = time_heading(name)
    return unit_of(heading["unit"] or heading["alone"] or "") if heading else None


def doubtful_comma(texts: Sequence[str]) -> str | None:
    """A time such as '1,440 min', unless another shows that commas are decimal marks."""
    with_comma = [text for text in texts if re.search(r"\d,\d", text)]
    may_be_thousands = (re.search(r"(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)", text) for text in with_comma)
    return min(with_comma) if with_comma and all(may_be_thousands) else None


def doubtful_m(texts: Sequence[str], times: Sequence[Time]) -> str | None:
    """A time such as '3m' beside days, weeks or years, unless hours or seconds are there too."""
    units = {time.unit for time in times if time.amount}
    if units.isdisjoint({"d", "wk", "yr"}) or not units.isdisjoint({"s", "h"}):
        return None
    return min(
        (text for text in texts if re.search(r"[1-9]0*[ _.(\[]*m[)\]]?$", text)), default=None
    )


def unit_of(word: str) -> str | None:
    return next((unit for unit, spelling in _SPELLINGS.items() if spelling.fullmatch(word)), None)


def bare_time(label: str) -> Time | None:
    match = _ALONE.fullmatch(label)
    return time_of(match) if match else None


def time_in(cell: str) -> Time | None:
    """The time that a cell holds, with at most a remark such as 'post infection' or '(end)'."""
    text = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    found = filter(None, (bare_time(text), *stated_times(text), *lettered_times(text)))
    return next((at for at in found if at.start == 0 and _REMARK.fullmatch(text, at.end)), None)


def stated_times(label: str) -> list[Time]:
    """The times with a unit. 'A_3_day_1' gives both of its readings."""
    before = list(_WITH_UNIT.finditer(label))
    after = []
    for match in _AFTER_UNIT.finditer(label):
        rival = next(
            (m for m in before if m.start() < match.end() and match.start() < m.end()), None
        )
        if rival is None:
            after.append(match)
        elif rival.span("unit") == match.span("unit") and _LEADS_ITS_NUMBER.fullmatch(
            match["unit"]
        ):
            after.append(match)
            if label[: rival.start()][-1:].isalpha():  # the 3 of 'mouse3_day_1' is part of a name
                before.remove(rival)
    found = map(time_of, [*before, *after])
    return sorted(found, key=lambda time: time.start)


def lettered_times(label: str) -> list[Time]:
    """The times such as 'T2' and 'D2', which could also be tumours and donors."""
    return [time_of(match) for match in _AFTER_LEAD.finditer(label)]


def time_of(match: re.Match[str]) -> Time:
    parts = match.groupdict()
    amount = Fraction(parts["number"].replace(",", "."))
    unit = unit_of(parts.get("unit") or "")
    if parts.get("minutes") and unit:
        amount, unit = amount * SECONDS[unit] / 60 + int(parts["minutes"]), "min"
    amount = -amount if parts.get("minus") else amount
    return Time(amount, unit, *match.span(), after_hyphen=bool(parts.get("lead_minus")))


def on_one_scale(times: Sequence[Time], notes: list[str]) -> tuple[list[float], str | None] | None:
    """The times in their smallest unit; None if only some have one."""
    hyphen_is_minus = not all(time.after_hyphen for time in times)
    amounts = [-t.amount if t.after_hyphen and hyphen_is_minus else t.amount for t in times]
    own = [time.unit for time in times]
    # Zero is the same in every unit, so its unit counts only if there is no other.
    units = {one for one, amount in zip(own, amounts, strict=True) if amount}
    named = {one for one in units if one} or {one for one in own if one}
    if not named:
        return [float(amount) for amount in amounts], None
    if None in units:
        return None
    smallest = min(named, key=SECONDS.__getitem__)
    if len(named) > 1:
        notes.append(f"Times in {' and '.join(sorted(named))} were converted to {smallest}.")
    seconds = [amount * SECONDS[one or smallest] for one, amount in zip(own, amounts, strict=True)]
    return [float(amount / SECONDS[smallest]) for amount in seconds], smallest


def in_unit(unit: str | None, wanted: str | None) -> float:
    """How many of the wanted unit make one `unit`; 1 if either is unknown."""
    return SECONDS[unit] / SECONDS[wanted] if unit and wanted else 1.0
