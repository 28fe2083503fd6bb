"""The times that the user gives to labels: 'pre=0, late=6h, blank=skip'."""

import re
from dataclasses import replace

from tidenet.errors import Refusal, examples
from tidenet.tables.times import Time, time_in

HOW_TO_MAP = "Give such labels a time with the option 'times', as 'pre=0, late=6h, blank=skip'."
# A label may hold commas, but the comma in 'a=0,5h' is the time's.
_ENTRY = re.compile(r"(.+?)=((?:[^,;\n=]|(?<=\d),(?=\d[^,;\n=]*(?:[,;\n]|$)))*)(?:[,;\n]+|$)")


class TimeLabels:
    """Labels in any letter case. The time of one that is skipped is None."""

    def __init__(self, option: str | None = None) -> None:
        self._times: dict[str, Time | None] = {}
        self._used: set[str] = set()
        text, at = (option or "").strip(), 0
        while at < len(text):
            entry = _ENTRY.match(text, at)
            if entry is None:
                raise Refusal("Option 'times'", f"'{text[at:][:40]}' has no '='.", HOW_TO_MAP)
            label, written = entry[1].strip().lower(), entry[2].strip()
            time = time_in(written)
            if not label or (time is None and written.lower() != "skip"):
                cause = f"'{entry[0].strip()[:40]}' is not a label with a time or 'skip'."
                raise Refusal("Option 'times'", cause, HOW_TO_MAP)
            if self._times.setdefault(label, time) != time:
                raise Refusal("Option 'times'", f"'{label}' has two times.", "Keep one of them.")
            at = entry.end()

    def __contains__(self, label: str) -> bool:
        return label.lower() in self._times

    def __getitem__(self, label: str) -> Time | None:
        self._used.add(label.lower())
        return self._times[label.lower()]

    def within(self, name: str) -> tuple[bool, Time | None]:
        """Whether a label is a part of this name, and its time there. The longest counts."""
        lowered = name.lower()
        for label in sorted(filter(lowered.__contains__, self._times), key=len, reverse=True):
            whole_part = rf"(?<![^\W_])(?<!\d[.,]){re.escape(label)}(?![^\W_])(?!(?<=\d)[.,]\d)"
            if found := re.search(whole_part, name, re.I):
                time = self[label]
                return True, time and replace(time, start=found.start(), end=found.end())
        return False, None

    def note_unused(self, notes: list[str]) -> None:
        if unused := sorted(self._times.keys() - self._used):
            notes.append(f"The option 'times' was not needed for {examples(unused)}.")
