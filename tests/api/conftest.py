import pytest


@pytest.fixture(scope="session")
def dataset(server, matrix_file):
    return server.upload(matrix_file)


@pytest.fixture(scope="session")
def modules_run(server, dataset):
    run = server.finish(server.start("modules", {"data": dataset}, k=3))
    assert run["status"] == "succeeded", run["error"]
    return run
