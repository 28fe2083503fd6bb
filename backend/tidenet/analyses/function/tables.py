"""The tables of `predict-function`: calls, their grounds, and how they fared when tested."""

from tidenet.analyses.declaration import Table

BASE_RATES = "base rates"
_BOUNDS = {"low": "The lower end of its 95% interval.", "high": "The upper end."}

PREDICTIONS = Table(
    "predictions",
    "The likeliest labels of each unlabelled node, best first.",
    {
        "node": "A node without a known label.",
        "label": "One of the labels.",
        "probability": "That the node has this label.",
    },
)
CALLS = Table(
    "calls",
    "Each node's best label: unlabelled nodes first, and the surest first.",
    {
        "node": "The node.",
        "label": "Its likeliest label. Empty for a labelled node that was not tested.",
        "probability": "That the node has this label.",
        "basis": "'network', or 'base rates' if no known label is within the method's reach.",
        "labelled": "Whether labels were given. If so, they were hidden for this call.",
        "known": "The labels that were given.",
        "correct": "Whether the call is one of them.",
        "voters": "The labelled neighbours that the call could use.",
        "agreeing": "How many of them carry this label.",
    },
)
HELD_OUT = Table(
    "held_out_labels",
    "The likeliest labels of labelled nodes, predicted with their own hidden. A likely label "
    "that is not known may be a missing annotation.",
    PREDICTIONS.columns | {"node": "A labelled node.", "known": "Whether this label was given."},
)
EVIDENCE = Table(
    "evidence",
    "The nearest labelled nodes that carry each node's best label.",
    {
        "node": "The node that was called.",
        "label": "Its best label.",
        "neighbor": "A node that is known to have this label.",
        "link": "The graph that joins them: given, regulatory or coexpression.",
        "via": "If they are not linked but have like neighbours, the most telling one they share.",
        "weight": "The neighbour's share of the vote among those joined in this way.",
    },
)
LABELS = Table(
    "labels",
    "Each label: how often it is known and called, and how well it is predicted.",
    {
        "label": "The label.",
        "known": "The nodes that are known to have it.",
        "called": "The unlabelled nodes whose best label it is.",
        "tested": "The held-out nodes whose best label it is.",
        "precision": "The share of those that do have it. Empty if there are none.",
    },
)
PERFORMANCE = Table(
    "performance",
    "How often the best label of a held-out node is right, beside simpler ways to guess.",
    {
        "method": "The one that was used, neighbour vote, or the commonest label (base rates).",
        "nodes": "How many were held out.",
        "accuracy": "The share whose best label is one of their own.",
    }
    | _BOUNDS,
)
CALIBRATION = Table(
    "calibration",
    "Held-out probabilities by tenths, beside how often they came true.",
    {
        "scope": "'best' for each node's best label, 'all' for every pair of node and label.",
        "count": "The probabilities in this tenth.",
        "predicted": "Their mean.",
        "observed": "The share that came true.",
    }
    | _BOUNDS,
)
TABLES = (PREDICTIONS, CALLS, EVIDENCE, PERFORMANCE, CALIBRATION, LABELS, HELD_OUT)
