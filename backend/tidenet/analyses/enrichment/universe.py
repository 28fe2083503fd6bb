"""Groups and gene sets as places in one background."""

from dataclasses import dataclass

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.enrichment.request import EnrichInputs, EnrichParameters
from tidenet.analyses.names import matches
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Ints
from tidenet.tables.records import NameSets

MOST_TESTS = 20_000_000
FEW_ANNOTATED = 0.1  # share of the background, and of the sets' names


@dataclass(frozen=True)
class Universe:
    names: list[str]
    groups: dict[str, Ints]
    barred: list[Ints]  # for each group, what could not be in it
    sets: dict[str, Ints]
    summary: Summary


def universe_of(inputs: EnrichInputs, parameters: EnrichParameters) -> Universe:
    given = inputs.modules
    names = given.all_names
    if inputs.background is not None:
        names = _with_background(given, inputs.background)
    place = {name: at for at, name in enumerate(names)}
    most = parameters.top if given.is_ranked else None
    groups = {
        label: np.sort([place[name] for name in members[:most]])
        for label, members in given.sets.items()
    }
    if not groups:
        raise Refusal("modules", "No node scores above chance.", "Choose another run.")
    barred = [
        np.array([place[name] for name in given.barred.get(label, ()) if name in place], np.int64)
        for label in groups
    ]
    if all(len(members) == len(names) for members in groups.values()):
        raise Refusal(
            "background",
            "There is nothing to compare with: no measured variable is outside the group.",
            "Give all measured variables as 'background', or give the run instead of its file.",
        )
    sets, summary = _located(inputs.sets, names, given, parameters.min_size)
    if len(groups) * len(sets) > MOST_TESTS:
        cause = f"That is {len(groups) * len(sets):,} tests; the limit is {MOST_TESTS:,}."
        raise Refusal("sets", cause, "Use a smaller collection.")
    steps = [f"Took {counted(len(names), 'measured variable')} as the background."]
    if given.is_ranked:
        steps.append(f"Took up to {max(map(len, groups.values())):,} of the best-scoring nodes.")
    if given.barred:
        steps.append("Left each set's seeds out of its group, and out of that group's background.")
    return Universe(names, groups, barred, sets, Summary(steps=steps) + summary)


def _with_background(groups: NameSets, background: NameSets) -> list[str]:
    """A member of a group was measured, whether or not the background lists it."""
    listed = background.all_names
    found = matches(listed, groups.names, groups.aliases)
    return sorted({*groups.names, *(n for n, at in zip(listed, found, strict=True) if not at)})


def _located(
    sets: NameSets, names: list[str], groups: NameSets, least: int
) -> tuple[dict[str, Ints], Summary]:
    found = dict(zip(sets.names, matches(sets.names, names, groups.aliases), strict=True))
    annotated = len({at for some in found.values() for at in some})
    mismatch = f"The sets have {examples(sets.names)}; the variables are {examples(names)}."
    if not annotated:
        raise Refusal(
            "sets",
            f"None of its names is a measured variable. {mismatch}",
            "Use the same kind of identifier in both, or give the data a file of aliases.",
        )
    located = {
        label: np.array(sorted({at for name in members for at in found[name]}), np.int64)
        for label, members in sets.sets.items()
    }
    kept = {label: members for label, members in located.items() if len(members) >= least}
    if not kept:
        cause = f"No set has {least} members among the measured variables."
        raise Refusal("sets", cause, "Lower 'min_size', or check the identifiers.")
    step = (
        f"Tested {len(kept):,} of {counted(len(located), 'set')}: those with {least} or more "
        f"members in it. {annotated:,} of its variables are in some set."
    )
    is_poor = annotated < FEW_ANNOTATED * min(len(names), len(found))
    warning = f"Few names match, as when species or identifiers differ. {mismatch}"
    return kept, Summary(steps=[step], warnings=[warning] if is_poor else [])
