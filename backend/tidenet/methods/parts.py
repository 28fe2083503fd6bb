"""Heavy work is written as rounds of independent parts; a `Parts` decides where they run."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
Progress = Callable[[float, str], None]  # share of the run that is done, and what is going on


class Parts(Protocol):
    def map(
        self, function: Callable[[Task], Outcome], tasks: Sequence[Task], label: str
    ) -> list[Outcome]:
        """Run one round. Outcomes come in the order of the tasks, wherever they ran.

        The function is a module-level one, or a `partial` of one, and changes no shared state.
        It may be pickled, as may tasks and outcomes.
        """

    def during(self, start: float, end: float) -> "Parts":
        """The same runner, for work that takes this stretch (within 0 to 1) of the progress."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(
    function: Callable[[Task], Outcome], tasks: Sequence[Task], threads: int
) -> Iterator[Outcome]:
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(function, tasks)


@dataclass(frozen=True)
class LocalParts:
    """Runs parts on this machine's cores, unless `spread` finds others for them."""

    threads: int = field(default_factory=available_cores)
    progress: Progress = lambda done, label: None
    start: float = 0.0
    width: float = 1.0
    spread: Callable[[Callable[[Any], Any], Sequence[Any], int], Iterator[Any]] = on_threads

    def map(
        self, function: Callable[[Task], Outcome], tasks: Sequence[Task], label: str
    ) -> list[Outcome]:
        self.progress(self.start, label)
        outcomes: list[Outcome] = []
        for outcome in self.spread(function, tasks, self.threads):
            outcomes.append(outcome)
            self.progress(self.start + self.width * len(outcomes) / len(tasks), label)
        return outcomes

    def during(self, start: float, end: float) -> "LocalParts":
        return replace(
            self, start=self.start + self.width * start, width=self.width * (end - start)
        )


def blocks(count: int, size: int) -> list[slice]:
    """Fixed-size blocks, so that results do not depend on how many workers there are."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
