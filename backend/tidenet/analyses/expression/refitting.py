"""Inferring a network from the samples that a fold leaves."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from tidenet.analyses.arguments import parse
from tidenet.analyses.expression.provenance import Refit
from tidenet.analyses.expression.request import ExpressionInputs
from tidenet.analyses.preparation.recognition import recognise
from tidenet.analyses.preparation.totals import biomass_of
from tidenet.errors import Refusal
from tidenet.methods.parts import Parts
from tidenet.tables.records import Totals

Point = tuple[str, float]  # series and time


def checked_request(
    refit: Refit, inputs: ExpressionInputs, held_out: set[Point]
) -> tuple[Any, Any]:
    """The inputs and parameters of the inference."""
    analysis = refit.analysis
    try:
        records = analysis.inputs(**_without(inputs, held_out), **refit.lists)
        parameters = parse(analysis.parameters, refit.parameters)
        analysis.check(records, parameters)
    except Refusal as refusal:
        raise Refusal(
            "network",
            "It must be inferred again without the samples that score it, which "
            f"'{analysis.name}' cannot do. {refusal.cause}",
            "More 'folds' leave more samples in each. Otherwise, test the network on other data; "
            "if it did come from other data, set 'inferred_from' to 'other-data'.",
        ) from None
    return records, parameters


def infer_without(
    refit: Refit, inputs: ExpressionInputs, held_out: set[Point], least: float, parts: Parts
) -> pl.DataFrame:
    """The edges that count."""
    result = refit.analysis.run(*checked_request(refit, inputs, held_out), parts)
    edges = result.tables["edges"]
    if result.summary.facts.get("level") == "modules":
        return edges.clear()
    if refit.best is None:
        return edges.filter(pl.col("confidence") >= least)
    ranked = edges.sort("confidence", descending=True, maintain_order=True)
    return ranked.filter(pl.col("confidence") > 0).head(refit.best)


def _without(inputs: ExpressionInputs, held_out: set[Point]) -> dict[str, object]:
    data, sheet = inputs.data, inputs.data.samples
    points = zip(sheet.series, sheet.times or range(len(sheet.names)), strict=True)
    kept = [at for at, point in enumerate(points) if point not in held_out]
    columns: dict[str, Any] = {
        name: tuple(entries[at] for at in kept)
        for name, entries in vars(sheet).items()
        if isinstance(entries, tuple)
    }
    part = replace(
        data,
        values=data.values.take(kept, axis=1),
        samples=replace(sheet, **columns),
        kind=recognise(data).kind,
        left_out=(),
    )
    if inputs.totals is None:
        return {"data": part}
    biomass = biomass_of(data, inputs.totals)[0][kept]
    totals = Totals(tuple(None if np.isnan(total) else total for total in biomass), None)
    return {"data": part, "totals": totals}
