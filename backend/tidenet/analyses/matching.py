"""Finding the names of a second file among a study's variables."""

from collections.abc import Sequence

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.names import matches
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Ints
from tidenet.tables.records import Network


def members(names: Sequence[str], study: Study, place: str) -> tuple[Ints, Summary]:
    """The variables on a list. An alias, such as a gene with several probes, brings them all."""
    found, misses = _find(names, study, place)
    return np.unique([index for at in found for index in at]), misses


def locate(names: Sequence[str], study: Study, place: str) -> tuple[Ints, Summary]:
    """The one variable that each name means, or -1."""
    found, misses = _find(names, study, place)
    if doubtful := sorted({name for name, at in zip(names, found, strict=True) if len(at) > 1}):
        misses.warnings.append(
            f"Left out the names in '{place}' that fit several variables: {examples(doubtful)}."
        )
    return np.array([at[0] if len(at) == 1 else -1 for at in found], dtype=np.int64), misses


def edges_among(network: Network, study: Study, place: str) -> tuple[Ints, Summary]:
    """Sources and targets of the edges with both ends in the study, in order and without repeats.

    An undirected edge comes in both directions.
    """
    found, misses = locate([*network.edges["source"], *network.edges["target"]], study, place)
    pairs = found.reshape(2, -1)
    pairs = np.hstack([pairs, pairs[::-1]]) if network.directed is False else pairs
    return np.unique(pairs[:, (pairs >= 0).all(axis=0)], axis=1), misses


def _find(names: Sequence[str], study: Study, place: str) -> tuple[list[list[int]], Summary]:
    """Warns of the misses, and refuses if there are only misses."""
    everything, count = [*study.variables, *study.set_aside], len(study.variables)
    found = matches(names, everything, study.aliases)
    unknown = sorted({name for name, at in zip(names, found, strict=True) if not at})
    aside = sorted({everything[at[0]] for at in found if at and at[0] >= count})
    found = [[index for index in at if index < count] for at in found]
    if not any(found) and aside:
        raise Refusal(
            place,
            f"Those of its names that are in the data were set aside: {examples(aside)} "
            f"({study.set_aside[aside[0]]}).",
            "Name variables that change over time.",
        )
    if not any(found):
        raise Refusal(
            place,
            f"None of its names is a variable of the data. It has {examples(unknown)}; the data "
            f"have {examples(study.variables)}.",
            "Use the same kind of identifier in both or give the data a file of aliases, and check "
            "in the preview that the table is the right way round.",
        )
    misses = {"are not in the data": unknown, "were set aside": aside}
    warnings = [
        f"Left out the names in '{place}' that {why}: {examples(missed)}."
        for why, missed in misses.items()
        if missed
    ]
    return found, Summary(warnings=warnings)
