"""Which of the labels that make up series are conditions, and which only name individuals."""

import re
from collections import Counter
from collections.abc import Sequence

from tidenet.tables.matrix.design import joined
from tidenet.tables.matrix.design_columns import role_named
from tidenet.tables.vocabulary import key

_NUMBERED = re.compile(r"(.*?)[ _.#-]?([0-9]+)")
_CONDITION_STEMS = ("cond", "treat", "trt", "case", "grp")


def conditions_among(columns: Sequence[Sequence[str]], times: Sequence[float]) -> list[str] | None:
    """'WT' and 'KO' are conditions. 'm1' and 'm2', or 'A' and 'B', are so only with replicates."""
    found = [labels for column in columns if (labels := _conditions(column))]
    if len(columns) == 1 and (not found or all(len(label) == 1 for label in found[0])):
        labels = columns[0]
        has_replicates = 2 * len(set(zip(labels, times, strict=True))) <= len(times)
        if has_replicates and not any(role_named(_stem(label)) == "subject" for label in labels):
            return list(labels)
        if set(map(str.lower, labels)) <= set("abcdeghijkl"):  # but M and F
            return None
    return joined(found)


def _conditions(labels: Sequence[str]) -> Sequence[str] | None:
    distinct = set(labels)
    if not all(map(_NUMBERED.fullmatch, distinct)):
        return labels
    stems = Counter(map(_stem, distinct))
    if len(stems) > 1:  # WT1, WT2, KO1, KO2, but not MCF7 and HEK293
        return list(map(_stem, labels)) if min(stems.values()) > 1 else labels
    (stem,) = stems
    return labels if role_named(stem) == "condition" or key(stem) in _CONDITION_STEMS else None


def _stem(label: str) -> str:
    return match[1] if (match := _NUMBERED.fullmatch(label)) else label
