"""The set-up cell, in the places where a notebook finds itself."""

import shutil

import pytest

from regression_kit.authoring.editions import setup_source, stamped
from tests.kit import ROOT, WORKED, commit_all, nbval, python
from tools.notebooks import read, write

REPORT = "\nimport helpers\nprint(helpers.data_path('data.csv').exists(), helpers.__file__)\n"


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "content").mkdir()
    return tmp_path / "content"


def zipped(checkout, target):
    """Make a zip as GitHub does, with everything inside one folder."""
    made = shutil.make_archive(str(checkout.parent / "kit"), "zip", checkout.parent, checkout.name)
    shutil.move(made, target)


def set_up(folder, address="", before="", **variables):
    script = before + setup_source(address) + REPORT + setup_source(address) + REPORT
    return python("-c", script, cwd=folder, TMPDIR=str(folder.parent), **variables)


def test_a_notebook_alone_with_the_zip(checkout, empty):
    zipped(checkout, empty / "kit-main (1).zip")
    (empty / "broken.zip").write_text("not a zip")
    shutil.copy(WORKED[3], empty)
    result = nbval(empty / WORKED[3].name, TMPDIR=str(empty.parent))
    assert result.returncode == 0, result.stdout


def test_a_notebook_alone_fetches_the_repository(checkout, empty):
    commit_all(checkout)
    write(stamped(read(WORKED[1]), checkout.as_uri(), "lesson.ipynb"), empty / "lesson.ipynb")
    result = nbval(empty / "lesson.ipynb", TMPDIR=str(empty.parent))
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("stranger", ["helpers/__init__.py", "helpers.py"])
def test_twice_and_beside_someone_elses_helpers(checkout, empty, tmp_path, stranger):
    file = tmp_path / "site" / stranger
    file.parent.mkdir(parents=True)
    file.write_text("")
    zipped(checkout, empty / "download")
    result = set_up(empty, before="import helpers\n", PYTHONPATH=str(tmp_path / "site"))
    lines = result.stdout.splitlines()
    assert lines[1].startswith("True "), result.stdout
    assert lines[:2] == lines[2:]


def test_the_checkout_comes_before_an_installed_kit(checkout):
    result = set_up(checkout / "notebooks" / "student", PYTHONPATH=str(ROOT))
    assert str(checkout / "helpers") in result.stdout


def test_with_nothing_to_use_it_says_what_to_upload(empty):
    assert "Upload the zip" in set_up(empty).stdout
    failed = set_up(empty, (empty / "absent").as_uri()).stdout
    assert "absent" in failed
    assert "Upload the zip" in failed
