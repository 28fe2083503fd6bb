"""The `enrich` analysis."""

import re

import numpy as np
import polars as pl

from tidenet.analyses import estimates
from tidenet.analyses.declaration import Analysis, Result, Summary, Table
from tidenet.analyses.enrichment.request import EnrichInputs, EnrichParameters
from tidenet.analyses.enrichment.universe import Universe, universe_of
from tidenet.analyses.prose import questions as prose
from tidenet.analyses.wording import counted
from tidenet.methods.enrichment import enrich
from tidenet.methods.parts import Parts

ALL_TESTS_UP_TO = 500_000  # beyond, the table holds those that could matter
NOMINAL = 0.05
MOST_TOLD = 5
ENRICHMENT = Table(
    "enrichment",
    "Each group against each set, the most significant first.",
    {
        "module": "The module's number, or the group's name.",
        "set": "The gene set.",
        "overlap": "How many of the group are in the set.",
        "p_value": "The chance of as many or more, were the group drawn from the background.",
        "q_value": "The false discovery rate at which it counts, over all groups and sets.",
        "expected": "How many chance would give.",
        "fold": "Overlap over expected; 0 without an overlap.",
        "module_size": "How many the group has.",
        "set_size": "How many of the background are in the set.",
        "members": f"The variables in the overlap, where the p-value is under {NOMINAL}.",
    },
)


def _check(inputs: EnrichInputs, parameters: EnrichParameters) -> None:
    universe_of(inputs, parameters)


def _run(inputs: EnrichInputs, parameters: EnrichParameters, parts: Parts) -> Result:
    universe = universe_of(inputs, parameters)
    table = _table(universe)
    return Result({ENRICHMENT.name: table}, universe.summary + _findings(table, parameters.fdr))


def _table(universe: Universe) -> pl.DataFrame:
    groups, sets = [*universe.groups.values()], [*universe.sets.values()]
    names = np.array(universe.names)
    found = enrich(groups, sets, len(names), universe.barred)
    rows, columns = np.nonzero((found.p_value < NOMINAL) | (found.p_value.size <= ALL_TESTS_UP_TO))
    labels, p_value = pl.Series([*universe.groups]), found.p_value[rows, columns]
    if all(re.fullmatch(r"M[1-9]\d{0,8}", label) for label in labels):  # as in modules.tsv
        labels = labels.str.slice(1).cast(pl.Int64)
    members = [
        ", ".join(names[np.intersect1d(groups[row], sets[column], True)]) if p < NOMINAL else None
        for row, column, p in zip(rows.tolist(), columns.tolist(), p_value.tolist(), strict=True)
    ]
    overlap, expected = found.overlap[rows, columns], found.expected[rows, columns]
    return pl.DataFrame(
        {
            "module": labels.gather(rows),
            "set": pl.Series([*universe.sets]).gather(columns),
            "overlap": overlap,
            "p_value": p_value,
            "q_value": found.q_value[rows, columns],
            "expected": expected,
            "fold": overlap / np.where(expected > 0, expected, 1),
            "module_size": pl.Series([*map(len, groups)]).gather(rows),
            "set_size": found.set_size[rows, columns],
            "members": pl.Series(members, dtype=pl.String),
        }
    ).sort("p_value", -pl.col("fold"), maintain_order=True)


def _findings(table: pl.DataFrame, fdr: float) -> Summary:
    hits = table.filter(pl.col("q_value") <= fdr)
    best = hits.unique("module", keep="first", maintain_order=True)
    prefix = "M" if table["module"].dtype.is_integer() else ""
    findings = [
        f"At a false discovery rate of {fdr:g}, {counted(hits['set'].n_unique(), 'set')} "
        f"{'is' if hits['set'].n_unique() == 1 else 'are'} enriched in "
        f"{counted(best.height, 'group')}."
        if best.height
        else f"No set is enriched in any group at a false discovery rate of {fdr:g}.",
        *(
            f"{prefix}{row['module']}: '{row['set']}' holds {row['overlap']:,} of its "
            f"{row['module_size']:,}, {row['fold']:.1f} times what chance would give."
            for row in best.head(MOST_TOLD).to_dicts()
        ),
    ]
    return Summary(findings=findings, facts={"fdr": fdr, "enriched": hits.height})


ENRICH = Analysis(
    name="enrich",
    title="Find enriched gene sets",
    summary="Test modules, or the best-scoring nodes of a network, against gene sets.",
    citation="Hypergeometric tests, and the false discovery rate of Benjamini and Hochberg (1995).",
    methods=prose.enrich,
    inputs=EnrichInputs,
    parameters=EnrichParameters,
    tables=(ENRICHMENT,),
    main=("fdr",),
    estimate=estimates.enrich,
    check=_check,
    run=_run,
)
