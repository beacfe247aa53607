"""The first release's notebooks, which students have kept, beside a zip of the present kit."""

import re
import shutil
from pathlib import Path

import pytest

from tests.kit import run, sources_of, student

RELEASE = sorted(Path(__file__).with_name("release").glob("*.ipynb"))
RESULTS = {  # one line of each, as the release printed it
    "01": "w0 = 3.012, w1 = 0.8097",
    "02": "T = 26.51 − 5.84 h",
    "03": "Training MSE with the best single input: 17.28",
    "04": "weights: -0.0921, 10.4, -29.2, 18.6",
    "05": "σ = 0.158, λ = 0.0316, LOOCV error 0.105",
}
each_lesson = pytest.mark.parametrize("path", RELEASE, ids=lambda path: path.name[:2])


def run_beside_the_zip(path, repository_zip, folder):
    """Return the run, and the number of exercises that the notebook has."""
    (content := folder / "content").mkdir()
    shutil.copy(repository_zip, content)
    sources = sources_of(path)
    done = run([*sources, "import helpers; print(helpers.__file__)"], content, TMPDIR=str(folder))
    assert not done.errors, done.errors[0]
    assert done.cells[-1].text.startswith(str(folder))
    return done, len(re.findall(r"(?m)^check\(", "\n".join(sources)))


def test_all_five_are_kept():
    assert len(RELEASE) == 5


@each_lesson
def test_filled_in(path, repository_zip, tmp_path):
    done, count = run_beside_the_zip(path, repository_zip, tmp_path)
    assert f"{count} of {count} exercises correct" in done.cells[-2].text
    assert "Not your own" not in done.text
    assert RESULTS[path.name[:2]] in done.text


@each_lesson
def test_blank(path, repository_zip, tmp_path):
    done, count = run_beside_the_zip(student(path), repository_zip, tmp_path)
    assert f"0 of {count} exercises correct" in done.cells[-2].text
    assert "Not your own" in done.text
    assert RESULTS[path.name[:2]] in done.text
