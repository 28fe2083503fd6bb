from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks.scoring import as_network, run, score
from benchmarks.simulations import Case, circuit, measured
from tidenet.analyses.registry import ANALYSES
from tidenet.errors import Refusal
from tidenet.tables.records import Event, NameSets, Network, Schedule, Totals

CASE = circuit(1, variables=8, series=3, times=10)
POSITIVE = replace(CASE.data, values=np.exp(CASE.data.values))


def names(*members):
    return NameSets({"list": members})


def noise(variables, times):
    states = np.zeros((times, 1, variables))
    return measured(states, np.arange(float(times)), 1.0, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("inputs", "parameters", "message"),
    [
        ({"data": noise(5, 3)}, {}, "data: The longest series has 3 time points"),
        ({"data": noise(1, 9)}, {}, "at least two variables"),
        ({"data": noise(7000, 5)}, {}, "7,000 variables may be regulators.*list of regulators"),
        ({"data": noise(2, 5001)}, {}, "5,001 time points"),
        ({"regulators": names("TP53", "MYC")}, {}, "It has 'MYC', 'TP53'; the data have 'G1'"),
        ({"structure": as_network([("a", "b")])}, {}, "structure: None of its names"),
        ({"structure": as_network([("G1", "G1")])}, {}, "structure: None of its edges"),
        ({"prior": as_network(CASE.truth)}, {"method": "elastic-net"}, "prior: Only the bayes"),
        ({"data": replace(CASE.data, values=CASE.data.values * 1e200)}, {}, "'G1' has values of"),
        ({}, {"l1_ratio": 0.3}, "only where the elastic net chooses"),
        ({}, {"module": "M1"}, "no modules to choose from"),
        ({"within": names("G1", "G2")}, {"module": "M9"}, "There is no 'M9'"),
        ({}, {"around": "G99"}, "around: None of its names"),
        ({}, {"around": " , "}, "around: It has 0 names"),
        ({}, {"transform": "log"}, "Some values are negative"),
        ({}, {"dynamics": "lotka-volterra"}, "'G1' has negative values"),
        ({"data": POSITIVE, "totals": Totals((1.0, 2.0), None)}, {}, "2 rows .* for 30 samples"),
        ({"data": POSITIVE, "totals": Totals((1.0,), ("x",))}, {}, "no total for 30 of the 30"),
        ({"inputs": Schedule((Event("drug", 50, 60),))}, {}, "No input is on"),
        ({"inputs": Schedule((Event("drug", 1, 2, "KO"),))}, {}, "names the series 'KO'"),
    ],
)
def test_a_request_that_cannot_work_is_refused_by_the_check(inputs, parameters, message):
    network = ANALYSES["network"]
    with pytest.raises(Refusal, match=message):
        network.check(
            network.inputs(**{"data": CASE.data} | inputs), network.parameters(**parameters)
        )


def test_regulators_match_in_any_letter_case_and_misses_are_named():
    result = run(CASE, regulators=names("g1", "G2", "TP53"))
    assert set(result.tables["edges"]["source"]) == {"G1", "G2"}
    assert "not in the data: 'TP53'" in result.summary.warnings[0]


def test_a_ranking_given_as_structure_counts_from_a_half():
    ranking = pl.DataFrame({"source": ["G1", "G2"], "target": "G3", "confidence": [0.8, 0.1]})
    edges = run(CASE, structure=Network(ranking)).tables["edges"]
    assert edges.filter(pl.col("confidence") > 0)["source", "target"].rows() == [("G1", "G3")]


def test_a_module_is_looked_into_alone():
    modules = NameSets({"M1": ("G1", "G2"), "M2": ("G3", "G4", "G7")})
    nodes = run(CASE, within=modules, module="2").tables["nodes"]
    assert nodes["node"].to_list() == ["G3", "G4", "G7"]


def test_around_a_hub_its_regulators_and_targets_are_found_among_many():
    case = circuit(4, variables=400, series=4, times=12)
    hub = pl.Series([source for source, _ in case.truth]).mode().sort()[0]
    result = run(case, around=hub)
    assert result.tables["nodes"].height < 160
    touching = (pl.col("source") == hub) | (pl.col("target") == hub)
    found = score(case, result).edges.filter(touching, pl.col("confidence") >= 0.5)
    assert found["true_sign"].count() >= 0.75 * found.height >= 3


@pytest.mark.parametrize("method", ["bayes", "elastic-net"])
def test_awkward_variables_are_fitted_or_set_aside(method):
    values = noise(7, 4).values
    values[0], values[1, 2:], values[2], values[3] = 5, np.nan, values[4], [0, 0, 0, 1]
    values[5, 0], values[6] = np.nan, values[6] * 1e12
    tables = run(Case(replace(noise(7, 4), values=values)), method=method).tables
    assert tables["nodes"].drop_nulls("reason")["node"].to_list() == ["G2", "G1"]
    assert tables["edges"].height == 20
    for name, column in [("edges", "confidence"), ("edges", "strength"), ("effects", "effect")]:
        assert np.isfinite(tables[name][column].to_numpy()).all()
