"""What a run's process does. The worker itself never loads the numerical code."""

from collections.abc import Iterator
from functools import cache, partial

from tidenet.analyses.execute import COMPILING, Input, execute, serial_blas
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.rehearsal import COMPILED, example_with_a_gap, rehearse
from tidenet.methods.parts import LocalParts, Progress
from tidenet.settings import Settings
from tidenet.store.broker import celery_app, wake_worker
from tidenet.store.store import Store
from tidenet_worker.orders import JOB, HelpJob
from tidenet_worker.sharing import Sharing, help_with

_store = cache(lambda: Store(Settings()))
_broker = cache(lambda: celery_app(_store().settings))


def work(message: str, progress: Progress) -> None:
    job, store = JOB.validate_json(message), _store()
    if isinstance(job, HelpJob):
        with serial_blas():
            help_with(store, job.round, job.worker_id)
        return
    analysis, settings = ANALYSES[job.analysis], store.settings
    inputs = {
        name: Input(one.load(settings.data_dir), one.origin) for name, one in job.inputs.items()
    }
    wake = partial(wake_worker, _broker())
    sharing = Sharing(store, job.worker_id, job.run_id, job.attempt, wake)
    parts = LocalParts(settings.threads, spread=sharing.spread)
    folder = store.run_folder(job.run_id, job.attempt)
    execute(analysis, inputs, analysis.parameters(**job.parameters), folder, progress, parts=parts)


def warm_up(progress: Progress) -> Iterator[object]:
    """Have Numba compile, or load from its cache, while the user is still choosing a file."""

    def explain_the_wait(done: float, stage: str) -> None:
        progress(0.0, stage if stage == COMPILING else "Starting")

    return rehearse(COMPILED, example_with_a_gap(), explain_the_wait)
