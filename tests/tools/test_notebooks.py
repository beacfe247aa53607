"""The builder and `make address`, on a copy of the repository."""

import nbformat
import pytest

from regression_kit.authoring import editions
from regression_kit.authoring.editions import read
from tests.kit import WORKED, code_cells, commit_all, on_a_full_disk, student
from tools import notebooks
from tools.address import set_address
from tools.notebooks import build, write


@pytest.fixture
def lesson(checkout):
    """The one worked lesson that is left in the checkout."""
    for path in checkout.glob("notebooks/**/0[2-9]*.ipynb"):
        path.unlink()
    build(checkout, run=False)
    return checkout / "notebooks" / WORKED[0].name


def edit(path, change):
    book = read(path)
    change(book)
    write(book, path)


def add_a_line(book):
    book.cells[-1].source += "\n# my work"


def contents(folder):
    files = (file for file in folder.rglob("*") if "__pycache__" not in file.parts)
    return {file: file.read_bytes() for file in files if file.is_file()}


@pytest.mark.local
def test_building_again_changes_nothing(checkout, lesson):
    timed = "# NBVAL_IGNORE_OUTPUT\nimport time\nprint(time.time(), 'seconds')"
    shown = "import helpers\nhelpers.plots.panels()\nhelpers.explore_line([1, 2, 3], [1, 3, 2])"
    cells = map(nbformat.v4.new_code_cell, [editions.SET_UP, timed, shown])
    write(nbformat.v4.new_notebook(cells=list(cells)), lesson)
    build(checkout, ("01",))
    first = contents(checkout / "notebooks")
    assert first[lesson].count(b'"image/png": "') == 2
    build(checkout, ("01",))
    assert contents(checkout / "notebooks") == first


def test_a_lesson_saved_during_the_build_is_kept(checkout, lesson, monkeypatch):
    monkeypatch.setattr(notebooks, "execute", lambda *_: edit(lesson, add_a_line))
    with pytest.raises(SystemExit, match=f"changed meanwhile.*{lesson.name}"):
        build(checkout)
    assert "# my work" in lesson.read_text("utf-8")


@pytest.mark.parametrize("git", ["a repository", "no repository", "not installed"])
def test_building_never_overwrites_uncommitted_work(checkout, lesson, monkeypatch, git):
    if git == "a repository":
        commit_all(checkout)
    generated = student(lesson).read_bytes()
    edit(student(lesson), add_a_line)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="uncommitted edits"):
        if git == "not installed":
            patch.setenv("PATH", "")
        build(checkout, run=False)
    assert "# my work" in student(lesson).read_text("utf-8")
    commit_all(checkout)
    build(checkout, run=False)
    assert student(lesson).read_bytes() == generated


def test_a_full_disk_leaves_the_notebooks_as_they_were(checkout, lesson):
    before = contents(checkout / "notebooks")
    result = on_a_full_disk("tools.address", "https://github.com/owner/kit", cwd=checkout)
    assert result.returncode == 1
    assert "Every file is whole" in result.stdout
    assert contents(checkout / "notebooks") == before


def test_the_address_reaches_every_set_up_cell_and_badge(checkout):
    set_address(checkout, "https://github.com/first/one")
    set_address(checkout, "git@github.com:owner/kit.git")
    paths = sorted(checkout.glob("notebooks/**/*.ipynb"))
    assert len(paths) == 22
    for path in paths:
        text = "\n".join(cell.source for cell in read(path).cells)
        assert 'REPOSITORY = "https://github.com/owner/kit"' in text
        assert f"/github/owner/kit/blob/HEAD/{path.relative_to(checkout).as_posix()})" in text
        assert "first/one" not in text
    for name, folder in ("README.md", "student"), ("README.ja.md", "ja/student"):
        readme = (checkout / name).read_text("utf-8")
        assert readme.count(f"/github/owner/kit/blob/HEAD/notebooks/{folder}/") == 5
        assert "first/one" not in readme
    for bad in ("", "https://example.org/a/b", 'https://github.com/a/b"; import os'):
        with pytest.raises(ValueError, match="OWNER/REPOSITORY"):
            set_address(checkout, bad)


def test_an_authors_tags_and_words_are_kept(checkout, lesson):
    def by_hand(book):
        book.metadata["authors"] = [{"name": "A teacher"}]
        book.cells[0].source += "\n\nBring a pencil."  # under the badge
        book.cells[1].source += "\n\nFor assistants only."  # under the notice
        for cell in book.cells:
            cell.metadata["tags"] = ["week-1"]

    set_address(checkout, "https://github.com/first/one")
    edit(lesson, by_hand)
    set_address(checkout, "https://github.com/owner/kit")
    for book in read(lesson), read(student(lesson)):
        text = "\n".join(cell.source for cell in book.cells)
        assert text.count("Bring a pencil.") == text.count("[Open in Colab]") == 1
        assert text.count("For assistants only.") == 1
        assert book.metadata.authors == [{"name": "A teacher"}]
        assert all(cell.metadata.tags == ["week-1"] for cell in code_cells(book))


@pytest.mark.parametrize(
    "source", ["<!-- ANSWER -->\nSix.", "Why?\n<!-- ANSWER Q1.1 -->\nSix.", "# BEGIN SOLUTION\n6"]
)
def test_a_marker_out_of_place_stops_the_build(checkout, lesson, source):
    edit(lesson, lambda book: book.cells.append(nbformat.v4.new_markdown_cell(source)))
    before = contents(checkout / "notebooks")
    with pytest.raises(ValueError, match="marker out of place"):
        build(checkout, run=False)
    assert contents(checkout / "notebooks") == before


def test_an_authors_own_form_is_not_taken_for_the_set_up_cell(checkout, lesson):
    form = nbformat.v4.new_code_cell("# @title Our settings\nROOM = 7")
    edit(lesson, lambda book: book.cells.insert(0, form))
    before = contents(checkout / "notebooks")
    with pytest.raises(ValueError, match="first code cell"):
        build(checkout, run=False)
    assert contents(checkout / "notebooks") == before
