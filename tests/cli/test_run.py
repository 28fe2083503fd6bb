import hashlib
import json
import signal
import subprocess
import sys

import polars as pl
import pytest
from bs4 import BeautifulSoup

from tests.support.command import tidenet
from tests.support.data import write_time_course
from tests.support.server import TIDENET, wait_for
from tidenet.analyses.examples import EXAMPLES
from tidenet.analyses.registry import ANALYSES


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def few(tmp_path_factory):
    return write_time_course(tmp_path_factory.mktemp("few") / "few.tsv", variables=4)


def test_help_loads_no_heavy_library():
    script = "from tidenet.cli import main; main(['--help'])"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", script], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "serve" in done.stdout
    assert "click" in imported
    assert not imported & {"numpy", "polars", "pydantic", "sqlalchemy", "celery", "rich"}


@pytest.mark.parametrize("analysis", ANALYSES.values(), ids=ANALYSES)
def test_every_parameter_and_input_is_an_option(analysis):
    text = tidenet("run", analysis.name, "--help").stdout
    names = [*analysis.parameters.model_fields, *list(analysis.inputs.model_fields)[1:]]
    first = next(iter(analysis.inputs.model_fields))
    reading = {"data": ("samples", "orientation"), "network": ("orientation",)}.get(first, ())
    for name in (*names, *reading, "out"):
        assert f"--{name.replace('_', '-')} " in text


def test_the_folder_records_how_it_was_made(matrix_file, tmp_path):
    out = tmp_path / "new" / "out"
    tidenet("run", "modules", matrix_file, "--k", 3, "--seed", 5, "--out", out)
    record = json.loads((out / "run.json").read_text())
    assert (record["analysis"], record["seed"]) == ("modules", 5)
    assert (record["parameters"]["k"], record["parameters"]["scale"]) == ("3", "z")
    assert record["inputs"]["data"]["file"] == {
        "name": "genes.tsv",
        "sha256": hashlib.sha256(matrix_file.read_bytes()).hexdigest(),
    }
    assert contents(out).keys() == {"run.json", *record["files"]}
    assert pl.read_csv(out / "modules.tsv", separator="\t")["module"].n_unique() == 3


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--seed=x", "seed: "),
        ("--scale=log", "'z'"),
        ("--order=50", "order: "),
        ("--repeats=x", "repeats: "),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(matrix_file, tmp_path, option, said):
    refused = tidenet("run", "modules", matrix_file, option, "--out", tmp_path / "out", code=1)
    assert said in refused.stderr
    assert not list(tmp_path.iterdir())


def test_a_new_run_replaces_all_of_the_earlier_one_and_nothing_else(matrix_file, few, tmp_path):
    shared, fresh = tmp_path / "shared", tmp_path / "fresh"
    shared.mkdir()
    (shared / "notes.tsv").write_text("mine")
    tidenet("run", "modules", matrix_file, "--k", 3, "--out", shared)
    for out in (shared, fresh):
        tidenet("run", "select", few, "--out", out)
    assert contents(shared) == contents(fresh) | {"notes.tsv": b"mine"}


@pytest.mark.parametrize("name", ["modules.tsv", "run.json", "report.html"])
@pytest.mark.parametrize("after_a_run", [False, True])
def test_the_users_own_or_edited_file_is_never_overwritten(few, tmp_path, name, after_a_run):
    command = ["run", "modules", few, "--k", 2, "--out", tmp_path]
    if after_a_run:
        tidenet(*command)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    assert name in tidenet(*command, code=1).stderr
    assert contents(tmp_path) == before


def test_an_earlier_run_that_is_an_input_is_not_replaced(few, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    tidenet("run", "select", few, "--out", first)
    for structure in (first, first / "edges.tsv"):
        refused = tidenet("run", "network", few, "--structure", structure, "--out", first, code=1)
        assert "would be replaced" in refused.stderr
    refused = tidenet("run", "network", few, "--structure", tmp_path, "--out", second, code=1)
    assert "not the folder of a run" in refused.stderr


def test_a_run_that_found_no_edge_is_no_structure(few, tmp_path):
    first = tmp_path / "first"
    tidenet("run", "select", few, "--out", first)
    edges = first / "parquet" / "edges.parquet"
    pl.read_parquet(edges.read_bytes()).with_columns(confidence=0.4).write_parquet(edges)
    refused = tidenet("run", "network", few, "--structure", first, "--out", tmp_path, code=1)
    assert "structure: It has no edge with a confidence of 0.5" in refused.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_folder_as_it_was(few, tmp_path, how):
    out = tmp_path / "out"
    tidenet("run", "select", few, "--out", out)
    before = (contents(out), sorted(out.iterdir()))
    noise = write_time_course(tmp_path / "noise.tsv", variables=20_000, noise=5)
    command = [TIDENET, "run", "modules", noise, "--k", "2-200", "--out", out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_for(lambda: list(out.glob(".tidenet-*")), "the run to begin")
        process.send_signal(how)
        assert process.communicate()[1].strip() == "Aborted!"
    assert process.returncode == 128 + how
    assert (contents(out), sorted(out.iterdir())) == before


def test_the_report_can_be_read_without_scripts_and_names_stay_text(tmp_path):
    hostile, name = tmp_path / "<i>.tsv", "</script><!--<script><i>"
    EXAMPLES["circuit"].table().rename({"relay": name}).write_csv(hostile, separator="\t")
    tidenet("run", "select", hostile, "--l1-ratio", 0.9, "--seed", 5, "--out", tmp_path)
    page = BeautifulSoup((tmp_path / "report.html").read_text(), "html.parser")
    assert not page.select("i, link, [src]")
    results, _ = page.select("script")
    assert name in json.loads(results.string)["excerpts"][-1]["columns"]["source"]
    assert name in [cell.text for cell in page.select("td")]

    record = json.loads((tmp_path / "run.json").read_text())
    text = page.main.text
    for said in (*record["summary"]["findings"], record["inputs"]["data"]["file"]["sha256"]):
        assert said in text
    assert "tidenet run select '<i>.tsv'" in page.pre.text
    methods = page.select_one("#methods + p").text
    assert f"Tidenet {record['version']} (analysis 'select', random seed 5)" in methods
    assert "(Zou and Hastie, 2005) with an L1 ratio of 0.9" in methods
    [reference] = page.select("#methods ~ ul li")[:1]
    assert reference.text.startswith("Zou H, Hastie T (2005)")
