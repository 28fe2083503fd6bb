"""Records as folders of Parquet and JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl
from pydantic import TypeAdapter

from tidenet.tables.records import (
    Dataset,
    LeftOut,
    NameSets,
    Network,
    SampleSheet,
    Schedule,
    Totals,
)

DESCRIPTION = "record.json"
TABLE = "table.parquet"
Small = TypeVar("Small", NameSets, Schedule, Totals)  # held whole in the description


def save_dataset(dataset: Dataset, folder: Path) -> None:
    _describe(
        folder,
        variables=dataset.variables,
        samples=asdict(dataset.samples),
        notes=dataset.notes,
        aliases=dataset.aliases,
        kind=dataset.kind,
        orientation=dataset.orientation,
        left_out=[asdict(sample) for sample in dataset.left_out],
        choices=dataset.choices,
    )
    # One long column is as quick for 20,000 samples as for 20.
    values = pl.DataFrame({"value": dataset.values.ravel()})
    values.write_parquet(folder / TABLE, compression="lz4", statistics=False)


def load_dataset(folder: Path) -> Dataset:
    description = _description(folder)
    variables = tuple(description["variables"])
    values = pl.read_parquet(folder / TABLE, glob=False)["value"].to_numpy(writable=True)
    return Dataset(
        variables,
        np.reshape(values, (len(variables), -1)),
        TypeAdapter(SampleSheet).validate_python(description["samples"]),
        tuple(description["notes"]),
        {name: tuple(aliases) for name, aliases in description["aliases"].items()},
        description["kind"],
        description["orientation"],
        tuple(LeftOut(**sample) for sample in description["left_out"]),
        description["choices"],
    )


def save_network(network: Network, folder: Path) -> None:
    _describe(
        folder,
        notes=network.notes,
        directed=network.directed,
        nodes=network.nodes,
        headings=network.headings,
        is_matrix=network.is_matrix,
    )
    network.edges.write_parquet(folder / TABLE)


def load_network(folder: Path) -> Network:
    edges = pl.read_parquet(folder / TABLE, glob=False)
    description = _description(folder)
    return Network(
        edges,
        tuple(description["notes"]),
        description["directed"],
        tuple(description["nodes"]),
        tuple(description.get("headings", ())),
        description["is_matrix"],
    )


def save_small(record: Small, folder: Path) -> None:
    _describe(folder, **asdict(record))


def load_small(record: type[Small], folder: Path) -> Small:
    return TypeAdapter(record).validate_python(_description(folder))


def _describe(folder: Path, **fields: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / DESCRIPTION).write_text(json.dumps(fields))


def _description(folder: Path) -> dict[str, Any]:
    return json.loads((folder / DESCRIPTION).read_text())
