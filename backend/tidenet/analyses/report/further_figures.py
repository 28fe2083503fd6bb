"""The figures of the other analyses."""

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

PANELS = 6
_ROUTES = Excerpt("routes")
_SHAPE = [Excerpt("degrees", limit=300), _ROUTES]


def changes(run: EarlierRun) -> Figures | None:
    if "module_curves" in run.tables:
        return None
    names = first_of(run.tables["changes"].filter(test="time"), "variable", PANELS)
    return Figures("changes", [rows_of("change_profiles", variable=name) for name in names], names)


def states(run: EarlierRun) -> Figures:
    ranked = pl.concat(
        [
            run.tables["edges"].select(variable="target"),
            run.tables["terms"].select("variable"),
        ]
    )
    names, series = first_of(ranked, "variable", 4), run.main_series
    courses = [
        rows_of(table, variable=name, series=series)
        for name in names
        for table in ("observations", "states", "forecasts")
    ]
    return Figures("states", [*courses, Excerpt("likelihood"), Excerpt("eigenvalues")], names)


def responses(run: EarlierRun) -> Figures:
    [best] = first_of(run.tables["reach"], "intervention", 1)
    moved = run.tables["responses"].filter(pl.col("peak") != 0, intervention=best, set=False)
    names = first_of(moved, "variable", PANELS)
    excerpts = [
        replace(rows_of("responses", intervention=best), columns=("variable", "set", "peak")),
        replace(
            rows_of("response_courses", intervention=best), columns=("variable", "time", "size")
        ),
        _ROUTES,
        *(
            rows_of(table, intervention=best, variable=name)
            for name in names
            for table in ("responses", "response_courses")
        ),
    ]
    return Figures("responses", excerpts, [best, *names])


def forecasts(run: EarlierRun) -> Figures:
    series = run.main_series
    names = first_of(run.tables["projections"].filter(series=series), "variable", PANELS)
    courses = [rows_of("projections", series=series, variable=name) for name in names]
    return Figures("forecasts", courses, names)


def predictions(run: EarlierRun) -> Figures:
    names = first_of(run.tables["accuracy"], "target", 2)
    excerpts = [
        Excerpt("network_scores"),
        Excerpt("accuracy", columns=("model", "r2_past")),
        *(rows_of(table, target=name) for name in names for table in ("held_out", "trees")),
    ]
    return Figures("predictions", excerpts, names)


def diffusion(run: EarlierRun) -> Figures:
    sets = first_of(run.tables["seed_sets"], "set", 2)
    scores = [rows_of("scores", set=name, drawn=True) for name in sets]
    courses = [rows_of("score_courses", set=name) for name in sets]
    return Figures("diffusion", [*scores, *courses, _ROUTES], sets)


def neighbors(run: EarlierRun) -> Figures:
    names = first_of(run.tables["origins"], "origin", 2)
    near = [rows_of("neighbors", origin=name, drawn=True) for name in names]
    counts = [rows_of("origins", origin=name) for name in names]
    return Figures("neighbors", [*near, *counts, _ROUTES], names)


def mechanism(_: EarlierRun) -> Figures:
    return Figures("mechanism", [Excerpt("mechanisms"), Excerpt("simulated"), *_SHAPE])


def comparison(_: EarlierRun) -> Figures:
    return Figures("comparison", [Excerpt("alignment"), Excerpt("differences"), *_SHAPE])


def function(run: EarlierRun) -> Figures:
    labels = first_of(run.tables["labels"].filter(pl.col("called") > 0), "label", 1)
    excerpts = [Excerpt("performance"), Excerpt("calibration")]
    for label in labels:
        calls = run.tables["calls"].filter(label=label, labelled=False)
        excerpts.append(replace(rows_of("calls", label=label, labelled=False), limit=8))
        excerpts += [rows_of("evidence", node=node) for node in first_of(calls, "node", 8)]
    return Figures("function", excerpts, labels)


def enrichment(run: EarlierRun) -> Figures:
    enriched = (("q_value", "le", facts_of(run)["fdr"]),)
    columns = ("module", "set", "fold", "overlap", "q_value")
    return Figures("enrichment", [Excerpt("enrichment", enriched, columns, limit=5000)])
