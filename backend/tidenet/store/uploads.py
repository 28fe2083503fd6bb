"""Uploaded files: kept untouched, beside each way that they have been read."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import IO, Any, Self
from weakref import WeakValueDictionary

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError

from tidenet.analyses.kinds import COMPANIONS
from tidenet.analyses.run_folder import Origin, sha256
from tidenet.errors import Refusal
from tidenet.processes import Crash, Pool, Pulse
from tidenet.settings import MEGABYTE
from tidenet.store.models import UNFINISHED, Run, Upload, new_id
from tidenet.store.reader import PREVIEW, ReadJob
from tidenet.store.runs import remove_results
from tidenet.store.store import NotFound, Store
from tidenet.tables.reading import Reading
from tidenet.tables.source import Source

READERS = 2
FILE = "file"


@dataclass(frozen=True)
class Incoming:
    name: str
    content: IO[bytes]

    def keep(self, path: Path) -> Source:
        with path.open("wb") as file:
            shutil.copyfileobj(self.content, file)
        return Source(path, self.name.replace("%22", '"'))  # as a form escapes it


class Uploads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._readers = Pool(ReadJob.__module__, READERS)
        self._turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    def within(self, store: Store) -> Self:
        """Those of this store's owner, with the same readers."""
        theirs = copy(self)
        theirs._store = store
        return theirs

    def close(self) -> None:
        self._readers.close()

    def add(
        self, kind: str, file: Incoming, companions: Mapping[str, Incoming], reading: Reading
    ) -> Upload:
        upload_id = new_id()
        with _new_folder(self._store.upload_folder(upload_id)) as folder:
            read = self._read(kind, file.keep(folder / FILE), companions, reading)
            upload = Upload(id=upload_id, owner_id=self._store.owner_id, kind=kind, **read)
            try:
                with self._store.transaction() as session:
                    session.add(upload)
            except IntegrityError:  # it was removed while the file was being read
                raise NotFound("account", str(upload.owner_id)) from None
        return upload

    def read_again(
        self,
        kind: str,
        upload_id: str,
        options: Mapping[str, Any],
        replaced: Mapping[str, Incoming | None],
    ) -> Upload:
        """Change some reading options, and replace companion files or, with None, remove them.

        Runs that were already accepted keep the reading that they were checked with.
        """
        # Corrections take turns, so that each builds on the one before.
        with self._turns.setdefault(upload_id, Lock()), ExitStack() as opened:
            upload = self.get(kind, upload_id)
            kept = self.files(upload)
            file = kept.pop(FILE)
            companions = {
                role: Incoming(source.name, opened.enter_context(source.path.open("rb")))
                for role, source in kept.items()
                if role not in replaced
            } | {role: incoming for role, incoming in replaced.items() if incoming}
            reading = Reading(**upload.origin["reading"] | options)
            read = self._read(kind, file, companions, reading)
            with self._store.transaction() as session:
                session.execute(update(Upload).where(Upload.id == upload_id).values(read))
            # The reading before this one may be in the hands of a request just now.
            self._forget_readings(upload, keep={upload.parsed, read["parsed"]})
        return self.get(kind, upload_id)

    def files(self, upload: Upload) -> dict[str, Source]:
        """The file and its companions, as they arrived."""
        folder = self._store.upload_folder(upload.id)
        paths = {FILE: folder / FILE} | {role: folder / upload.parsed / role for role in COMPANIONS}
        return {
            role: Source(path, upload.origin[role]["name"])
            for role, path in paths.items()
            if upload.origin[role]
        }

    def get(self, kind: str, upload_id: str) -> Upload:
        upload = self._store.find(Upload, upload_id)
        if upload is None or upload.kind != kind:
            raise NotFound(kind, upload_id)
        return upload

    def preview(self, upload: Upload) -> dict[str, Any]:
        return _preview(self._store.upload_folder(upload.id) / upload.parsed)

    def delete(self, upload: Upload) -> None:
        """A dataset or network takes its runs with it."""
        its_runs = delete(Run).where(Run.subject_id == upload.id).returning(Run.id, Run.attempt)
        with self._store.transaction() as session:
            runs = session.execute(its_runs).all()
            session.execute(delete(Upload).where(Upload.id == upload.id))
        for run_id, attempt in runs:
            remove_results(self._store, run_id, attempt)
        shutil.rmtree(self._store.upload_folder(upload.id), ignore_errors=True)

    def _forget_readings(self, upload: Upload, keep: set[str]) -> None:
        """Each correction stores the whole matrix again."""
        with self._store.transaction() as session:
            waiting = session.scalars(select(Run.inputs).where(Run.status.in_(UNFINISHED))).all()
        needed = keep | {Path(one["folder"]).name for inputs in waiting for one in inputs.values()}
        for folder in self._store.upload_folder(upload.id).glob("*/"):
            if folder.name not in needed:
                # These stay, under their hash, so that an earlier run can be repeated.
                for companion in filter(Path.exists, map(folder.joinpath, COMPANIONS)):
                    companion.replace(folder.parent / sha256(companion))
                shutil.rmtree(folder, ignore_errors=True)

    def _read(
        self, kind: str, file: Source, companions: Mapping[str, Incoming], reading: Reading
    ) -> dict[str, Any]:
        """Parse the file into a new subfolder, and give the columns that describe that."""
        with _new_folder(file.path.parent / new_id()) as folder:
            kept = {role: incoming.keep(folder / role) for role, incoming in companions.items()}
            job = ReadJob(kind=kind, file=file, companions=kept, reading=reading, folder=folder)
            try:
                self._readers.run(job, lambda pulse: self._hold_to_limits(file, pulse))
            except Crash as crash:
                raise Refusal(
                    file.name,
                    f"The file could not be read. {crash}",
                    "Save it again as plain CSV or TSV, and upload that.",
                ) from None
        return {
            "origin": Origin.of_files(file, kept, reading).model_dump(mode="json"),
            "counts": {name: n for name, n in _preview(folder).items() if type(n) is int},
            "parsed": folder.name,
        }

    def _hold_to_limits(self, file: Source, pulse: Pulse) -> None:
        settings = self._store.settings
        if pulse.seconds > settings.max_read_seconds:
            raise Refusal(
                file.name,
                f"Reading it takes more than {settings.max_read_seconds:g} seconds.",
                "Upload a smaller table, or raise TIDENET_MAX_READ_SECONDS.",
            )
        if pulse.memory > settings.max_read_memory_mb * MEGABYTE:
            raise Refusal(
                file.name,
                f"Reading it takes more than {settings.max_read_memory_mb:,} MB of memory.",
                "Upload a smaller table, or raise TIDENET_MAX_READ_MEMORY_MB.",
            )


def _preview(folder: Path) -> dict[str, Any]:
    return json.loads((folder / PREVIEW).read_bytes())


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    """A folder that is removed again if filling it fails."""
    folder.mkdir(parents=True)
    try:
        yield folder
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
