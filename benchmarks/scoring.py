"""Running an analysis on a case, and scoring its edges against the truth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.simulations import Case, Pair
from tidenet.analyses.declaration import Result
from tidenet.analyses.execute import compute
from tidenet.analyses.registry import ANALYSES
from tidenet.methods.arrays import Floats
from tidenet.tables.records import NameSets, Network


def run(case: Case, analysis: str = "network", **options: Any) -> Result:  # noqa: ANN401
    """Options are the analysis's further inputs and its parameters."""
    declared = ANALYSES[analysis]
    inputs = {name: options.pop(name) for name in declared.inputs.model_fields if name in options}
    if case.regulators:
        inputs["regulators"] = NameSets({"regulators": case.regulators})
    parameters = declared.parameters(**options)
    return compute(declared, {"data": case.data} | inputs, parameters, lambda done, stage: None)


@dataclass(frozen=True)
class Scored:
    edges: pl.DataFrame  # with `true_sign`, which is null for a false edge
    true_pairs: int
    pairs: int

    @property
    def aupr(self) -> float:
        """Average precision. Pairs that the table leaves out tie in last place."""
        is_true = self.edges["true_sign"].is_not_null().to_numpy()
        missed = self.true_pairs - is_true.sum()
        weights = np.r_[np.ones(len(is_true)), missed, self.pairs - len(is_true) - missed]
        scores = np.r_[self.edges["confidence"], 0, 0]
        return average_precision_score(np.r_[is_true, 1, 0], scores, sample_weight=weights)

    def at_least(self, confidence: float) -> tuple[int, int]:
        """How many edges are true, and how many there are."""
        signs = self.edges.filter(pl.col("confidence") >= confidence)["true_sign"]
        return signs.count(), len(signs)


def score(case: Case, result: Result) -> Scored:
    """Over every pair of an allowed regulator and another variable."""
    variables = set(case.data.variables)
    regulators = variables.intersection(case.regulators or variables)
    truth = pl.DataFrame(
        [
            (source, target, sign)
            for (source, target), sign in case.truth.items()
            if source in regulators and target in variables and source != target
        ],
        schema={"source": pl.String, "target": pl.String, "true_sign": pl.Int64},
        orient="row",
    )
    edges = result.tables["edges"].join(truth, on=["source", "target"], how="left")
    return Scored(edges, truth.height, len(regulators) * (len(variables) - 1))


def as_network(pairs: Iterable[Pair]) -> Network:
    return Network(pl.DataFrame(list(pairs), schema=["source", "target"], orient="row"))


def effect_agreement(result: Result, truth: Floats) -> tuple[Floats, float]:
    """Each effect curve's correlation with the true one, and how much of those the bands cover."""
    correlations, covered = [], []
    curves = result.tables["effects"].filter(kind="regulator").group_by("source", "target")
    for (source, target), curve in curves:
        true = truth[:, :, int(target[1:]) - 1, int(source[1:]) - 1].T.ravel()
        correlations.append(np.corrcoef(true, curve["effect"])[0, 1])
        low, high = curve["low", "high"].to_numpy().T
        covered.extend(((low <= true) & (true <= high))[true != 0])
    return np.array(correlations), float(np.mean(covered))


def rewiring_auroc(scored: Scored, switching: set[Pair]) -> float:
    true = scored.edges.drop_nulls("true_sign")
    return roc_auc_score(
        [pair in switching for pair in true["source", "target"].rows()], true["rewiring"]
    )
