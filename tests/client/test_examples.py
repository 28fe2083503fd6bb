import os
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest

from tests.support.data import write_time_course
from tests.support.server import TIDENET, environment

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def execute(server, folder, *command):
    variables = environment(token=server.token)
    variables["PATH"] = f"{Path(TIDENET).parent}{os.pathsep}{variables['PATH']}"
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert server.token not in done.stdout + done.stderr


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="Needs curl and jq")
def test_the_curl_script(server, tmp_path):
    genes = write_time_course(tmp_path / 'a, "b"; $(c).tsv', variables=9)
    execute(server, tmp_path, EXAMPLES / "discover.sh", server.url, genes.name, "out")
    edges = pl.read_csv(tmp_path / "out" / "edges.tsv", separator="\t")
    assert set(edges["target"]) == {f"g{index}" for index in range(9)}
    assert (tmp_path / "out" / "report.html").read_text().rstrip().endswith("</html>")


@pytest.mark.skipif(not shutil.which("uv"), reason="Needs uv")
def test_the_snakemake_workflow(server, tmp_path):
    (tmp_path / "data").mkdir()
    write_time_course(tmp_path / "data" / "wild type.tsv", variables=12)
    # In an environment of its own, as it needs an older SQLAlchemy than ours.
    snakemake = ["uv", "tool", "run", "--exclude-newer", "2027-01-01", "snakemake"]
    options = ["--snakefile", EXAMPLES / "Snakefile", "--cores", "1"]
    execute(server, tmp_path, *snakemake, *options, "--config", f"server={server.url}")
    nodes = pl.read_csv(tmp_path / "results/wild type/network/nodes.tsv", separator="\t")
    assert nodes.height == 4
    assert len({int(name[1:]) % 3 for name in nodes["node"]}) == 1


@pytest.mark.parametrize("name", ["discover.sh", "Snakefile"])
def test_the_docs_show_it_as_it_is(name):
    assert (EXAMPLES / name).read_text() in (ROOT / "docs" / "pipelines.md").read_text()
