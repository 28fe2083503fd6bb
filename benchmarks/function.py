"""Labels of hidden yeast genes and Cora papers, by every method and beside scikit-learn.

python -m benchmarks.function DATA_FOLDER [SPLITS]
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from time import process_time
from typing import get_args

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from tidenet.analyses.function.request import FunctionInputs, FunctionParameters
from tidenet.analyses.function.task import Task, link, set_up
from tidenet.methods.arrays import Ints
from tidenet.methods.function.assessment import hits, reliability
from tidenet.methods.function.prediction import Method, predict
from tidenet.methods.function.problem import Problem, Singles, pose
from tidenet.methods.parts import LocalParts
from tidenet.tables.name_sets import read_sets
from tidenet.tables.networks.reader import read_network
from tidenet.tables.source import Source

FIRST_SEED = 11  # no setting was chosen on these splits
PEER = "scikit-learn logistic stack"
PARTS, DEFAULTS = LocalParts(1), FunctionParameters()


@dataclass(frozen=True)
class Split:
    shown: Ints
    hidden: Ints


def load(folder: Path, labels: str) -> Task:
    network = read_network(Source(folder / "edges.csv", "edges.csv"))
    sets = read_sets(Source(folder / labels, labels))
    return set_up(FunctionInputs(network=network, labels=sets), DEFAULTS)


def fifths(task: Task, count: int) -> list[Split]:
    known = np.flatnonzero(task.labels.any(axis=1))
    orders = [np.random.default_rng(FIRST_SEED + at).permutation(known) for at in range(count)]
    return [Split(order[len(known) // 5 :], order[: len(known) // 5]) for order in orders]


def standard_split(task: Task, file: Path) -> Split:
    table = pl.read_csv(file, infer_schema=False)
    nodes = (table.filter(split=role)["node"].to_list() for role in ("train", "test"))
    return Split(*(np.flatnonzero(task.graph.nodes.is_in(names)) for names in nodes))


def peer(problem: Problem, asked: Ints) -> Singles:
    """One logistic regression for each label, on out-of-fold shares at one, two and three steps."""
    step = csr_array(diags_array(1 / np.maximum(problem.links.sum(axis=1), 1)) @ problem.links)

    def shares(hidden: int) -> Singles:
        waves = [problem.ballots(problem.shown(hidden))]
        for _ in range(3):
            waves.append(step @ waves[-1])
        return np.hstack([wave[:, :-1] / (wave[:, -1:] + 1e-9) for wave in waves[1:]])

    features, shown = shares(-1), problem.shown()
    for fold in range(problem.fold_count):
        features[problem.folds == fold] = shares(fold)[problem.folds == fold]
    seen, chances = problem.labels.any(axis=0), np.zeros((len(asked), problem.labels.shape[1]))
    model = OneVsRestClassifier(LogisticRegression(max_iter=200))
    model.fit(features[shown], problem.labels[shown][:, seen])
    chances[:, seen] = model.predict_proba(features[asked])
    return chances.astype(np.float32)


def measure(task: Task, splits: list[Split], method: Method | None) -> Row:
    right, promised, claimed, seconds = [], [], [], []
    for split in splits:
        labels = np.zeros_like(task.labels)
        labels[split.shown] = task.labels[split.shown]
        begun = process_time()
        problem = pose(tuple(link(task, DEFAULTS, PARTS)[0].values()), labels, DEFAULTS.seed)
        if method is None:
            chances = peer(problem, split.hidden)
        else:
            prediction = predict(problem, method, PARTS)
            new, tested = prediction.unlabelled, prediction.held_out
            chances = new.probabilities[np.searchsorted(new.nodes, split.hidden)]
            claimed.append(hits(tested.probabilities, labels[tested.nodes]).mean())
        seconds.append(process_time() - begun)
        right.append(hits(chances, task.labels[split.hidden]))
        promised.append(chances.max(axis=1))
    accuracies = np.mean(right, axis=1)
    spread = f" ({accuracies.min():.1%} to {accuracies.max():.1%})" if len(splits) > 1 else ""
    return (
        method or PEER,
        f"{accuracies.mean():.1%}{spread}",
        f"{np.mean(claimed):.1%}" if claimed else "",
        f"{100 * reliability(np.concatenate(promised), np.concatenate(right)).error:.1f}",
        f"{max(seconds):.1f} s",
    )


def accuracy(data: Path, count: int) -> Iterator[Row]:
    yield "Data", "Method", "Right", "Own estimate", "Calibration error", "Slowest fit"
    yeast = {at: load(data / "yeast_function", f"labels_level{at}.csv") for at in (1, 3)}
    cora = load(data / "cora", "nodes.csv")
    cases = {f"Yeast, level {at}": (task, fifths(task, count)) for at, task in yeast.items()} | {
        "Cora, a fifth hidden": (cora, fifths(cora, count)),
        "Cora, standard split": (cora, [standard_split(cora, data / "cora" / "nodes.csv")]),
    }
    for name, (task, splits) in cases.items():
        for method in (*get_args(Method), None):
            yield name, *measure(task, splits, method)


if __name__ == "__main__":
    with threadpool_limits(limits=1):
        print_table(accuracy(Path(sys.argv[1]) / "data", int(sys.argv[2]) if sys.argv[2:] else 5))
