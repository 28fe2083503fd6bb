"""What a caller hands to an analysis, checked alike for the command and for REST."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tidenet.analyses.declaration import Analysis, Parameters
from tidenet.analyses.kinds import INPUT_KINDS, InputKind
from tidenet.errors import Refusal, examples

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Slot:
    """One input of an analysis."""

    name: str
    label: str
    kind: InputKind[Any]
    required: bool
    description: str


def choose_analysis(known: Mapping[str, Analysis[Any, Any]], name: str) -> Analysis[Any, Any]:
    if name not in known:
        remedy = f"Choose among {examples(list(known), most=20)}."
        raise Refusal("analysis", f"There is no analysis {name!r:.80}.", remedy)
    return known[name]


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def switch_off(name: str, schema: Mapping[str, Any]) -> str:
    """The flag that sets a boolean parameter to false."""
    return flag(schema.get("opposite", f"no_{name}"))


def slots(analysis: Analysis[Any, Any]) -> list[Slot]:
    return [
        Slot(
            name,
            field.title or name,
            _kind(field.annotation),
            field.is_required(),
            field.description or "",
        )
        for name, field in analysis.inputs.model_fields.items()
    ]


def parse_parameters(analysis: Analysis[Any, Any], given: Mapping[str, object]) -> Parameters:
    """Values are read as the command reads its options, so `10` and `"10"` are the same."""
    values = {
        name.replace("-", "_"): str(value) if isinstance(value, int | float) else value
        for name, value in given.items()
    }
    return parse(analysis.parameters, values)


def parse(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model(**values)
    except ValidationError as invalid:
        raise _refusal(model, invalid.errors()[0]) from None


def cause_of(error: ErrorDetails) -> str:
    """Pydantic's complaint as a sentence."""
    message = error["msg"].removeprefix("Value error, ").rstrip(".")
    if isinstance(error["input"], str | int | float) and error["type"] != "value_error":
        message = f"{message.replace('Input should', 'It should')}, not {error['input']!r:.80}"
    return f"{message[0].upper()}{message[1:]}."


def _refusal(model: type[BaseModel], error: ErrorDetails) -> Refusal:
    if not error["loc"]:
        return Refusal("parameters", cause_of(error), "Change one of them.")
    name = str(error["loc"][0])
    if name not in model.model_fields:
        known = examples(list(model.model_fields), most=20)
        return Refusal(name, "There is no such parameter.", f"The parameters are {known}.")
    meaning = model.model_fields[name].description or ""
    return Refusal(name, cause_of(error), f"Change it or leave it out. {meaning}".strip())


def _kind(annotation: object) -> InputKind[Any]:
    """The kind whose record the annotation names, under any `Annotated` and `| None`."""
    for kind in INPUT_KINDS.values():
        if annotation is kind.record:
            return kind
    return _kind(get_args(annotation)[0])
