"""Command options, derived from Pydantic models."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

from tidenet.analyses.arguments import parse
from tidenet.analyses.kinds import COMPANIONS
from tidenet.tables.reading import Reading
from tidenet.tables.source import Source

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_METAVARS = {"integer": "INTEGER", "number": "NUMBER"}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def model_options(model: type[BaseModel]) -> list[click.Parameter]:
    """Values stay text and defaults stay unset: the model judges them, as it does for REST."""
    fields = model.model_json_schema()["properties"]
    return [_option(name, schema) for name, schema in fields.items()]


def given_fields(model: type[BaseModel], options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in model.model_fields if options.get(name) is not None}


def reading_options() -> list[click.Parameter]:
    files = [click.Option([flag(role)], type=FILE, help=text) for role, text in COMPANIONS.items()]
    return [*files, *model_options(Reading)]


def given_reading(options: Mapping[str, Any]) -> tuple[dict[str, Source], Reading]:
    companions = {str(role): source(options[role]) for role in COMPANIONS if options.get(role)}
    return companions, parse(Reading, given_fields(Reading, options))


def source(path: Path) -> Source:
    return Source(path, click.format_filename(path, shorten=True))


def _option(name: str, schema: dict[str, Any]) -> click.Option:
    shape = schema.get("anyOf", [schema])[0]
    default = schema.get("default")
    text = schema.get("description", "") + ("" if default is None else f"  [default: {default}]")
    if shape.get("type") == "boolean":
        opposite = schema.get("opposite", f"no_{name}")
        return click.Option([f"{flag(name)}/{flag(opposite)}", name], default=None, help=text)
    choices = shape.get("enum") or ([shape["const"]] if "const" in shape else [])
    metavar = f"[{'|'.join(choices)}]" if choices else _METAVARS.get(shape.get("type"), "TEXT")
    return click.Option([flag(name), name], metavar=metavar, help=text)
