"""The set-up cell, in the places where a notebook finds itself."""

import shutil

import pytest

from regression_kit.authoring.editions import setup_source
from tests.kit import ROOT, commit_all, run

REPORT = """import helpers, regression_kit
assert helpers.data_path("data.csv").exists()
assert Path(helpers.__file__).parents[1] == Path(regression_kit.__file__).parents[1]
print(Path(helpers.__file__).parents[1], id(helpers), id(regression_kit))"""


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "content").mkdir()
    return tmp_path / "content"


def set_up(folder, address="", before="", **variables):
    cells = [before, setup_source(address), REPORT, setup_source(address), REPORT]
    return run(cells, folder, TMPDIR=str(folder.parent), **variables)


def kit_found(folder, *arguments, **options):
    """Return where the kit was found. Running the cell again must change nothing."""
    done = set_up(folder, *arguments, **options)
    assert not done.errors, done.errors[0]
    assert done.cells[1].text == "regression-kit is ready.\n"
    assert done.cells[2] == done.cells[4]
    return done.cells[2].text


def on_the_path(folder):
    return f"import sys; sys.path.insert(0, {str(folder)!r})\n"


def test_a_zip_under_any_name_among_broken_ones(repository_zip, empty):
    shutil.copy(repository_zip, empty / "download (1)")
    (empty / "broken.zip").write_text("not a zip")
    (empty / "half uploaded.zip").write_bytes(repository_zip.read_bytes()[:100_000])
    assert kit_found(empty).startswith(str(empty.parent))


@pytest.mark.parametrize("inside", ["", "regression-kit-main"], ids=["unzip", "Windows"])
def test_an_unpacked_zip(repository_zip, empty, inside):
    shutil.unpack_archive(repository_zip, empty / inside)
    assert kit_found(empty).startswith(str(empty / inside / "regression-kit-main"))


def test_the_repository_is_fetched(checkout, empty):
    commit_all(checkout)
    checkout = checkout.rename(empty.parent / "elsewhere")
    assert not kit_found(empty, checkout.as_uri()).startswith(str(checkout))


@pytest.mark.parametrize(
    "stranger", ["helpers/__init__.py", "helpers.py", "regression_kit/__init__.py"]
)
def test_beside_someone_elses_package(repository_zip, empty, tmp_path, stranger):
    file = tmp_path / "site" / stranger
    file.parent.mkdir(parents=True)
    file.write_text("")
    shutil.copy(repository_zip, empty)
    before = on_the_path(tmp_path / "site") + f"import {stranger.split('/')[0].split('.')[0]}"
    assert "regression-kit-main" in kit_found(empty, before=before)


def test_an_installed_first_release_gives_way_to_the_zip(repository_zip, empty, tmp_path):
    (old := tmp_path / "site" / "helpers").mkdir(parents=True)
    (old / "__init__.py").write_text('"""regression-kit"""')
    shutil.copy(repository_zip, empty)
    assert "regression-kit-main" in kit_found(empty, before=on_the_path(old.parent))


@pytest.mark.parametrize("loaded", ["helpers.plots", "regression_kit.language"])
def test_the_checkout_replaces_another_kit_that_is_loaded(checkout, loaded):
    before = on_the_path(ROOT) + f"import {loaded}"
    assert kit_found(checkout / "notebooks" / "student", before=before).startswith(str(checkout))


def test_with_nothing_to_use_it_says_what_to_upload(empty):
    absent = (empty / "absent").as_uri()
    nothing, failed, no_git = set_up(empty), set_up(empty, absent), set_up(empty, absent, PATH="")
    for done in nothing, failed, no_git:
        assert "RuntimeError: regression-kit was not found. Upload the zip" in done.errors[0]
    assert "absent" in failed.text
