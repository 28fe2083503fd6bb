"""Finding names among others, however they are spelled."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from tidenet.methods.arrays import Ints

_ENSEMBL_VERSION = re.compile(r"^(ens[a-z]*\d{11})\.\d+$")


def matches(
    names: Sequence[str], among: Sequence[str], aliases: Mapping[str, Sequence[str]]
) -> list[list[int]]:
    """All that each name may mean. Names go before aliases, and exact spellings before others."""
    own = list(enumerate(among))
    others = [(index, alias) for index, name in own for alias in aliases.get(name, ())]
    found: dict[str, list[int]] = {name: [] for name in names}
    for spellings, key in ((own, str), (others, str), (own, _loose), (others, _loose)):
        wanted = [name for name, at in found.items() if not at]
        meanings: dict[str, set[int]] = {key(name): set() for name in wanted}
        for index, spelling in spellings if wanted else ():
            if (meant := meanings.get(key(spelling))) is not None:
                meant.add(index)
        found |= {name: sorted(meanings[key(name)]) for name in wanted}
    return [found[name] for name in names]


def positions(names: Sequence[str], among: Sequence[str]) -> Ints:
    """Where each name is, or -1 if it is missing or in doubt."""
    found = [at[0] if len(at) == 1 else -1 for at in matches(names, among, {})]
    return np.array(found, dtype=np.int64)


def _loose(name: str) -> str:
    folded = name.casefold()
    return versioned[1] if (versioned := _ENSEMBL_VERSION.match(folded)) else folded
