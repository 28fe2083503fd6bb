"""What an analysis declares. REST schemas, command options, forms and docs derive from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import polars as pl
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from tidenet.analyses.prose.account import Account, Sentences
from tidenet.methods.parts import Parts


class Parameters(BaseModel):
    """Base of every analysis's parameters.

    A field's title is its label in a form, and its description is its help. `words` in its schema
    has labels for the choices whose own name is not clear enough.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    seed: int = Field(
        1,
        ge=0,
        lt=2**32,
        title="Random seed",
        description="Equal inputs and seed give equal results.",
    )


class Inputs(BaseModel):
    """Base of every analysis's inputs. Each field is a record of `tables.records`.

    The first field is the command's positional argument; fields that default to None are optional.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)


@dataclass(frozen=True)
class Table:
    name: str
    summary: str
    columns: dict[str, str]  # name: meaning


class Summary(BaseModel):
    """What a run has to say, beside its tables."""

    findings: list[str] = Field(default_factory=list, description="The result in plain words.")
    steps: list[str] = Field(default_factory=list, description="What was done to the data.")
    warnings: list[str] = Field(default_factory=list)
    facts: dict[str, JsonValue] = Field(default_factory=dict, description="Values for programs.")

    def __add__(self, later: "Summary") -> "Summary":
        return Summary(
            findings=self.findings + later.findings,
            steps=self.steps + later.steps,
            warnings=self.warnings + later.warnings,
            facts=self.facts | later.facts,
        )


@dataclass(frozen=True)
class Result:
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    summary: Summary = field(default_factory=Summary)

    def __add__(self, later: "Result") -> "Result":
        return Result(self.tables | later.tables, self.summary + later.summary)


@dataclass(frozen=True)
class Size:
    """Of an input, as far as that is known without loading it."""

    variables: int = 0  # or nodes
    samples: int = 0
    edges: int = 0
    sets: int = 0
    names: int = 0  # in all of its sets
    is_run: bool = False

    @staticmethod
    def of_counts(counts: Mapping[str, int]) -> "Size":
        """From the whole numbers of an upload's preview."""
        known = {name: counts.get(name, 0) for name in ("samples", "edges", "sets", "names")}
        return Size(counts.get("variables", counts.get("nodes", 0)), is_run=False, **known)

    def after_run(self, rows: Mapping[str, int], facts: Mapping[str, Any]) -> "Size":
        """Of a run on such an input, from the lengths of its tables and its facts."""
        return Size(
            variables=rows.get("nodes", self.variables),
            samples=self.samples,
            edges=facts.get("edges", rows.get("edges", 0)),
            sets=facts.get("k", 1),
            names=self.variables,
            is_run=True,
        )


Sizes = Mapping[str, Size]  # of the inputs that are given, by name
InputsT = TypeVar("InputsT", bound=Inputs)
ParametersT = TypeVar("ParametersT", bound=Parameters)


@dataclass(frozen=True)
class Analysis(Generic[InputsT, ParametersT]):
    name: str
    title: str
    summary: str
    citation: str
    methods: Callable[[Account], Sentences]  # for a paper, true to one run
    inputs: type[InputsT]
    parameters: type[ParametersT]
    tables: tuple[Table, ...]  # all that a run may write
    main: tuple[str, ...]  # the parameters and optional inputs that a form shows first, in order
    estimate: Callable[[Sizes, ParametersT], float]  # CPU seconds, roughly
    check: Callable[[InputsT, ParametersT], None]  # quick; raises Refusal before anything is queued
    run: Callable[[InputsT, ParametersT, Parts], Result]
