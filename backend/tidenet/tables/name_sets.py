"""Sets of names, from lists and labels."""

from collections.abc import Mapping

import polars as pl

from tidenet.tables.records import NameSets
from tidenet.tables.source import Source


def read_sets(file: Source) -> NameSets:
    return NameSets({"list": tuple(file.path.read_text().split())})


def sets_from_tables(tables: Mapping[str, pl.LazyFrame]) -> NameSets:
    kept = tables["modules"].filter(pl.col("module") > 0).collect()
    groups = kept.group_by("module").agg("variable").sort("module")
    return NameSets({f"M{module}": tuple(members) for module, members in groups.iter_rows()})
