"""Every input and parameter, through REST and through the command."""

import json

import numpy as np
import polars as pl
import pytest

from tests.support.command import tidenet
from tests.support.problems import problem_of
from tidenet.analyses.arguments import slots
from tidenet.analyses.examples import EXAMPLES
from tidenet.analyses.registry import ANALYSES

CIRCUIT = {"data": "circuit.tsv"}
MODULES = {"k": "3-4", "order": 4, "scale": "none", "covariance": "ar1"}
NET = {"response": "level", "l1_ratio": 1}
TAXA = {"data": "taxa.tsv", "totals": "totals.csv"}
MICROBES = TAXA | {"inputs": "drug.csv"}
RUN = "network"  # the folder of a run, in place of a file
MODEL, FOUND, EDGES = {"model": RUN}, {"network": RUN}, {"network": "edges.csv"}
LISTED, SEEDS = EDGES | {"nodes": "two.txt"}, {"seeds": "two.txt"}
THEN = {"at": 2, "series": "culture 2", "confidence": 0.4, "seed": 2}
HEAT = {"method": "heat", "time": 2, "laplacian": "normalized", "random_sets": 19, "top": 1}
WALK = {"direction": "upstream", "restart": 0.2, "solver": "direct", "correct_hubs": True}
NEAR = {"depth": 2, "distance": "weighted", "top": 1, "directed": False}
LABELS = {"labels": "sets.csv"}
RING = {"network": "ring.csv", "nodes": "two.txt"}
FORMS = {"kind": "grown", "power_max": 3, "divergence_max": 0.5, "mutation_max": 0.3}
FORMS |= {"connectance_max": 0.4}
SEARCH = {"test": "ks", "search": "optimiser", "resolution": 5, "reps": 2, "average": "median"}
SEARCH |= {"null_reps": 20}
PROPERTIES = {"properties": "in=2,out", "max_norm": True, "directed": False}
SPREAD = {"spread": "gini", "base": 1, "duration": 3, "hold_back": True}
CLUSTERS = {"graph": "combined", "clusters": True, "resolution": 2, "nearest": 3, "directed": False}
NOISE = {"process_noise": 0.1, "measurement_noise": 0.05}
GROUPS = {"modules": "sets.csv", "sets": "sets.csv", "background": "two.txt"}
FOLDS = {"timing": "same", "inferred_from": "other-data", "hold_out": "time", "folds": 3, "seed": 2}
TREES = {"directed": False, "own_past": True, "random_networks": 19, "depth": 2, "confidence": 0.4}

