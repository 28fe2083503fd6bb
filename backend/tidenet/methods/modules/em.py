"""Expectation-maximisation of BIC: each step also chooses the order and the covariance."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.modules.curves import Basis
from tidenet.methods.modules.gaps import Gaps, Guesses, Products, add_gaps, skip_gaps
from tidenet.methods.modules.likelihood import ByShape, Likelihood, Weights
from tidenet.methods.modules.noise import Autoregression, Covariance, Noise, free_noise
from tidenet.methods.parts import blocks

BLOCK_CELLS = 40_000  # a block's working arrays stay in the processor's cache
MOST_STEPS = 300
NOISE_FLOOR = 1e-8  # share of the data's variance; keeps noise-free data finite


@dataclass(frozen=True)
class Block:
    values: Floats  # variables x times, zero in the gaps
    seen: Ints  # variables
    gaps: Gaps


@dataclass(frozen=True)
class Problem:
    blocks: list[Block]
    count: int  # of variables
    basis: Basis
    autoregression: Autoregression
    covariance: Covariance | None  # None lets BIC choose
    likelihood: Likelihood

    @property
    def by_shape(self) -> bool:
        return isinstance(self.likelihood, ByShape)


@dataclass(frozen=True)
class Mixture:
    shares: Floats  # modules
    curves: Floats  # modules x times
    noise: Noise
    order: int
    parameters: int


@dataclass(frozen=True)
class Moments:
    """Expected sums over the variables (see `Weights`)."""

    members: Floats  # modules
    mass: Floats  # modules
    sums: Floats  # modules x times
    scatter: Floats  # times x times


@dataclass(frozen=True)
class Fit:
    mixture: Mixture
    log_likelihood: float
    bic: float
    used: int  # how many modules are some variable's most probable one

    @property
    def k(self) -> int:
        return len(self.mixture.shares)


def in_blocks(values: Floats) -> list[Block]:
    rows = max(BLOCK_CELLS // values.shape[1], 128)
    pieces = [values[part] for part in blocks(len(values), rows)]
    return [
        Block(np.nan_to_num(piece), np.isfinite(piece).sum(axis=1), Gaps.of(np.isnan(piece)))
        for piece in pieces
    ]


def improve(problem: Problem, tolerance: float, start: Mixture) -> Fit:
    """Run EM until a step gains less than `tolerance` in BIC, or would empty a module."""
    fit, moments = expect(problem, start)
    for _ in range(MOST_STEPS):
        after, moments = expect(problem, maximise(problem, moments, fit.mixture.noise))
        gain = fit.bic - after.bic
        if gain < 0 or after.used < fit.used:
            break
        fit = after
        if gain < tolerance:
            break
    return fit


def weigh(problem: Problem, mixture: Mixture) -> Iterator[tuple[Block, Guesses, Weights]]:
    """The posterior of each block of variables."""
    precision, k = mixture.noise.precision, len(mixture.shares)
    weighed_curves = precision @ mixture.curves.T
    lengths = np.vecdot(mixture.curves, weighed_curves.T)
    for block in problem.blocks:
        (count, times), gaps = block.values.shape, len(block.gaps.times)
        weighed_rows = block.values @ precision
        products = Products(
            np.vecdot(block.values, weighed_rows),
            block.values @ weighed_curves,
            np.repeat(lengths[None], count, axis=0),
            np.full(count, mixture.noise.log_determinant),
        )
        guesses = Guesses(
            block.values.copy() if gaps else block.values,
            np.zeros((gaps, k)),
            np.empty((gaps, times - block.seen.min())),
        )
        if gaps:
            skip_gaps(block.gaps, precision, weighed_rows, weighed_curves, products, guesses)
        yield block, guesses, problem.likelihood.weigh(products, block.seen, mixture.shares)


def expect(problem: Problem, mixture: Mixture) -> tuple[Fit, Moments]:
    k, times = mixture.curves.shape
    members, mass, wins = np.zeros((3, k))
    sums, scatter = np.zeros((k, times)), np.zeros((times, times))
    log_likelihood = 0.0
    for block, guesses, weights in weigh(problem, mixture):
        log_likelihood += weights.log_likelihood
        ones = np.ones(len(block.seen))
        members += ones @ weights.memberships
        mass += ones @ weights.mass
        if not wins.all():
            wins += np.bincount(weights.memberships.argmax(axis=1), minlength=k)
        sums += weights.pull.T @ guesses.filled
        sized = guesses.filled * weights.size[:, None]
        scatter += sized.T @ sized
        if len(block.gaps.times):
            add_gaps(block.gaps, guesses, weights.pull, weights.mass, sums, scatter)
    bic = mixture.parameters * np.log(problem.count) - 2 * log_likelihood
    fit = Fit(mixture, float(log_likelihood), float(bic), int(np.count_nonzero(wins)))
    return fit, Moments(members, mass, sums, (scatter + scatter.T) / 2)


def maximise(problem: Problem, moments: Moments, noise: Noise) -> Mixture:
    """The best curves under the noise so far, then the best noise around those curves."""
    count, price = problem.count, np.log(problem.count)
    members, mass = np.maximum(moments.members, 1e-12), np.maximum(moments.mass, 1e-12)
    means = moments.sums / mass[:, None]
    curves, order, terms = problem.basis.fit(means, mass, noise.precision, price)

    k, times = curves.shape
    misfit = means - curves
    scatter = (moments.scatter - moments.sums.T @ means + (misfit.T * mass) @ misfit) / count
    scatter.flat[:: times + 1] += NOISE_FLOOR * moments.scatter.trace() / (count * times)
    candidates = []
    if problem.covariance != "full":
        candidates.append(problem.autoregression.fit(scatter))
    # With few variables for its size, a free covariance is nearly singular and fools BIC.
    if problem.covariance == "full" or (problem.covariance is None and count - k >= 3 * times):
        candidates.append(free_noise(scatter, problem.by_shape))
    noise = min(candidates, key=lambda candidate: candidate.bic(scatter, count, price))

    parameters = k * terms + k - 1 + noise.parameters
    if problem.by_shape:
        # Modules differ in shape only, so all curves get one length. The noise sets no scale.
        lengths = np.maximum(np.vecdot(curves @ noise.precision, curves), 1e-200)
        curves *= np.sqrt(mass @ lengths / count / lengths)[:, None]
        parameters -= k - 1
    return Mixture(members / members.sum(), curves, noise, order, parameters)
