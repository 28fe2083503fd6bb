"""Networks as bit sets, so that the neighbours that two nodes share are counted 64 at a time.

A network has the shape (2, nodes, words): each node's targets, then each node's sources.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.compiled import compiled


def blank(count: int, nodes: int) -> Ints:
    return np.zeros((count, 2, nodes, -(-nodes // 64)), dtype=np.int64)


def packed(adjacency: Bools) -> Ints:
    network = blank(1, len(adjacency))[0]
    octets = np.packbits([adjacency, adjacency.T], axis=-1, bitorder="little")
    network.view(np.uint8)[..., : octets.shape[-1]] = octets
    return network


def unpacked(networks: Ints) -> Bools:
    """Adjacency matrices, with sources in rows."""
    octets = networks[..., 0, :, :].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=networks.shape[-2], bitorder="little").view(bool)


def _count_ones(_: object, word: Any) -> Any:  # noqa: ANN401
    return word(word), lambda context, builder, signature, words: builder.ctpop(words[0])


ones = intrinsic(_count_ones)


@compiled
def linked(network: Ints, source: int, target: int) -> int:
    return (network[0, source, target >> 6] >> (target & 63)) & 1


@compiled
def flip(network: Ints, source: int, target: int, directed: bool) -> None:
    """Add the edge, or remove it if it is there."""
    network[0, source, target >> 6] ^= 1 << (target & 63)
    network[1, target, source >> 6] ^= 1 << (source & 63)
    if not directed:
        network[0, target, source >> 6] ^= 1 << (source & 63)
        network[1, source, target >> 6] ^= 1 << (target & 63)


@compiled
def neighbours(network: Ints, side: int, node: int, found: Ints) -> int:
    """List the node's targets (side 0) or sources (side 1) in `found`, and count them."""
    count = 0
    for at in range(network.shape[2]):
        word = network[side, node, at]
        while word:
            found[count] = 64 * at + ones(~word & (word - 1))
            word &= word - 1
            count += 1
    return count
