"""The nodes, labels and links of a request, and whether they can be used."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.function.request import FunctionInputs, FunctionParameters, Kind
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.graph.loading import load_graph
from tidenet.analyses.names import matches
from tidenet.analyses.study import Study, prepare
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.function import similarity
from tidenet.methods.function.prediction import FEWEST_TO_LEARN
from tidenet.methods.function.problem import Layer
from tidenet.methods.parts import Parts
from tidenet.tables.name_sets import PLAIN_LIST
from tidenet.tables.records import NameSets

FEWEST_SAMPLES, MOST_PROFILES = 4, 100_000
MOST_LABELS, MOST_NODE_LABELS, MOST_EDGE_LABELS = 2000, 40_000_000, 1_000_000_000
_FEWER_LABELS = "Use fewer, broader labels, or split them over several runs."


@dataclass(frozen=True)
class Task:
    graph: Graph
    names: tuple[str, ...]  # of the labels
    labels: Bools  # nodes x labels
    kinds: tuple[Kind, ...]
    profiles: tuple[Ints, Floats] | None  # the measured nodes, and their expression
    summary: Summary


def set_up(inputs: FunctionInputs, parameters: FunctionParameters) -> Task:
    graph = load_graph(inputs, parameters)
    kinds, profiles, about_data = _kinds(inputs, parameters, graph), None, Summary()
    if inputs.data and "coexpression" in kinds:
        study = prepare(inputs.data)
        graph = _with_variables(graph, study, inputs, parameters)
        profiles, about_data = _profiles(graph, study), Summary(steps=study.summary.steps)
    elif inputs.data:
        about_data = Summary(warnings=[f"The {parameters.graph} graph makes no use of the data."])
    if (
        "regulatory" in kinds
        and similarity.regulatory_pairs(graph.adjacency) > similarity.MOST_PAIRS
    ):
        raise Refusal(
            "graph",
            f"More than {similarity.MOST_PAIRS:,} pairs of nodes share a regulator.",
            "Use the given graph, or drop weak edges and the regulators of nearly everything.",
        )
    names, labels, about_labels = _labels(graph, inputs.labels, len(kinds))
    return Task(graph, names, labels, kinds, profiles, graph.summary + about_data + about_labels)


def link(
    task: Task, parameters: FunctionParameters, parts: Parts
) -> tuple[dict[Kind, Layer], Summary]:
    """A layer for each kind of link that was asked for."""
    graph, count, layers, summary = task.graph, parameters.nearest, {}, Summary()
    for at, kind in enumerate(task.kinds):
        stage = parts.during(at / len(task.kinds), (at + 1) / len(task.kinds))
        if kind == "given":
            weights, how = graph.adjacency, "the given edges, whatever their sign or direction"
        elif kind == "regulatory":
            weights = similarity.regulatory_similarity(
                graph.adjacency, count, parameters.seed, stage
            )
            sets = "regulators" if graph.directed else "neighbours, as edges have no direction"
            how = f"joining each node to the {count} with the most similar set of {sets}"
        else:
            assert task.profiles
            weights = similarity.coexpression(*task.profiles, len(graph.nodes), count, stage)
            how = f"joining each measured node to the {count} that correlate best with it"
        layers[kind] = similarity.layer_of(weights, directed=kind == "given" and graph.directed)
        links = layers[kind].links.nnz // 2
        summary += Summary(steps=[f"Made {counted(links, 'link')} from {how}."])
        if not links:
            summary += Summary(warnings=[f"The {kind} graph links no two nodes."])
    return layers, summary


def _kinds(
    inputs: FunctionInputs, parameters: FunctionParameters, graph: Graph
) -> tuple[Kind, ...]:
    measured: tuple[Kind, ...] = ("coexpression",) if inputs.data else ()
    if parameters.graph == "coexpression" and not measured:
        raise Refusal(
            "data", "Co-expression needs a dataset.", "Give one, or choose another graph."
        )
    if parameters.graph == "combined" and (graph.directed or not measured):
        return ("given", "regulatory", *measured)
    if parameters.graph is None or parameters.graph == "combined":
        return ("given", *measured)
    return (parameters.graph,)


def _with_variables(
    graph: Graph, study: Study, inputs: FunctionInputs, parameters: FunctionParameters
) -> Graph:
    """Measured variables become nodes, as co-expression can label those without an edge."""
    nodes, everything = graph.nodes.to_list(), [*study.variables, *study.set_aside]
    taken = {index for at in matches(nodes, everything, study.aliases) for index in at}
    if not taken:
        graph.find(study.variables, "data")
    new = [name for index, name in enumerate(study.variables) if index not in taken]
    further = NameSets({"nodes": (*new, *(inputs.nodes.all_names if inputs.nodes else ()))})
    larger = load_graph(inputs.model_copy(update={"nodes": further}), parameters)
    return replace(larger, aliases={**study.aliases, **larger.aliases})


def _profiles(graph: Graph, study: Study) -> tuple[Ints, Floats]:
    """A node with several variables, such as a gene's probes, gets their mean profile."""
    if len(study.samples) < FEWEST_SAMPLES or len(study.variables) > MOST_PROFILES:
        raise Refusal(
            "data",
            f"The data have {counted(len(study.variables), 'variable')} in "
            f"{counted(len(study.samples), 'sample')}.",
            f"Co-expression needs at least {FEWEST_SAMPLES} samples, and at most "
            f"{MOST_PROFILES:,} variables.",
        )
    nodes = graph.nodes.to_list()
    found = matches(nodes, study.variables, study.aliases)
    for variable, at in enumerate(matches(study.variables, nodes, graph.aliases)):
        for node in at:
            found[node] = found[node] or [variable]
    measured = np.flatnonzero([bool(at) for at in found])
    if len(measured) < 2:
        cause = "Fewer than two variables change from sample to sample."
        raise Refusal("data", cause, "Check the preview, or leave the data out.")
    each = similarity.standardised(study.course.values)
    means = np.array([each[found[node]].mean(axis=0) for node in measured])
    return measured, similarity.standardised(means)


