import os
import shutil
from pathlib import Path

import matplotlib
import numpy as np
import pytest

from tests.kit import ROOT

matplotlib.use("agg")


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
    copy = tmp_path / "checkout"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "work", "build", "*.egg-info", "tests")
    shutil.copytree(ROOT, copy, ignore=ignored)
    return copy
