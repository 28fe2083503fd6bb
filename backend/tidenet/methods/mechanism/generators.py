"""The six mechanisms. Each fills a blank network and returns its number of edges.

None makes self-loops. One that passes `most` edges gives up, and returns a larger number.
"""

import math

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.mechanism.bits import flip, linked, neighbours

CANONICAL, GROWN, CLASSIC = range(3)  # styles; the last is that of the model's first authors


@compiled
def _begin(network: Ints, directed: bool) -> int:
    """The first two nodes, linked both ways."""
    flip(network, 0, 1, False)
    return 2 if directed else 1


@compiled
def _gap(chance: float, rng: Generator) -> int:
    """Trials up to and including the next success."""
    if chance <= 0:
        return 1 << 40
    return 1 + int(min(math.log(1 - rng.random()) / math.log1p(-min(chance, 1 - 1e-12)), 1e12))


@compiled
def random(
    network: Ints, directed: bool, style: int, chance: float, _: float, most: int, rng: Generator
) -> int:
    nodes, grown = network.shape[1], style == GROWN
    edges = _begin(network, directed) if grown else 0
    for node in range(2 if grown else 0, nodes):
        other = _gap(chance, rng) - 1
        while other < (nodes if directed and not grown else node):
            if other != node:
                flip(network, node, other, directed)
                edges += 1
            other += _gap(chance, rng)
        if edges > most:
            return edges * nodes // (node + 1)
    return edges


@compiled
def attachment(
    network: Ints, directed: bool, style: int, power: float, links: float, most: int, rng: Generator
) -> int:
    """Newcomers make `links` links each, as far as there are older nodes."""
    nodes, whole = network.shape[1], int(links)
    degree, chosen, weight = np.zeros(nodes), np.zeros(nodes, np.int64), np.zeros(nodes)
    first, edges = 2 if style == GROWN else 1, 0
    if style == GROWN:
        edges = _begin(network, directed)
        degree[0] = degree[1] = 1
    elif style == CLASSIC:  # Barabási and Albert's, from a star
        first = whole
    # Each weight is (degree + shift) ** power + floor.
    shift, floor = 1.0 * (style == GROWN), 1.0 * (style == CANONICAL)
    for node in range(first):
        weight[node] = (degree[node] + shift) ** power + floor + 1e-9
    extra = round((links - whole) * (nodes - whole - 1))  # newcomers that make one more
    for node in range(first, nodes):
        count, wanted = 0, min(whole, node)
        if node > whole and rng.random() * (nodes - node) < extra:
            wanted, extra = wanted + 1, extra - 1
        for _ in range(1 if style == GROWN else wanted):
            total = 0.0
            for other in range(node):
                total += weight[other]
            if style == GROWN:
                for other in range(node):
                    if rng.random() * total < links * weight[other]:
                        chosen[count] = other
                        count += 1
                continue
            left = rng.random() * total
            for other in range(node):
                if weight[other] > 0:
                    chosen[count] = other
                    left -= weight[other]
                    if left < 0:
                        break
            weight[chosen[count]] = 0
            count += 1
        for at in range(count):
            other = chosen[at]
            flip(network, node, other, directed)
            degree[other] += 1
            weight[other] = (degree[other] + shift) ** power + floor
        degree[node] = 0 if directed and style != CLASSIC else count
        weight[node] = (degree[node] + shift) ** power + floor
        edges += count
        if edges > most:
            return edges * nodes // (node + 1)
    return edges


@compiled
def duplication(
    network: Ints, directed: bool, style: int, loss: float, gain: float, most: int, rng: Generator
) -> int:
    """A negative `gain` is none, and discards each copy that is left without a link."""
    nodes, edges, node = network.shape[1], _begin(network, directed), 2
    # A mutation may make a node bind itself. That is no edge, but its copies inherit a link to it.
    found, binds_itself = np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)
    while node < nodes:
        parent, before = int(rng.random() * node), edges
        binds_itself[node] = gain > 0 and rng.random() < gain
        for at in range(neighbours(network, 0, parent, found)):
            if rng.random() >= loss:
                flip(network, node, found[at], directed)
                edges += 1
        if binds_itself[parent] and rng.random() >= loss:
            flip(network, node, parent, directed)
            edges += 1
        other = _gap(gain, rng) - 1
        while other < node:
            if not (binds_itself[parent] if other == parent else linked(network, parent, other)):
                flip(network, node, other, directed)
                edges += 1
            other += _gap(gain, rng)
        if directed and style == GROWN:
            for at in range(neighbours(network, 1, parent, found)):
                if found[at] != node:
                    flip(network, found[at], node, directed)
                    edges += 1
        if edges > most:
            return edges * nodes // (node + 1)
        node += gain >= 0 or edges > before
    return edges


