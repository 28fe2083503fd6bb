"""Where a run came from, back to its files."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from tidenet.analyses.kinds import COMPANIONS
from tidenet.analyses.repeating import Recipe, Repetition, repetition
from tidenet.store.inputs import Making, StoredInput
from tidenet.store.models import Run
from tidenet.store.store import NotFound, Store
from tidenet.store.uploads import FILE
from tidenet.tables.source import Source


def repetition_of(run: Run) -> Repetition:
    """It includes the runs that this one builds on, even those that have been deleted."""
    making = Making.of(run)
    earlier = {
        one.origin.file.sha256: _recipe(one.made_by)
        for one in _ancestry(making.inputs)
        if one.made_by
    }
    return repetition(_recipe(making), earlier)


def kept_files(store: Store, run: Run) -> dict[str, Path]:
    """The files behind the run that have not been deleted, by their hash."""
    places = []
    for one in _ancestry(Making.of(run).inputs):
        if one.is_run:
            continue
        home = store.upload_folder(one.id)
        places.append((one.origin.file.sha256, home / FILE))
        for role in COMPANIONS:
            if companion := getattr(one.origin, role):
                places.append((companion.sha256, store.settings.data_dir / one.folder / role))
                places.append((companion.sha256, home / companion.sha256))
    return {sha256: path for sha256, path in places if path.is_file()}


def file_to_repeat(store: Store, run: Run, number: int) -> Source:
    """One of the `files` of its repetition, under the name that it has there."""
    files, kept = repetition_of(run).files, kept_files(store, run)
    if not 0 <= number < len(files) or files[number].sha256 not in kept:
        raise NotFound("file", str(number))
    return Source(kept[files[number].sha256], files[number].name)


def _ancestry(inputs: Mapping[str, StoredInput]) -> Iterator[StoredInput]:
    for one in inputs.values():
        yield one
        if one.made_by:
            yield from _ancestry(one.made_by.inputs)


def _recipe(making: Making) -> Recipe:
    origins = {name: one.origin for name, one in making.inputs.items()}
    return Recipe(analysis=making.analysis, parameters=making.parameters, inputs=origins)
