"""The default method: learn from simulated networks of the target's size and density."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.mechanism.bits import packed
from tidenet.methods.mechanism.classifier import log_likelihoods
from tidenet.methods.mechanism.forms import MECHANISMS, Form, Size
from tidenet.methods.mechanism.sampling import Sample, samples
from tidenet.methods.mechanism.statistics import statistics
from tidenet.methods.mechanism.verdicts import Verdict, rank_p_value
from tidenet.methods.parts import Parts

_PEERS = 199  # simulated networks among which the target is ranked
# The draws are few and were shifted by a fitted slope, so their middle 90% would cover less.
_INTERVAL = (0.03, 0.97)
_FIRST_LOOK = 100  # networks after which most forms are plainly out
_FAR = 3.0  # a form is out of the race when the target is this much stranger than all of them


@dataclass(frozen=True)
class _Fit:
    sample: Sample
    adjusted: Floats  # statistics at the target's density
    p_value: float
    strangeness: float  # the target's, against the greatest of a simulated network
    settings: Floats
    plausible: Floats  # draws of the parameter


def classify(
    adjacency: Bools, size: Size, forms: list[Form], simulations: int, seed: int, parts: Parts
) -> list[Verdict]:
    target = statistics(packed(adjacency)[None], size.directed)[0]
    fit = partial(_fit, target=target, size=size, simulations=simulations, seed=seed)
    fits = parts.map(fit, forms, "Simulating networks")
    probability = _probabilities(fits, target, seed)
    verdicts = []
    for mechanism in dict.fromkeys(form.mechanism for form in forms):
        own = [at for at, form in enumerate(forms) if form.mechanism == mechanism]
        best = fits[max(own, key=lambda at: (probability[at], -fits[at].strangeness))]
        verdicts.append(
            Verdict(
                best.sample.form,
                float(probability[own].sum()),
                max(fits[at].p_value for at in own),  # to be rejected, it must be in every form
                best.settings,
                _interval([fits[at] for at in own], probability[own], best),
                best.sample.settings[: len(best.adjusted), 0],
                best.adjusted,
            )
        )
    return verdicts


def _interval(fits: list[_Fit], probability: Floats, best: _Fit) -> tuple[float, float] | None:
    """Over the forms of one mechanism, as they may need different values to look alike."""
    if not best.sample.usable:
        return None
    shares = probability if probability.any() else [fit is best for fit in fits]
    counts = [len(fit.plausible) for fit in fits]
    weights = np.repeat(shares / np.maximum(counts, 1), counts)
    draws = np.concatenate([fit.plausible for fit in fits])
    low, high = np.quantile(draws, _INTERVAL, weights=weights, method="inverted_cdf")
    return float(min(low, best.settings[0])), float(max(high, best.settings[0]))


def _fit(form: Form, target: Floats, size: Size, simulations: int, seed: int) -> _Fit:
    rng = np.random.default_rng([seed, MECHANISMS.index(form.mechanism), form.style])
    for drawn in samples(form, size, (_FIRST_LOOK, simulations), rng):
        fit = _judge(drawn, target, size)
        if fit.strangeness > _FAR:
            break
    return fit


def _judge(drawn: Sample, target: Floats, size: Size) -> _Fit:
    if not drawn.usable:
        nothing = np.zeros((0, len(target)))
        return _Fit(drawn, nothing, drawn.share_near, np.inf, drawn.nearest, np.zeros(0))
    adjusted = drawn.at_target_density()
    fitted, estimate = _regress(drawn, target)

    # The target is ranked among the networks that lead to much the same estimate. This is what
    # allows for the fitting: they suit that estimate just as well as the target does.
    order = np.argsort(np.abs(fitted[:, 0] - estimate[0]), kind="stable")
    scores = _strangeness(np.vstack([target, adjusted[order[:_PEERS]]]), size.nodes)

    alike = order[: max(len(order) // 4, 30)]
    plausible = _shifted(drawn.settings[alike], fitted[alike] - estimate)
    plausible = plausible.clip(0, [drawn.form.parameter.high, np.inf])
    settings = np.median(plausible, axis=0)
    strangeness = scores[0] / (np.quantile(scores[1:], 0.99) + 1e-9)
    return _Fit(drawn, adjusted, rank_p_value(scores), strangeness, settings, plausible[:, 0])


def _regress(drawn: Sample, target: Floats) -> tuple[Floats, Floats]:
    """Settings as the statistics tell them: of each network when left out, and of the target."""
    rows = np.column_stack([drawn.statistics, drawn.excess])
    centre, scale = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    rows, row = (rows - centre) / scale, (np.r_[target, 0] - centre) / scale
    mean = drawn.settings.mean(axis=0)
    solved = np.linalg.solve(rows.T @ rows + 5 * np.eye(len(row)), rows.T)
    slopes, leverage = solved @ (drawn.settings - mean), np.sum(rows * solved.T, axis=1)
    errors = (drawn.settings - mean - rows @ slopes) / (1 - leverage - 1 / len(rows))[:, None]
    fitted = drawn.settings - errors
    return fitted, np.clip(mean + row @ slopes, fitted.min(axis=0), fitted.max(axis=0))


def _shifted(settings: Floats, offsets: Floats) -> Floats:
    """What the settings would be, had each network led to the very estimate of the target."""
    centred = offsets - offsets.mean(axis=0)
    slopes = (centred * settings).sum(axis=0) / ((centred**2).sum(axis=0) + 1e-18)
    return settings - slopes.clip(0, 1.5) * offsets


def _strangeness(rows: Floats, nodes: int) -> Floats:
    """Each row's squared Mahalanobis distance from all the others, with a shrunken covariance."""
    centred = rows - rows.mean(axis=0)
    # A scale that one outlier cannot inflate, and that is not zero for a constant statistic.
    scaled = centred / (np.abs(centred).mean(axis=0) + 0.1 / nodes**0.5)
    scatter = scaled.T @ scaled + 0.1 * len(rows) * np.eye(rows.shape[1])
    leverage = np.sum(scaled * np.linalg.solve(scatter, scaled.T).T, axis=1)
    return leverage / np.maximum(1 - 1 / len(rows) - leverage, 1e-12)


def _probabilities(fits: list[_Fit], target: Floats, seed: int) -> Floats:
    """Prior, times the chance of the edge count, times that of the statistics given the count."""
    strangeness, probability = np.array([fit.strangeness for fit in fits]), np.zeros(len(fits))
    # A classifier's word is worth nothing far from all that it has seen.
    racing = np.flatnonzero(strangeness < _FAR * max(1, strangeness.min()))
    if not len(racing):
        return probability
    rng = np.random.default_rng(seed)
    logits = log_likelihoods([fits[at].adjusted for at in racing], target, rng)
    logits += np.log([fits[at].sample.likelihood * fits[at].sample.form.weight for at in racing])
    probability[racing] = np.exp(logits - logits.max())
    return probability / probability.sum()
