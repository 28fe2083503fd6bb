"""Seeds as nodes of a graph."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.diffusion.request import SeededInputs
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.names import matches
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Ints
from tidenet.methods.diffusion.process import Seeds
from tidenet.tables.records import NameSets

_Weighted = Mapping[str, Mapping[str, float]]  # by set and name


def seed_sets(
    graph: Graph, inputs: SeededInputs, typed: str | None
) -> tuple[dict[str, Seeds], Summary]:
    given = dict(_of_file(inputs.seeds)) if inputs.seeds else {}
    if names := _of_text(graph, typed):
        given[", ".join(names)] = dict.fromkeys(names, 1.0)
    names = sorted({name for weights in given.values() for name in weights})
    modules = _modules(graph, inputs, names)
    meant, summary = _meant(graph, inputs, names, modules)
    sets = {}
    for label, weights in given.items():
        by_node: defaultdict[int, float] = defaultdict(float)
        for name, weight in sorted(weights.items()):
            for node in meant[name] if weight else ():
                # A module's members add up. A node named twice, as by an alias, counts once.
                held = by_node[node]
                by_node[node] = held + weight if name in modules else max(held, weight)
        if nodes := sorted(by_node):
            sets[label] = Seeds(np.array(nodes), np.array([by_node[node] for node in nodes]))
    if not sets:
        cause = "Every seed that is in the network has the weight 0."
        raise Refusal("seeds", cause, "Give at least one a positive weight.")
    if empty := [label for label in given if label not in sets]:
        warning = f"Left out the sets without a seed in the network: {examples(empty, 20)}."
        summary = Summary(warnings=[warning]) + summary
    return sets, summary


def origins_of(graph: Graph, inputs: SeededInputs, typed: str | None) -> tuple[Ints, Summary]:
    """Every seed, whatever its set or weight."""
    file, names = inputs.seeds, _of_text(graph, typed)
    if file:
        # A seed without its weight may have been taken for a name without a label.
        names += file.all_names if file.weight_fault else file.names
    meant, summary = _meant(graph, inputs, names, _modules(graph, inputs, names))
    if file and (len(file.sets) > 1 or file.weights or file.weight_fault):
        summary += Summary(steps=["Each seed is an origin, whatever its set or weight."])
    return np.unique([node for nodes in meant.values() for node in nodes]), summary


def _modules(graph: Graph, inputs: SeededInputs, names: list[str]) -> dict[str, str]:
    """In a network between modules, the module of each name that is a variable."""
    if not (module_of := inputs.network.module_of):
        return {}
    variables, nodes = [*module_of], set(graph.nodes)
    found = zip(names, matches(names, variables, {}), strict=True)
    return {name: module_of[variables[at[0]]] for name, at in found if at and name not in nodes}


def _meant(
    graph: Graph, inputs: SeededInputs, names: list[str], modules: Mapping[str, str]
) -> tuple[dict[str, list[int]], Summary]:
    """The nodes that each name stands for."""
    if not names:
        remedy = "Give a file of seeds, or type names as 'start'."
        raise Refusal("seeds", "There is nothing to start from.", remedy)
    file = inputs.seeds
    found, misses = graph.find([modules.get(n, n) for n in names], "seeds" if file else "start")
    meant = dict(zip(names, found, strict=True))
    steps, warnings = [f"Seeds: {note}" for note in file.notes] if file else [], []
    if modules:
        steps.append("The network is between modules, so each variable stands for its module.")
    if several := sorted(name for name, nodes in meant.items() if len(nodes) > 1):
        warnings.append(f"These names fit several nodes, and all were used: {examples(several)}.")
    return meant, Summary(steps=steps, warnings=warnings) + misses


def _of_file(file: NameSets) -> _Weighted:
    if file.weight_fault:
        raise Refusal(*file.weight_fault)
    return file.weights or {label: dict.fromkeys(names, 1.0) for label, names in file.sets.items()}


def _of_text(graph: Graph, typed: str | None) -> list[str]:
    text = (typed or "").strip()
    is_one_name = text in graph.nodes  # such as 1,3-BPG
    return [text] if is_one_name else [name.strip() for name in text.split(",") if name.strip()]
