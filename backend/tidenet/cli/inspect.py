from pathlib import Path
from typing import Any

import click

from tidenet.analyses.preview import DatasetPreview, preview_dataset
from tidenet.cli.options import FILE, given_reading, reading_options, source
from tidenet.tables.matrix import read_dataset

MOST_SERIES = 10
MOST_TIMES = 25


@click.command(params=reading_options())
@click.argument("file", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
def inspect(file: Path, as_json: bool, **options: Any) -> None:  # noqa: ANN401
    preview = preview_dataset(read_dataset(source(file), *given_reading(options)))
    click.echo(preview.model_dump_json() if as_json else "\n".join(_describe(preview)))


def _describe(preview: DatasetPreview) -> list[str]:
    lines = [
        f"Variables: {preview.variables:,}",
        f"Samples:   {preview.samples:,}",
        f"Missing:   {preview.missing:,} of {preview.variables * preview.samples:,} values",
    ]
    if preview.times is None:
        lines.append("Times:     none; put them in the header or a time column, or use --samples")
    else:
        times = ", ".join(f"{time:g}" for time in preview.times[:MOST_TIMES])
        if len(preview.times) > MOST_TIMES:
            times += f", ... {preview.times[-1]:g}"
        lines.append(f"Times:     {times} {preview.time_unit or ''}".rstrip())
        lines.append(f"Series:    {len(preview.series):,}")
    lines += [
        f"  {series.name}: {sum(series.replicates):,} samples at {len(series.times):,} times"
        for series in preview.series[:MOST_SERIES]
    ]
    if len(preview.series) > MOST_SERIES:
        lines.append(f"  and {len(preview.series) - MOST_SERIES:,} more")
    lines += preview.notes
    if preview.looks_like_replicates:
        lines.append("The series look like repeats of one trajectory: see --repeats replicates.")
    return lines
