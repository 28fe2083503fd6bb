"""Expectation-maximisation of BIC: each step also chooses the order and the covariance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.modules.curves import Basis
from tidenet.methods.modules.gaps import Gaps, Guesses, Products, add_gaps, skip_gaps
from tidenet.methods.modules.likelihood import ByShape, Likelihood, Weights
from tidenet.methods.modules.noise import Autoregression, Noise, free_noise
from tidenet.methods.parts import blocks

BLOCK_CELLS = 40_000  # a block's working arrays stay in the processor's cache
MOST_STEPS = 300
ALIKE = 0.04  # two shapes are alike while their correlation is within this of 1
BORROWED = 2.0  # how many members' worth of strength a module takes from the modules at large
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
    allows_full: bool  # whether BIC may choose a free covariance
    likelihood: Likelihood
    blur: float = 0.0  # variance of white noise that is added to the covariance

    @property
    def level_free(self) -> bool:
        return self.autoregression.level is not None

    @property
    def by_shape(self) -> bool:
        return isinstance(self.likelihood, ByShape)


@dataclass(frozen=True)
class Mixture:
    shares: Floats  # modules; by shape, what they leave of 1 is variables that are noise alone
    curves: Floats  # modules x times
    noise: Noise
    terms: Ints  # modules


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
    order: int  # the highest among the curves
    parameters: int
    bic: float
    cost: float  # what EM lowers: BIC, and the penalty that stands for `Problem.blur`
    used: int  # how many modules are some variable's most probable one
    converged: bool = True  # false if EM ran out of steps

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
    """Run EM until a step gains less than `tolerance` per variable, or would empty a module.

    By shape, a step can lose through pooled strengths or a lone member. It is then not taken.
    """
    fit, moments = expect(problem, start)
    for _ in range(MOST_STEPS):
        mixture = maximise(problem, moments, fit.mixture.noise)
        after, moments = expect(problem, _rescaled(mixture) if problem.by_shape else mixture)
        gain = fit.cost - after.cost
        if gain < 0 or after.used < fit.used:
            return fit
        fit = after
        if gain < tolerance * problem.count:
            return fit
    return replace(fit, converged=False)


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
        if wins.min() < 2:
            wins += np.bincount(weights.memberships.argmax(axis=1), minlength=k)
        sums += weights.pull.T @ guesses.filled
        sized = guesses.filled * weights.size[:, None]
        scatter += sized.T @ sized
        if len(block.gaps.times):
            add_gaps(block.gaps, guesses, weights.pull, weights.mass, sums, scatter)

    parameters = int(mixture.terms.sum()) + k - 1 + mixture.noise.parameters
    if problem.by_shape:
        # A curve drawn through a lone variable matches its shape perfectly, whatever that is.
        parameters += int(mixture.terms[wins == 1].sum())
    bic = parameters * np.log(problem.count) - 2 * log_likelihood
    cost = bic + problem.count * problem.blur * mixture.noise.precision.trace()
    order, used = problem.basis.order(mixture.terms), int((wins > 0).sum())
    fit = Fit(mixture, float(log_likelihood), order, parameters, bic, cost, used)
    return fit, Moments(members, mass, sums, (scatter + scatter.T) / 2)


def maximise(problem: Problem, moments: Moments, noise: Noise) -> Mixture:
    """The best curves under the noise so far, then the best noise around those curves."""
    count, price = problem.count, np.log(problem.count)
    members, mass = np.maximum(moments.members, 1e-12), np.maximum(moments.mass, 1e-12)
    means = moments.sums / mass[:, None]
    curves, terms = problem.basis.fit(means, mass, noise.precision, price)

    k, times = curves.shape
    misfit = means - curves
    scatter = (moments.scatter - moments.sums.T @ means + (misfit.T * mass) @ misfit) / count
    floor = NOISE_FLOOR * moments.scatter.trace() / (count * times)
    scatter.flat[:: times + 1] += floor + problem.blur
    noise = problem.autoregression.fit(scatter)
    # With few variables for its size, a free covariance is nearly singular and fools BIC.
    if problem.allows_full and count - k >= 3 * times:
        free = free_noise(scatter, problem.level_free)
        noise = min(noise, free, key=lambda candidate: candidate.bic(scatter, count, price))
    if problem.by_shape:
        curves = _with_pooled_lengths(curves, noise.precision, members, mass)
    return Mixture(members / count, curves, noise, terms)


def _rescaled(mixture: Mixture) -> Mixture:
    """The same mixture of shapes in a unit near its noise, as the unit would drift and overflow."""
    noise, times = mixture.noise, mixture.curves.shape[1]
    factor = noise.precision.trace() / times
    log_determinant = noise.log_determinant + (times - 1) * np.log(factor)
    noise = replace(noise, precision=noise.precision / factor, log_determinant=log_determinant)
    return replace(mixture, curves=mixture.curves * np.sqrt(factor), noise=noise)


def _with_pooled_lengths(
    curves: Floats, precision: Floats, members: Floats, mass: Floats
) -> Floats:
    """Set each curve's length to its members' typical strength, pooled over similar shapes.

    Without pooling, one shape would split into a module of strong and one of weak members.
    """
    products = curves @ precision @ curves.T
    squares = np.maximum(products.diagonal(), 1e-100)
    likeness = np.exp((products / np.sqrt(np.outer(squares, squares)) - 1) / ALIKE)
    weights = members * (likeness + BORROWED / members.sum())
    pooled = np.exp(weights @ np.log(squares * mass / members) / weights.sum(axis=1))
    return curves * np.sqrt(pooled / squares)[:, None]
