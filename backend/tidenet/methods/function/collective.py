"""The classic methods. Each scores some nodes from the labels of those that are shown."""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.function.logistic import fit_logistic, log_odds, sample_pairs
from tidenet.methods.function.problem import FAINTEST, Problem, Scores, Singles, shares

ONWARD, DIFFUSION_STEPS = 0.7, 20
ANNEALING, MOST_RELAXATIONS, SETTLED = 0.99, 100, 1e-3
MOST_SWEEPS, GROUPS = 20, 4


def balanced(links: csr_array) -> csr_array:
    """Each weight over the root of the degrees at its two ends, so that hubs do not drown all."""
    scale = diags_array(np.maximum(links.sum(axis=1), FAINTEST) ** -0.5)
    return (scale @ links @ scale).tocsr()


def vote(problem: Problem, shown: Bools, asked: Ints) -> Scores:
    """The weighted share of the labelled neighbours that carry each label."""
    return _counted(problem.links[asked] @ problem.ballots(shown), problem.base_rates(shown))


def diffusion(problem: Problem, shown: Bools, asked: Ints) -> Scores:
    """The same share among all that a walk with restart reaches (Zhou et al., 2004)."""
    step, wave = ONWARD * balanced(problem.links), problem.ballots(shown)
    arrived = np.zeros_like(wave[asked])
    for _ in range(DIFFUSION_STEPS):
        wave = step @ wave
        arrived += wave[asked]
    return _counted(arrived, problem.base_rates(shown))


def relaxation(problem: Problem, shown: Bools, asked: Ints) -> Scores:
    """Each open node moves to the mean of its neighbours' beliefs (Macskassy and Provost, 2007).

    The last column of the beliefs tracks how much of them comes from known labels. The rest is
    still the base rate that they started from.
    """
    free = np.flatnonzero(~shown)
    rows = problem.links[free]
    rows = diags_array(1 / np.maximum(rows.sum(axis=1), FAINTEST)) @ rows
    fixed, among = rows @ problem.ballots(shown), rows[:, free]
    beliefs = np.zeros_like(fixed)
    for turn in range(MOST_RELAXATIONS):
        change = ANNEALING**turn * (fixed + among @ beliefs - beliefs)
        beliefs += change
        if np.abs(change).max(initial=0) < SETTLED:
            break
    found = beliefs[np.searchsorted(free, asked)]
    rest = np.maximum(1 - found[:, -1:], 0) * problem.base_rates(shown)
    return Scores(found[:, :-1] + rest, found[:, -1] > FAINTEST)


def iterative(problem: Problem, shown: Bools, asked: Ints) -> Scores:
    """Learn labels from the neighbours' labels, then let guesses count as labels until they
    settle (Sen et al., 2008)."""
    ballots, rates = problem.ballots(shown), problem.base_rates(shown)
    votes = problem.links[np.flatnonzero(shown)] @ ballots
    pairs = sample_pairs(problem.labels[shown], shares(votes, rates), problem.seed)
    model = fit_logistic(_local(votes, rates)[:, pairs.nodes, pairs.labels], pairs, penalty=1)

    def classify(rows: csr_array) -> Scores:
        votes = rows @ ballots
        return Scores(expit(np.tensordot(model, _local(votes, rates), 1)), votes[:, -1] > 0)

    # Groups take turns, as two neighbours that change at once may swap labels for ever.
    free = np.random.default_rng(problem.seed).permutation(np.flatnonzero(~shown))
    groups = [(nodes, problem.links[nodes]) for nodes in np.array_split(free, GROUPS)]
    for _ in range(MOST_SWEEPS):
        before = ballots[free] > 0
        for nodes, rows in groups:
            found = classify(rows)
            is_best = np.arange(len(rates)) == found.values.argmax(axis=1)[:, None]
            guess = is_best if problem.is_exclusive else is_best | (found.values >= 0.5)
            # Were a doubtful guess to count in full, the commonest label would sweep the network.
            trust = found.values.max(axis=1) * found.informed
            ballots[nodes] = np.c_[guess, found.informed] * trust[:, None]
        if np.array_equal(before, ballots[free] > 0):
            break
    return classify(problem.links[asked])


def _counted(votes: Singles, rates: Singles) -> Scores:
    """Of labels with equal shares, the commoner one leads."""
    return Scores(0.999 * shares(votes, rates) + 0.001 * rates, votes[:, -1] > FAINTEST)


def _local(votes: Singles, rates: Singles) -> Singles:
    smoothed = (votes[:, :-1] + rates) / (votes[:, -1:] + 1)
    features = log_odds(smoothed), smoothed, log_odds(rates), np.float32(1)
    return np.stack(np.broadcast_arrays(*features))
