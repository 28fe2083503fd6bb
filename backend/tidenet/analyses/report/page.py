"""The report's text, with the page's script and the rows that its figures read."""

import base64
import hashlib
import re
from collections.abc import Mapping
from importlib.resources import files
from math import isnan
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from tidenet.analyses.declaration import Analysis
from tidenet.analyses.prose.account import Account
from tidenet.analyses.prose.references import cited_in
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.repeating import repetition
from tidenet.analyses.report.excerpts import embedded
from tidenet.analyses.report.figures import figures_of
from tidenet.analyses.run_folder import EarlierRun, RunRecord

ROWS_SHOWN = 10
LONGEST_CELL = 120
_BUILT = files("tidenet") / "static" / "report"  # by `npm run build`


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if isnan(value) else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, int):
        return f"{value:,}"
    text = "" if value is None else str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = _cell
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render_report(run: EarlierRun) -> str:
    record, analysis = run.record, ANALYSES[run.record.analysis]
    methods = methods_of(analysis, record)
    # These would end the script's element, or hide its end. In its strings, \x3C means the same.
    script = re.sub(r"(?i)<(?=/?script|!--)", r"\\x3C", _built("report.js"))
    return _TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        run=record,
        methods=methods,
        references=cited_in(methods),
        repetition=repetition(record),
        heads=_heads(run.tables),
        results={"run": _as_the_page_knows_it(record), **embedded(figures_of(run), run.tables)},
        style=_built("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def methods_of(analysis: Analysis[Any, Any], record: RunRecord) -> str:
    """A paragraph for a paper."""
    summary = record.summary
    account = Account(record.parameters, summary.facts, summary.steps, record.inputs, record.tables)
    opening = (
        f"We analysed the data with Tidenet {record.version} "
        f"(analysis '{record.analysis}', random seed {record.seed})."
    )
    return " ".join([opening, *analysis.methods(account)])


def _built(name: str) -> str:
    return (_BUILT / name).read_text(encoding="utf-8")


def _heads(tables: Mapping[str, pl.LazyFrame]) -> dict[str, pl.DataFrame]:
    return {name: table.head(ROWS_SHOWN).collect() for name, table in tables.items()}


def _as_the_page_knows_it(record: RunRecord) -> dict[str, object]:
    return {
        "id": "report",
        "analysis": record.analysis,
        "status": "succeeded",
        "inputs": {},
        "parameters": record.parameters,
        "tables": [{"name": name, "rows": rows} for name, rows in record.tables.items()],
        **record.summary.model_dump(mode="json"),
    }
