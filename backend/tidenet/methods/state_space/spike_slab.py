"""Each target's plausible supports under a spike-and-slab prior, by beam search.

A weight is 0, or follows a moment prior: a normal density times the weight's square (Johnson and
Rossell, 2010). It has no mass near 0, so a faint weight counts against its source. Weights and
noise integrate out, with the factor of each weight taken by itself.
"""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.state_space.regression import Regression

_PLAUSIBLE = 0.05  # a support's probability, over that of its target's best
_WORTHWHILE = 0.4  # the probability from which a source is expected to raise the F1 score
_PATIENCE = 2  # sizes tried beyond a target's best


@dataclass(frozen=True)
class Level:
    """Supports of one size."""

    members: Ints  # targets x supports x size
    evidence: Floats  # targets x supports: the log marginal likelihood, or -inf in spare places

    def total(self, by_candidate: Floats) -> Floats:
        return by_candidate[_rows(self.members), self.members].sum(axis=2)

    def scores(self, log_odds: Floats) -> Floats:
        return self.evidence + self.total(log_odds)

    def best(self, log_odds: Floats, count: int) -> "Level":
        order = np.argsort(-self.scores(log_odds), axis=1, kind="stable")[:, :count]
        return Level(self.members[_rows(order), order], self.evidence[_rows(order), order])


def explore(regression: Regression, log_odds: Floats, width: int) -> list[Level]:
    """Grow the best supports by one source at a time, then shrink the best again."""
    targets = len(log_odds)
    levels = [assess(regression, np.zeros((targets, 1, 0), np.int64), np.ones((targets, 1), bool))]
    record, best_size = levels[0].evidence[:, 0], np.zeros(targets, np.int64)
    while len(
        rows := np.flatnonzero(len(levels) <= np.minimum(best_size + _PATIENCE, regression.most))
    ):
        last = Level(levels[-1].members[rows], levels[-1].evidence[rows])
        grown = _grow(
            regression.take(rows), log_odds[rows], last.best(log_odds[rows], width), width
        )
        members = np.zeros((targets, *grown.members.shape[1:]), np.int64)
        evidence = np.full(members.shape[:2], -np.inf)
        members[rows], evidence[rows] = grown.members, grown.evidence
        levels.append(Level(members, evidence))
        score = levels[-1].scores(log_odds).max(axis=1)
        best_size[score > record] = len(levels) - 1
        record = np.maximum(record, score)
    for size in range(len(levels) - 2, 1, -1):
        larger, level = levels[size + 1].best(log_odds, 1), levels[size]
        fewer = larger.members[:, 0, np.nonzero(~np.eye(size + 1, dtype=bool))[1].reshape(-1, size)]
        is_known = (fewer[:, :, None] == level.members[:, None]).all(axis=3)
        is_new = ~(is_known & np.isfinite(level.evidence)[:, None]).any(axis=2)
        added = assess(regression, fewer, is_new & np.isfinite(larger.evidence))
        levels[size] = Level(
            np.hstack([level.members, fewer]), np.hstack([level.evidence, added.evidence])
        )
    return levels


@dataclass(frozen=True)
class Posterior:
    support: Bools  # targets x candidates: the plausible one that agrees best with `inclusion`
    inclusion: Floats  # likewise: each candidate's probability, over all supports
    sizes: Floats  # how many targets are expected to have each number of sources


