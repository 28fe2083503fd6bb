import shutil

import numpy as np
import polars as pl
import pytest

from tests.support.command import tidenet
from tidenet.analyses.run_folder import read_record

NAMES = [f"g{number}" for number in range(24)]


def write_noise(path, seed):
    values = np.random.default_rng(seed).normal(size=(len(NAMES), 48))
    design = {"series": np.repeat(list("abcd"), 12), "time": np.tile(np.arange(12), 4)}
    pl.DataFrame(design | dict(zip(NAMES, values, strict=True))).write_csv(path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Noise, the networks that `select` and correlation see in it, and copies."""
    folder = tmp_path_factory.mktemp("noise")
    write_noise(folder / "noise.csv", 0)
    write_noise(folder / "other.csv", 1)
    noise = pl.read_csv(folder / "noise.csv")
    noise.drop("g0").with_columns(pl.col(NAMES[1:]) * 3).write_csv(folder / "rescaled.csv")
    (folder / "list.txt").write_text("\n".join(NAMES[:20]))
    options = ["--l1-ratio", 1, "--regulators", folder / "list.txt"]
    tidenet("run", "select", folder / "noise.csv", *options, "--out", folder / "run")
    shutil.copy(folder / "run" / "edges.tsv", folder / "copy.tsv")
    values = noise[NAMES].to_numpy()
    lagged = np.abs(values[:-1].T @ values[1:]) * (1 - np.eye(len(NAMES)))
    best = {"source": pl.Series(NAMES).gather(lagged.argmax(axis=0)), "target": NAMES}
    pl.DataFrame(best).write_csv(folder / "plain.csv")
    return folder


def predict(folder, data, network, *options):
    out = folder / "out"
    options = ["--random-networks", 19, "--folds", 2, "--confidence", 0.3, *options]
    tidenet(
        "run",
        "predict-expression",
        folder / data,
        "--network",
        folder / network,
        *options,
        "--out",
        out,
    )
    summary = read_record(out).summary
    return summary.facts, " ".join(summary.steps + summary.warnings)


def test_scored_on_the_samples_that_built_it_noise_would_look_explained(folder):
    assert predict(folder, "noise.csv", "plain.csv", "--folds", 4)[0]["verdict"] == "better"
    assert "too high" in predict(folder, "noise.csv", "run", "--inferred-from", "other-data")[1]


@pytest.mark.parametrize(
    ("data", "network", "options", "how"),
    [
        ("noise.csv", "run", [], "'select' with the run's own parameters"),
        ("rescaled.csv", "run/edges.tsv", [], "'select' with the run's own parameters"),
        ("noise.csv", "copy.tsv", [], "'select' with its default parameters"),
        ("noise.csv", "plain.csv", ["--inferred-from", "these-data"], "'network' stood in"),
    ],
)
def test_a_network_inferred_from_noise_does_not_beat_random_ones(
    folder, data, network, options, how
):
    facts, words = predict(folder, data, network, *options)
    assert facts["refitted"]
    assert facts["p_value"] > 0.05
    assert how in words


def test_a_run_on_other_data_is_scored_as_given(folder):
    facts, _ = predict(folder, "other.csv", "run")
    assert (facts["refitted"], facts["verdict"]) == (False, "no better")


def test_new_samples_have_reading_options_of_their_own(folder):
    new = folder / "new.csv"
    new.write_text("gene;x\n" + "".join(f"{name};0,500\n" for name in NAMES))
    options = ["--new-samples", new, "--reading-of", "new_samples", "decimal", "comma"]
    predict(folder, "other.csv", "plain.csv", *options, "--decimal", "point", "--undirected")
    predicted = pl.read_csv(folder / "out" / "new_predictions.tsv", separator="\t")
    assert set(predicted.select("sample", "observed").rows()) == {("x", 0.5)}
