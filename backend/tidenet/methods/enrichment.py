"""Whether groups hold more members of a set than chance would put there."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.false_discovery import q_values

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Enrichment:
    """Groups x sets."""

    overlap: Ints
    set_size: Ints  # within the group's background
    expected: Floats
    p_value: Floats
    q_value: Floats


def membership(groups: list[Ints], background: int) -> "csr_array":
    from scipy.sparse import csr_array

    bounds = np.cumsum([0, *map(len, groups)])
    ones = np.ones(bounds[-1], np.int64)
    return csr_array((ones, np.concatenate(groups), bounds), shape=(len(groups), background))


def enrich(groups: list[Ints], sets: list[Ints], background: int, barred: list[Ints]) -> Enrichment:
    """One-sided hypergeometric tests, with Benjamini and Hochberg's control over all of them.

    What is `barred` from a group could not have been drawn, so it is not in its background.
    """
    from scipy.stats import hypergeom

    in_sets = membership(sets, background).T
    overlap = (membership(groups, background) @ in_sets).toarray()
    set_sizes = np.array([*map(len, sets)]) - (membership(barred, background) @ in_sets).toarray()
    sizes, pools = np.array([*map(len, groups)]), background - np.array([*map(len, barred)])
    p_value = np.ones(overlap.shape)
    for size, pool, marked, counts, row in zip(
        sizes, pools, set_sizes, overlap, p_value, strict=True
    ):
        # Many sets agree in size and overlap.
        cases, case = np.unique(marked * (size + 1) + counts, return_inverse=True)
        set_size, count = np.divmod(cases, size + 1)
        row[:] = hypergeom.sf(count - 1, pool, set_size, size).clip(0, 1)[case]
    q_value = q_values(p_value)
    return Enrichment(overlap, set_sizes, set_sizes * (sizes / pools)[:, None], p_value, q_value)
