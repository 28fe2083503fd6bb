import polars as pl
import pytest

from tidenet.analyses.prose import dynamics
from tidenet.analyses.prose.account import Account
from tidenet.analyses.prose.references import cited_in
from tidenet.analyses.report.excerpts import Excerpt, Figures, embedded, rows_of


def test_a_group_of_figures_gets_all_its_rows_or_none():
    tables = {"long": pl.LazyFrame({"row": range(60_000)}).with_columns(text=pl.lit("x" * 100))}
    groups = [
        Figures("large", [Excerpt("long", limit=2), Excerpt("long")]),
        Figures("small", [rows_of("long", row=7), Excerpt("absent")]),
    ]
    results = embedded(groups, tables)
    assert [group["fits"] for group in results["groups"]] == [False, True]
    assert [(one["total"], one["columns"]["row"]) for one in results["excerpts"]] == [(1, [7])]


@pytest.mark.parametrize(
    ("facts", "said", "unsaid", "sources"),
    [
        ({}, "multiplied by 0.25", "Lotka", ["Yang"]),
        ({"dynamics": "lotka-volterra", "caution": 1}, "Lotka-Volterra", "multiplied", []),
        ({"method": "structure"}, "edges were given", "Monte Carlo", ["Yang"]),
        ({"method": "elastic-net"}, "100 block-bootstrap", "Monte Carlo", ["Yang", "Zou"]),
    ],
)
def test_the_methods_say_what_the_run_did(facts, said, unsaid, sources):
    usual = {"method": "bayes", "dynamics": "additive", "level": "variables", "inputs": []}
    usual |= {"chains": 3, "caution": 0.25, "threshold": 0.5}
    steps = ["Read the first column as names.", "Took log2, after adding 0.5. It is a step."]
    text = " ".join(dynamics.network(Account({}, usual | facts, steps, ["data"], [])))
    assert text.startswith("We took log2, after adding 0.5. We modelled each")
    assert (said in text, unsaid in text) == (True, False)
    assert [reference.split()[0] for reference in cited_in(text)] == sources
