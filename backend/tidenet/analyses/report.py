"""report.html: one self-contained page on what a run did and found."""

from collections.abc import Mapping
from math import isnan
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from tidenet.analyses import report_figures
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.run_folder import RunRecord

ROWS_SHOWN = 10


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if isnan(value) else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else value


_TEMPLATES = Environment(
    loader=PackageLoader("tidenet.analyses"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = _cell
_TEMPLATES.globals["figures"] = report_figures


def render_report(
    analysis: Analysis[Any, Any], record: RunRecord, tables: Mapping[str, pl.DataFrame]
) -> str:
    edges, curves = tables.get("edges"), tables.get("module_curves")
    return _TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        run=record,
        heads={name: frame.head(ROWS_SHOWN) for name, frame in tables.items()},
        ring=None if edges is None else report_figures.ring(edges),
        panels=[] if curves is None else report_figures.module_panels(curves),
    )
