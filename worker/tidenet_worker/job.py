"""What a run's process does. The worker itself never loads the numerical code."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tidenet.analyses.examples import EXAMPLES
from tidenet.analyses.execute import COMPILING, Input, compute, execute
from tidenet.analyses.registry import ANALYSES
from tidenet.methods.parts import Progress
from tidenet.tables.export import write_tsv
from tidenet.tables.matrix import read_dataset
from tidenet.tables.records import Dataset
from tidenet.tables.source import Source
from tidenet_worker.supervisor import RunJob

# Between them they call all compiled code, in the order in which the main job needs it.
WARM_UP = ("modules", "network", "select")


def work(message: str, progress: Progress) -> None:
    job = RunJob.model_validate_json(message)
    analysis = ANALYSES[job.analysis]
    inputs = {name: Input(one.load(job.data_dir), one.origin) for name, one in job.inputs.items()}
    execute(analysis, inputs, analysis.parameters(**job.parameters), job.folder, progress)


def warm_up(progress: Progress) -> Iterator[None]:
    """Have Numba compile, or load from its cache, while the user is still choosing a file."""

    def explain_the_wait(done: float, stage: str) -> None:
        progress(0.0, stage if stage == COMPILING else "Starting")

    records = {"data": _example_with_a_gap()}
    for name in WARM_UP:
        compute(ANALYSES[name], records, ANALYSES[name].parameters(), explain_the_wait)
        yield


def _example_with_a_gap() -> Dataset:
    with TemporaryDirectory() as folder:
        file = Source(Path(folder, "circuit.tsv"), "circuit.tsv")
        write_tsv(EXAMPLES["circuit"].table(), file.path)
        dataset = read_dataset(file)
    dataset.values[0, 1] = np.nan
    return dataset
