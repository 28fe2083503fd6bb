from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from benchmarks.scoring import as_network
from benchmarks.simulations import circuit, community
from tidenet.analyses.registry import ANALYSES
from tidenet.methods.parts import LocalParts
from tidenet.tables.records import Dataset, SampleSheet

CASE = circuit(2, variables=12, series=2, times=9)
REQUESTS = {
    "bayes": ("network", CASE.data, {}, {}),
    "elastic-net": ("network", CASE.data, {}, {"method": "elastic-net"}),
    "structure": ("network", CASE.data, {"structure": as_network(CASE.truth)}, {}),
    "abundances": ("network", community(0, 6, 2)[0].data, {}, {"dynamics": "lotka-volterra"}),
    "select": ("select", CASE.data, {}, {}),
}
every_request = pytest.mark.parametrize("request_", REQUESTS)


def tables(request, change=lambda data: data, threads=2, seed=1):
    name, data, inputs, parameters = REQUESTS[request]
    analysis = ANALYSES[name]
    given = (
        analysis.inputs(data=change(data), **inputs),
        analysis.parameters(**parameters, seed=seed),
    )
    return analysis.run(*given, LocalParts(threads)).tables


def shuffled(data):
    rng, sheet = np.random.default_rng(0), data.samples
    rows, columns = map(rng.permutation, data.values.shape)
    fields = (tuple(one[c] for c in columns) for one in (sheet.names, sheet.times, sheet.series))
    names = tuple(data.variables[row] for row in rows)
    return Dataset(names, data.values[np.ix_(rows, columns)], SampleSheet(*fields))


@every_request
def test_order_and_threads_change_nothing_but_the_seed_does(request_):
    first, second = tables(request_), tables(request_, shuffled, threads=1)
    for name, table in first.items():
        assert_frame_equal(table, second[name], check_exact=True)
    assert not first["edges"].equals(tables(request_, seed=2)["edges"])


@every_request
def test_shifting_and_rescaling_time_changes_nothing(request_):
    def in_minutes(data):
        times = tuple(60 * time - 1234.5 for time in data.samples.times)
        return replace(data, samples=replace(data.samples, times=times))

    first, second = tables(request_), tables(request_, in_minutes)
    in_time_units = [
        "time",
        "rewiring_time",
        "slope",
        "decay",
        "start",
        "end",
        "coefficient",
        "after",
    ]
    for name, table in first.items():
        if name == "response_functions":
            table = table.with_columns(pl.col("rate", "low", "high") / 60)
        assert_frame_equal(*(t.drop(in_time_units, strict=False) for t in (table, second[name])))
    if "effects" in first:
        np.testing.assert_allclose(first["effects"]["slope"], 60 * second["effects"]["slope"])
