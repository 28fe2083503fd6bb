"""The ranked list of edges."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from tidenet.analyses.network.scope import ALL_PAIRS_UP_TO, Scope
from tidenet.methods.arrays import Floats, Ints

LEAST_LISTED = 0.01


@dataclass(frozen=True)
class Ranking:
    """Pairs, best first, as places in a targets x regulators array."""

    rows: Ints
    columns: Ints
    table: pl.DataFrame


def rank_edges(scope: Scope, confidence: Floats, size: Floats) -> Ranking:
    """Both arrays are targets x regulators; `size` is signed."""
    least = 0.0 if len(scope.study.variables) <= ALL_PAIRS_UP_TO else LEAST_LISTED
    rows, columns = np.nonzero(confidence >= least)
    is_edge = scope.targets[rows] != scope.regulators[columns]
    rows, columns = rows[is_edge], columns[is_edge]
    order = np.lexsort((-np.abs(size[rows, columns]), -confidence[rows, columns]))
    rows, columns = rows[order], columns[order]
    names, sizes = pl.Series(scope.study.variables), size[rows, columns].astype(np.float64)
    table = pl.DataFrame(
        {
            "source": names.gather(scope.regulators[columns]),
            "target": names.gather(scope.targets[rows]),
            "confidence": confidence[rows, columns].astype(np.float64),
            "sign": np.where(sizes < 0, -1, 1),
            "strength": np.abs(sizes),
            "rank": np.arange(1, len(rows) + 1),
        }
    )
    return Ranking(rows, columns, table)


EDGE_COLUMNS = {
    "source": "The regulator.",
    "target": "The variable that it acts on.",
    "confidence": "How well the data support the edge, from 0 to 1.",
    "sign": "1 for activation, -1 for inhibition.",
    "strength": "The mean slope of the target's rate of change, were the edge real: in standard "
    "deviations of both variables, per length of the longest series.",
    "rank": "1 for the best-supported edge.",
}


def no_edges() -> pl.DataFrame:
    types = {"source": pl.String, "target": pl.String, "sign": pl.Int64, "rank": pl.Int64}
    return pl.DataFrame(schema={name: types.get(name, pl.Float64) for name in EDGE_COLUMNS})
