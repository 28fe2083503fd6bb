"""The verdict in plain words."""

from tidenet.analyses.declaration import Summary
from tidenet.methods.mechanism.verdicts import Verdict

LEVEL = 0.05
_CLEAR = 0.8  # the probability from which one mechanism is named alone
# Name, what happens, and what the parameter is.
ABOUT = {
    "ER": ("Random", "Every link is equally likely.", "chance of a link"),
    "PA": (
        "Preferential attachment",
        "Newcomers prefer well-linked nodes, so hubs arise.",
        "exponent of the preference",
    ),
    "DD": (
        "Duplication and divergence",
        "Newcomers copy a node's links and lose some.",
        "chance of losing a link",
    ),
    "DM": (
        "Duplication and mutation",
        "Newcomers copy a node's links, lose some and gain others.",
        "chance of losing a link",
    ),
    "SW": (
        "Small world",
        "Neighbours on a ring link, and some links move far away.",
        "chance of moving a link",
    ),
    "NM": (
        "Niche model",
        "Each node links to all in a range, as of prey size.",
        "connectance",
    ),
}


def fits(verdict: Verdict) -> bool:
    return verdict.p_value >= LEVEL


def rejection(verdict: Verdict, among: list[Verdict]) -> str | None:
    if fits(verdict):
        return None
    if not verdict.interval:
        return "Rejected: it hardly ever makes this many or this few edges."
    if any(map(fits, among)):
        return "Rejected: it hardly ever makes such a network."
    return "Rejected, as are all: the probability says only which comes nearest."


def findings(ranked: list[Verdict]) -> Summary:
    fitting = [verdict for verdict in ranked if fits(verdict)]
    best = ranked[0]
    if not fitting:
        text = (
            f"None of these mechanisms makes networks like this one: each is rejected at the "
            f"{LEVEL:.0%} level. Probabilities then say little, however high."
        )
        return Summary(findings=[text], facts={"verdict": "none"})
    lead = fitting[0]
    if lead is best:
        text = f"The likeliest mechanism is {_named(best)}. {ABOUT[best.form.mechanism][1]}"
        if best.probability < _CLEAR:
            text += f" The network does not tell it clearly from {_named(ranked[1])}."
    else:
        text = (
            f"The nearest mechanism is {_named(best)}, but the network differs from what it "
            f"makes (p = {best.p_value:.2g}). One that is not rejected is {_named(lead)}."
        )
    said = [text]
    if lead.interval:
        name, _, parameter = ABOUT[lead.form.mechanism]
        said.append(
            f"{name} fits (p = {lead.p_value:.2g}). The {parameter} is about "
            f"{lead.settings[0]:.2g} (90% interval: {lead.interval[0]:.2g} to "
            f"{lead.interval[1]:.2g})."
        )
    said.append("A fit shows that a mechanism could have made the network, not that it did.")
    return Summary(
        findings=said, facts={"verdict": lead.form.mechanism if lead is best else "unclear"}
    )


def _named(verdict: Verdict) -> str:
    code = verdict.form.mechanism
    return f"{ABOUT[code][0].lower()} ({code}, probability {verdict.probability:.2f})"
