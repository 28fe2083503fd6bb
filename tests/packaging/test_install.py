"""Tidenet installed as its users install it, and run away from the checkout."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.support.server import Server

CHECKOUT = Path(__file__).parents[2]


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment that holds the wheel, built by way of the source distribution."""
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("uv is not installed")
    folder = tmp_path_factory.mktemp("install")
    venv = folder / "venv"
    call(uv, "build", "--out-dir", folder, cwd=CHECKOUT)
    call(uv, "venv", "--python", sys.executable, venv, cwd=folder)
    install = [uv, "pip", "install", "--no-compile-bytecode", "--python", venv]
    call(*install, "pip", *folder.glob("*.whl"), cwd=CHECKOUT)
    return venv


@pytest.fixture(autouse=True)
def user_cache(installed, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(installed / "cache"))


@contextmanager
def serving_after_a_run(venv, analysis, matrix_file, folder):
    call(venv / "bin" / "tidenet", "run", analysis, matrix_file, "--out", "out", cwd=folder)
    assert "<script" in (folder / "out" / "report.html").read_text()
    with Server(folder / "data", command=venv / "bin" / "tidenet") as server:
        assert "<script" in httpx.get(server.link, trust_env=False).text
        yield server


def test_the_wheel(installed, matrix_file, tmp_path):
    with serving_after_a_run(installed, "modules", matrix_file, tmp_path) as server:
        run = server.finish(server.start("modules", {"data": server.upload(matrix_file)}, k=3))
        assert run["status"] == "succeeded", run["error"]
    assert list(installed.glob("cache/tidenet/**/*.nbi"))
    assert not list(installed.glob("lib/*/site-packages/tidenet/**/*.nbi"))


def test_pip_install_from_git(installed, matrix_file, tmp_path):
    pip = installed / "bin" / "pip"
    shutil.rmtree(next(installed.glob("lib/*/site-packages/tidenet")))
    call(pip, "install", "--force-reinstall", "--no-deps", f"git+{CHECKOUT.as_uri()}", cwd=tmp_path)
    with serving_after_a_run(installed, "changes", matrix_file, tmp_path) as server:
        assert server.api.get("/datasets").json()["items"] == []
