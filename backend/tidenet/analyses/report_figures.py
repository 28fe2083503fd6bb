"""The geometry of the report's pictures. `templates/figures.html` draws them as SVG."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from tidenet.analyses.network.request import THRESHOLD
from tidenet.methods.arrays import Floats

MOST_PANELS = 24
MOST_SERIES = 6
FEWEST_EDGES, MOST_EDGES = 10, 40
PANEL_WIDTH, PANEL_HEIGHT, SERIES_GAP = 200, 90, 6
RADIUS, CLEARANCE = 200, 13  # of the ring of nodes, and between a node's centre and its edges


@dataclass(frozen=True)
class Panel:
    module: int
    size: int
    series: list[tuple[str, str]]  # the points of its band and of its curve


@dataclass(frozen=True)
class Ring:
    angles: dict[str, float]  # of each node, in degrees
    edges: list[tuple[str, dict[str, object]]]  # its path, and its row of the table


def module_panels(curves: pl.DataFrame) -> list[Panel]:
    """The largest modules, with their first series side by side."""
    shown = curves["series"].unique(maintain_order=True).head(MOST_SERIES).to_list()
    time, step = pl.col("time"), (PANEL_WIDTH + SERIES_GAP) / len(shown)
    along = ((time - time.min()) / (time.max() - time.min())).fill_nan(0.5).over("series")
    start = pl.col("series").replace_strict(shown, range(len(shown))) * step
    top = pl.max_horizontal("high", "mean").max().over("module")
    bottom = pl.min_horizontal("low", "mean").min().over("module")
    placed = (
        curves.filter(pl.col("module") <= MOST_PANELS, pl.col("series").is_in(shown))
        .drop_nulls(["mean", "low", "high"])
        .with_columns(
            ((pl.col("mean", "low", "high") - top) / (bottom - top)).fill_nan(0.5) * PANEL_HEIGHT,
            x=start + along * (step - SERIES_GAP),
        )
    )
    return [
        Panel(rows["module"][0], rows["size"][0], [*map(_outlines, rows.partition_by("series"))])
        for rows in placed.partition_by("module")
    ]


def ring(edges: pl.DataFrame) -> Ring:
    """The edges found or, if they are few, the best leads too, bowed between nodes on a circle."""
    is_between = pl.col("source") != pl.col("target")
    best = edges.filter(is_between, pl.col("confidence") > 0).head(MOST_EDGES)
    rows = best.head(max(FEWEST_EDGES, int((best["confidence"] >= THRESHOLD).sum()))).to_dicts()
    names = list(dict.fromkeys(row[end] for row in rows for end in ("source", "target")))
    angles = np.linspace(-np.pi / 2, 1.5 * np.pi, len(names), endpoint=False)
    places = dict(zip(names, RADIUS * np.c_[np.cos(angles), np.sin(angles)], strict=True))
    return Ring(
        dict(zip(names, np.degrees(angles).round(2).tolist(), strict=True)),
        [(_bow(places[row["source"]], places[row["target"]]), row) for row in rows],
    )


def _outlines(series: pl.DataFrame) -> tuple[str, str]:
    low, mean, high = (series.select("x", y).to_numpy() for y in ("low", "mean", "high"))
    return _points(*low, *high[::-1]), _points(*mean)


def _bow(start: Floats, end: Floats) -> str:
    # Bent to one side, so that two edges in opposite directions stay apart.
    across = np.array([start[1] - end[1], end[0] - start[0]])
    bend = 0.3 * (start + end) + 20 * across / np.hypot(*across)
    start, end = (at + CLEARANCE * (bend - at) / np.hypot(*(bend - at)) for at in (start, end))
    return f"M{_points(start)} Q{_points(bend, end)}"


def _points(*points: Floats) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
