"""Clusters of the graph that the labels were spread over."""

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary, Table
from tidenet.analyses.function.request import FunctionParameters
from tidenet.analyses.function.tabulation import frame_of, named
from tidenet.analyses.function.task import Task
from tidenet.analyses.wording import counted
from tidenet.methods.function.clusters import cluster, within
from tidenet.methods.function.problem import Problem
from tidenet.methods.function.similarity import strongest

LINKS_PER_NODE = 3

CLUSTERS = Table(
    "clusters",
    "The cluster of each node, with its best linked members first. Labels play no part in it.",
    {
        "node": "The node.",
        "cluster": "Numbered by falling size; 0 for a node that is in none.",
        "cohesion": "The share of its links' weight that stays in the cluster.",
        "label": "Its best label, as in 'calls'.",
        "known": "The labels that were given.",
    },
)
CLUSTER_LABELS = Table(
    "cluster_labels",
    "Each cluster, with the known label that is commonest in it.",
    {
        "cluster": "Its number.",
        "size": "Its nodes.",
        "labelled": "Those with known labels.",
        "label": "Their commonest label. Empty if there are none.",
        "carriers": "How many have it.",
    },
)
CLUSTER_LINKS = Table(
    "cluster_links",
    "The strongest links of each node within its cluster, for drawing.",
    {"cluster": "Its number.", "source": "The node.", "target": "Another member."},
)
CLUSTER_TABLES = (CLUSTERS, CLUSTER_LABELS, CLUSTER_LINKS)


def find_clusters(
    task: Task, problem: Problem, calls: pl.DataFrame, parameters: FunctionParameters
) -> Result:
    nodes, clusters = (
        task.graph.nodes,
        cluster(problem.links, parameters.resolution, parameters.seed),
    )
    inside, degrees = within(problem.links, clusters), problem.links.sum(axis=1)
    inner = np.bincount(inside.row, inside.data, len(nodes))
    cohesion = (inner / np.where(degrees > 0, degrees, 1)).round(4)
    members = pl.DataFrame({"node": nodes, "cluster": clusters, "cohesion": cohesion}).join(
        calls.select("node", "label", "known"), on="node", maintain_order="left"
    )
    # Of equal links, those to the core come first: they hold the drawing together.
    best = strongest(inside, LINKS_PER_NODE, np.argsort(-inner[inside.col], kind="stable")).tocoo()
    links = [clusters[best.row], named(nodes, best.row), named(nodes, best.col)]
    counts = np.zeros((clusters.max() + 1, len(task.names)), np.int64)
    carriers, labels = np.nonzero(task.labels)
    np.add.at(counts, (clusters[carriers], labels), 1)
    columns = [
        np.arange(len(counts)),
        np.bincount(clusters),
        np.bincount(clusters[problem.shown()], minlength=len(counts)),
        named(pl.Series(task.names), np.where(counts.any(axis=1), counts.argmax(axis=1), -1)),
        counts.max(axis=1),
    ]
    tables = {
        CLUSTERS.name: members[np.lexsort((-inner, clusters, clusters == 0))],
        CLUSTER_LABELS.name: frame_of(CLUSTER_LABELS, columns)[1:],
        CLUSTER_LINKS.name: frame_of(CLUSTER_LINKS, links),
    }
    finding = f"The graph falls into {counted(int(clusters.max()), 'cluster')}."
    return Result(tables, Summary(findings=[finding]))