def _labels(graph: Graph, sets: NameSets, layers: int) -> tuple[tuple[str, ...], Bools, Summary]:
    found, misses = graph.find(sets.names, "labels")
    places = dict(zip(sets.names, found, strict=True))
    carriers = {
        label: nodes
        for label, members in sets.sets.items()
        if (nodes := [node for name in members for node in places[name]])
    }
    size = len(graph.nodes)
    most = min(
        MOST_LABELS,
        MOST_NODE_LABELS // (size * layers),
        MOST_EDGE_LABELS // max(graph.edges.height, 1),
    )
    if len(carriers) > most:
        cause = f"{len(carriers):,} labels are more than the {most:,} that this graph has room for."
        raise Refusal("labels", cause, _FEWER_LABELS)
    labels = np.zeros((size, len(carriers)), np.bool_)
    for column, nodes in enumerate(carriers.values()):
        labels[nodes, column] = True
    _require_contrast(labels[labels.any(axis=1)], list(carriers))
    known = counted(int(labels.any(axis=1).sum()), "node")
    summary = Summary(steps=[*sets.notes, f"Used {len(carriers):,} labels, known for {known}."])
    if lost := [label for label in sets.sets if label not in carriers]:
        misses.warnings.append(f"Left out the labels that no node carries: {examples(lost, 20)}.")
    if joined := [name for name in carriers if _joins(name, carriers)]:
        misses.warnings.append(
            f"Each of these counts as one label: {examples(joined)}. To give a node several "
            "labels, give it a row for each."
        )
    return tuple(carriers), labels, summary + misses


def _joins(label: str, labels: Container[str]) -> bool:
    """Whether a label looks like a list of others."""
    pieces = re.split(r"\s*[;|,]\s*", label)
    return len(pieces) > 1 and any(piece in labels for piece in pieces)


def _require_contrast(known: Bools, names: list[str]) -> None:
    if names == [PLAIN_LIST]:
        raise Refusal(
            "labels",
            "The file was read as a list of names without labels.",
            "Give it the columns 'node' and 'label'. To rank nodes by how close they are to one "
            "list, run 'diffuse'.",
        )
    if known.all():
        raise Refusal(
            "labels",
            f"Every labelled node has the same label{'s' * (len(names) > 1)}, {examples(names)}, "
            "so there is nothing to tell apart.",
            "Give rows of node and label with at least two labels, such as 'yes' and 'no'. To rank "
            "nodes by how close they are to one set, run 'diffuse'.",
        )
    if len(known) >= FEWEST_TO_LEARN and known.sum(axis=0).max() == 1:
        raise Refusal(
            "labels",
            f"No two nodes share a label; the labels are {examples(names)}.",
            "Check that the file gives each node's function or class, not another name or a score.",
        )
