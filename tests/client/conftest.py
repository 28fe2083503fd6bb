import pytest

from tests.support.data import write_time_course
from tidenet.client import Client

NAMES = ["NA", "007", "=x", "'=y", "1e5", "true", "a,b", "<b>é</b>", "null"]


@pytest.fixture
def client(server):
    with Client(server.url, server.token) as connected:
        yield connected


@pytest.fixture
def genes(tmp_path):
    """Nine variables in three groups, with names that a reader of text might change."""
    path = write_time_course(tmp_path / f"{tmp_path.name}.tsv", variables=len(NAMES))
    header, *rows = path.read_text().splitlines()
    named = (name + row[row.index("\t") :] for name, row in zip(NAMES, rows, strict=True))
    path.write_text("\n".join([header, *named]), encoding="utf-8")
    return path
