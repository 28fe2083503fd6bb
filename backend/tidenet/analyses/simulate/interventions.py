"""The interventions that a request names."""

from difflib import get_close_matches

import numpy as np

from tidenet.analyses.names import matches
from tidenet.analyses.network.scope import ALL_PAIRS_UP_TO
from tidenet.analyses.simulate.fitted import Fitted
from tidenet.analyses.simulate.request import SimulateParameters
from tidenet.errors import Refusal, examples
from tidenet.methods.network.equations import INPUT
from tidenet.methods.simulation.intervention import Intervention

EACH = "all"


def interventions_of(fitted: Fitted, parameters: SimulateParameters) -> dict[str, Intervention]:
    """By name. Named variables and inputs are set together, and beside each of 'all'."""
    folds = {"knockout": 0.0, "knockdown": 1 / parameters.fold, "overexpress": parameters.fold}
    given = {place: text for place in folds if (text := getattr(parameters, place)) is not None}
    in_turn = [place for place, text in given.items() if _means_each(text, fitted.variables)]
    if len(in_turn) > 1:
        raise Refusal(in_turn[1], f"'{in_turn[0]}' is '{EACH}' too.", "Run them one by one.")
    variables: dict[int, float] = {}
    for place in (place for place in given if place not in in_turn):
        _set(variables, _variables(fitted, given[place], place), folds[place], place)
    inputs: dict[int, float] = {}
    for place, state in (("add_input", 1.0), ("remove_input", 0.0)):
        if (text := getattr(parameters, place)) is not None:
            _set(inputs, _inputs(fitted, text, place), state, place)

    if in_turn:
        return {
            name: Intervention({at: folds[in_turn[0]]} | variables, inputs)
            for at, name in _each(fitted).items()
            if at not in variables
        }
    names = [fitted.variables[at] for at in variables] + [fitted.inputs[at] for at in inputs]
    return {" + ".join(names): Intervention(variables, inputs)} if names else {}


def _each(fitted: Fitted) -> dict[int, str]:
    """Of many variables, only those that act on any: the rest would move nothing."""
    if len(fitted.variables) <= ALL_PAIRS_UP_TO:
        return dict(enumerate(fitted.variables))
    terms = fitted.system.equations
    return {at: fitted.variables[at] for at in np.unique(terms.source[terms.term < INPUT]).tolist()}


def _means_each(text: str, variables: list[str]) -> bool:
    return text == EACH or (text.strip().casefold() == EACH and text not in variables)


def _set(settings: dict[int, float], which: dict[int, str], value: float, place: str) -> None:
    if twice := [name for at, name in which.items() if at in settings]:
        raise Refusal(place, f"'{twice[0]}' is set in two ways.", "Name it once.")
    settings |= dict.fromkeys(which, value)


def _listed(text: str, known: list[str], place: str) -> list[str]:
    names = [text] if text in known else [name.strip() for name in text.split(",") if name.strip()]
    if not names:
        raise Refusal(place, "It names nothing.", "Give a name, or leave it out.")
    return names


def _variables(fitted: Fitted, text: str, place: str) -> dict[int, str]:
    """An alias with several probes brings them all."""
    names = _listed(text, fitted.variables, place)
    found = matches(names, fitted.variables, fitted.aliases)
    for name in (name for name, at in zip(names, found, strict=True) if not at):
        listed = fitted.catalogue["variable"].to_list()
        if at := matches([name], listed, fitted.aliases)[0]:
            reason = fitted.catalogue["reason"][at[0]] or "it is neither a target nor a regulator"
            raise Refusal(place, f"'{name}' is not in the network: {reason}.", "Choose another.")
        near = get_close_matches(name[:80], fitted.variables, 3)
        raise Refusal(
            place,
            f"The network has no {fitted.noun} {name!r:.80}.",
            f"It has {examples(near or fitted.variables)}{', among others' if near else ''}.",
        )
    return {at: fitted.variables[at] for at in sorted({at for some in found for at in some})}


def _inputs(fitted: Fitted, text: str, place: str) -> dict[int, str]:
    if not fitted.inputs:
        raise Refusal(
            place,
            "The network was fitted without inputs.",
            "Fit it again with a file of treatments as 'inputs'.",
        )
    names = _listed(text, fitted.inputs, place)
    found = matches(names, fitted.inputs, {})
    if unknown := [name for name, at in zip(names, found, strict=True) if len(at) != 1]:
        cause = f"There is no input {unknown[0]!r:.80}."
        raise Refusal(place, cause, f"Choose from {examples(fitted.inputs)}.")
    return {at: fitted.inputs[at] for [at] in sorted(found)}