# Analysis, files, parameters, and words by which its steps show that they were heeded.
CASES = [
    ("discover", {"data": "genome.tsv"}, {"seed": 7, "fdr": 0.1, **MODULES}, []),
    ("discover", CIRCUIT, {"method": "elastic-net", "transform": "none"}, ["Regressed"]),
    ("discover", MICROBES, {"dynamics": "lotka-volterra", "effort": 2}, ["total", "'drug'"]),
    ("changes", TAXA, {"seed": 2, "fdr": 0.1}, ["total"]),
    ("modules", TAXA, {"seed": 2, **MODULES}, ["total"]),
    ("modules", {"data": "counts.tsv"}, {"fdr": 0.1}, ["does not change"]),
    ("select", TAXA | {"regulators": "two.txt"}, {"seed": 2, **NET}, ["2 listed", "level"]),
    ("network", CIRCUIT | {"regulators": "two.txt"}, {"method": "elastic-net", **NET}, ["level"]),
    ("network", CIRCUIT | {"structure": "edges.csv"}, {"seed": 2}, ["'structure'"]),
    ("network", CIRCUIT | {"prior": "edges.csv"}, {"around": "relay"}, ["'prior'", "'relay'"]),
    ("network", CIRCUIT | {"within": "sets.csv"}, {"module": "clock", "effort": 2}, ["of clock"]),
    ("network", MICROBES, {"dynamics": "lotka-volterra", "transform": "log"}, ["total", "'drug'"]),
    ("state-space", TAXA, {"penalty": "row", "iterations": 2, **NOISE}, ["total", "Held"]),
    ("state-space", CIRCUIT, {"states": "exact", "horizon": 2, "step": 1, "seed": 2}, ["exact"]),
    ("enrich", GROUPS, {"fdr": 0.1, "top": 5, "min_size": 1, "seed": 2}, ["5 measured"]),
    ("simulate", MODEL, {"knockout": "relay", "remove_input": "drug", "at": 4}, ["time 4"]),
    ("simulate", MODEL, {"knockdown": "all", "overexpress": "brake", "fold": 2}, ["2-fold"]),
    ("simulate", MODEL, {"add_input": "drug", "series": "culture 2", "seed": 2}, ["culture 2"]),
    ("simulate", MODEL | {"start": "circuit.tsv"}, {"horizon": 3}, ["new series"]),
    ("predict-expression", CIRCUIT | EDGES | {"new_samples": "circuit.tsv"}, FOLDS, ["you said"]),
    ("predict-expression", TAXA | EDGES, TREES, ["total", "both directions"]),
    ("diffuse", LISTED | SEEDS, {"directed": False, **HEAT}, ["normalized", "19 random"]),
    ("diffuse", EDGES, {"start": "relay", **WALK}, ["upstream", "directly", "hubs"]),
    ("diffuse", FOUND, {"start": "sensor", "over_time": True, **THEN}, ["time 2", "culture 2"]),
    ("neighbors", LISTED | SEEDS, NEAR, ["1 / its weight"]),
    ("neighbors", FOUND, {"start": "relay", "direction": "both", **THEN}, ["either way", "time 2"]),
    ("predict-function", CIRCUIT | LISTED | LABELS, CLUSTERS, ["3 that correlate", "undirected"]),
    ("predict-function", FOUND | LABELS, {"method": "relaxation", "top": 1, **THEN}, ["time 2"]),
    ("mechanism", FOUND, {"processes": "ER,NM", "simulations": 100, **FORMS, **THEN}, ["time 2"]),
    ("mechanism", RING, {"method": "properties", **SEARCH, **PROPERTIES}, ["undirected"]),
    ("mechanism", RING, {"method": "alignment", "processes": "ER", "resolution": 5, **SPREAD}, []),
    ("compare", RING | {"other": "edges.csv"}, {"weighted": False, **PROPERTIES}, ["undirected"]),
    ("compare", FOUND | {"other": "ring.csv"}, SPREAD | THEN, ["3 steps", "time 2"]),
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    circuit = EXAMPLES["circuit"].table()
    taxa = circuit.with_columns(pl.exclude(circuit.columns[:2]).exp())
    totals = np.linspace(1, 2, circuit.height)
    texts = {
        "circuit.tsv": circuit.write_csv(separator="\t"),
        "genome.tsv": EXAMPLES["genome"].table().head(300).write_csv(separator="\t"),
        "counts.tsv": EXAMPLES["counts"].table().head(400).write_csv(separator="\t"),
        "taxa.tsv": taxa.write_csv(separator="\t"),
        "totals.csv": pl.DataFrame({"total": totals}).write_csv(),
        "drug.csv": "name,start\ndrug,3\n",
        "two.txt": "clockA\nsensor\n",
        "edges.csv": "source,target\nclockA,relay\nsensor,relay\n",
        "ring.csv": "source,target\n" + "".join(f"n{n},n{(n + 1) % 9}\n" for n in range(9)),
        "sets.csv": "gene,label\nclockA,clock\nclockB,clock\nclockC,clock\nrelay,rest\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def model(server, files):
    names = CIRCUIT | {"inputs": "drug.csv"}
    return run_both_ways(server, files / RUN, "network", given(server, files, "network", names))


def given(server, files, analysis, names):
    kinds = {slot.name: slot.kind for slot in slots(ANALYSES[analysis])}
    return {
        slot: (files / name, server.upload(files / name, kinds[slot].plural))
        for slot, name in names.items()
        if name != RUN
    }


def flag(name, value):
    if value is False:
        return "--undirected" if name == "directed" else f"--no-{name}"
    return f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"


def run_both_ways(server, out, analysis, inputs, **parameters):
    """Each input is a path and an id. Checks that the tables agree, and gives the same pair."""
    run = server.finish(
        server.start(analysis, {name: id for name, (_, id) in inputs.items()}, **parameters)
    )
    assert run["status"] == "succeeded", run["error"]
    options = {name: path for name, (path, _) in inputs.items()} | parameters
    first = options.pop(slots(ANALYSES[analysis])[0].name)
    tidenet("run", analysis, first, *(flag(*option) for option in options.items()), "--out", out)
    written = {path.name: path.read_bytes() for path in out.glob("*.tsv")}
    assert written.keys() == {f"{table['name']}.tsv" for table in run["tables"]}
    for name, content in written.items():
        assert server.api.get(f"/runs/{run['id']}/tables/{name}").content == content, name
    return out, run["id"]


def table(folder, name):
    return pl.read_csv(folder / f"{name}.tsv", separator="\t")


@pytest.mark.parametrize(("analysis", "names", "parameters", "words"), CASES)
def test_rest_and_the_command_agree(
    server, files, model, tmp_path, analysis, names, parameters, words
):
    inputs = given(server, files, analysis, names)
    inputs |= {slot: model for slot, name in names.items() if name == RUN}
    _, run = run_both_ways(server, tmp_path, analysis, inputs, **parameters)
    record = server.api.get(f"/runs/{run}/run.json").json()
    written = json.loads((tmp_path / "run.json").read_text())
    assert record["parameters"] | parameters == record["parameters"]
    for word in words:
        assert word in " ".join(record["summary"]["steps"])
    if RUN in names.values():  # the report names the run that it builds on, by id or by folder
        assert record["summary"] == written["summary"]
        return
    assert record.pop("files").items() < written.pop("files").items()  # which has the TSVs too
    assert record == written
    report = server.api.get(f"/runs/{run}/report.html")
    assert report.content == (tmp_path / "report.html").read_bytes()


@pytest.mark.parametrize("analysis", ANALYSES.values(), ids=ANALYSES)
def test_the_cases_leave_no_option_out(analysis):
    tried = {name for case in CASES if case[0] == analysis.name for name in case[1] | case[2]}
    assert tried == {*analysis.inputs.model_fields, *analysis.parameters.model_fields}


def test_a_run_stands_in_for_the_edges_that_it_found(server, files, tmp_path):
    data = {"data": (files / "circuit.tsv", server.upload(files / "circuit.tsv"))}
    first = run_both_ways(server, tmp_path / "first", "network", data)
    second, _ = run_both_ways(server, tmp_path / "second", "network", data | {"structure": first})
    found, given = (
        set(table(folder, "edges").filter(pl.col("confidence") >= 0.5)[:, :2].rows())
        for folder in (first[0], second)
    )
    assert given == found
    assert 0 < len(found) < 30


def test_a_run_stands_in_for_its_modules(server, files, tmp_path):
    data = {"data": (files / "genome.tsv", server.upload(files / "genome.tsv"))}
    modules = run_both_ways(server, tmp_path / "modules", "modules", data, k=10)
    inputs = data | {"within": modules}
    inside, _ = run_both_ways(server, tmp_path / "inside", "network", inputs, module="M3")
    members = table(modules[0], "modules").filter(module=3)["variable"]
    assert set(table(inside, "nodes")["node"]) == set(members)

    body = {"analysis": "network", "inputs": {"data": data["data"][1], "structure": modules[1]}}
    refused = problem_of(server.api.post("/runs", json=body), 422)
    assert (refused["place"], "no edges" in refused["cause"]) == (f"modules-{modules[1][:8]}", True)
