"""Command options, derived from Pydantic models."""

from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

from tidenet.analyses.arguments import flag, switch_off
from tidenet.analyses.kinds import COMPANIONS
from tidenet.tables.reading import Reading

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_METAVARS = {"integer": "INTEGER", "number": "NUMBER"}


def model_options(model: type[BaseModel]) -> list[click.Parameter]:
    """Values stay text and defaults stay unset: the model judges them, as it does for REST."""
    fields = model.model_json_schema()["properties"]
    return [_option(name, schema) for name, schema in fields.items()]


def reading_options() -> list[click.Parameter]:
    files = [click.Option([flag(role)], type=FILE, help=text) for role, text in COMPANIONS.items()]
    return [*files, *model_options(Reading)]


def _option(name: str, schema: dict[str, Any]) -> click.Option:
    shape = schema.get("anyOf", [schema])[0]
    default = schema.get("default")
    text = schema.get("description", "") + ("" if default is None else f"  [default: {default}]")
    if shape.get("type") == "boolean":
        flags = f"{flag(name)}/{switch_off(name, schema)}"
        return click.Option([flags, name], default=None, help=text)
    choices = shape.get("enum") or ([shape["const"]] if "const" in shape else [])
    metavar = f"[{'|'.join(choices)}]" if choices else _METAVARS.get(shape.get("type"), "TEXT")
    return click.Option([flag(name), name], metavar=metavar, help=text)
