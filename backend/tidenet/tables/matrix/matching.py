"""Finding the data's samples in a sheet that may spell their names otherwise."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from tidenet.tables.matrix.sample_names import FILE_NAME

Spellings = Callable[[str], Iterable[str]]
_MOST_PARTS = 30


def matches(samples: Sequence[str], listed: Iterable[str]) -> dict[str, str]:
    """The sheet's name for each sample. Another spelling counts only if nothing else fits it."""
    free = set(listed) - {""}
    found = {name: name for name in samples if name in free}
    for of_sample, of_listed in _WAYS:
        if len(found) == len(samples):
            break
        free -= set(found.values())
        spelled: defaultdict[str, set[str]] = defaultdict(set)
        for name in free:
            for spelling in of_listed(name):
                spelled[spelling].add(name)
        fitting = {
            name: {other for spelling in of_sample(name) for other in spelled.get(spelling, ())}
            for name in samples
            if name not in found
        }
        claims = Counter(other for others in fitting.values() for other in others)
        for name, others in fitting.items():
            if len(others) == 1 and claims[min(others)] == 1:
                found[name] = min(others)
    return found


def _plain(name: str) -> list[str]:
    return [re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", name.casefold())]


def _without_path(name: str) -> list[str]:
    return _plain(FILE_NAME.sub("", name[-300:]))


def _as_r_renames(name: str) -> list[str]:
    """What make.names does, and the underscores that other programs put in."""
    lead = "" if re.match(r"[^\W\d_]|\.(?!\d)", name) else "X"
    dotted = re.sub(r"[^\w.]", ".", name)
    return [*_plain(lead + dotted), *_plain(dotted), *_plain(re.sub(r"\W", "_", name))]


def _parts(name: str) -> list[str]:
    return re.findall(r"(?:\d\.\d|[^\W_]|\+)+", name.casefold())[-_MOST_PARTS:]


def _within_a_file_name(name: str) -> list[str]:
    """'run/S1_Aligned.out.bam' may be sample 'S1'."""
    parts = _parts(name) if FILE_NAME.search(name[-300:]) else []
    return [" ".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)]


_WAYS: list[tuple[Spellings, Spellings]] = [
    (_plain, _plain),
    (_without_path, _without_path),
    (_plain, _as_r_renames),
    (_as_r_renames, _plain),
    (_within_a_file_name, lambda name: [" ".join(_parts(name))]),
]
