"""What every method is given, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tidenet.methods.arrays import Bools, Ints

Singles = NDArray[np.float32]  # halves the memory and time of the products with all labels

FOLDS = 10
UNLABELLED = -1
# No vote is so faint that it is lost in single precision, except after very many steps.
FAINTEST = 1e-30


@dataclass(frozen=True)
class Layer:
    """One way in which nodes are linked. No node is linked to itself."""

    links: csr_array  # symmetric, with a mean weight of 1
    arrows: csr_array | None = None  # the same with sources in rows, if links have a direction


@dataclass(frozen=True)
class Problem:
    layers: tuple[Layer, ...]
    labels: Bools  # nodes x labels
    folds: Ints  # of each node, or UNLABELLED
    seed: int

    @cached_property
    def links(self) -> csr_array:
        """All layers in one, each with the same total weight."""
        largest = max(layer.links.nnz for layer in self.layers)
        scaled = [layer.links * (largest / max(layer.links.nnz, 1)) for layer in self.layers]
        return sum(scaled[1:], scaled[0])

    @cached_property
    def is_exclusive(self) -> bool:
        return bool(self.labels.sum(axis=1).max() == 1)

    @property
    def unlabelled(self) -> Ints:
        return np.flatnonzero(self.folds == UNLABELLED)

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    def shown(self, hidden: int = UNLABELLED) -> Bools:
        """The nodes whose labels may be used while a fold is hidden."""
        return np.isin(self.folds, [hidden, UNLABELLED], invert=True)

    def ballots(self, voters: Bools, labels: slice = slice(None)) -> Singles:
        """The voters' labels, and a last column that counts the voters."""
        return np.c_[self.labels[:, labels] & voters[:, None], voters].astype(np.float32)

    def base_rates(self, voters: Bools) -> Singles:
        rates: Singles = self.labels[voters].mean(axis=0, dtype=np.float32)
        return rates

    def held_out_rates(self, nodes: Ints) -> Singles:
        """For each labelled node, the base rates with its fold hidden."""
        by_fold = [self.base_rates(self.shown(fold)) for fold in range(self.fold_count)]
        return np.array(by_fold)[self.folds[nodes]]


@dataclass(frozen=True)
class Scores:
    """A method's raw opinion of some nodes."""

    values: Singles  # nodes x labels, from 0 to 1
    informed: Bools  # whether any known label was within the method's reach


def pose(layers: tuple[Layer, ...], labels: Bools, seed: int) -> Problem:
    """Deal the labelled nodes into folds by their rarest label, so that folds are alike."""
    known = np.random.default_rng(seed).permutation(np.flatnonzero(labels.any(axis=1)))
    rare_first = np.argsort(labels.sum(axis=0), kind="stable")
    rarest = labels[known][:, rare_first].argmax(axis=1)
    folds = np.full(len(labels), UNLABELLED)
    folds[known[np.argsort(rarest, kind="stable")]] = np.arange(len(known)) % FOLDS
    return Problem(layers, labels, folds, seed)


def shares(votes: Singles, rates: Singles) -> Singles:
    """Each label's share of the ballots that arrived, or its base rate where none did."""
    turnout = votes[..., -1:]
    return np.where(turnout > FAINTEST, votes[..., :-1] / np.maximum(turnout, FAINTEST), rates)
