"""The figures of modules and of a network."""

from dataclasses import replace

import polars as pl

from tidenet.analyses.report.excerpts import (
    Excerpt,
    Figures,
    facts_of,
    first_of,
    rows_of,
)
from tidenet.analyses.run_folder import EarlierRun

# As in the page's NetworkFigures, DetailFigures and ModuleFigures.
MOST_EDGES, LEADING_EDGES, MOST_SPARKLINES = 1500, 12, 200
TARGETS, LEADERS, TREATMENTS, MEMBERS = 3, 6, 6, 25


def modules(run: EarlierRun) -> Figures:
    series = ("series", "eq", facts_of(run)["series"][0])
    members = Excerpt("profiles", (series, ("member_rank", "le", MEMBERS)))
    return Figures("modules", [Excerpt("module_curves", (series,)), members])


def network(run: EarlierRun) -> Figures | None:
    facts = facts_of(run)
    self_edges = facts.get("self_edges", 0)
    edges = Excerpt("edges", limit=MOST_EDGES + self_edges)
    if "effects" not in run.tables:
        return Figures("network", [edges]) if run.record.tables["edges"] > self_edges else None
    series = ("series", "eq", run.main_series)
    targets = first_of(run.tables["fit"].filter(series=series[2]), "target", MOST_SPARKLINES + 1)
    fitted = (series, ("target", "eq", targets[0])) if len(targets) > MOST_SPARKLINES else (series,)
    shown = (series, ("kind", "eq", "regulator"), ("rank", "le", _last_rank(run)))
    excerpts = [
        edges,
        Excerpt("nodes", limit=MOST_SPARKLINES + 1),
        Excerpt("fit", (series,), limit=1),
        Excerpt("fit", fitted, ("time", "target", "observed")),
        Excerpt("effects", shown, ("time", "rank", "weight", "influence")),
        Excerpt("importance", (series, ("importance", "ne", 0)), ("time", "node", "importance")),
    ]
    return Figures("network", excerpts)


def _last_rank(run: EarlierRun) -> int:
    """No edge after this is shown. Where few are found, the picture has the best leads too."""
    if run.record.parameters.get("around"):
        return MOST_EDGES
    confidence, threshold = pl.col("confidence"), facts_of(run)["threshold"]
    leads = confidence.filter(pl.col("drawn") | (confidence >= threshold)).head(LEADING_EDGES)
    passing = (confidence >= pl.min_horizontal(leads.min(), threshold)).sum()
    return int(run.tables["edges"].head(MOST_EDGES).select(passing).collect().item())


def effects(run: EarlierRun) -> Figures:
    facts, series = facts_of(run), run.main_series
    targets = first_of(run.tables["edges"].head(LEADING_EDGES), "target", TARGETS)
    leaders = (("series", "eq", series), ("rank", "le", LEADERS))
    excerpts = [
        Excerpt("edges", limit=LEADING_EDGES),
        *(
            rows_of(table, series=series, target=one)
            for one in targets
            for table in ("fit", "effects")
        ),
        Excerpt("importance", leaders, ("time", "node", "importance")),
        rows_of("levels", kind="input"),
        replace(
            rows_of("pushes", kind="input"), columns=("source", "target", "probability", "sign")
        ),
        *(_responders(run, treatment) for treatment in facts["inputs"][:TREATMENTS]),
    ]
    return Figures("effects", excerpts)


def _responders(run: EarlierRun, treatment: str) -> Excerpt:
    given = run.tables["levels"].filter(pl.col("level") != 0, kind="input", name=treatment)
    treated, main = first_of(given, "series", len(facts_of(run)["series"])), run.main_series
    where = (
        ("series", "eq", treated[0] if treated and main not in treated else main),
        ("kind", "eq", "input"),
        ("source", "eq", treatment),
        ("confidence", "ge", facts_of(run)["threshold"]),
    )
    return Excerpt("effects", where, ("target", "time", "effect", "low", "high"))
