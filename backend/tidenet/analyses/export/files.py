"""Writing an export. The command and the server both end here."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from tidenet.analyses.export.request import NetworkFormat
from tidenet.analyses.run_folder import EarlierRun
from tidenet.tables.export.cytoscape import write_cytoscape
from tidenet.tables.export.gexf import write_gexf
from tidenet.tables.export.graph import AnnotatedNetwork
from tidenet.tables.export.graphml import write_graphml
from tidenet.tables.export.workbook import sheet_names, write_workbook

_WRITERS = {"graphml": write_graphml, "cyjs": write_cytoscape, "gexf": write_gexf}


def write_network(network: AnnotatedNetwork, format: NetworkFormat, target: Path) -> None:
    _WRITERS[format](network, target)


def write_tables(run: EarlierRun, names: Sequence[str], target: Path) -> None:
    """A workbook. The sheet 'About' comes first, unless there is only one table to open on."""
    tables = {name: run.tables[name] for name in names}
    about = {"About": _about(run, names)}
    write_workbook(tables | about if len(names) == 1 else about | tables, target)


def _about(run: EarlierRun, names: Sequence[str]) -> pl.LazyFrame:
    from tidenet.analyses.registry import ANALYSES

    record = run.record
    analysis = ANALYSES[record.analysis]
    files = ", ".join(origin.file.name for origin in record.inputs.values())
    rows: list[tuple[str | None, ...]] = [
        (None, None, f"Tidenet {record.version}, '{record.analysis}' on {files}.")
    ]
    for table in (table for name in names for table in analysis.tables if table.name == name):
        height = record.tables[table.name]
        rows.append((table.name, None, table.summary))
        if len(sheets := sheet_names(table.name, height)) > 1:
            note = f"Its {height:,} rows are too many for one sheet. They fill {', '.join(sheets)}."
            rows.append((table.name, None, note))
        columns = run.tables[table.name].collect_schema()
        rows += [(table.name, column, table.columns.get(column)) for column in columns]
    schema = dict.fromkeys(("table", "column", "meaning"), pl.String)
    return pl.LazyFrame(rows, schema=schema, orient="row")
