import tempfile
from pathlib import Path

import pytest

from tests.helpers.exercises.kernel import Kernel


@pytest.fixture(scope="package")
def kernel():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        kernel = Kernel(Path(folder))
        yield kernel
        kernel.close()


@pytest.fixture
def run(kernel):
    """Runs cells in a notebook that has imported NumPy and the kit."""
    kernel.refresh()
    return kernel
