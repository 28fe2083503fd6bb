"""The tables of `diffuse` and `neighbors`."""

from tidenet.analyses.declaration import Table

SCORES = Table(
    "scores",
    "How much of what starts at the seeds reaches each node. Best first within each set.",
    {
        "set": "The seed set.",
        "node": "The node.",
        "score": "The probability that the walk is here, or the heat.",
        "signed_score": "What arrives raising the node, less what arrives lowering it. It is "
        "the score where no edge inhibits.",
        "z_score": "The score in standard deviations above that of degree-matched random seeds. "
        "Empty if these give no spread, or fewer than 10 can be compared.",
        "p_value": "The chance that such seeds give as high a score. Empty if none were drawn.",
        "q_value": "The false discovery rate within the set, by Benjamini and Hochberg.",
        "seed": "Whether it is a seed. A seed is compared only with random sets that hold it.",
        "drawn": "Whether the page draws it.",
    },
)
SEED_SETS = Table(
    "seed_sets",
    "One row for each seed set.",
    {
        "set": "Its name.",
        "seeds": "How many of its names are nodes.",
        "reached": "How many other nodes have a score above 0.",
        "significant": "How many nodes have a q-value of 0.05 or less.",
    },
)
SCORE_COURSES = Table(
    "score_courses",
    "Diffusion over time, for the nodes that the page draws.",
    {
        "set": "The seed set.",
        "node": "The node.",
        "time": "A sampled time.",
        "score": "Its score by then.",
    },
)
NEIGHBORS = Table(
    "neighbors",
    "The nodes near each origin, nearest first. An origin is not its own neighbour.",
    {
        "origin": "A seed.",
        "node": "Its neighbour.",
        "distance": "The length of a shortest path.",
        "via": "The node before the last on that path.",
        "drawn": "Whether the page draws it.",
    },
)
ORIGINS = Table(
    "origins",
    "One row for each origin, most neighbours first.",
    {"origin": "A seed.", "neighbors": "How many neighbours are listed for it."},
)
