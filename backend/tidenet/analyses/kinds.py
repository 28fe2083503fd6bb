"""The kinds of input that analyses take. A new kind of upload is a new row of `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, Literal, Protocol, TypeVar

from pydantic import BaseModel

from tidenet.analyses import preview
from tidenet.analyses.enrichment.scored import groups_of
from tidenet.analyses.network.model import Model, model_of
from tidenet.analyses.run_folder import EarlierRun, open_run
from tidenet.errors import Refusal
from tidenet.tables import storage
from tidenet.tables.formats.packed import has_suffix
from tidenet.tables.matrix import read_dataset
from tidenet.tables.name_sets import read_sets
from tidenet.tables.networks import network_from_tables, read_network
from tidenet.tables.reading import AUTOMATIC, Reading
from tidenet.tables.records import Dataset, Inference, NameSets, Network, Schedule, Totals
from tidenet.tables.schedule import read_schedule
from tidenet.tables.source import Source
from tidenet.tables.totals import read_totals

RecordT = TypeVar("RecordT")
RecordT_co = TypeVar("RecordT_co", covariant=True)

# The files that may come with a dataset.
Companion = Literal["samples", "aliases"]
COMPANIONS: dict[Companion, str] = {
    "samples": "A sample sheet: the time and series of each sample.",
    "aliases": "A mapping file: other names of the variables, such as symbols for Ensembl ids.",
}


class Reader(Protocol[RecordT_co]):
    def __call__(
        self,
        file: Source,
        samples: Source | None = None,
        reading: Reading = AUTOMATIC,
        aliases: Source | None = None,
    ) -> RecordT_co: ...


@dataclass(frozen=True, kw_only=True)
class InputKind(Generic[RecordT]):
    name: str
    record: type[RecordT]
    from_run: Callable[[EarlierRun], RecordT] | None = None

    def read_run(self, folder: Path, name: str) -> RecordT:
        """What an earlier run found, in place of a file."""
        assert self.from_run
        try:
            return self.from_run(open_run(folder))
        except Refusal as refusal:
            raise Refusal(name, refusal.cause, refusal.remedy) from None


@dataclass(frozen=True, kw_only=True)
class Kind(InputKind[RecordT]):
    """A kind that can be uploaded."""

    plural: str  # its path in the REST API
    read: Reader[RecordT]
    save: Callable[[RecordT, Path], None]
    load: Callable[[Path], RecordT]
    preview: Callable[[RecordT], BaseModel]
    preview_model: type[BaseModel]
    suffixes: tuple[str, ...] = ()  # of the formats that hold nothing else


def kind_by_suffix(file: Source) -> Kind[Any] | None:
    named = (kind for kind in _ROWS for suffix in kind.suffixes if has_suffix(file.name, suffix))
    return next(named, None)


def _read_matrix(
    file: Source,
    samples: Source | None = None,
    reading: Reading = AUTOMATIC,
    aliases: Source | None = None,
) -> Dataset:
    if other := kind_by_suffix(file):
        raise Refusal(
            file.name,
            f"This format holds {other.plural}, not measurements.",
            f"Begin with the measurements, and give this where a {other.name} is asked for.",
        )
    try:
        return read_dataset(file, samples, reading, aliases)
    except Refusal as refusal:
        if refusal.question and aliases and refusal.place == aliases.name != file.name:
            # The reading options are the matrix's, so no answer would help.
            raise Refusal(aliases.name, refusal.cause, "Save the mapping alone.") from None
        raise


def _alone(read: Callable[[Source, Reading], RecordT]) -> Reader[RecordT]:
    def read_alone(
        file: Source,
        samples: Source | None = None,
        reading: Reading = AUTOMATIC,
        aliases: Source | None = None,
    ) -> RecordT:
        if companion := samples or aliases:
            cause = "Only a dataset has a sample sheet or aliases."
            raise Refusal(companion.name, cause, "Leave it out.")
        return read(file, reading)

    return read_alone


def network_of(run: EarlierRun) -> Network:
    record = run.record
    inputs = {name: origin.reading is None for name, origin in record.inputs.items()}
    inference = Inference(record.analysis, record.parameters, inputs, record.summary.facts)
    aliases = {} if record.summary.facts.get("level") == "modules" else run.aliases
    network = replace(network_from_tables(run.tables), inference=inference, aliases=aliases)
    if "effects" not in run.tables:
        return network
    curves = run.tables["effects"].filter(kind="regulator")
    timeline = curves.select("series", "time", "source", "target", strength="weight")
    return replace(network, timeline=timeline)


_ROWS: tuple[Kind[Any], ...] = (
    Kind(
        name="dataset",
        plural="datasets",
        record=Dataset,
        read=_read_matrix,
        save=storage.save_dataset,
        load=storage.load_dataset,
        preview=preview.preview_dataset,
        preview_model=preview.DatasetPreview,
    ),
    Kind(
        name="network",
        plural="networks",
        record=Network,
        read=_alone(read_network),
        save=storage.save_network,
        load=storage.load_network,
        preview=preview.preview_network,
        preview_model=preview.NetworkPreview,
        from_run=network_of,
        suffixes=(".sif", ".graphml"),
    ),
    Kind(
        name="set",
        plural="sets",
        record=NameSets,
        read=_alone(read_sets),
        save=storage.save_small,
        load=partial(storage.load_small, NameSets),
        preview=preview.preview_sets,
        preview_model=preview.SetsPreview,
        from_run=groups_of,
        suffixes=(".gmt",),
    ),
    Kind(
        name="schedule",
        plural="schedules",
        record=Schedule,
        read=_alone(read_schedule),
        save=storage.save_small,
        load=partial(storage.load_small, Schedule),
        preview=preview.preview_schedule,
        preview_model=preview.SchedulePreview,
    ),
    Kind(
        name="total",
        plural="totals",
        record=Totals,
        read=_alone(read_totals),
        save=storage.save_small,
        load=partial(storage.load_small, Totals),
        preview=preview.preview_totals,
        preview_model=preview.TotalsPreview,
    ),
)
KINDS = {kind.name: kind for kind in _ROWS}
_MODEL = InputKind(name="model", record=Model, from_run=model_of)
INPUT_KINDS: dict[str, InputKind[Any]] = {**KINDS, _MODEL.name: _MODEL}
