from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast, get_args

import click

from tidenet.analyses.arguments import parse
from tidenet.analyses.export.files import write_network, write_tables
from tidenet.analyses.export.network import annotated
from tidenet.analyses.export.request import NETWORK_INPUTS, NetworkChoice, NetworkFormat
from tidenet.analyses.run_folder import RECORD, EarlierRun, open_run, sha256
from tidenet.errors import Refusal, examples
from tidenet.local.options import source as as_source
from tidenet.local.output import earlier_run
from tidenet.tables.export.graph import AnnotatedNetwork
from tidenet.tables.networks import read_network
from tidenet.tables.reading import AUTOMATIC

FORMATS = ("xlsx", *get_args(NetworkFormat))
_EXISTING = click.Path(exists=True, path_type=Path)
_HELP = {name: field.description for name, field in NetworkChoice.model_fields.items()}


@click.command()
@click.argument("source", type=_EXISTING)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"The file to write. Its ending picks the format: {', '.join(FORMATS)}.",
)
@click.option("--table", "tables", multiple=True, help="For xlsx: this table, not all. Repeatable.")
@click.option("--confidence", type=float, help=_HELP["confidence"])
@click.option("--series", help=_HELP["series"])
@click.option(
    "--network",
    type=_EXISTING,
    help="For a result on a network: the file or run that it was given.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def export(
    source: Path,
    out: Path,
    tables: tuple[str, ...],
    confidence: float | None,
    series: str | None,
    network: Path | None,
    force: bool,
) -> None:
    """Write a run's tables for Excel, or its network for Cytoscape or Gephi.

    SOURCE is the --out folder of a `tidenet run`, or a network's file.
    """
    format = out.suffix.lower().lstrip(".")
    if format not in FORMATS:
        raise Refusal("--out", "Its ending names no format.", f"End it in {examples(FORMATS)}.")
    if out.exists() and not force:
        raise Refusal(str(out), "It exists already.", "Choose another name, or add --force.")
    for_networks = {"--confidence": confidence, "--series": series, "--network": network}
    unsuited = for_networks if format == "xlsx" else {"--table": tables or None}
    if option := next((name for name, value in unsuited.items() if value is not None), None):
        raise Refusal(option, f"It does not apply to {format}.", "Leave it out.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".tidenet-") as scratch:
        staged = Path(scratch, out.name)
        if format == "xlsx":
            told = _tables(_run(source), tables, staged)
        else:
            choice = parse(NetworkChoice, {"confidence": confidence, "series": series})
            found = _network(source, network, choice)
            write_network(found, cast(NetworkFormat, format), staged)
            told = f"{found.nodes.height:,} nodes and {found.edges.height:,} edges"
        staged.replace(out)
    click.echo(f"Wrote {told} to {click.format_filename(out)}")


def _run(folder: Path) -> EarlierRun:
    if not folder.is_dir() or earlier_run(folder) is None:
        remedy = "Give the --out folder of an earlier `tidenet run`."
        raise Refusal(str(folder), "This is not the folder of a run.", remedy)
    return open_run(folder)


def _tables(run: EarlierRun, wanted: tuple[str, ...], target: Path) -> str:
    if unknown := [name for name in wanted if name not in run.tables]:
        remedy = f"Choose from {examples(list(run.tables), most=20)}."
        raise Refusal("--table", f"The run has no table {examples(unknown)}.", remedy)
    names = list(dict.fromkeys(wanted or run.tables))
    write_tables(run, names, target)
    return ", ".join(names)


def _network(source: Path, given: Path | None, choice: NetworkChoice) -> AnnotatedNetwork:
    run = _run(source) if source.is_dir() else None
    inputs = run.record.inputs if run else {}
    origin = next((inputs[name] for name in NETWORK_INPUTS if name in inputs), None)
    if origin is None:
        if given:
            raise Refusal("--network", "This is no result on a network.", "Leave it out.")
        file = as_source(source.resolve())
        return annotated(run or read_network(file), file.name, choice)
    # A run keeps its network's fingerprint, but not the network.
    remedy = f"Give '{origin.file.name}' as --network."
    if given is None:
        raise Refusal(str(source), "This result was found on a network that it lacks.", remedy)
    if origin.reading is None and given.is_file():
        given = given.parent  # the edges.tsv of a run stands for that run
    marked = given / RECORD if given.is_dir() else given
    if not marked.is_file() or sha256(marked) != origin.file.sha256:
        raise Refusal(str(given), "This is not the network that the run was given.", remedy)
    if given.is_dir():
        return annotated(_run(given), origin.file.name, choice, run)
    uploaded = read_network(as_source(given), origin.reading or AUTOMATIC)
    return annotated(uploaded, origin.file.name, choice, run)
