"""Fitting dynamics to a time course, and using them."""

from tidenet.analyses.prose.account import Account, Sentences
from tidenet.analyses.prose.references import Source
from tidenet.analyses.prose.values import grouping, preparation
from tidenet.methods.network.selection import RESAMPLES


def network(run: Account) -> Sentences:
    yield from preparation(run)
    yield from _equations(run)


def discover(run: Account) -> Sentences:
    yield from preparation(run)
    yield from grouping(run)
    if "effects" in run.tables:
        yield from _equations(run)


def select(run: Account) -> Sentences:
    yield from preparation(run)
    yield from _scope(run)
    yield from _elastic_net(run)


def _scope(run: Account) -> Sentences:
    if "within" in run.inputs:
        yield f"We kept only the variables of {run.facts['within'] or 'a given list'}."
    if around := run.parameters.get("around"):
        yield f"The targets were {around} and the variables whose changes followed most closely."
    if "regulators" in run.inputs:
        yield "Only the variables on a given list could act as regulators."


def _equations(run: Account) -> Sentences:
    facts = run.facts
    yield from _scope(run)
    if facts["dynamics"] == "lotka-volterra":
        yield (
            "We modelled each taxon's growth rate by a generalised Lotka-Volterra equation, in "
            "which other taxa act through their abundance and growth has a Gompertz limit."
        )
    else:
        node = "module" if facts["level"] == "modules" else "variable"
        yield (
            f"We modelled each {node}'s rate of change by a sparse additive ordinary differential "
            f"equation, after DynamicNet ({Source.DYNAMICNET}), with a decay term and a linear or "
            "non-linear response to each regulator."
        )
    if facts["inputs"]:
        yield f"Treatments ({', '.join(facts['inputs'])}) entered the equations as known inputs."
    yield from run.did("Assumed that regulators")
    if facts["method"] == "structure":
        yield "The edges were given, and only their effects were fitted."
    elif facts["method"] == "elastic-net":
        yield from _elastic_net(run)
        yield "The equations were then fitted on these edges."
    else:
        yield from _sampling(run)


def _sampling(run: Account) -> Sentences:
    facts = run.facts
    prior = ", with a learned prior preference for a given list of edges" * ("prior" in run.inputs)
    yield (
        "We estimated each edge's posterior probability by Markov chain Monte Carlo with "
        f"{facts['chains']} chains{prior}, allowing for unobserved pulses and hidden drivers."
    )
    if facts["caution"] < 0.995:
        yield f"Against chance matches, all odds were multiplied by {facts['caution']:.2g}."
    yield f"Edges with a probability of {facts['threshold']:g} or more were counted as found."


def _elastic_net(run: Account) -> Sentences:
    # `discover` has neither setting, and regresses rates.
    response = "level" if run.parameters.get("response") == "level" else "rate of change"
    mixing = f" with an L1 ratio of {ratio:g}" if (ratio := run.parameters.get("l1_ratio")) else ""
    yield (
        f"We selected regulators by regressing each target's {response} on them with the elastic "
        f"net ({Source.ELASTIC_NET}){mixing}, choosing the penalty on held-out stretches of time."
    )
    yield (
        f"An edge's confidence is its frequency of selection in {RESAMPLES} block-bootstrap "
        f"samples. Edges with {run.facts['threshold']:g} or more were counted as found."
    )


def _duration(run: Account, fact: str) -> str:
    length = run.facts[fact]
    return f"{length:g} {run.facts['time_unit'] or 'time unit' + 's' * (length != 1)}"


def state_space(run: Account) -> Sentences:
    yield from preparation(run)
    asked = run.parameters
    model = (
        "a sparse first-order vector autoregression"
        if asked["states"] == "exact"
        else "a sparse linear Gaussian state-space model, by expectation-maximisation with a "
        "Kalman smoother"
    )
    step = _duration(run, "step")
    yield f"Following HDSSM ({Source.HDSSM}), we fitted {model}, in steps of {step}."
    for kind in ("process", "measurement"):
        if variance := asked[f"{kind}_noise"]:
            yield f"The variance of the {kind} noise was fixed at {variance:g}."
    lasso = f"by the adaptive lasso ({Source.ADAPTIVE_LASSO}), with"
    choice = {
        "spike-slab": f"under a spike-and-slab moment prior ({Source.JOHNSON})",
        "row": f"{lasso} a penalty for each target",
        "matrix": f"{lasso} one penalty for all targets",
    }[asked["penalty"]]
    yield f"The entries of the transition matrix were chosen {choice}, and refitted unpenalised."


def simulate(run: Account) -> Sentences:
    asked, horizon = run.parameters, _duration(run, "horizon")
    solving = f"We solved the fitted equations of an inferred network forward for {horizon}"
    yield f"{solving}, in draws from their posterior, by an exponential Runge-Kutta method."
    if "responses" not in run.tables:
        start = "the start of new series" if "start" in run.inputs else "the end of each series"
        yield f"Forecasts set out from {start}, and their 90% bands include measurement noise."
        return
    fold = f"{asked['fold']:g}-fold"
    actions = {
        "knockout": "knocking out",
        "knockdown": f"a {fold} knock-down of",
        "overexpress": f"a {fold} over-expression of",
        "add_input": "keeping on the treatment",
        "remove_input": "keeping off the treatment",
    }
    done = " and ".join(
        f"{words} {asked[action] if asked[action] != 'all' else 'each variable in turn'}"
        for action, words in actions.items()
        if asked[action]
    )
    when = "the start" if asked["at"] is None else f"time {asked['at']:g}"
    where = f"in series {asked['series']}" if asked["series"] else "averaged over the series"
    yield f"We simulated {done}, from {when}."
    yield f"A response is the perturbed minus the unperturbed course, {where}, with a 90% band."


def predict_expression(run: Account) -> Sentences:
    yield from preparation(run)
    asked, facts = run.parameters, run.facts
    when = "previous" if facts["timing"] == "next" else "same"
    past = " and its own previous value" * (asked["own_past"] and facts["timing"] == "next")
    yield (
        f"We predicted each target from its regulators at the {when} time point{past}, by a linear "
        f"Gaussian model and by a regression tree ({Source.BREIMAN}) of depth up to "
        f"{asked['depth']}."
    )
    held = "whole series" if facts["hold_out"] == "series" else "blocks of samples"
    again = ", and the network was inferred again without each held-out part" * facts["refitted"]
    yield f"Accuracy (R²) was measured by cross-validation, holding out {held}{again}."
    if facts["verdict"] in ("better", "no better"):
        yield (
            f"We compared the mean R² with that of {facts['random_networks']:,} degree-preserving "
            "random networks in a Monte Carlo test at the 0.05 level."
        )