def weigh(levels: list[Level], log_odds: Floats, by_size: Floats) -> Posterior:
    """`by_size` is added to the log prior of a support of each size."""
    scores = [level.scores(log_odds) + by_size[size] for size, level in enumerate(levels)]
    top = np.max([score.max(axis=1) for score in scores], axis=0)
    shares = [np.exp(score - top[:, None]) for score in scores]
    total = sum(share.sum(axis=1, keepdims=True) for share in shares)
    support, inclusion = np.zeros(log_odds.shape, np.bool_), np.zeros(log_odds.shape)
    sizes = np.zeros(len(by_size))
    for size, (level, share) in enumerate(zip(levels, shares, strict=True)):
        np.add.at(inclusion, (_rows(level.members), level.members), (share / total)[..., None])
        sizes[size] = np.sum(share / total)

    # Thresholds alone could choose all of several look-alikes, or none.
    worths = [
        np.where(share >= _PLAUSIBLE, level.total(inclusion - _WORTHWHILE), -np.inf)
        for level, share in zip(levels, shares, strict=True)
    ]
    best_size = np.argmax([worth.max(axis=1) for worth in worths], axis=0)
    for size, (level, worth) in enumerate(zip(levels, worths, strict=True)):
        rows = np.flatnonzero(best_size == size)
        support[rows[:, None], level.members[rows, worth[rows].argmax(axis=1)]] = True
    return Posterior(support, inclusion.clip(max=1), sizes)


def _rows(like: Ints) -> Ints:
    return np.arange(len(like)).reshape(-1, *[1] * (like.ndim - 1))


def _ridge(regression: Regression) -> Floats:
    """The noise variance over the slab's. A weight is typically as large as its target's shocks,
    but the slab stays wide enough for a smooth variable's own past."""
    return 3 * (4 * regression.noise).clip(1e-4, 1)[:, None, None]


def _fit(regression: Regression, members: Ints) -> tuple[Floats, Floats, Floats]:
    """Of each support: the inverse of its ridged Gram matrix, its weights and its errors."""
    gram = regression.gram[members[..., None], members[..., None, :]]
    ridge = _ridge(regression)[..., None] * np.eye(members.shape[2])
    inverse = np.linalg.inv(gram + ridge).astype(np.float64, copy=False)
    cross = regression.cross[_rows(members), members]
    weights = np.einsum("tskl,tsl->tsk", inverse, cross)
    errors = regression.squares[:, None] - np.einsum("tsk,tsk->ts", weights, cross)
    return inverse, weights, errors.clip(1e-12)


def assess(regression: Regression, members: Ints, is_valid: Bools) -> Level:
    inverse, weights, errors = _fit(regression, members)
    ridge, cases = _ridge(regression), regression.cases
    log_det = np.linalg.slogdet(ridge[..., None] * inverse)[1]
    moments = ridge * (cases * weights**2 / errors[..., None] + np.einsum("tskk->tsk", inverse))
    evidence = (log_det - cases * np.log(errors)) / 2 + np.log(moments).sum(axis=2)
    return Level(members, np.where(is_valid, evidence, -np.inf))


def _grow(regression: Regression, log_odds: Floats, beam: Level, width: int) -> Level:
    """The additions that promise most under a normal slab, each support once."""
    inverse, weights, errors = _fit(regression, beam.members)
    gram, ridge = regression.gram[beam.members], _ridge(regression)
    unexplained = regression.cross[:, None] - np.einsum("tsk,tskc->tsc", weights, gram)
    own = regression.gram.diagonal() - np.einsum("tskc,tskc->tsc", inverse @ gram, gram) + ridge
    left = (1 - unexplained**2 / (own * errors[..., None])).clip(1e-12)
    promise = beam.scores(log_odds)[..., None] + log_odds[:, None]
    promise -= (regression.cases * np.log(left) + np.log(own.clip(1e-12))) / 2
    np.put_along_axis(promise, beam.members, -np.inf, axis=2)
    promise = promise.reshape(len(promise), -1)

    count = min(3 * width, promise.shape[1])
    picks = np.argpartition(-promise, count - 1, axis=1)[:, :count]
    parents, entrants = np.divmod(picks, log_odds.shape[1])
    members = np.sort(np.dstack([beam.members[_rows(picks), parents], entrants]), axis=2)
    is_valid = np.isfinite(promise[_rows(picks), picks])
    order = np.lexsort((~is_valid, *members.transpose(2, 0, 1)), axis=1)
    members, is_valid = members[_rows(order), order], is_valid[_rows(order), order]
    is_valid[:, 1:] &= (members[:, 1:] != members[:, :-1]).any(axis=2)
    return assess(regression, members, is_valid)
