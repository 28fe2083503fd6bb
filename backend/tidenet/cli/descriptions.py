"""Previews as lines of text."""

from collections.abc import Iterator

from pydantic import BaseModel

from tidenet.analyses.preview import DatasetPreview, NetworkPreview, SetsPreview
from tidenet.cli.questions import quoted
from tidenet.errors import examples

MOST_SERIES = 10
MOST_TIMES = 25
_LAYOUTS = {"rows": "in rows", "columns": "in columns", "long": "in a long table"}


def describe(preview: BaseModel) -> Iterator[str]:
    if isinstance(preview, DatasetPreview):
        yield from _dataset(preview)
        return
    fields = dict(preview)
    for name, value in fields.items():
        if isinstance(value, int):
            yield _line(name, ("no", "yes")[value] if isinstance(value, bool) else f"{value:,}")
        elif name in ("columns", "inputs"):
            yield _line(name, ", ".join(value))
    if isinstance(preview, NetworkPreview):
        yield from (f"  {edge.source} to {edge.target}" for edge in preview.first_edges[:3])
    if isinstance(preview, SetsPreview):
        for one in preview.first_sets:
            yield f"  {one.name} ({one.size:,}): {', '.join(one.first_names[:3])}"
    yield from fields["notes"]


def _dataset(preview: DatasetPreview) -> Iterator[str]:
    aliases = f"; {preview.aliases:,} have an alias" if preview.aliases else ""
    yield _line("variables", f"{preview.variables:,} {_LAYOUTS[preview.orientation]}{aliases}")
    left_out = [row.sample for row in preview.sheet if not row.include]
    without = f", without {examples(left_out)}" if left_out else ""
    yield _line("samples", f"{preview.samples:,}{without}")
    yield _line("missing", f"{preview.missing:,} of {preview.variables * preview.samples:,} values")
    yield _line("values", f"{preview.values.kind}. {preview.values.reason}")
    yield from (f"  {step}" for step in preview.values.preparation)
    yield from _design(preview)
    yield from preview.notes
    if preview.looks_like_replicates:
        yield "The series look like repeats of one trajectory: see --repeats replicates."
    for suspect in preview.pca.suspects if preview.pca else ():
        yield f"Check sample '{suspect.sample}': {suspect.reason}"
    for option, choices in preview.choices.items():
        yield f"Choices for --{option}: {quoted(choices)}"


def _design(preview: DatasetPreview) -> Iterator[str]:
    if preview.times is None:
        advice = "none. Fill in the sheet from --write-samples FILE, and give it as --samples FILE"
        yield _line("times", advice)
        return
    times = ", ".join(f"{time:g}" for time in preview.times[:MOST_TIMES])
    if len(preview.times) > MOST_TIMES:
        times += f", ... {preview.times[-1]:g}"
    yield _line("times", f"{times} {preview.time_unit or ''}".rstrip())
    yield _line("series", f"{len(preview.series):,}")
    for series in preview.series[:MOST_SERIES]:
        yield f"  {series.name}: {sum(series.replicates):,} samples at {len(series.times):,} times"
    if len(preview.series) > MOST_SERIES:
        yield f"  and {len(preview.series) - MOST_SERIES:,} more"


def _line(name: str, text: str) -> str:
    return f"{name.capitalize() + ':':<11}{text}"
