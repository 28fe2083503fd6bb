"""Real Redis and PostgreSQL servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.support.server import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def redis_server(port):
    program = shutil.which("redis-server") or pytest.skip("redis-server is not installed")
    with _running([program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]):
        wait_for(lambda: _succeeds(socket.create_connection, ("127.0.0.1", port)), "Redis")
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres_server():
    """Yields a function that makes a new database and gives its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        pytest.skip("PostgreSQL's initdb is not installed")
    port = free_port()
    address = f"postgres@127.0.0.1:{port}"

    def new_database():
        name = f"test_{uuid4().hex}"
        with psycopg.connect(f"postgresql://{address}", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://{address}/{name}"

    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create = [initdb, "-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*create, "--no-locale"], check=True, capture_output=True, **options)
        postgres = Path(initdb).with_name("postgres")
        serve = [postgres, "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with _running(serve, **options):
            wait_for(lambda: _succeeds(psycopg.connect, f"postgresql://{address}"), "PostgreSQL")
            yield new_database


@contextmanager
def _running(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet, **options) as process:
        try:
            yield
        finally:
            process.send_signal(signal.SIGINT)  # both stop on it without waiting for clients


def _succeeds(connect, address):
    try:
        connect(address).close()
    except (OSError, psycopg.OperationalError):
        return False
    return True
