"""The error that users see."""

import errno
import os
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """The reading option that would settle a doubt, and the values that it may take."""

    option: str
    choices: list[str]


class Refusal(Exception):
    """A file or request that cannot be used: where the fault is, what it is, and what to do."""

    def __init__(
        self, place: str, cause: str, remedy: str, question: Question | None = None
    ) -> None:
        super().__init__(place, cause, remedy)
        self.place = place
        self.cause = cause
        self.remedy = remedy
        self.question = question

    def __str__(self) -> str:
        return f"{self.place}: {self.cause} {self.remedy}"


class Throttled(Refusal):
    """The same request may succeed after some seconds."""

    def __init__(self, place: str, cause: str, remedy: str, seconds: int) -> None:
        super().__init__(place, cause, remedy)
        self.seconds = seconds


def of_full_disk(error: Exception) -> Refusal | None:
    """By its words, as Polars passes on no error number."""
    if not any(os.strerror(number) in str(error) for number in (errno.ENOSPC, errno.EDQUOT)):
        return None
    remedy = "Delete runs or files, or have space freed there, and try again."
    return Refusal("disk", "The server's disk is full.", remedy)


def examples(names: Sequence[str], most: int = 5) -> str:
    """The first few names, quoted, for use in a message."""
    shown = ", ".join(f"'{name}'" for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
