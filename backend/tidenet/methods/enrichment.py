"""Whether groups hold more members of a set than chance would put there."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tidenet.methods.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Enrichment:
    """Groups x sets."""

    overlap: Ints
    expected: Floats
    p_value: Floats
    q_value: Floats


def membership(groups: list[Ints], background: int) -> "csr_array":
    from scipy.sparse import csr_array

    bounds = np.cumsum([0, *map(len, groups)])
    ones = np.ones(bounds[-1], np.int64)
    return csr_array((ones, np.concatenate(groups), bounds), shape=(len(groups), background))


def enrich(groups: list[Ints], sets: list[Ints], background: int) -> Enrichment:
    """One-sided hypergeometric tests, with Benjamini and Hochberg's control over all of them."""
    from scipy.stats import false_discovery_control, hypergeom

    overlap = (membership(groups, background) @ membership(sets, background).T).toarray()
    sizes, marked = (np.array([*map(len, each)]) for each in (groups, sets))
    p_value = np.ones(overlap.shape)
    for size, counts, row in zip(sizes, overlap, p_value, strict=True):
        # Many sets agree in size and overlap.
        cases, case = np.unique(marked * (size + 1) + counts, return_inverse=True)
        set_size, count = np.divmod(cases, size + 1)
        row[:] = hypergeom.sf(count - 1, background, set_size, size).clip(0, 1)[case]
    q_value = false_discovery_control(p_value, axis=None).reshape(p_value.shape)
    return Enrichment(overlap, np.outer(sizes, marked) / background, p_value, q_value)
