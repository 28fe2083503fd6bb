"""Seed sets as nodes of a graph."""

from collections.abc import Mapping

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.graph.graph import Graph
from tidenet.errors import Refusal, examples
from tidenet.methods.diffusion.process import Seeds
from tidenet.tables.records import NameSets

_Weighted = Mapping[str, Mapping[str, float]]  # by set and name


def seed_sets(
    graph: Graph, file: NameSets | None, typed: str | None
) -> tuple[dict[str, Seeds], Summary]:
    given = {**(_of_file(file) if file else {}), **_of_text(graph, typed or "")}
    if not given:
        remedy = "Give a file of seeds, or type names as 'start'."
        raise Refusal("seeds", "There is nothing to start from.", remedy)
    names = sorted({name for weights in given.values() for name in weights})
    found, summary = graph.find(names, "seeds" if file else "start")
    meant = dict(zip(names, found, strict=True))
    sets = {}
    for label, weights in given.items():
        rising = sorted(weights.items(), key=lambda pair: pair[1])
        # A node that is named twice, as by its alias too, gets the larger weight.
        by_node = {node: weight for name, weight in rising if weight for node in meant[name]}
        if nodes := sorted(by_node):
            sets[label] = Seeds(np.array(nodes), np.array([by_node[node] for node in nodes]))
    if not sets:
        cause = "Every seed that is in the network has the weight 0."
        raise Refusal("seeds", cause, "Give at least one a positive weight.")
    warnings = []
    if empty := [label for label in given if label not in sets]:
        warnings.append(f"Left out the sets without a seed in the network: {examples(empty, 20)}.")
    if several := [name for name in names if len(meant[name]) > 1]:
        warnings.append(f"These names fit several nodes, and all were used: {examples(several)}.")
    steps = [f"Seeds: {note}" for note in file.notes] if file else []
    return sets, Summary(steps=steps, warnings=warnings) + summary


def _of_file(file: NameSets) -> _Weighted:
    if file.weight_fault:
        raise Refusal(*file.weight_fault)
    return file.weights or {label: dict.fromkeys(names, 1.0) for label, names in file.sets.items()}


def _of_text(graph: Graph, text: str) -> _Weighted:
    text = text.strip()
    is_one_name = text in graph.nodes  # such as 1,3-BPG
    names = [text] if is_one_name else [name.strip() for name in text.split(",") if name.strip()]
    return {", ".join(names): dict.fromkeys(names, 1.0)} if names else {}
