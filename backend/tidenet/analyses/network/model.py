"""A fitted network, as a later run finds it."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl
from pydantic import JsonValue

from tidenet.analyses.run_folder import EarlierRun
from tidenet.errors import Refusal


@dataclass(frozen=True)
class Model:
    tables: Mapping[str, pl.LazyFrame]
    facts: Mapping[str, JsonValue]


def model_of(run: EarlierRun) -> Model:
    if "equations" not in run.tables:
        raise Refusal(
            "inputs",
            f"This run of '{run.record.analysis}' has no fitted equations.",
            "Choose a run of 'network' or 'discover'.",
        )
    return Model(run.tables, run.record.summary.facts)
