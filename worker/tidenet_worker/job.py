"""What a run's process does. The worker itself never loads the numerical code."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tidenet.analyses.examples import EXAMPLES
from tidenet.analyses.execute import Input, compute, execute
from tidenet.analyses.registry import ANALYSES
from tidenet.methods.parts import Progress
from tidenet.tables.export import write_tsv
from tidenet.tables.kinds import KINDS
from tidenet.tables.source import Source
from tidenet_worker.supervisor import RunJob


def work(message: str, progress: Progress) -> None:
    job = RunJob.model_validate_json(message)
    analysis = ANALYSES[job.analysis]
    inputs = {name: Input(one.load(job.data_dir), one.origin) for name, one in job.inputs.items()}
    execute(analysis, inputs, analysis.parameters(**job.parameters), job.folder, progress)


def warm_up(progress: Progress) -> None:
    """Have Numba compile, or load from its cache, while the user is still choosing a file."""
    discover = ANALYSES["discover"]
    for example in EXAMPLES.values():
        with TemporaryDirectory() as folder:
            file = Source(Path(folder, "example.tsv"), example.name)
            write_tsv(example.table(), file.path)
            dataset = KINDS["dataset"].read(file)
        compute(discover, {"data": dataset}, discover.parameters(), progress)
