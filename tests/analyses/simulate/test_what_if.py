from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks.scoring import as_network, run
from benchmarks.simulate import against_truth, forecast_scores, model_from, samples_of, simulate
from benchmarks.simulations import Case, circuit, community, knocked_out, measured, unrelated
from tidenet.analyses.simulate import responses
from tidenet.errors import Refusal
from tidenet.methods.planted import integrate
from tidenet.methods.simulation.solver import solve
from tidenet.tables.records import Event, Schedule, Totals

TIMES = np.linspace(0, 10, 21)


def chain_rate(time, x, dose):
    """G1 activates G2, which inhibits G3; a drug pushes G2; G4 is alone."""
    g1, g2, g3, g4 = x.T
    drug = dose * (3 < time < 7)
    return np.column_stack([0.5 * (2 - g1), g1 - g2 + drug, 6 - g2 - g3, 0.5 * (1 - g4)])


@pytest.fixture(scope="module")
def chain():
    rng, dose = np.random.default_rng(0), np.repeat([1.0, 0.0], 4)
    states = integrate(lambda t, x: chain_rate(t, x, dose), rng.uniform(0.1, 5, (8, 4)), TIMES)
    data = measured(states, TIMES, 0.02, rng)
    data = replace(data, aliases={"G1": ("lexA",)})
    drug = Schedule(tuple(Event("drug", 3, 7, series) for series in "1234"))
    edges = as_network([("G1", "G2"), ("G2", "G3")])
    return model_from(run(Case(data), inputs=drug, structure=edges)), data


def changes(model, **options):
    return dict(simulate(model, **options).tables["responses"]["variable", "change"].rows())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"knockout": "G1"}, [-2, -2, 2, 0]),
        ({"knockout": " LEXA "}, [-2, -2, 2, 0]),
        ({"knockdown": "G1", "fold": 2}, [-1, -1, 1, 0]),
        ({"overexpress": "G2", "fold": 1.5, "series": "5"}, [0, 1, -1, 0]),
        ({"knockout": "G1,G3"}, [-2, -2, -4, 0]),
        ({"add_input": "drug"}, [0, 1, -1, 0]),
        ({"remove_input": "drug", "series": "1", "horizon": 7}, [0, -0.98, 0.91, 0]),
        ({"remove_input": "drug", "series": "5"}, [0, 0, 0, 0]),
        ({"knockout": "G1", "at": 10, "horizon": 1}, [-2, -1.26, 0.53, 0]),
    ],
)
def test_responses_are_those_of_the_true_equations(chain, options, expected):
    found = changes(chain[0], **options)
    assert [found[f"G{n}"] for n in (1, 2, 3, 4)] == pytest.approx(expected, rel=0.2, abs=0.1)


def test_it_says_who_responds_when_and_that_it_extrapolates(chain):
    result = simulate(chain[0], overexpress="G1", fold=1000)
    rows = {row["variable"]: row for row in result.tables["responses"].to_dicts()}
    assert [rows[name]["probability"] for name in ("G2", "G3", "G4")] == pytest.approx(
        [1, 1, 0], abs=0.05
    )
    assert 0 < rows["G2"]["half_time"] < 2
    assert rows["G4"]["half_time"] is None
    assert 4 < rows["G2"]["change"] < 10
    assert rows["G3"]["low"] == pytest.approx(-rows["G3"]["unperturbed"])
    assert "Extrapolating" in result.summary.warnings[0]
    assert simulate(chain[0], knockdown="G1", fold=1.1).summary.warnings == []


def test_all_ranks_the_variables_by_reach(chain):
    tables = simulate(chain[0], knockout="all").tables
    assert tables["reach"]["intervention", "responders"].rows()[:2] == [("G1", 2), ("G2", 1)]
    alone = simulate(chain[0], knockout="G2").tables["responses"]
    assert tables["responses"].filter(intervention="G2").equals(alone)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"knockout": "G11"}, "no variable 'G11'.*'G1'"),
        ({"knockout": " , "}, "names nothing"),
        ({"knockout": "G1", "knockdown": "lexA"}, "two ways"),
        ({"knockout": "all", "overexpress": "ALL"}, "one by one"),
        ({"add_input": "diet"}, "no input 'diet'.*'drug'"),
        ({"knockout": "G1", "series": "9"}, "no '9'"),
        ({"knockout": "G1", "at": -1}, "runs from 0 to 10"),
        ({"at": 2}, "no intervention"),
        ({"horizon": 101}, "up to 100"),
    ],
)
def test_what_cannot_work_is_refused(chain, options, words):
    with pytest.raises(Refusal, match=words):
        simulate(chain[0], **options)


