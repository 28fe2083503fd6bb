"""`tidenet run ANALYSIS`: one subcommand for each declared analysis."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from rich import progress
from rich.console import Console

from tidenet.analyses.arguments import Slot, parse, parse_parameters, slots
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.execute import Input, execute
from tidenet.analyses.kinds import Kind
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.run_folder import Origin, RunRecord, sha256, table_path
from tidenet.cli import options as opts
from tidenet.cli.output import earlier_run, staged_output
from tidenet.errors import Refusal
from tidenet.tables.reading import Reading
from tidenet.tables.records import Dataset, Network

_ORIENTATION = click.Option(
    ["--orientation"],
    type=click.Choice(["rows", "columns"]),
    help="Where the sources are, if the network is an adjacency matrix.  [default: rows]",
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
            *(_input_option(slot) for slot in others),
            *opts.model_options(analysis.parameters),
            *(opts.reading_options() if first.kind.record is Dataset else []),
            *([_ORIENTATION] if first.kind.record is Network else []),
            *_sheet_option(slots(analysis)),
            *_reading_option(slots(analysis)),
        ],
        callback=lambda **options: _run(analysis, options),
    )


def _input_option(slot: Slot) -> click.Option:
    also = " A file, or the --out folder of a run." if slot.kind.from_run else ""
    return click.Option(
        [opts.flag(slot.name), slot.name],
        type=_path_type(slot),
        required=slot.required,
        help=slot.description + also,
    )


def _sheet_option(inputs: list[Slot]) -> list[click.Option]:
    names = [
        slot.name
        for slot in inputs
        if isinstance(slot.kind, Kind) and slot.kind.record is not Dataset
    ]
    option = click.Option(
        ["--sheet-of"],
        type=(click.Choice(names), str),
        multiple=True,
        metavar=f"[{'|'.join(names)}] SHEET",
        help="The sheet to read, where that input is a workbook.",
    )
    return [option] if names else []


def _reading_option(inputs: list[Slot]) -> list[click.Option]:
    others = inputs[1:] if inputs[0].kind.record is Dataset else inputs
    names = [slot.name for slot in others if isinstance(slot.kind, Kind)]
    option = click.Option(
        ["--reading-of"],
        type=(click.Choice(names), click.Choice(list(Reading.model_fields)), str),
        multiple=True,
        metavar=f"[{'|'.join(names)}] OPTION VALUE",
        help="A reading option, such as 'sheet' or 'decimal', for that input.",
    )
    return [option] if names else []


def _path_type(slot: Slot) -> click.Path:
    return click.Path(exists=True, dir_okay=bool(slot.kind.from_run), path_type=Path)


def _run(analysis: Analysis[Any, Any], options: Mapping[str, Any]) -> None:
    parameters = parse_parameters(analysis, opts.given_fields(analysis.parameters, options))
    out = options["out"]
    sources = [path for name, path in options.items() if isinstance(path, Path) and name != "out"]
    bar = _progress_bar()
    task = bar.add_task("Reading the input", total=1)

    def report(done: float, stage: str) -> None:
        bar.update(task, completed=done, description=stage)

    def farewell() -> None:
        bar.stop()
        click.echo("Aborted!", err=True)

    with staged_output(out, analysis, sources, farewell) as folder, bar:
        inputs = {
            slot.name: _read(slot, options, is_first=at == 0)
            for at, slot in enumerate(slots(analysis))
            if options[slot.name]
        }
        record = execute(analysis, inputs, parameters, folder, report, tsv=True)
    _tell(record, out)


def _read(slot: Slot, options: Mapping[str, Any], is_first: bool) -> Input:
    path, kind = options[slot.name], slot.kind
    if path.is_dir() or not isinstance(kind, Kind):
        if not path.is_dir() or earlier_run(path) is None:
            raise Refusal(
                str(path),
                "This is not the folder of a run.",
                f"Give {'a file, or ' if isinstance(kind, Kind) else ''}the --out folder of an "
                "earlier `tidenet run`.",
            )
        name = opts.source(path.resolve()).name
        return Input(kind.read_run(path, name), Origin.of_run(path, name))
    file = opts.source(path)
    is_data = is_first and kind.record is Dataset  # the reading options are the data's
    companions, reading = opts.given_reading(options) if is_data else ({}, _reading(slot, options))
    if is_first and kind.record is Network and options["orientation"]:
        reading = reading.model_copy(update={"orientation": options["orientation"]})
    if kind.record is Network and _is_edges_of_a_run(path):
        return Input(kind.read_run(path.parent, file.name), Origin.of_run(path.parent, file.name))
    try:
        record = kind.read(file, reading=reading, **companions)
    except Refusal as refusal:
        if (question := refusal.question) and not is_data:
            option = f"reading-of {slot.name} {question.option}"
            if question.option == "sheet" and kind.record is not Dataset:
                option = f"sheet-of {slot.name}"
            refusal.question = replace(question, option=option)
        raise
    return Input(record, Origin.of_files(file, companions, reading))


def _reading(slot: Slot, options: Mapping[str, Any]) -> Reading:
    sheets = [(name, "sheet", sheet) for name, sheet in options.get("sheet_of", ())]
    given = [*sheets, *options.get("reading_of", ())]
    return parse(Reading, {option: value for name, option, value in given if name == slot.name})


def _is_edges_of_a_run(path: Path) -> bool:
    """Unchanged and still in its run's folder, which knows how they were inferred."""
    if path.name != "edges.tsv" or (run := earlier_run(path.parent)) is None:
        return False
    return run.files.get(path.name) == sha256(path) and table_path(path.parent, "edges").exists()


def _progress_bar() -> progress.Progress:
    console = Console(stderr=True)
    return progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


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
