"""The command and the Python call that repeat a run."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field, JsonValue

from tidenet.analyses.arguments import flag, slots, switch_off
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.kinds import COMPANIONS
from tidenet.analyses.registry import ANALYSES
from tidenet.analyses.run_folder import Fingerprint, Origin, RunRecord
from tidenet.tables.records import Dataset

OUT = "results"
WIDTH = 80
MOST_NAME_CHARACTERS = 200


class Recipe(BaseModel):
    """The part of a `RunRecord` that says what was asked for."""

    analysis: str
    parameters: dict[str, JsonValue]
    inputs: dict[str, Origin]


class Repetition(BaseModel):
    command: str = Field(description="For a POSIX shell, in the folder that holds `files`.")
    python: str
    files: list[Fingerprint] = Field(description="What both read, under the names that they use.")
    folders: list[str] = Field(description="Earlier runs that both read, and do not repeat.")


def repetition(
    record: RunRecord | Recipe, earlier: Mapping[str, Recipe] | None = None
) -> Repetition:
    """`earlier` has runs that it builds on, by the hash of their run.json. These are run first."""
    plan = _Plan(earlier or {})
    plan.add(record, OUT)
    return Repetition(
        command=" &&\n".join(map(_command, plan.calls)),
        python="\n".join(["import tidenet\n", *(_python(call, plan) for call in plan.calls)]),
        files=plan.files,
        folders=plan.folders,
    )


@dataclass(frozen=True)
class _Call:
    analysis: Analysis[Any, Any]
    inputs: dict[str, tuple[str, dict[str, str]]]  # the path, and how to read it
    parameters: dict[str, JsonValue]
    out: str


@dataclass
class _Plan:
    earlier: Mapping[str, Recipe]
    calls: list[_Call] = field(default_factory=list)
    files: list[Fingerprint] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    _paths: dict[tuple[str, str], str] = field(default_factory=dict)  # by name and hash

    def add(self, record: RunRecord | Recipe, out: str, sha256: str = "") -> None:
        analysis = ANALYSES[record.analysis]
        given = (slot.name for slot in slots(analysis) if slot.name in record.inputs)
        inputs = {name: self._input(record.inputs[name]) for name in given}
        defaults = analysis.parameters.model_construct().model_dump(mode="json")
        chosen = {name: one for name, one in record.parameters.items() if one != defaults[name]}
        chosen["seed"] = chosen.pop("seed", defaults["seed"])
        path = self._claim(Fingerprint(name=out, sha256=sha256))
        self.calls.append(_Call(analysis, inputs, chosen, path))

    def _input(self, origin: Origin) -> tuple[str, dict[str, str]]:
        if origin.reading is None:
            return self._folder(origin.file), {}
        path = self._file(origin.file)
        companions = {
            str(role): self._file(one) for role in COMPANIONS if (one := getattr(origin, role))
        }
        return path, companions | origin.reading.model_dump(exclude_defaults=True)

    def _file(self, file: Fingerprint) -> str:
        if (file.name, file.sha256) not in self._paths:
            self.files.append(Fingerprint(name=self._claim(file), sha256=file.sha256))
        return self._paths[file.name, file.sha256]

    def _folder(self, run: Fingerprint) -> str:
        if (run.name, run.sha256) not in self._paths:
            if run.sha256 in self.earlier:
                self.add(self.earlier[run.sha256], run.name, run.sha256)
            else:
                self.folders.append(self._claim(run))
        return self._paths[run.name, run.sha256]

    def _claim(self, file: Fingerprint) -> str:
        """A name within one folder that nothing else has. It keeps the suffix, for the reader."""
        plain = re.sub(r"[\x00-\x1f\x7f/\\]", "_", file.name)[-MOST_NAME_CHARACTERS:].lstrip(".")
        taken = {path.casefold() for path in self._paths.values()}
        path, number = plain or "file", 1
        while path.casefold() in taken:
            path = f"{(number := number + 1)}-{plain}"
        self._paths[file.name, file.sha256] = path
        return path


def _command(call: _Call) -> str:
    first = slots(call.analysis)[0]
    groups = []
    for name, (path, reading) in call.inputs.items():
        if name != first.name:
            groups.append([flag(name), path])
        else:
            argument = f"./{path}" if path.startswith("-") else path
            groups.append(["tidenet", "run", call.analysis.name, argument])
        is_main_data = name == first.name and first.kind.record is Dataset
        for option, value in reading.items():
            groups.append(
                [flag(option), value] if is_main_data else ["--reading-of", name, option, value]
            )
    schemas = call.analysis.parameters.model_json_schema()["properties"]
    for name, setting in call.parameters.items():
        if isinstance(setting, bool):
            groups.append([flag(name) if setting else switch_off(name, schemas[name])])
        else:
            groups.append([flag(name), str(setting)])
    lines, *others = [[shlex.join(group)] for group in (*groups, ["--out", call.out])]
    for (words,) in others:
        if len(lines[-1]) + len(words) < WIDTH - 6:
            lines[-1] += f" {words}"
        else:
            lines.append(words)
    return " \\\n    ".join(lines)


def _python(call: _Call, plan: _Plan) -> str:
    (_, (path, reading)), *others = call.inputs.items()
    arguments = [repr(call.analysis.name), repr(path), *_keywords(reading)]
    for name, (path, reading) in others:
        file = ", ".join([repr(path), *_keywords(reading)])
        arguments.append(f"{name}=tidenet.File({file})" if reading else f"{name}={file}")
    arguments += _keywords({**call.parameters, "out": call.out})
    start = "result = tidenet.run(" if call is plan.calls[-1] else "tidenet.run("
    if len(line := f"{start}{', '.join(arguments)})") <= WIDTH:
        return line
    return "\n".join([start, *(f"    {argument}," for argument in arguments), ")"])


def _keywords(values: Mapping[str, object]) -> list[str]:
    return [f"{name}={value!r}" for name, value in values.items()]
