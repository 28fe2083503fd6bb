"""What a run's process does. The worker itself never loads the numerical code."""

from collections.abc import Iterator

from tidenet.analyses.execute import COMPILING, Input, execute
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.rehearsal import COMPILED, example_with_a_gap, rehearse
from tidenet.methods.parts import Progress
from tidenet_worker.supervisor import RunJob


def work(message: str, progress: Progress) -> None:
    job = RunJob.model_validate_json(message)
    analysis = ANALYSES[job.analysis]
    inputs = {name: Input(one.load(job.data_dir), one.origin) for name, one in job.inputs.items()}
    execute(analysis, inputs, analysis.parameters(**job.parameters), job.folder, progress)


def warm_up(progress: Progress) -> Iterator[None]:
    """Have Numba compile, or load from its cache, while the user is still choosing a file."""

    def explain_the_wait(done: float, stage: str) -> None:
        progress(0.0, stage if stage == COMPILING else "Starting")

    return rehearse(COMPILED, example_with_a_gap(), explain_the_wait)
