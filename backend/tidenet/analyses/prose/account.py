"""What a methods paragraph may draw on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Sentences = Iterator[str]


@dataclass(frozen=True)
class Account:
    """Of one finished run."""

    parameters: Mapping[str, Any]
    facts: Mapping[str, Any]
    steps: Sequence[str]
    inputs: Collection[str]
    tables: Collection[str]

    def did(self, *openings: str) -> Sentences:
        """The first sentence of each step that opens with one of these verbs, said by "we"."""
        for step in dict.fromkeys(self.steps):
            if step.startswith(openings):
                sentence = step.partition(". ")[0].removesuffix(".")
                yield f"We {sentence[0].lower()}{sentence[1:]}."
