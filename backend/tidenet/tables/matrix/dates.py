"""Dates and clock times, as time elapsed since the earliest."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import pairwise

from tidenet.tables.times import SECONDS, Time

_MONTH = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    r"(?P<numbers>\d{4}(?P<a>[-/._])\d\d?(?P=a)\d\d?|\d\d?(?P<b>[-/._])\d\d?(?P=b)(?:19|20)\d\d"
    r"|\d\d?/\d\d?/\d\d|^\d\d(?P<c>[-.])\d\d(?P=c)\d\d(?=$| ))"
    r"|(?P<compact>^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?=$|[T ]))"
    rf"|(?P<worded>{_DAY}[ ._-]*{_MONTH}[ ,_-]*(?:\d\d){{1,2}}|{_MONTH}[ _-]*{_DAY}[ ,_-]+\d{{4}})"
)
_CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?(?: ?[ap]m)?"
_ZONE = r"(?: ?(?:Z|UTC|[+-](?:0\d|1[0-4]):?[0-5]\d))?"
_MOMENT = re.compile(
    rf"(?<![\d:])(?:(?:{_DATE})(?:(?:T|[ _,]+)(?P<clock>{_CLOCK}{_ZONE}))?"
    rf"|(?P<alone>{_CLOCK})(?: ?h\b)?)(?![\d:])",
    re.I | re.A,
)
_AS_ISO = "Write dates as 2021-03-25 or 2021-03-25 14:30."
_DAY_SECONDS = SECONDS["d"]


class DateDoubt(Exception):
    """Why a text gives no certain date."""

    def __init__(self, text: str, fault: str, remedy: str = _AS_ISO) -> None:
        self.text = text
        self.cause = f"'{text[:40]}' {fault}"
        self.remedy = remedy


def moment_in(text: str) -> re.Match[str] | None:
    """The date, the clock time, or both."""
    return _MOMENT.search(text)


def elapsed(moments: Sequence[re.Match[str]], notes: list[str]) -> list[Time]:
    """All are read together, since one date may show which of day and month comes first."""
    distinct = {moment[0]: moment for moment in moments}
    clocks = [text for text, moment in distinct.items() if moment["alone"]]
    if clocks and len(clocks) < len(distinct):
        raise DateDoubt(clocks[0], "has no date, while other times have one")
    seconds = _clock_seconds(clocks) if clocks else _date_seconds(distinct)
    first = min(seconds, key=seconds.__getitem__)
    since = {text: Fraction(round(at - seconds[first])) for text, at in seconds.items()}
    unit = "h" if max(since.values()) >= 3 * SECONDS["h"] else "min"
    if not any(at % _DAY_SECONDS for at in since.values()):
        unit = "d"
    what = "Clock times are read as hours:minutes and" if clocks else "Dates are"
    notes.append(f"{what} counted in {unit} from the earliest, '{first}'.")
    return [Time(since[moment[0]] / SECONDS[unit], unit, *moment.span()) for moment in moments]


def _clock_seconds(clocks: Sequence[str]) -> dict[str, float]:
    seconds = {}
    for text in clocks:
        hours, *rest = map(float, re.findall(r"[\d.]+", text))
        if text[-1] in "mM":
            hours = hours % 12 + 12 * (text[-2] in "pP")
        seconds[text] = 3_600 * hours + 60 * rest[0] + sum(rest[1:])
    ordered = sorted(seconds.values())
    longest_gap = max((later - earlier for earlier, later in pairwise(ordered)), default=0)
    across_midnight = ordered[0] + _DAY_SECONDS - ordered[-1]
    if seconds[clocks[0]] > ordered[0] and 0 < across_midnight <= longest_gap:
        earliest = min(seconds, key=seconds.__getitem__)
        raise DateDoubt(
            earliest,
            f"may be on the same day as '{clocks[0]}' or on the next",
            "Add the dates, or write the elapsed time, as 26h.",
        )
    return seconds


def _date_seconds(moments: Mapping[str, re.Match[str]]) -> dict[str, float]:
    orders = ["dmy", "mdy"]
    if any(moment["c"] == "-" for moment in moments.values()):
        orders.append("ymd")
    readings = [{text: _date(at, order) for text, at in moments.items()} for order in orders]
    possible = [
        {text: date for text, date in reading.items() if date}
        for reading in readings
        if all(reading.values())
    ]
    if not possible:
        best = max(readings, key=lambda reading: sum(map(bool, reading.values())))
        wrong = next(text for text, date in best.items() if date is None)
        raise DateDoubt(wrong, "is no date, or has day and month in another order than the others")
    dates, *rivals = possible
    for text, date in dates.items():
        if any(rival[text] != date for rival in rivals):
            raise DateDoubt(text, "may have the day or the month first")
    zoned = [text for text, date in dates.items() if date.tzinfo]
    if 0 < len(zoned) < len(dates):
        raise DateDoubt(zoned[0], "has a time zone, while other times have none")
    origin = next(iter(dates.values()))
    return {text: (date - origin) / timedelta(seconds=1) for text, date in dates.items()}


def _date(moment: re.Match[str], order: str) -> datetime | None:
    from dateutil.parser import parse  # type: ignore[import-untyped]  # few files need it

    date = (moment["compact"] or moment["worded"] or "").replace("_", " ")
    if moment["numbers"]:
        # Put in order here, since the parser swaps day and month wherever they do not fit.
        fields = re.findall(r"\d+", moment["numbers"])
        named = dict(zip("ymd" if moment["a"] else order, fields, strict=True))
        year = named["y"] if len(named["y"]) == 4 else f"20{named['y']}"
        date = f"{year}-{named['m']:0>2}-{named['d']:0>2}"
        if int(named["m"]) > 12:
            return None
    try:
        return parse(f"{date} {moment['clock'] or ''}", dayfirst=bool(moment["worded"]))
    except (ValueError, OverflowError):
        return None
