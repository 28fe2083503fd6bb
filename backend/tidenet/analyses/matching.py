"""Finding the names of a second file among a study's variables."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Ints


def positions(names: Sequence[str], among: Sequence[str]) -> Ints:
    """Where each name is, or -1. Letter case is ignored where that leaves no doubt."""
    exact = {name: index for index, name in enumerate(among)}
    spellings = Counter(name.casefold() for name in among)
    loose = {name.casefold(): at for name, at in exact.items() if spellings[name.casefold()] == 1}
    found = [exact.get(name, loose.get(name.casefold(), -1)) for name in names]
    return np.array(found, dtype=np.int64)


def locate(names: Sequence[str], study: Study, place: str) -> tuple[Ints, Summary]:
    """Where each name is among the variables, or -1, with a warning about the misses.

    Refuses if there are only misses.
    """
    everything = [*study.variables, *study.set_aside]
    found = positions(names, everything)
    unknown = sorted({name for name, at in zip(names, found, strict=True) if at < 0})
    aside = sorted({everything[at] for at in found if at >= len(study.variables)})
    found[found >= len(study.variables)] = -1
    if found.max(initial=-1) < 0 and aside:
        raise Refusal(
            place,
            f"Those of its names that are in the data were set aside: {examples(aside)} "
            f"({study.set_aside[aside[0]]}).",
            "Name variables that change over time.",
        )
    if found.max(initial=-1) < 0:
        raise Refusal(
            place,
            f"None of its names is a variable of the data. It has {examples(unknown)}; the data "
            f"have {examples(study.variables)}.",
            "Use the same kind of identifier in both, and check in the preview that the table is "
            "the right way round.",
        )
    misses = {"are not in the data": unknown, "were set aside": aside}
    warnings = [
        f"Left out the names in '{place}' that {why}: {examples(missed)}."
        for why, missed in misses.items()
        if missed
    ]
    return found, Summary(warnings=warnings)
