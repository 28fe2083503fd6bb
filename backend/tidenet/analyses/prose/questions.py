"""Questions put to a network, and to groups of its nodes."""

from tidenet.analyses.prose.account import Account, Sentences
from tidenet.analyses.prose.references import Source
from tidenet.analyses.prose.values import preparation

_MECHANISMS = {
    "ER": "random linking",
    "PA": "preferential attachment",
    "DD": "duplication and divergence",
    "DM": "duplication and mutation",
    "SW": "small world",
    "NM": "niche model",
}
_CLASSIFIERS = {
    "stack": f"a stacked classifier ({Source.WOLPERT}) of neighbours' votes over several ranges",
    "vote": f"the weighted vote of their labelled neighbours ({Source.MACSKASSY})",
    "diffusion": f"label diffusion ({Source.ZHOU})",
    "relaxation": f"relaxation labelling ({Source.MACSKASSY})",
    "iterative": f"iterative collective classification ({Source.SEN})",
}


def _graph(run: Account) -> Sentences:
    yield from run.did("Kept the", "Weighed each edge")
    if "time" in run.facts:
        series = run.parameters["series"]
        which = f"those of series {series}" if series else "means over the series"
        yield f"Strengths were {which}."


def _network(run: Account) -> str:
    return f"the {'directed' if run.facts['directed'] else 'undirected'} network"


def diffuse(run: Account) -> Sentences:
    asked = run.parameters
    yield from _graph(run)
    seeds = asked["start"] or "the seeds"
    if asked["method"] == "walk":
        how = (
            f"a random walk with restart ({Source.KOEHLER}) from {seeds}, with a restart "
            f"probability of {asked['restart']:g}"
        )
    else:
        how = f"heat diffusion ({Source.COWEN}) from {seeds}"
    against = asked["direction"] == "upstream" and run.facts["directed"]
    yield f"We scored the nodes of {_network(run)} by {how}{', against the edges' * against}."
    yield from run.did("Let heat", "Followed the edges", "Corrected for hubs")
    if draws := run.facts["random_sets"]:
        yield (
            f"P-values come from {draws:,} random seed sets of matched degrees, and were adjusted "
            f"for the false discovery rate within each seed set ({Source.BENJAMINI})."
        )


def neighbors(run: Account) -> Sentences:
    asked = run.parameters
    yield from _graph(run)
    length = {"hops": "1", "weighted": "the inverse of its weight", "length": "its weight"}
    way = asked["direction"].replace("both", "upstream and downstream")
    yield (
        f"We listed each origin's {f'{way} ' * run.facts['directed']}neighbours in {_network(run)} "
        f"by shortest paths ({Source.DIJKSTRA}), with each edge's length taken as "
        f"{length[asked['distance']]}."
    )
    if asked["depth"]:
        yield f"The greatest distance was {asked['depth']:g}."
    elif asked["distance"] == "hops" and not asked["top"]:
        yield "Only direct neighbours counted."
    if asked["top"]:
        yield f"We kept the nearest {asked['top']:,}, and any that tied."


def mechanism(run: Account) -> Sentences:
    asked = run.parameters
    yield from _graph(run)
    tried = "; ".join(
        name for code, name in _MECHANISMS.items() if code in asked["processes"].upper()
    )
    yield (
        f"Following netcom ({Source.LANGENDORF}), we compared {_network(run)}, unweighted, with "
        f"networks simulated by each candidate mechanism ({tried})."
    )
    if asked["method"] == "learned":
        yield (
            "Networks were described by statistics of their degrees, clustering, shared "
            "neighbours, nestedness and cores. Each mechanism's parameter was estimated by ridge "
            "regression, and its probability by a neural network trained on the simulations, with "
            "equal prior probabilities."
        )
        rank = "by Mahalanobis distance among simulated networks"
    else:
        distance = {"properties": "in network properties", "alignment": "after aligning the nodes"}
        yield f"Each mechanism's parameter was fitted by the distance {distance[asked['method']]}."
        rank = f"among {asked['null_reps']:,} null networks that were fitted alike"
    yield f"A mechanism was rejected at p < 0.05, from the network's rank {rank}."


def compare(run: Account) -> Sentences:
    asked = run.parameters
    yield from _graph(run)
    weights = "with any weights" if asked["weighted"] else "without weights"
    spread = {"entropy": "entropy", "gini": "Gini coefficient"}[asked["spread"]]
    yield (
        f"Following netcom ({Source.LANGENDORF}), we compared two networks, {weights} and "
        f"regardless of node names. Nodes were described by the {spread} of random walks from "
        "them, and matched one to one at the least total cost."
    )
    if "differences" in run.tables:
        yield "Their distance is the root mean square of the relative differences in properties."


def predict_function(run: Account) -> Sentences:
    yield from _graph(run)
    if "data" in run.inputs and run.parameters["graph"] not in ("given", "regulatory"):
        yield from preparation(run)
    yield from run.did("Made ")
    yield f"We predicted the labels of nodes by {_CLASSIFIERS[run.facts['method']]}."
    calibrated = (
        "and probabilities were calibrated on these held-out predictions"
        if run.facts["calibrated"]
        else "but too few nodes were labelled to calibrate the probabilities"
    )
    yield f"Accuracy was measured by cross-validation over the labelled nodes, {calibrated}."
    if "clusters" in run.tables:
        yield (
            f"We divided the graph into clusters by the Louvain method ({Source.BLONDEL}), at a "
            f"resolution of {run.parameters['resolution']:g}."
        )


def enrich(run: Account) -> Sentences:
    yield from run.did("Took ", "Left each set's seeds")
    yield (
        f"We tested each group against each set with at least {run.parameters['min_size']:,} "
        "members in the background by a one-sided hypergeometric test, at a false discovery rate "
        f"of {run.parameters['fdr']:g} over all pairs ({Source.BENJAMINI})."
    )
