"""Which variables are targets, and which may regulate them."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.matching import edges_among, members
from tidenet.analyses.modules.request import MOST_MAGNITUDE
from tidenet.analyses.names import positions
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.study import Study
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.network.neighbourhood import likely_targets
from tidenet.tables.records import NameSets, Network

MOST_PAIRS = 40_000_000
MOST_POINTS = 5000  # series x times
MOST_REGULATOR_POINTS = 3_000_000
MOST_AROUND = 50
ALL_PAIRS_UP_TO = 300  # variables; beyond, tables hold only the pairs with some support


@dataclass(frozen=True)
class Scope:
    study: Study
    targets: Ints
    regulators: Ints
    summary: Summary

    @property
    def pairs(self) -> int:
        own = len(np.intersect1d(self.targets, self.regulators))
        return len(self.targets) * len(self.regulators) - own

    def noting(self, summary: Summary) -> "Scope":
        return replace(self, summary=self.summary + summary)


def whole(study: Study) -> Scope:
    everything = np.arange(len(study.variables))
    return Scope(study, everything, everything, Summary())


def inside(study: Study, sets: NameSets | None, module: str | None) -> Scope:
    if sets is None and module is None:
        return whole(study)
    if sets is None:
        raise Refusal(
            "module",
            "There are no modules to choose from.",
            "Give the run that found them, or a file of sets, as 'within'.",
        )
    names = sets.names
    if module is not None:
        labels = list(sets.sets)
        at = positions([module.strip(), f"M{module.strip()}"], labels).max()
        if at < 0:
            raise Refusal("module", f"There is no '{module}'.", f"Choose from {examples(labels)}.")
        module, names = labels[at], list(sets.sets[labels[at]])
    found, misses = members(names, study, "within")
    part = replace(study, set_aside={}).take(found)
    step = f"Used only the {counted(len(part.variables), 'variable')} of {module or 'the list'}."
    return whole(part).noting(Summary(steps=[step], facts={"within": module}) + misses)


def with_regulators(scope: Scope, listed: NameSets | None) -> Scope:
    if listed is None:
        return scope
    regulators, misses = members(listed.all_names, scope.study, "regulators")
    step = f"Allowed the {counted(len(regulators), 'listed regulator')} to act."
    return replace(scope, regulators=regulators).noting(Summary(steps=[step]) + misses)


def around(scope: Scope, names: str | None) -> Scope:
    if names is None:
        return scope
    listed = [name.strip() for name in names.split(",") if name.strip()]
    # A name may itself hold a comma.
    listed = [names] if names in scope.study.variables else listed
    if not 0 < len(listed) <= MOST_AROUND:
        raise Refusal("around", f"It has {len(listed):,} names.", f"Give 1 to {MOST_AROUND}.")
    chosen, misses = members(listed, scope.study, "around")
    targets = likely_targets(scope.study.course, chosen)
    step = (
        f"Fitted {examples([scope.study.variables[at] for at in chosen])} and the "
        f"{counted(len(targets) - len(chosen), 'variable')} whose changes follow them best."
    )
    regulators = np.union1d(scope.regulators, chosen)
    return Scope(scope.study, targets, regulators, scope.summary + Summary(steps=[step]) + misses)


def marked(scope: Scope, network: Network, place: str) -> tuple[Bools, Summary]:
    """Targets x regulators: whether the network has that edge."""
    edges = network.edges
    if "confidence" in edges.columns:  # an inferred network lists unsupported pairs too
        edges = edges.filter(pl.col("confidence").fill_null(1) >= THRESHOLD)
    if edges.is_empty():
        raise Refusal(
            place,
            f"It has no edge with a confidence of {THRESHOLD} or more.",
            "Give a list of the edges that you want, without their confidence.",
        )
    (sources, targets), misses = edges_among(replace(network, edges=edges), scope.study, place)
    usable = np.isin(sources, scope.regulators) & np.isin(targets, scope.targets)
    usable &= sources != targets  # every variable has its own decay
    if not usable.any():
        raise Refusal(
            place,
            "None of its edges leads from an allowed regulator to another variable of the data.",
            "Check that its first column holds the regulators.",
        )
    marks = np.zeros((len(scope.targets), len(scope.regulators)), np.bool_)
    rows = np.searchsorted(scope.targets, targets[usable])
    marks[rows, np.searchsorted(scope.regulators, sources[usable])] = True
    step = f"Used {marks.sum():,} of the {counted(network.edges.height, 'edge')} in '{place}'"
    if network.directed is False:
        step = f"Used {marks.sum():,} directions of the undirected edges in '{place}'"
    step += f", from a confidence of {THRESHOLD}." if edges.height < network.edges.height else "."
    return marks, Summary(steps=[step]) + misses


def check_size(scope: Scope) -> None:
    targets, regulators = len(scope.targets), len(scope.regulators)
    points = len(scope.study.course.take(np.arange(0)).averaged()[0].times)
    if scope.pairs == 0:
        raise Refusal(
            "data",
            f"Only {examples(scope.study.variables)} can be analysed.",
            "A network needs at least two variables that change over time.",
        )
    sizes = np.nanmax(np.abs(scope.study.course.values), axis=1)
    if (wild := np.flatnonzero((sizes > MOST_MAGNITUDE) | (sizes < 1 / MOST_MAGNITUDE))).size:
        raise Refusal(
            "data",
            f"'{scope.study.variables[wild[0]]}' has values of size {sizes[wild[0]]:.0e}.",
            "Change the unit, or take logarithms.",
        )
    if points > MOST_POINTS:
        raise Refusal(
            "data",
            f"The series have {points:,} time points in all; the limit is {MOST_POINTS:,}.",
            "Read series that repeat one experiment as replicates, or use fewer of them.",
        )
    most = min(MOST_PAIRS // targets, MOST_REGULATOR_POINTS // points)
    if regulators > most:
        raise Refusal(
            "regulators",
            f"{regulators:,} variables may be regulators; with {targets:,} targets and {points:,} "
            f"time points the limit is {most:,}.",
            "Give a list of regulators, or run 'discover' for the network between modules.",
        )
