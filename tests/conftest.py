import os

import pytest

from tests.support.data import write_time_course
from tests.support.server import Host, Server
from tests.support.services import postgres_server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `tidenet serve` on a free port, with `.url`, `.token` and `.link`."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="session")
def hosted(tmp_path_factory):
    """A real `tidenet host`, as its first admin. `.member(name)` gives another person."""
    with Host(tmp_path_factory.mktemp("hosted")) as running:
        yield running


@pytest.fixture(scope="session")
def matrix_file(tmp_path_factory):
    """120 variables in three planted groups, at 12 times."""
    return write_time_course(tmp_path_factory.mktemp("matrix") / "genes.tsv", variables=120)


@pytest.fixture(scope="session")
def new_postgres_database():
    with postgres_server() as new_database:
        yield new_database


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A missing program skips its tests on a laptop, but must not go unseen in CI."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {report.longrepr[-1]}"
    return report
