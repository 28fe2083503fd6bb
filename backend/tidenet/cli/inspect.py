from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

from tidenet.analyses.kinds import KINDS, Kind, kind_by_suffix
from tidenet.analyses.preview import DatasetPreview
from tidenet.analyses.sheet_file import write_sample_sheet
from tidenet.cli.descriptions import describe
from tidenet.cli.options import FILE, reading_options
from tidenet.errors import Refusal
from tidenet.local.options import File, source
from tidenet.tables.matrix.wide import IsANetwork


@click.command(params=reading_options())
@click.argument("file", type=FILE)
@click.option(
    "--as",
    "kind_name",
    type=click.Choice(list(KINDS)),
    help="What the file holds.  [default: a dataset, unless its format says otherwise]",
)
@click.option(
    "--write-samples",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the design to this new file, as a sample sheet to fill in.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
def inspect(
    file: Path,
    kind_name: str | None,
    write_samples: Path | None,
    as_json: bool,
    **options: Any,  # noqa: ANN401
) -> None:
    chosen = File(file, **options)
    companions, reading = chosen.companions, chosen.reading
    given = source(file)

    def read_as(kind: Kind[Any]) -> BaseModel:
        return kind.preview(kind.read(given, reading=reading, **companions))

    known = KINDS[kind_name] if kind_name else kind_by_suffix(given)
    try:
        preview = read_as(known or KINDS["dataset"])
    except IsANetwork:
        if known:
            raise
        preview = read_as(KINDS["network"])
    if write_samples:
        if not isinstance(preview, DatasetPreview):
            raise Refusal("--write-samples", "Only a dataset has samples.", "Leave it out.")
        if write_samples.exists():
            remedy = "Move it, or choose another name."
            raise Refusal(str(write_samples), "It exists, and would be lost.", remedy)
        write_sample_sheet(preview, write_samples)
    click.echo(preview.model_dump_json() if as_json else "\n".join(describe(preview)))
