"""Networks that come from a run's tables."""

import polars as pl
import pytest

from tidenet.analyses.diffusion.declaration import DIFFUSE, NEIGHBORS
from tidenet.analyses.execute import compute
from tidenet.tables.networks.reader import network_from_tables
from tidenet.tables.records import NameSets


def inferred(sources, targets, **columns):
    edges = pl.LazyFrame({"source": sources, "target": targets, **columns})
    return {"edges": edges.with_columns(confidence=1.0, sign=1)}


def table(analysis, tables, seeds=None, **asked):
    inputs = {"network": network_from_tables(tables), "seeds": seeds}
    result = compute(analysis, inputs, analysis.parameters(**asked), lambda *_: None)
    return result.tables[analysis.tables[0].name]


def test_coefficients_weigh_edges_as_they_do_in_the_file():
    scores = table(DIFFUSE, inferred([*"aa"], [*"bc"], coefficient=[0.6, 0.2]), start="a")
    assert scores["score"].to_list() == pytest.approx([2 / 3, 1 / 4, 1 / 12])


def test_between_modules_a_variable_stands_for_its_module():
    modules = pl.LazyFrame({"variable": [*"abcde"], "module": [1, 1, 2, 3, 0], "reason": None})
    tables = inferred(["M1", "M2"], ["M2", "M3"]) | {"modules": modules}
    heat = table(DIFFUSE, tables, NameSets({"list": (*"aBce",)}), method="heat", time=0)
    assert heat["node", "score"].rows() == [("M1", 2), ("M2", 1), ("M3", 0)]
    assert table(NEIGHBORS, tables, start="a, M2")["node"].to_list() == ["M2", "M3"]
