"""Networks, from edge lists."""

from collections.abc import Mapping

import polars as pl

from tidenet.tables.records import Network
from tidenet.tables.source import Source


def read_network(file: Source) -> Network:
    return Network(pl.read_csv(file.path, separator="\t"))


def network_from_tables(tables: Mapping[str, pl.LazyFrame]) -> Network:
    return Network(tables["edges"].select("source", "target", "confidence", "sign").collect())
