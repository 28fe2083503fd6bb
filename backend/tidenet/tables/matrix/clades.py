"""Tables of nested clades, which hold each organism once for each rank."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import polars as pl

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.matrix.layout import Layout

RANKS = {"d": "domain", "k": "kingdom", "p": "phylum", "c": "class", "o": "order"}
RANKS |= {"f": "family", "g": "genus", "s": "species", "t": "strain"}
_BETWEEN = re.compile(r"\s*[|;]\s*")
_MOST = 0.9  # of the clades; some may have been cut from the table
_ALL = 0.99  # of the abundance, given rounding


def one_rank(
    file_name: str, layout: Layout, rank: str | None, notes: list[str]
) -> tuple[Layout, list[str]]:
    """The clades of one rank, and the ranks that the table has."""
    ranks, outside = _ranks(layout)
    if not ranks:
        if rank is not None:
            notes.append("The option 'rank' is not used: the variables are not nested clades.")
        return layout, []
    totals = {name: float(np.nansum(layout.values[rows])) for name, rows in ranks.items()}
    whole = max(totals.values())
    chosen = _default(layout.variables, ranks, totals) if rank is None else rank.strip().lower()
    if chosen not in ranks:
        raise Refusal(
            file_name,
            f"The table has no rank '{chosen[:40]}'.",
            f"Set the option 'rank' to one of {examples(list(ranks), 10)}.",
            Question("rank", list(ranks)),
        )
    notes.append(
        f"The variables are clades at nested ranks, so only the rank '{chosen}' is used: "
        f"{len(ranks[chosen]):,} of {len(layout.variables):,}. The option 'rank' chooses another."
    )
    if 0 <= totals[chosen] < _ALL * whole:
        notes.append(f"This rank holds {totals[chosen] / whole:.0%} of what was classified.")
    if outside:
        names = examples([layout.variables[row] for row in outside])
        notes.append(f"Kept, as what belongs to no clade: {names}.")
    return layout.only(sorted([*ranks[chosen], *outside])), list(ranks)


def _ranks(layout: Layout) -> tuple[dict[str, list[int]], list[int]]:
    """The rows of each rank from the top, and those such as UNKNOWN. Nothing unless nested."""
    is_lineage = pl.Series(layout.variables, dtype=pl.String).str.contains("[|;]")
    if 3 * is_lineage.sum() < len(is_lineage):
        return {}, []
    paths = [tuple(_BETWEEN.split(name.rstrip(";|"))[:20]) for name in layout.variables]
    parents = _parents(paths)
    depth = min((len(paths[row]) for row in parents.values()), default=0)
    if not parents or len(parents) < _MOST * sum(len(path) > depth for path in paths):
        return {}, []
    # Reads that were assigned only as far as a phylum are not the sum of that phylum's genera.
    inner, outer = layout.values[list(parents)], layout.values[list(parents.values())]
    if np.mean((inner - outer > 1e-3 * np.abs(outer)).any(axis=1)) > 1 - _MOST:
        return {}, []
    nested = {*parents, *parents.values()}
    named = [_rank_named(path[-1]) for path in paths]
    are_named = all(named[row] for row in nested)
    ranks: defaultdict[str, list[int]] = defaultdict(list)
    outside = []
    for row in sorted(range(len(paths)), key=lambda row: len(paths[row])):
        if row not in nested and len(paths[row]) == 1 and not named[row]:
            outside.append(row)
        else:
            ranks[(are_named and named[row]) or f"level {len(paths[row])}"].append(row)
    order = {name: at for at, name in enumerate(RANKS.values())}
    return dict(sorted(ranks.items(), key=lambda item: order.get(item[0], len(order)))), outside


def _parents(paths: Sequence[tuple[str, ...]]) -> dict[int, int]:
    """The row of each clade's nearest ancestor."""
    rows = {path: row for row, path in enumerate(paths)}
    return {
        row: rows[path[:end]]
        for row, path in enumerate(paths)
        for end in range(1, len(path))
        if path[:end] in rows
    }


def _rank_named(clade: str) -> str | None:
    return RANKS.get(clade[:1].lower()) if clade[1:3] == "__" else None


def _default(names: Sequence[str], ranks: dict[str, list[int]], totals: dict[str, float]) -> str:
    if "species" in ranks:
        return "species"
    top, *_, lowest = [*ranks, *ranks]
    if "__" not in names[ranks[top][0]] and any("__" in names[row] for row in ranks[lowest]):
        return top  # pathways or gene families, split by organism as HUMAnN does
    return next((at for at in reversed(ranks) if totals[at] >= _ALL * totals[top]), top)
