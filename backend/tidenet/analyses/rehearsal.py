"""Running analyses on a small example, so that their code is compiled before anyone waits."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from tidenet.analyses.arguments import slots
from tidenet.analyses.declaration import Result
from tidenet.analyses.examples import EXAMPLES
from tidenet.analyses.execute import compute
from tidenet.analyses.network.model import Model
from tidenet.analyses.registry import ANALYSES
from tidenet.methods.parts import LocalParts, Progress
from tidenet.tables.export import write_tsv
from tidenet.tables.matrix import read_dataset
from tidenet.tables.records import Dataset, NameSets, Network
from tidenet.tables.source import Source

# Between them they call all compiled code, in the order in which users tend to need it.
COMPILED = (
    "modules",
    "network",
    "select",
    "simulate",
    "diffuse",
    "predict-expression",
    "mechanism",
    "compare",
)


def rehearse(
    names: Iterable[str], data: Dataset, progress: Progress, parts: LocalParts | None = None
) -> Iterator[Result]:
    """Pauses after each analysis. One that takes a model must follow `network`."""
    sets = {"first": data.variables[::3], "second": data.variables[1::3]}
    chain = Network(pl.DataFrame({"source": data.variables[:-1], "target": data.variables[1:]}))
    records: dict[str, object] = {"dataset": data, "set": NameSets(sets), "network": chain}
    for analysis in (ANALYSES[name] for name in names):
        needed = (slot for slot in slots(analysis) if slot.required or slot.name == "seeds")
        inputs = {slot.name: records[slot.kind.name] for slot in needed}
        result = compute(analysis, inputs, analysis.parameters(), progress, parts)
        if analysis.name == "network":
            tables = {name: table.lazy() for name, table in result.tables.items()}
            records["model"] = Model(tables, result.summary.facts)
        yield result


def example_with_a_gap() -> Dataset:
    with TemporaryDirectory() as folder:
        file = Source(Path(folder, "circuit.tsv"), "circuit.tsv")
        write_tsv(EXAMPLES["circuit"].table(), file.path)
        dataset = read_dataset(file)
    dataset.values[0, 1] = np.nan
    return dataset