def test_a_new_series_is_forecast_and_checked(chain):
    model, data = chain
    start = samples_of(data, np.array(data.samples.series) == "2")
    result = simulate(model, start)
    assert result.summary.facts["error_ratio"] < 0.1
    assert result.tables["projections"]["forecast"].null_count() == 0
    assert changes(model, start=start, knockout="G1")["G3"] == pytest.approx(2, rel=0.2)
    with pytest.raises(Refusal, match="units of the fitted data"):
        simulate(model, replace(start, values=1000 * start.values))
    with pytest.raises(Refusal, match="same names"):
        simulate(model, replace(start, variables=tuple("abcd")))


def test_knockouts_of_an_inferred_network_follow_the_true_ones():
    assert against_truth(*knocked_out(1, 10))[0] > 0.85


@pytest.mark.parametrize("left_out", ["series", "last quarter"])
def test_forecasts_beat_no_change_and_their_bands_hold(left_out):
    error, no_change, _, covered = forecast_scores(circuit(2, 12, noise=0.2), left_out)
    assert error < 0.9 * no_change
    assert 0.8 < covered < 0.99


def test_nothing_responds_where_nothing_interacts():
    model = model_from(run(unrelated("hidden drivers", 1, series=2, times=12)))
    assert simulate(model, knockout="all").tables["reach"]["responders"].sum() == 0


def test_amounts_that_noise_takes_below_zero_are_not_logarithms(chain):
    values = chain[1].values / 2
    values[3, 0] = -0.05
    network = run(Case(replace(chain[1], values=values)), structure=as_network([("G1", "G2")]))
    found = changes(model_from(network), knockdown="G1", fold=2)
    assert found["G1"] == pytest.approx(-0.5, rel=0.1)


def test_a_regulator_that_was_no_target_gets_no_response(chain):
    equations = chain[0].tables["equations"].filter(pl.col("target") != "G1")
    model = replace(chain[0], tables={**chain[0].tables, "equations": equations})
    assert changes(model, knockout="G1")["G2"] == pytest.approx(-2, rel=0.2)
    result = simulate(model, knockout="G2")
    assert "G1" not in result.tables["responses"]["variable"]
    assert any("not fitted as targets: 'G1'" in warning for warning in result.summary.warnings)


def test_a_response_that_passes_is_named(chain):
    findings = simulate(chain[0], remove_input="drug", series="1", horizon=14).summary.findings
    assert "At some time" in findings[1]
    assert "'G2'" in findings[1]


def test_forecasts_and_interventions_share_their_compiled_code(chain):
    simulate(chain[0])
    compiled = len(solve.signatures)
    simulate(chain[0], knockout="G4", add_input="drug", start=chain[1], series="1")
    assert len(solve.signatures) == compiled


def test_many_knockouts_are_ranked_in_fewer_draws(chain, monkeypatch):
    monkeypatch.setattr(responses, "ALL_PAIRS_UP_TO", 3)
    result = simulate(chain[0], knockout="all", series="5")
    assert any("in 30 networks" in step for step in result.summary.steps)
    assert result.tables["reach"]["intervention"].to_list()[:2] == ["G1", "G2"]


def test_changes_in_counts_are_in_counts(chain):
    counts = np.random.default_rng(1).poisson(1000 * chain[1].values.clip(0)).astype(float)
    case = Case(replace(chain[1], values=counts))
    found = changes(model_from(run(case, structure=as_network([("G1", "G2")]))), knockout="G1")
    assert found["G1"] == pytest.approx(-2000, rel=0.1)
    assert found["G2"] == pytest.approx(-2000, rel=0.25)


@pytest.mark.parametrize("has_totals", [True, False])
def test_a_knockout_removes_a_taxon(has_totals):
    case, biomass = community(3, taxa=6, subjects=4)
    totals = Totals(tuple(biomass), None) if has_totals else None
    network = run(case, dynamics="lotka-volterra", totals=totals, structure=as_network(case.truth))
    (source, target), sign = next(iter(case.truth.items()))
    table = simulate(model_from(network), knockout=source).tables["responses"]
    after = table.filter(variable=source).select(pl.col("unperturbed") + pl.col("change")).item()
    assert after == pytest.approx(0, abs=1e-6 * table["unperturbed"].max())
    assert np.isfinite(table["change", "low", "high", "size", "peak"].to_numpy()).all()
    assert (table["change"] * table["size"] >= 0).all()
    if has_totals:
        assert np.sign(table.filter(variable=target)["change"].item()) == -sign
        assert table["unperturbed"].sum() == pytest.approx(np.median(biomass), rel=0.5)
    else:  # the rest share what it leaves
        assert table["change"].sum() == pytest.approx(0, abs=1e-6)
