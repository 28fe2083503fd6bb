"""From paths to the records that an analysis takes."""

from tidenet.analyses.arguments import Slot
from tidenet.analyses.execute import Input
from tidenet.analyses.kinds import Kind
from tidenet.analyses.run_folder import Origin
from tidenet.errors import Refusal
from tidenet.local.options import File, source
from tidenet.local.output import earlier_run, is_edges_of_a_run
from tidenet.tables.records import Network


def read_input(slot: Slot, file: File) -> Input:
    path, kind = file.path, slot.kind
    file.must_exist()
    if kind.record is Network and is_edges_of_a_run(path):
        path = path.parent
    if isinstance(kind, Kind) and not path.is_dir():
        given, companions, reading = source(path), file.companions, file.reading
        record = kind.read(given, reading=reading, **companions)
        return Input(record, Origin.of_files(given, companions, reading))
    if not kind.from_run:
        raise Refusal(str(path), "This is a folder.", "Give a file.")
    if not path.is_dir() or earlier_run(path) is None:
        raise Refusal(
            str(path),
            "This is not the folder of a run.",
            f"Give {'a file, or ' if isinstance(kind, Kind) else ''}the --out folder of an "
            "earlier `tidenet run`.",
        )
    name = source(path.resolve()).name
    return Input(kind.read_run(path, name), Origin.of_run(path, name))
