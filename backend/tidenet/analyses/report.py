"""report.html: one self-contained page on what a run did and found."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from tidenet.analyses.declaration import Analysis
from tidenet.analyses.run_folder import RunRecord

ROWS_SHOWN = 10


def _cell(value: object) -> object:
    if value is None:
        return ""
    return f"{value:.4g}" if isinstance(value, float) else value


_TEMPLATES = Environment(
    loader=PackageLoader("tidenet.analyses"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = _cell


def render_report(
    analysis: Analysis[Any, Any], record: RunRecord, tables: Mapping[str, pl.DataFrame]
) -> str:
    heads = {name: frame.head(ROWS_SHOWN) for name, frame in tables.items()}
    return _TEMPLATES.get_template("report.html").render(analysis=analysis, run=record, heads=heads)
