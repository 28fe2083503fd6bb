import numpy as np
import polars as pl
import pytest

from benchmarks.scoring import run, score
from benchmarks.simulations import Case, measured
from tidenet.analyses.examples import CIRCUIT, EXAMPLES
from tidenet.analyses.registry import ANALYSES
from tidenet.errors import Refusal
from tidenet.tables.export import write_tsv
from tidenet.tables.matrix import read_dataset
from tidenet.tables.source import Source


@pytest.fixture
def example(tmp_path):
    def read(name):
        write_tsv(EXAMPLES[name].table(), tmp_path / "example.tsv")
        return read_dataset(Source(tmp_path / "example.tsv", name))

    return read


def test_few_variables_get_their_own_network(example):
    case = Case(
        example("circuit"), {pair: int(np.sign(weight)) for pair, weight in CIRCUIT.items()}
    )
    result = run(case, "discover")
    assert result.summary.facts["level"] == "variables"
    true, found = score(case, result).at_least(0.5)
    assert true >= 11
    assert found <= 14


def test_many_variables_get_modules_and_the_network_between_them(example):
    result = run(Case(example("genome")), "discover")
    sizes = result.tables["modules"].group_by("module").len().sort("module")
    assert sizes.height == 10
    assert result.tables["nodes"]["node", "size"].rows() == [(f"M{m}", n) for m, n in sizes.rows()]
    assert 8 <= result.tables["edges"].filter(pl.col("confidence") >= 0.5).height <= 16
    assert "not gene regulation" in result.summary.findings[-1]
    for table in ANALYSES["discover"].tables:
        assert set(result.tables[table.name].columns) == table.columns.keys()


def test_one_module_makes_no_network():
    times = np.arange(8.0)
    states = np.tile(np.sin(times)[:, None, None], (1, 1, 200))
    result = run(Case(measured(states, times, 0.1, np.random.default_rng(0))), "discover", k="1-2")
    assert result.summary.findings[-1] == "One module makes no network."
    assert result.tables["edges"].is_empty()


def test_options_of_modules_are_not_ignored_in_silence_when_variables_are_few(example):
    case = Case(example("circuit"))
    with pytest.raises(Refusal, match="k: 'many'"):
        run(case, "discover", k="many")
    assert "Did not use 'k':" in run(case, "discover", k="3", seed=2).summary.warnings[0]


@pytest.mark.parametrize(("k", "warns"), [("2-20", True), ("5", False)])
def test_a_number_of_modules_chosen_in_a_continuum_comes_with_a_warning(k, warns):
    random, times = np.random.default_rng(0), np.arange(16.0)
    waves = np.sin(times[:, None] / 1.5 + random.uniform(0, 2 * np.pi, 600))
    drifts = random.normal(size=(16, 3)) @ random.normal(0, 0.15, (3, 600))
    case = Case(measured((waves + drifts)[:, None], times, 0.3, random))
    summary = run(case, "discover", k=k).summary
    assert summary.facts["continuum"]
    assert any("varies with the seed" in warning for warning in summary.warnings) == warns