@compiled
def small_world(
    network: Ints, directed: bool, style: int, rewiring: float, links: float, _: int, rng: Generator
) -> int:
    """A ring with `links` edges for each node. A fraction fills part of the next circle."""
    nodes, edges = network.shape[1], 0
    wanted, degree = round(links * nodes), np.zeros(nodes, np.int64)
    for circle in range(math.ceil(links)):
        step = (circle // 2 + 1) * (1 - 2 * (circle % 2)) if directed else circle + 1
        places = nodes // 2 if not directed and 2 * step == nodes else nodes
        for node in range(places):
            if rng.random() * (places - node) < wanted - edges:
                other = (node + step) % nodes
                flip(network, node, other, directed)
                degree[node] += 1
                degree[other] += not directed
                edges += 1
    ring, found = network.copy(), np.zeros(nodes, np.int64)
    for target in range(nodes):
        for at in range(neighbours(ring, 1, target, found)):
            source = found[at]
            if not directed:  # once, and the higher end stays, or that before on the ring
                ahead = (target - source) % nodes
                if source < target if style == CANONICAL else 2 * ahead + (source < target) > nodes:
                    continue
            if degree[source] == nodes - 1 or rng.random() >= rewiring:
                continue
            other = source
            while other == source or linked(network, source, other):
                other = int(rng.random() * nodes)
            flip(network, source, target, directed)
            flip(network, source, other, directed)
            degree[target] -= not directed
            degree[other] += not directed
    return edges


@compiled
def grown_small_world(
    network: Ints, directed: bool, style: int, rewiring: float, _: float, most: int, rng: Generator
) -> int:
    """Newcomers link to the poorly linked. Each link may then move, once for each older node."""
    nodes, edges = network.shape[1], _begin(network, directed)
    degree, found = np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)
    degree[0] = degree[1] = 1
    for node in range(2, nodes):
        mean, count = round(edges * (2 - directed) / node), 0
        for other in range(node):
            if degree[other] < mean:
                flip(network, node, other, directed)
                count += 1
        # After four moves of each link, more would change nothing in distribution.
        passes = int(min(node, 4 / rewiring + 1)) if count < node else 0
        for _turn in range(passes):
            for at in range(neighbours(network, 0, node, found)):
                if rng.random() < rewiring:
                    other = found[at]
                    while linked(network, node, other):
                        other = int(rng.random() * node)
                    flip(network, node, found[at], directed)
                    flip(network, node, other, directed)
        degree[node] = neighbours(network, 0, node, found)
        for at in range(degree[node]):
            degree[found[at]] += not directed
        edges += degree[node]
        if edges > most:
            return edges * nodes // (node + 1)
    return edges


@compiled
def niche(
    network: Ints, directed: bool, style: int, share: float, _: float, most: int, rng: Generator
) -> int:
    """A node eats older nodes (canonical), those lower in the niche (grown) or any (classic)."""
    nodes, edges, lowest, second = network.shape[1], 0, 0, 1
    place = np.zeros(nodes)
    for node in range(nodes):
        place[node] = rng.random()
        if node and place[node] < place[lowest]:
            lowest, second = node, lowest
        elif node and place[node] < place[second]:
            second = node
    if style == GROWN:
        flip(network, lowest, second, False)
        edges = 1 + directed
    for node in range(nodes):
        width = place[node] * (1 - rng.random() ** (2 * share / (1 - 2 * share)))
        low = rng.random() * (place[node] - width / 2)
        high = min(low + width, place[node]) if style == GROWN else low + width
        for other in range(node if style == CANONICAL else nodes):
            inside = (low <= place[other]) & (place[other] <= high)
            if inside and other != node and not linked(network, node, other):
                flip(network, node, other, directed)
                edges += 1
        if edges > most:
            return edges * nodes // (node + 1)
    return edges


@compiled
def first_linked(larger: Ints, network: Ints, directed: bool) -> int:
    """Copy what `larger` was when it had enough linked nodes to fill `network`; 0 if it never had.

    This is what an edge list shows of a network: the nodes without an edge are missing.
    """
    size, count, edges = larger.shape[1], 0, 0
    place, found = np.zeros(size, np.int64), np.zeros(size, np.int64)  # places count from 1
    for node in range(size):
        for side in range(1 + directed):
            for at in range(neighbours(larger, side, node, found)):
                other = found[at]
                needed = (place[node] == 0) + (place[other] == 0)
                if other > node or count + needed > network.shape[1]:
                    continue
                for end in (node, other):
                    if not place[end]:
                        count += 1
                        place[end] = count
                source, target = (other, node) if side else (node, other)
                flip(network, place[source] - 1, place[target] - 1, directed)
                edges += 1
        if count == network.shape[1]:
            return edges
    return 0
