"""Preparing values, testing them for change, and grouping them."""

from tidenet.analyses.prose.account import Account, Sentences
from tidenet.analyses.prose.references import Source

_TRANSFORMS = (
    "Evened out",
    "Multiplied each",
    "Took each proportion",
    "Corrected for library",
    "Corrected for the overall",
    "Did not correct",
    "Stabilised",
    "Took log2",
    "Took the logarithm",
    "Took the square root",
)


def preparation(run: Account) -> Sentences:
    yield from list(run.did(*_TRANSFORMS)) or ["We used the values as they were given."]
    yield from run.did("Set aside", "Treated as missing")


def changes(run: Account) -> Sentences:
    yield from preparation(run)
    yield from _tests(run)


def modules(run: Account) -> Sentences:
    yield from preparation(run)
    yield from grouping(run)


def grouping(run: Account) -> Sentences:
    """The tests and the modules, as far as the run came to them."""
    if "changes" in run.tables:
        yield from _tests(run)
        if run.parameters["fdr"] < 1:
            yield (
                "Variables with weaker evidence were kept too if they shared a shape with others "
                "or, without replicates, were likely to change."
            )
    if "module_curves" not in run.tables:
        return
    facts = run.facts
    profiles = "standardised time courses" if facts["scale"] == "z" else "time courses"
    noise = "AR(1)" if facts["covariance"] == "ar1" else "unstructured"
    yield (
        f"We grouped the {profiles} into {facts['k']} module{'s' * (facts['k'] > 1)} by functional "
        f"clustering, after DynamicNet ({Source.DYNAMICNET}): a mixture of Legendre polynomials of "
        f"order up to {facts['order']} with {noise} noise, fitted by expectation-maximisation."
    )
    for choice in run.did("Chose the number of modules"):
        yield choice.replace("BIC", f"the Bayesian information criterion ({Source.SCHWARZ})")
    if facts["continuum"]:
        yield (
            "As the shapes formed a continuum, the final modules come from a Gaussian mixture on "
            "the standardised values, with that number of components."
        )


def _tests(run: Account) -> Sentences:
    between = " and for differences between conditions" * (len(run.facts["changing"]) > 1)
    yield (
        f"We tested each variable for change over time{between} with moderated F-tests "
        f"({Source.SMYTH}) on natural splines, at a false discovery rate of "
        f"{run.parameters['fdr']:g} ({Source.BENJAMINI})."
    )
