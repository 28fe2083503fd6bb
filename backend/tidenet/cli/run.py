"""`tidenet run ANALYSIS`: one subcommand for each declared analysis."""

import os
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tidenet.analyses.arguments import Slot, flag, slots
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.kinds import Kind
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.run_folder import RunRecord, read_record
from tidenet.cli import options as opts
from tidenet.errors import Refusal
from tidenet.local.options import FILE_OPTIONS, as_file
from tidenet.local.output import Output
from tidenet.local.progress import Bar
from tidenet.local.running import run_into
from tidenet.tables.records import Dataset, Network

_ORIENTATION = click.Option(
    ["--orientation"],
    type=click.Choice(["rows", "columns"]),
    help="Where the sources are, if the network is an adjacency matrix.  [default: rows]",
)
_SERVER = click.Option(
    ["--server"],
    metavar="URL",
    help="Run it on this Tidenet server, with the key in the variable TIDENET_TOKEN.",
)


def _command(analysis: Analysis[Any, Any]) -> click.Command:
    first, *others = slots(analysis)
    out = click.Option(
        ["--out"],
        type=click.Path(file_okay=False, path_type=Path),
        required=True,
        help="The folder for the tables, run.json and report.html.",
    )
    return click.Command(
        analysis.name,
        help=analysis.summary,
        params=[
            click.Argument([first.name], type=_path_type(first)),
            out,
            _SERVER,
            *(_input_option(slot) for slot in others),
            *opts.model_options(analysis.parameters),
            *(opts.reading_options() if first.kind.record is Dataset else []),
            *([_ORIENTATION] if first.kind.record is Network else []),
            *_reading_option(slots(analysis)),
        ],
        callback=lambda **options: _run(analysis, options),
    )


def _input_option(slot: Slot) -> click.Option:
    also = " A file, or the --out folder of a run." if slot.kind.from_run else ""
    return click.Option(
        [flag(slot.name), slot.name],
        type=_path_type(slot),
        required=slot.required,
        help=slot.description + also,
    )


def _reading_option(inputs: list[Slot]) -> list[click.Option]:
    others = inputs[1:] if inputs[0].kind.record is Dataset else inputs
    names = [slot.name for slot in others if isinstance(slot.kind, Kind)]
    option = click.Option(
        ["--reading-of"],
        type=(click.Choice(names), click.Choice(FILE_OPTIONS), str),
        multiple=True,
        metavar=f"[{'|'.join(names)}] OPTION VALUE",
        help="A reading option, such as 'sheet', 'decimal' or 'samples', for that input.",
    )
    return [option] if names else []


def _path_type(slot: Slot) -> click.Path:
    return click.Path(exists=True, dir_okay=bool(slot.kind.from_run), path_type=Path)


def _run(analysis: Analysis[Any, Any], options: Mapping[str, Any]) -> None:
    given = dict(options)
    out, server = given.pop("out"), given.pop("server")
    for name, option, value in given.pop("reading_of", ()):
        if given[name] is None:
            raise Refusal(f"--reading-of {name}", "That input is not given.", f"Add {flag(name)}.")
        given[name] = as_file(given[name], {option: value})
    output = Output(out)
    if server is None:
        _tell(_run_here(analysis, given, output), out)
    else:
        _tell(_run_on(server, analysis, given, output), out)


def _run_here(analysis: Analysis[Any, Any], given: Mapping[str, Any], output: Output) -> RunRecord:
    bar = Bar("Reading the input")

    def abandon(number: int, _: object) -> None:
        if output.is_moving:
            return
        output.discard()
        bar.stop()
        click.echo("Aborted!", err=True)
        os._exit(128 + number)  # an exception would wait for the threads that are computing

    with _on_interrupt(abandon), bar:
        return run_into(output, analysis, given, bar.report).record


def _run_on(
    url: str, analysis: Analysis[Any, Any], given: Mapping[str, Any], output: Output
) -> RunRecord:
    from tidenet.client import Client

    def abandon(number: int, _: object) -> None:
        if not output.is_moving:
            click.echo("Aborted!", err=True)
            raise SystemExit(128 + number)  # on its way out, the client cancels the run

    with _on_interrupt(abandon), Client(url) as client:
        client.run_into(output, analysis.name, given)
    return read_record(output.folder)


@contextmanager
def _on_interrupt(handler: Callable[[int, object], None]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


def _tell(record: RunRecord, out: Path) -> None:
    for line in (*record.summary.steps, *record.summary.findings):
        click.echo(line)
    for warning in record.summary.warnings:
        click.echo(f"Warning: {warning}", err=True)
    tables = ", ".join(f"{table}.tsv" for table in record.tables)
    click.echo(f"Wrote {tables}, run.json and report.html to {click.format_filename(out)}")


class _Analyses(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order declared


run = _Analyses("run", [_command(analysis) for analysis in ANALYSES.values()])
