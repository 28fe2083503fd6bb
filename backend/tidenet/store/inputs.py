"""From the ids in a request to the records that an analysis takes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, JsonValue

from tidenet.analyses.arguments import Slot, slots
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.kinds import INPUT_KINDS, KINDS, Kind
from tidenet.analyses.run_folder import Origin
from tidenet.errors import Refusal, examples
from tidenet.store.models import Run, Status, Upload
from tidenet.store.store import Store


class Subject(BaseModel):
    """The upload that a run belongs to, and is deleted with."""

    id: str
    kind: Literal["dataset", "network"]
    file_name: str


class StoredInput(BaseModel):
    """An upload as it was read when a run was accepted, or the result of an earlier run."""

    id: str
    kind: str
    folder: Path  # within the data folder, which may be moved
    is_run: bool
    origin: Origin
    subject: Subject | None = None  # that it is, or that it was found in
    made_by: "Making | None" = None  # kept here, as that run may be deleted

    def load(self, data_dir: Path) -> object:
        folder = data_dir / self.folder
        if not folder.is_dir():
            raise Refusal(self.origin.file.name, "It has been deleted.", "Upload or run it again.")
        if self.is_run:
            return INPUT_KINDS[self.kind].read_run(folder, self.origin.file.name)
        return KINDS[self.kind].load(folder)


class Making(BaseModel):
    """What a run was asked to do."""

    analysis: str
    parameters: dict[str, JsonValue]
    inputs: dict[str, StoredInput]

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls.model_validate(run, from_attributes=True)


def subject_of(inputs: Iterable[StoredInput]) -> Subject | None:
    """That of the first input. The others may be deleted without loss of the run's results."""
    return next(iter(inputs)).subject


def resolve_inputs(
    store: Store, analysis: Analysis[Any, Any], ids: Mapping[str, str]
) -> dict[str, StoredInput]:
    known = {slot.name: slot for slot in slots(analysis)}
    if unknown := sorted(ids.keys() - known.keys()):
        raise Refusal(
            f"inputs.{unknown[0]}",
            f"The analysis '{analysis.name}' has no such input.",
            f"It takes {examples(list(known))}.",
        )
    return {
        name: _resolve(store, slot, ids.get(name))
        for name, slot in known.items()
        if slot.required or name in ids
    }


def _resolve(store: Store, slot: Slot, given: str | None) -> StoredInput:
    kind, place = slot.kind, f"inputs.{slot.name}"
    ids = [f"the id that POST /{kind.plural} answered with"] if isinstance(kind, Kind) else []
    ids += ["the id of a run that has succeeded"] if kind.from_run else []
    remedy = f"Give {', or '.join(ids)}."
    if given is None:
        raise Refusal(place, "This input is missing.", remedy)
    upload = store.find(Upload, given)
    run = store.find(Run, given) if kind.from_run else None
    if upload and upload.kind == kind.name:
        folder = store.upload_folder(upload.id) / upload.parsed
        origin = Origin.model_validate(upload.origin)
        about = {"id": upload.id, "kind": kind.name, "file_name": origin.file.name}
        subject = Subject.model_validate(about) if kind.name in ("dataset", "network") else None
    elif run and run.status is Status.succeeded:
        folder = store.run_folder(run.id, run.attempt)
        origin = Origin.of_run(folder, f"{run.analysis}-{run.id[:8]}")
        subject = subject_of(map(StoredInput.model_validate, run.inputs.values()))
    else:
        raise Refusal(place, f"There is no {kind.name} {given!r:.80}.", remedy)
    folder = folder.relative_to(store.settings.data_dir)
    return StoredInput(
        id=given,
        kind=kind.name,
        folder=folder,
        is_run=bool(run),
        origin=origin,
        subject=subject,
        made_by=Making.of(run) if run else None,
    )
