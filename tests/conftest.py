import os
import shutil
import sys
from pathlib import Path

# Before NumPy loads. The tests run one a core, where more threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import matplotlib
import numpy as np
import pytest

from regression_kit.language import set_language
from tests.kit import copy_of_the_repository

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def leaves_nothing_behind():
    """Keep one test's style, figures and language from the next."""
    with matplotlib.rc_context():
        yield
    set_language("en")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture
def reference():
    """The folder of other people's data with known answers."""
    if not os.environ.get("REFERENCE_DATA"):
        pytest.skip("REFERENCE_DATA is not set")
    return Path(os.environ["REFERENCE_DATA"])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def checkout(tmp_path):
    """A copy of the repository's files that a test may change."""
    return copy_of_the_repository(tmp_path / "checkout")


@pytest.fixture(scope="session")
def repository_zip(tmp_path_factory):
    """The repository as GitHub zips it, with everything inside one folder."""
    folder = tmp_path_factory.mktemp("download")
    copy = copy_of_the_repository(folder / "regression-kit-main")
    return Path(shutil.make_archive(str(copy), "zip", folder, copy.name))
