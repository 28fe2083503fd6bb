"""Reading an upload. This runs in a child process, away from the API."""

from pathlib import Path

from pydantic import BaseModel

from tidenet.analyses.kinds import KINDS
from tidenet.methods.parts import Progress
from tidenet.tables.reading import Reading
from tidenet.tables.source import Source

PREVIEW = "preview.json"


class ReadJob(BaseModel):
    kind: str
    file: Source
    companions: dict[str, Source]
    reading: Reading
    folder: Path


def work(message: str, progress: Progress) -> None:
    job = ReadJob.model_validate_json(message)
    kind = KINDS[job.kind]
    record = kind.read(job.file, reading=job.reading, **job.companions)
    kind.save(record, job.folder)
    (job.folder / PREVIEW).write_text(kind.preview(record).model_dump_json(), encoding="utf-8")
