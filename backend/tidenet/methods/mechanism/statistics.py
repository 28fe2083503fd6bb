"""What the default method knows of a network. None of it depends on the order of the nodes."""

import math

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.mechanism.bits import neighbours, ones

# Measures of each node. "Shared" are the targets that it has in common with another node.
(
    _DEGREE,
    _CLUSTERING,  # share of the possible links among its targets
    _TARGET_DEGREE,
    _TWO_STEPS,  # share of the network within two steps
    _OPEN,  # share of its targets with which it shares none
    _TWIN,  # greatest Jaccard index with another node
    _NESTED,  # greatest share of its targets that one other node has
    _SURPRISE,  # greatest z-score of shared targets, given the two degrees
    _SQUARES,  # mean square of these z-scores
    _CORE,
) = range(_MEASURES := 10)
_QUANTILES = np.array([0, 0.1, 0.25, 0.5, 0.75, 0.9])


def statistics(networks: Ints, directed: bool) -> Floats:
    """One row for each network; of a directed one, for its skeleton, targets and sources."""
    if not directed:
        return _summary(networks)
    skeleton = networks | networks[:, ::-1]
    sides = (skeleton, networks, np.ascontiguousarray(networks[:, ::-1]))
    out, into = np.moveaxis(np.bitwise_count(networks).sum(axis=-1, dtype=float), 1, 0)
    mutual = np.bitwise_count(networks[:, 0] & networks[:, 1]).sum(axis=(1, 2))
    arcs = out.sum(axis=1) + 1
    about_arcs = [_correlation(out, into), np.sqrt(mutual / arcs), np.log1p(mutual) / 4]
    return np.column_stack([*map(_summary, sides), *about_arcs]).round(9)


def _summary(networks: Ints) -> Floats:
    count, _, nodes, _ = networks.shape
    measures = np.zeros((count, _MEASURES, nodes))
    _measure(networks, measures)
    degree = measures[:, _DEGREE]
    ranked, mean = np.sort(degree), degree.mean(axis=1, keepdims=True) + 1e-9
    places = np.r_[(_QUANTILES * nodes).astype(int), -3, -2, -1]
    spread = degree.std(axis=1, keepdims=True)
    skew = (degree - mean) / (spread + 0.1)
    relative = measures[:, [_TARGET_DEGREE, _CORE]] / mean[:, None]
    plain = measures[:, [_CLUSTERING, _TWO_STEPS, _OPEN, _TWIN, _NESTED, _SURPRISE, _SQUARES]]
    both = np.concatenate([relative, plain], axis=1)
    pairs = degree * (degree - 1)
    columns = [
        np.log((ranked[:, places] + 1) / (mean + 1)),
        np.log(spread / np.sqrt(mean) + 0.1),
        np.arcsinh((skew * skew * skew).mean(axis=1)),
        *(np.sqrt(np.mean(degree == few, axis=1)) for few in (0, 1)),
        np.log(both.mean(axis=2) + 0.02),
        np.log(both.std(axis=2) + 0.02),
        np.sqrt((measures[:, _CLUSTERING] * pairs).sum(axis=1) / (pairs.sum(axis=1) + 1)),
        np.sqrt(np.mean(measures[:, _TWIN] == 1, axis=1)),
        np.sqrt(np.mean(measures[:, _NESTED] == 1, axis=1)),
        *(_correlation(degree, measures[:, at]) for at in (_CLUSTERING, _TARGET_DEGREE, _TWIN)),
    ]
    return np.column_stack(columns).round(9)


def _correlation(first: Floats, second: Floats) -> Floats:
    first, second = (x - x.mean(axis=1, keepdims=True) for x in (first, second))
    squares = (first * first).sum(axis=1) * (second * second).sum(axis=1)
    return (first * second).sum(axis=1) / np.sqrt(squares + 1e-6)


@compiled
def _measure(networks: Ints, measures: Floats) -> None:
    nodes, words = networks.shape[2:]
    found, degree = np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)
    precision = np.zeros(nodes)
    near = np.zeros((2, 1, words), np.int64)  # two steps on, and one on and one back
    for index in range(len(networks)):
        network, out = networks[index], measures[index]
        for node in range(nodes):
            count = 0
            for word in range(words):
                count += ones(network[0, node, word])
            out[_DEGREE, node] = degree[node] = count
            precision[node] = 1 / math.sqrt((count + 0.5) * (nodes - count - 0.5) / nodes)
        for node in range(nodes):
            count = neighbours(network, 0, node, found)
            if not count:
                continue
            for word in range(words):
                near[0, 0, word], near[1, 0, word] = network[0, node, word], 0
            closed = lonely = beyond = reached = 0
            for at in range(count):
                other, shared = found[at], 0
                for word in range(words):
                    shared += ones(network[0, node, word] & network[0, other, word])
                    near[0, 0, word] |= network[0, other, word]
                    near[1, 0, word] |= network[1, other, word]
                closed += shared
                lonely += shared == 0
                beyond += degree[other]
            for word in range(words):
                reached += ones(near[0, 0, word])
            out[_CLUSTERING, node] = closed / max(count * (count - 1), 1)
            out[_TARGET_DEGREE, node] = beyond / count
            out[_TWO_STEPS, node] = reached / nodes
            out[_OPEN, node] = lonely / count
            twin = nested = surprise = squares = 0.0
            for at in range(neighbours(near, 1, 0, found)):
                other, shared = found[at], 0
                if other == node:
                    continue
                for word in range(words):
                    shared += ones(network[0, node, word] & network[0, other, word])
                score = (shared - count * degree[other] / nodes) * precision[other]
                twin = max(twin, shared / (count + degree[other] - shared))
                nested, surprise = max(nested, shared), max(surprise, score)
                squares += score * score
            out[_TWIN, node], out[_NESTED, node] = twin, nested / count
            out[_SURPRISE, node] = surprise * precision[node]
            out[_SQUARES, node] = squares * precision[node] ** 2
        _peel(network, degree, found, out[_CORE])


@compiled
def _peel(network: Ints, degree: Ints, found: Ints, core: Floats) -> None:
    """Core numbers by out-degree, which is used up."""
    nodes, done, queued, level = len(degree), 0, 0, 0
    queue = np.zeros(nodes, np.int64)
    while done < nodes:
        for node in range(nodes):
            if degree[node] == level:
                queue[queued] = node
                queued += 1
        while done < queued:
            node = queue[done]
            core[node] = level
            done += 1
            for at in range(neighbours(network, 1, node, found)):
                other = found[at]
                if degree[other] > level:
                    degree[other] -= 1
                    if degree[other] == level:
                        queue[queued] = other
                        queued += 1
        level += 1
