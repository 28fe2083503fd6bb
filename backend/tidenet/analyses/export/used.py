"""A network as the run that was given it saw it: which edges, which way, where and when."""

from dataclasses import replace

import polars as pl

from tidenet.analyses.export.request import NetworkChoice
from tidenet.analyses.graph.loading import load_graph
from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.analyses.kinds import network_of
from tidenet.analyses.names import positions
from tidenet.analyses.run_folder import EarlierRun
from tidenet.tables.export.graph import AnnotatedNetwork
from tidenet.tables.records import Network

_ENDS = ("source", "target")


def choice_of(
    result: EarlierRun, origin: EarlierRun | Network, asked: NetworkChoice
) -> NetworkChoice:
    """What the export leaves open is as `result` had it."""
    return NetworkChoice(
        confidence=_confidence(result, origin) if asked.confidence is None else asked.confidence,
        series=_series(result, origin) if asked.series is None else asked.series,
    )


def as_used_by(
    result: EarlierRun,
    origin: EarlierRun | Network,
    network: AnnotatedNetwork,
    choice: NetworkChoice,
) -> AnnotatedNetwork:
    facts = result.record.summary.facts
    directed = facts.get("directed", result.record.parameters.get("directed"))
    if directed is not None:
        network = replace(network, directed=bool(directed))
    time = facts.get("time")
    if isinstance(origin, EarlierRun) and isinstance(time, float | int):
        return _at_time(network, network_of(origin), time, choice)
    return network


def _confidence(result: EarlierRun, origin: EarlierRun | Network) -> float | None:
    least = result.record.parameters.get("confidence")
    if isinstance(least, float | int):
        return least
    if isinstance(origin, Network) and "confidence" in origin.edges:  # such as an edges.tsv
        used = load_graph(GraphInputs(network=origin), GraphParameters(directed=True))
        return used.edges.select(pl.col("confidence").min()).item()
    return None


def _series(result: EarlierRun, origin: EarlierRun | Network) -> str | None:
    """None unless the network has it: a simulation may name one of the series it started from."""
    wanted = result.record.parameters.get("series")
    if isinstance(origin, Network) or "effects" not in origin.tables or not isinstance(wanted, str):
        return None
    names = origin.tables["importance"].select(pl.col("series").unique()).collect()["series"]
    at = int(positions([wanted.strip()], names.to_list())[0])
    return names[at] if at >= 0 else None


def _at_time(
    network: AnnotatedNetwork, origin: Network, time: float, choice: NetworkChoice
) -> AnnotatedNetwork:
    """Only the edges that were active then, with the weight and the sign that they had."""
    asked = GraphParameters(confidence=choice.confidence, at=time, series=choice.series)
    graph = load_graph(GraphInputs(network=origin), asked)
    ends = (graph.nodes.gather(graph.edges[end]).alias(end) for end in _ENDS)
    then = graph.edges.select(*ends, "sign", weight=pl.col("weight") * pl.col("sign"))
    edges = network.edges.drop("sign").join(then, on=_ENDS, maintain_order="left")
    about = network.about | {"time": time}
    if choice.series is None:  # the weights are means over all of them
        del about["series"]
    return AnnotatedNetwork(network.nodes.drop("importance"), edges, network.directed, about)
