"""The network that a run found or was asked about, or that was uploaded."""

from dataclasses import replace

import polars as pl
import polars.selectors as cs

from tidenet.analyses.export.node_columns import described, results_of
from tidenet.analyses.export.request import NetworkChoice
from tidenet.analyses.export.used import as_used_by, choice_of
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.run_folder import EarlierRun
from tidenet.errors import Refusal, examples
from tidenet.tables.export.graph import AnnotatedNetwork, Course
from tidenet.tables.records import Network

_ENDS = ("source", "target")
_INTERACTIONS = {1: "activates", -1: "inhibits"}


def annotated(
    origin: EarlierRun | Network, name: str, choice: NetworkChoice, result: EarlierRun | None = None
) -> AnnotatedNetwork:
    """The network of `origin`. A `result` that was found on it adds columns to the nodes."""
    if result:
        choice = choice_of(result, origin, choice)
    network = _uploaded(origin, choice) if isinstance(origin, Network) else _found(origin, choice)
    nodes = network.nodes
    if result:
        network = as_used_by(result, origin, network, choice)
        for columns in results_of(result):
            nodes = nodes.join(columns, on="node", how="full", coalesce=True)
    edges, directed = network.edges, network.directed
    if not directed:
        edges = _each_pair_once(edges)
    if "sign" in edges:
        edges = edges.with_columns(
            interaction=pl.col("sign").replace_strict(_INTERACTIONS, default=None)
        )
    course = network.course if directed else None  # the two directions have a course each
    about = {"name": name, **network.about}
    return AnnotatedNetwork(_filled(nodes).sort("node"), _filled(edges), directed, about, course)


def _uploaded(network: Network, choice: NetworkChoice) -> AnnotatedNetwork:
    _refuse_series(choice)
    edges = network.edges
    nodes = _names(*edges.select(_ENDS), pl.Series(network.nodes, dtype=pl.String))
    if choice.confidence and "confidence" in edges:
        edges = edges.filter(pl.col("confidence").fill_null(1) >= choice.confidence)
    return AnnotatedNetwork(nodes, edges, network.directed is not False, {})


def _found(run: EarlierRun, choice: NetworkChoice) -> AnnotatedNetwork:
    if "edges" not in run.tables:
        cause = f"This run of '{run.record.analysis}' has no network."
        raise Refusal("run", cause, "Take its tables, or choose a run that has one.")
    least = THRESHOLD if choice.confidence is None else choice.confidence
    listed = run.tables["edges"].drop("drawn", strict=False).cast(dict.fromkeys(_ENDS, pl.String))
    # An edge to itself is only a variable's memory.
    edges = listed.filter(pl.col("confidence") >= least, pl.col("source") != pl.col("target"))
    ends = (listed.select(pl.col(end).unique()).collect()[end] for end in _ENDS)
    nodes = described(run, _names(*ends))
    network = AnnotatedNetwork(nodes, edges.collect(), True, {"least_confidence": float(least)})
    if "effects" in run.tables:
        return _with_course(network, run, choice.series)
    _refuse_series(choice)
    return network


def _with_course(
    network: AnnotatedNetwork, run: EarlierRun, series: str | None
) -> AnnotatedNetwork:
    importance = run.tables["importance"].cast({"node": pl.String, "series": pl.String})
    names = importance.select(pl.col("series").unique(maintain_order=True)).collect()["series"]
    series = run.main_series if series is None else series
    if series not in names:
        remedy = f"Choose from {examples(names.to_list())}."
        raise Refusal("series", f"There is no {series!r:.80}.", remedy)
    is_chosen = pl.col("series").cast(pl.String) == series
    nodes = importance.filter(is_chosen).join(network.nodes.lazy(), on="node", how="semi")
    curves = run.tables["effects"].filter(is_chosen, kind="regulator")
    edges = curves.cast(dict.fromkeys(_ENDS, pl.String)).join(
        network.edges.lazy(), on=_ENDS, how="semi"
    )
    course = Course(
        nodes.select("node", "time", "importance").sort("time").collect(),
        edges.select(*_ENDS, "time", "weight").sort("time").collect(),
    )
    means = course.nodes.group_by("node").agg(pl.col("importance").mean())
    unit = run.record.summary.facts.get("time_unit")
    about = network.about | {"series": series} | ({"time_unit": str(unit)} if unit else {})
    with_means = network.nodes.join(means, on="node", how="left")
    return replace(network, nodes=with_means, about=about, course=course)


def _refuse_series(choice: NetworkChoice) -> None:
    if choice.series is not None:
        raise Refusal("series", "This network does not change over time.", "Leave it out.")


def _names(*names: pl.Series) -> pl.DataFrame:
    return pl.concat(names).unique().to_frame("node")


def _each_pair_once(edges: pl.DataFrame) -> pl.DataFrame:
    """Of an edge that is listed in both directions, the stronger one counts."""
    if sizes := [pl.col(size).abs() for size in ("weight", "confidence") if size in edges]:
        edges = edges.sort(sizes, descending=True, nulls_last=True, maintain_order=True)
    pair = pl.struct(low=pl.min_horizontal(_ENDS), high=pl.max_horizontal(_ENDS))
    return edges.filter(pair.is_first_distinct())


def _filled(frame: pl.DataFrame) -> pl.DataFrame:
    """Without the columns that hold nothing."""
    empty = [column.name for column in frame if 0 < len(column) == column.null_count()]
    return frame.drop(cs.by_name(empty))
