"""From a network as it was read or inferred to the graph that methods take."""

from collections.abc import Sequence

import polars as pl

from tidenet.analyses.declaration import Summary
from tidenet.analyses.graph.graph import Graph
from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.analyses.names import matches, positions
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.tables.networks.listing import PAIR
from tidenet.tables.records import NameSets, Network

MOST_WEIGHT = 1e100  # so that sums and squares stay finite
_ENDS = ("source", "target")


def load_graph(inputs: GraphInputs, parameters: GraphParameters) -> Graph:
    network = parameters.orient(inputs.network)
    nodes = _nodes(network, inputs.nodes)
    edges, summary = _confident(network, parameters.confidence)
    if parameters.at is not None:
        edges, about_time = _at_time(edges, strengths(network, parameters.series), parameters.at)
        summary += about_time
    elif parameters.series is not None:
        summary += Summary(warnings=["Did not use 'series', as no time was chosen with 'at'."])
    return _graph(network, nodes, edges, summary)


def load_course(inputs: GraphInputs, parameters: GraphParameters) -> dict[float, Graph]:
    """The graph at each sampled time, in order."""
    network = parameters.orient(inputs.network)
    nodes = _nodes(network, inputs.nodes)
    edges, summary = _confident(network, parameters.confidence)
    by_time = strengths(network, parameters.series).partition_by("time", as_dict=True)
    return {
        time: _graph(network, nodes, _weighed(edges, then), summary)
        for (time,), then in by_time.items()
    }


def nearest_time(times: Sequence[float], at: float) -> float:
    if not min(times) <= at <= max(times):
        cause = f"The network runs from {min(times):g} to {max(times):g}."
        raise Refusal("at", cause, "Give a time on the clock of the samples.")
    return min(times, key=lambda time: (abs(time - at), time))


def _graph(network: Network, nodes: pl.Series, edges: pl.DataFrame, summary: Summary) -> Graph:
    edges = edges.with_columns(pl.col(_ENDS).cast(pl.Enum(nodes)).to_physical().cast(pl.Int32))
    directed = network.directed is not False
    if not directed:
        edges = _undirected(edges)
    kind = "directed" if directed else "undirected"
    step = f"Used {counted(len(nodes), 'node')} and {counted(edges.height, f'{kind} edge')}."
    run = network.inference.facts if network.inference else {}
    facts = {
        "directed": directed,
        "level": run.get("level", "variables"),
        "time_unit": run.get("time_unit"),
    }
    summary += Summary(steps=[step], facts=facts)
    return Graph(nodes, edges, directed, network.aliases, summary)


def strengths(network: Network, series: str | None) -> pl.DataFrame:
    """Time, source, target and signed strength of the edges, in one series or averaged over all."""
    if network.timeline is None or network.timeline.head(1).collect().is_empty():
        raise Refusal(
            "network",
            "This network does not change over time.",
            "Give a run of 'network' or 'discover', or leave the time out.",
        )
    timeline = network.timeline
    if series is not None:
        names = timeline.select(pl.col("series").unique(maintain_order=True)).collect()["series"]
        if (at := positions([series.strip()], names.to_list())[0]) < 0:
            remedy = f"Choose from {examples(names.to_list())}."
            raise Refusal("series", f"There is no {series!r:.80}.", remedy)
        timeline = timeline.filter(series=names[int(at)])
    by_time = timeline.group_by("time", *_ENDS, maintain_order=True)
    return by_time.agg(pl.col("strength").mean()).sort("time", *_ENDS).collect()


def _nodes(network: Network, further: NameSets | None) -> pl.Series:
    ends = [network.edges[end].unique() for end in _ENDS]
    known = pl.concat([*ends, pl.Series(network.nodes, dtype=pl.String)]).unique()
    names = further.all_names if further else []
    found = matches(names, known.to_list(), network.aliases) if names else []
    new = [name for name, at in zip(names, found, strict=True) if not at]
    return pl.concat([known, pl.Series(new, dtype=pl.String)]).sort().alias("node")


def _confident(network: Network, least: float | None) -> tuple[pl.DataFrame, Summary]:
    """An edge's weight is the size of its weight in the file, or else its confidence, or else 1."""

    def given(column: str, default: pl.Expr) -> pl.Expr:
        return (pl.coalesce(column, default) if column in network.edges else default).alias(column)

    if "weight" in network.edges and network.edges["weight"].has_nulls():
        lacking = network.edges.filter(pl.col("weight").is_null())
        raise Refusal(
            "network",
            f"The weight of the edge from '{lacking[0, 'source']}' to '{lacking[0, 'target']}' is "
            f"missing or not a number. Edges like it: {lacking.height:,}.",
            "Give every edge a weight, or none.",
        )
    if "weight" in network.edges and (network.edges["weight"].abs() > MOST_WEIGHT).any():
        raise Refusal("network", f"Some weights are over {MOST_WEIGHT:g}.", "Change their unit.")
    confidence = given("confidence", pl.lit(1.0))
    edges = network.edges.select(
        *_ENDS,
        given("weight", confidence).abs(),
        given("sign", pl.lit(0)).cast(pl.Int8),
        confidence,
    )
    if network.inference or {"confidence", "sign", "rank"} <= set(network.headings):
        # It lists unsupported pairs too, and an edge to itself is only a variable's memory.
        least = THRESHOLD if least is None else least
        edges = edges.filter(pl.col("source") != pl.col("target"))
    least = least or 0
    kept = edges.filter(pl.col("confidence") >= least)
    if kept.is_empty():
        best = edges.select(pl.col("confidence").max()).item()
        raise Refusal(
            "confidence",
            f"No edge between two nodes has a confidence of {least:g} or more"
            f"{'' if best is None else f'; the best has {best:.2g}'}.",
            "Lower 'confidence' to use the leads, or choose another network.",
        )
    step = f"Kept the {counted(kept.height, 'edge')} with a confidence of {least} or more."
    return kept, Summary(steps=[*network.notes, *([step] if kept.height < edges.height else [])])


def _at_time(
    edges: pl.DataFrame, over_time: pl.DataFrame, at: float
) -> tuple[pl.DataFrame, Summary]:
    time = nearest_time(over_time["time"].unique().to_list(), at)
    weighed = _weighed(edges, over_time.filter(time=time))
    if weighed.is_empty():
        raise Refusal("at", f"No edge is active at time {time:g}.", "Choose another time.")
    steps = [f"Weighed each edge by its strength at time {time:g}, times its confidence."]
    if lost := edges.height - weighed.height:
        steps.append(f"Left out {counted(lost, 'edge')} without a strength at that time.")
    return weighed, Summary(steps=steps, facts={"time": time})


def _weighed(edges: pl.DataFrame, then: pl.DataFrame) -> pl.DataFrame:
    strength = pl.col("strength")
    weighed = edges.join(then, on=_ENDS, maintain_order="left").with_columns(
        weight=strength.abs() * pl.col("confidence"), sign=strength.sign().cast(pl.Int8)
    )
    return weighed.filter(pl.col("weight") > 0).select(edges.columns)


def _undirected(edges: pl.DataFrame) -> pl.DataFrame:
    """Of an edge that is listed in both directions, the stronger one counts."""
    pairs = edges.with_columns(source=pl.min_horizontal(_ENDS), target=pl.max_horizontal(_ENDS))
    ordered = pairs.sort(PAIR, "weight", "sign", "confidence")
    return ordered.filter(PAIR.ne_missing(PAIR.shift(-1)))
