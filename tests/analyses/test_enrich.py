from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.stats import fisher_exact

from tests.support.command import tidenet
from tidenet.analyses.enrichment.declaration import ENRICH
from tidenet.analyses.execute import compute
from tidenet.errors import Refusal
from tidenet.tables.records import NameSets

GENES = [f"g{n}" for n in range(400)]
MODULES = NameSets({"M1": (*GENES[:40],), "M2": (*GENES[40:100],)}, others=(*GENES[100:],))


def enrich(modules, sets, background=None, **options):
    inputs = {"modules": modules, "sets": NameSets(sets), "background": background}
    return compute(ENRICH, inputs, ENRICH.parameters(**options), lambda done, stage: None)


def random_sets(rng, count):
    return {f"S{n}": (*rng.choice(GENES, rng.integers(5, 80), False),) for n in range(count)}


def test_p_values_are_fishers_and_q_values_step_up_over_all_tests():
    sets = random_sets(np.random.default_rng(0), 20) | {"planted": (*GENES[20:45], "unmeasured")}
    table = enrich(MODULES, sets).tables["enrichment"]
    assert table.height == 42
    assert table["module", "set", "overlap", "set_size"].row(0) == (1, "planted", 20, 25)
    assert set(table["members"][0].split(", ")) == set(GENES[20:40])
    for module, name, p_value in table["module", "set", "p_value"].rows():
        inside, marked = np.isin(GENES, MODULES.sets[f"M{module}"]), np.isin(GENES, sets[name])
        counts = [[np.sum(a & b) for b in (marked, ~marked)] for a in (inside, ~inside)]
        assert p_value == pytest.approx(fisher_exact(counts, alternative="greater").pvalue)
    scaled = table["p_value"].to_numpy() * 42 / np.arange(1, 43)
    np.testing.assert_allclose(table["q_value"], np.minimum.accumulate(scaled[::-1])[::-1])


def test_unrelated_sets_are_rarely_called_enriched():
    draws = (random_sets(np.random.default_rng(seed), 30) for seed in range(60))
    assert sum(enrich(MODULES, sets).summary.facts["enriched"] > 0 for sets in draws) <= 5


def test_names_match_through_aliases_and_letter_case():
    aliased = replace(MODULES, aliases={gene: (f"Sym{gene}",) for gene in GENES})
    table = enrich(aliased, {"S": tuple(f"SYM{gene}" for gene in GENES[:9])}).tables["enrichment"]
    assert table["overlap"].to_list() == [9, 0]


def test_a_plain_list_needs_a_background_and_ranked_nodes_are_cut():
    listed, sets = NameSets({"list": (*GENES[:30],)}), {"S": (*GENES[:10],)}
    with pytest.raises(Refusal, match="nothing to compare"):
        enrich(listed, sets)
    upper = NameSets({"list": tuple(gene.upper() for gene in GENES)})
    row = enrich(replace(listed, is_ranked=True), sets, upper, top=20).tables["enrichment"]
    assert row["module", "module_size", "expected"].row(0) == ("list", 20, 0.5)


@pytest.mark.parametrize(
    ("sets", "words"), [({"S": ("TP53",)}, "'TP53'.*'g0'"), ({"S": ("g1", "g2")}, "min_size")]
)
def test_sets_that_cannot_be_tested_are_refused(sets, words):
    with pytest.raises(Refusal, match=words):
        enrich(MODULES, sets)


def test_the_background_holds_flat_genes_but_not_absent_ones(tmp_path):
    reasons = [None] * 100 + ["does not change"] * 100 + ["absent: always zero"] * 200
    modules = {"variable": GENES, "module": [1] * 40 + [2] * 60 + [0] * 300, "reason": reasons}
    pl.DataFrame(modules).write_csv(tmp_path / "modules.tsv", separator="\t")
    (tmp_path / "sets.gmt").write_text("\t".join(["expressed", "na", *GENES[:200:2]]))
    files = tmp_path / "modules.tsv", "--sets", tmp_path / "sets.gmt"
    tidenet("run", "enrich", *files, "--out", tmp_path / "out")
    table = pl.read_csv(tmp_path / "out/enrichment.tsv", separator="\t")
    assert table["fold"].to_list() == [1, 1]


def test_seeds_are_no_part_of_the_background_of_what_they_reach(tmp_path):
    ring = zip(GENES[:40], [*GENES[1:40], GENES[0]], strict=True)
    (tmp_path / "ring.csv").write_text("".join(f"{a},{b}\n" for a, b in ring))
    seeds, others = GENES[:40:2], GENES[1:40:2]
    (tmp_path / "sets.gmt").write_text(f"in,na,{','.join(seeds)}\nout,na,{','.join(others)}\n")
    start = "--start", ",".join(seeds), "--random-sets", 0
    tidenet("run", "diffuse", tmp_path / "ring.csv", *start, "--out", tmp_path / "scored")
    files = tmp_path / "scored", "--sets", tmp_path / "sets.gmt"
    tidenet("run", "enrich", *files, "--out", tmp_path / "out")
    table = pl.read_csv(tmp_path / "out/enrichment.tsv", separator="\t")
    found = table["set", "overlap", "set_size", "p_value", "fold"].rows()
    assert found == [("out", 8, 20, 1, 1), ("in", 0, 0, 1, 0)]
