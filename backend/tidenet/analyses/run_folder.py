"""A finished run on disk: run.json, and a Parquet file for each table."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import polars as pl
from pydantic import BaseModel, Field, JsonValue

from tidenet.analyses.declaration import Summary
from tidenet.tables.reading import Reading
from tidenet.tables.source import Source

RECORD = "run.json"
REPORT = "report.html"
PARQUET = "parquet"


class Fingerprint(BaseModel):
    name: str
    sha256: str

    @classmethod
    def of(cls, source: Source) -> Self:
        return cls(name=source.name, sha256=sha256(source.path))


class Origin(BaseModel):
    """Where an input came from."""

    file: Fingerprint = Field(description="For an earlier run, its run.json.")
    samples: Fingerprint | None = None
    aliases: Fingerprint | None = None
    reading: Reading | None = None

    @classmethod
    def of_files(cls, file: Source, companions: Mapping[str, Source], reading: Reading) -> Self:
        others = {role: Fingerprint.of(source) for role, source in companions.items()}
        return cls(file=Fingerprint.of(file), reading=reading, **others)

    @classmethod
    def of_run(cls, folder: Path, name: str) -> Self:
        return cls(file=Fingerprint.of(Source(folder / RECORD, name)))


class RunRecord(BaseModel):
    """The content of run.json. It holds no clock time, so equal runs give equal files."""

    analysis: str
    version: str
    parameters: dict[str, JsonValue]
    seed: int
    inputs: dict[str, Origin]
    summary: Summary
    tables: dict[str, int] = Field(description="The number of rows in each table.")
    files: dict[str, str] = Field(description="The SHA-256 of every other file of the run.")


@dataclass(frozen=True)
class EarlierRun:
    record: RunRecord
    tables: Mapping[str, pl.LazyFrame]

    @property
    def main_series(self) -> str:
        """The one that the page opens with."""
        facts: dict[str, Any] = self.record.summary.facts
        return str(facts.get("fullest_series", facts["series"][0]))

    @property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        """Of the variables of its data."""
        return aliases_in(self.tables["variables"]) if "variables" in self.tables else {}


def aliases_in(variables: pl.LazyFrame) -> dict[str, tuple[str, ...]]:
    rows = variables.select("variable", "aliases").drop_nulls().collect().rows()
    return {variable: tuple(others.split(", ")) for variable, others in rows}


def read_record(folder: Path) -> RunRecord:
    return RunRecord.model_validate_json((folder / RECORD).read_bytes())


def write_record(folder: Path, record: RunRecord) -> None:
    """The last file of a run, as it gets the digests of all the others."""
    record.files = {
        path.relative_to(folder).as_posix(): sha256(path) for path in sorted(folder.rglob("*.*"))
    }
    (folder / RECORD).write_text(record.model_dump_json(indent=2), encoding="utf-8")


def table_path(folder: Path, table: str) -> Path:
    return folder / PARQUET / f"{table}.parquet"


def scan_table(folder: Path, table: str) -> pl.LazyFrame:
    return pl.scan_parquet(table_path(folder, table), glob=False)


def open_run(folder: Path) -> EarlierRun:
    record = read_record(folder)
    return EarlierRun(record, {table: scan_table(folder, table) for table in record.tables})


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
