from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA

from benchmarks.count_study import CountStudy
from benchmarks.simulations import measured
from tidenet.analyses.preview import DatasetPreview, preview_dataset, preview_network
from tidenet.methods.sample_space import principal_components
from tidenet.tables.networks import read_network
from tidenet.tables.source import Source


def study(seed=1, **design):
    return CountStudy(genes=2000, changing=0.3, **design).draw(seed)[0].data


def suspects(data):
    return {one.sample: one.reason for one in preview_dataset(data).pca.suspects}


@pytest.mark.parametrize("shape", [(40, 9), (5, 30)])
def test_principal_components_agree_with_scikit_learn(shape):
    values = np.random.default_rng(0).normal(size=shape)
    scores, explained = principal_components(values)
    oracle = PCA(2).fit(values.T)
    assert explained == pytest.approx(oracle.explained_variance_ratio_)
    spread = np.sqrt(values.var(axis=1).sum())
    assert np.abs(scores) * spread == pytest.approx(np.abs(oracle.transform(values.T)).T)


@pytest.mark.parametrize("replicates", [1, 2, 3])
def test_sound_samples_are_not_suspected(replicates):
    assert suspects(study(replicates=replicates)) == {}


def test_swapped_samples_are_named_with_what_they_resemble():
    data = study()
    data.values[:, [4, 37]] = data.values[:, [37, 4]]
    found = suspects(data)
    assert found.keys() == {"S4", "S37"}
    assert "'S36'" in found["S4"] or "'S38'" in found["S4"]


@pytest.mark.parametrize("replicates", [1, 3])
def test_a_failed_sample_is_named(replicates):
    data = study(replicates=replicates)
    data.values[:, 4] = np.random.default_rng(0).permutation(data.values[:, 4])
    assert suspects(data) == {"S4": "It is unlike the samples around it, and may have failed."}


def test_empty_and_gappy_samples_are_named():
    data = study()
    data.values[:, 2], data.values[:1000, 9] = 0, np.nan
    found = suspects(data)
    assert found["S2"].startswith("It has 0 reads")
    assert found["S9"] == "50% of its values are missing."


def test_the_preview_says_what_the_values_are_and_what_will_be_done():
    data = study()
    values = preview_dataset(data).values
    assert values.kind == "counts"
    assert values.preparation[0].startswith("Corrected for library size")
    assert sum(values.histogram.counts) == np.count_nonzero(data.values)
    assert preview_dataset(replace(data, kind="log")).values.preparation == []


@pytest.mark.parametrize("kind", ["auto", "counts", "proportions", "ratios"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (3, 1), (200, 4)])
@pytest.mark.parametrize("cells", [[0], [np.nan], [7], [0, 30, np.nan], [1e90, 1]])
def test_degenerate_tables_have_a_preview(kind, shape, cells):
    rng = np.random.default_rng(0)
    data = measured(rng.choice(cells, shape).T[:, None] * 1.0, np.arange(shape[1] * 1.0), 0, rng)
    written = preview_dataset(replace(data, kind=kind)).model_dump_json()
    assert DatasetPreview.model_validate_json(written).variables == shape[0]


def test_a_large_network_is_drawn_among_its_hubs_and_a_matrix_is_known_as_one(tmp_path):
    path = tmp_path / "n.csv"
    leaves = [f"hub{at % 2},leaf{at}" for at in range(700)]
    path.write_text("\n".join(["source,target", *leaves, "hub1,hub0", "hub0,hub0"]))
    preview = preview_network(read_network(Source(path, path.name)))
    drawn = {(edge.source, edge.target) for edge in preview.drawn}
    assert (len(drawn), ("hub1", "hub0") in drawn, ("hub0", "hub0") in drawn) == (600, True, False)
    assert not preview.is_matrix
    path.write_text(",a,b,c\na,0,1,0\nb,0,0,1\nc,1,0,0\n")
    assert preview_network(read_network(Source(path, path.name))).is_matrix
