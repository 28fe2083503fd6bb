import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="module", autouse=True)
def one_blas_thread():
    """As in a real run. On small matrices more threads only wait for each other."""
    with threadpool_limits(limits=1):
        yield
