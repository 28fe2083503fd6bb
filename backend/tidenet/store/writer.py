"""Writing an export. This runs in a child process, away from the API."""

from pydantic import TypeAdapter

from tidenet.analyses.export.files import write_network, write_tables
from tidenet.analyses.export.network import annotated
from tidenet.analyses.run_folder import open_run
from tidenet.methods.parts import Progress
from tidenet.store.exports import NetworkJob, WorkbookJob
from tidenet.tables.storage import load_network

_JOB: TypeAdapter[WorkbookJob | NetworkJob] = TypeAdapter(WorkbookJob | NetworkJob)


def work(message: str, progress: Progress) -> None:
    job = _JOB.validate_json(message)
    if isinstance(job, WorkbookJob):
        write_tables(open_run(job.run), job.tables, job.target)
        return
    origin = open_run(job.origin) if job.is_run else load_network(job.origin)
    result = open_run(job.result) if job.result else None
    write_network(annotated(origin, job.name, job.choice, result), job.format, job.target)
