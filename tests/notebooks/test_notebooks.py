"""The committed notebooks, and the tools that build them. `make test` also runs them by nbval."""

import re
import shutil

import nbformat
import numpy as np
import pytest

from helpers import data_path
from helpers.exercises.catalogue import exercises_of
from tests.kit import ROOT, WORKED, commit_all, nbval, text_of
from tools import editions, make_data
from tools.address import set_address
from tools.notebooks import build, execute, read, write

each_lesson = pytest.mark.parametrize("path", WORKED, ids=lambda path: path.name[:2])


def code_cells(book):
    return [cell for cell in book.cells if cell.cell_type == "code"]


def student(path):
    return path.parent / "student" / path.name


def names_in(path):
    return [exercise.name for exercise in exercises_of(int(path.name[:2]))]


def test_there_are_five_lessons_in_each_edition():
    assert len(WORKED) == len(list((ROOT / "notebooks" / "student").glob("*.ipynb"))) == 5


@each_lesson
def test_generated_parts_are_not_stale(path):
    book, address = read(path), editions.repository(ROOT)
    nbformat.validate(book)
    assert editions.stamped(book, address, f"notebooks/{path.name}") == book, "Run make notebooks"
    fresh = editions.student_edition(book, address, path.name)
    assert fresh == read(student(path)), "Run make notebooks"


@each_lesson
def test_nbval_compares_everything_but_timings(path):
    for cell in code_cells(read(path)):
        assert cell.execution_count is not None
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert not any("widget" in kind for kind in output.get("data", {}))
        if "NBVAL" in cell.source:
            assert re.findall(r"NBVAL\w+", cell.source) == ["NBVAL_IGNORE_OUTPUT"]
            assert re.search(r"timeit|seconds", cell.source)


@each_lesson
def test_mathematics_keeps_to_what_every_viewer_renders(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    assert not re.search(
        r"\\(operatorname|newcommand|def\b|bm\b|begin\{(?!aligned|[bp]matrix))", prose
    )
    assert prose.count("$") % 2 == 0


@each_lesson
def test_each_exercise_is_a_blank_in_a_cell_of_its_own(path):
    cells = code_cells(read(student(path)))
    blanks = [cell.source for cell in cells if "NotImplementedError" in cell.source]
    assert [re.match(r"def (\w+)", source)[1] for source in blanks] == names_in(path)
    assert all('"""' in source for source in blanks)
    assert not any(cell.outputs for cell in cells)
    text = "\n".join(cell.source for cell in read(student(path)).cells)
    assert text.count(editions.YOUR_ANSWER) >= 2
    for cell in code_cells(read(path)):
        for solution in editions.SOLUTION.finditer(cell.source):
            assert "\n".join(solution[0].splitlines()[1:-1]).strip() not in text


def test_lesson_2_gives_the_known_line():
    printed = "".join(map(text_of, read(WORKED[1]).cells))
    assert "T = 26.51 − 5.84 h" in printed
    assert "4.48 °C" in printed


def test_synthetic_files_come_from_their_script():
    for name, array in make_data.synthetic().items():
        np.testing.assert_allclose(np.load(data_path(name)), array, atol=2e-8)


@pytest.mark.local
@each_lesson
def test_nbval_fails_when_the_data_change_by_five_percent(checkout, path):
    source = "\n".join(cell.source for cell in code_cells(read(path)))
    file = checkout / "data" / re.search(r'data_path\("(.+?)"\)', source)[1]
    if file.suffix == ".npy":
        np.save(file, 1.05 * np.load(file))
    else:
        file.write_text(re.sub(r"(?m)[\d.]+$", lambda m: str(1.05 * float(m[0])), file.read_text()))
    result = nbval(checkout / "notebooks" / path.name)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.local
@each_lesson
def test_strict_marking_fails_the_blank_and_passes_the_worked(path):
    result = nbval(student(path), lax=True, REGRESSION_KIT_STRICT="1")
    assert result.returncode == 1
    assert f"Not correct: {', '.join(names_in(path))}" in result.stdout
    result = nbval(path, lax=True, REGRESSION_KIT_STRICT="1")
    assert result.returncode == 0, result.stdout


@each_lesson
def test_an_untouched_lesson_runs_and_says_whose_results_it_shows(path):
    book = read(student(path))
    execute(book, path.parent / "student")
    notices = [text for text in map(text_of, book.cells) if "Not your own result" in text]
    for name in names_in(path):
        assert any(f"`{name}`" in notice for notice in notices), f"{name} is never used"
    assert f"0 of {len(names_in(path))} exercises correct" in text_of(code_cells(book)[-1])


def test_a_students_own_function_drives_the_lesson():
    book = read(student(WORKED[1]))
    cell = next(cell for cell in book.cells if cell.source.startswith("def predict_temperature"))
    cell.source = re.sub("raise NotImplementedError.*", "return 12.34", cell.source)
    execute(book, WORKED[1].parent)
    printed = "".join(map(text_of, book.cells))
    assert "12.34 °C" in printed
    assert "uses your `predict_temperature`, which has not passed" in printed
    assert not re.search("stand-in for [^.]*predict_temperature", printed)


@pytest.mark.local
def test_building_again_changes_nothing(checkout):
    build(checkout, ("01",))
    files = sorted(checkout.glob("notebooks/**/01*.ipynb"))
    first = [file.read_bytes() for file in files]
    build(checkout, ("01",))
    assert [file.read_bytes() for file in files] == first


@pytest.mark.parametrize("in_git", [True, False])
def test_building_never_overwrites_uncommitted_work(checkout, in_git):
    if in_git:
        commit_all(checkout)
    path = student(checkout / "notebooks" / WORKED[0].name)
    book = read(path)
    book.cells[-1].source += "\n# my work"
    write(book, path)
    with pytest.raises(SystemExit, match=f"Not overwritten.*{path.name}"):
        build(checkout, run=False)
    assert "# my work" in path.read_text("utf-8")
    commit_all(checkout)
    build(checkout, run=False)
    assert path.read_bytes() == student(WORKED[0]).read_bytes()


def test_the_address_reaches_every_set_up_cell_and_badge(checkout):
    set_address(checkout, "https://github.com/first/one")
    set_address(checkout, "git@github.com:owner/kit.git")
    paths = sorted(checkout.glob("notebooks/**/*.ipynb"))
    assert len(paths) == 10
    for path in paths:
        text = "\n".join(cell.source for cell in read(path).cells)
        assert 'REPOSITORY = "https://github.com/owner/kit"' in text
        assert f"/github/owner/kit/blob/HEAD/{path.relative_to(checkout).as_posix()})" in text
        assert "first/one" not in text
    assert (checkout / "README.md").read_text("utf-8").count("/github/owner/kit/") == 5
    for bad in ("", "https://example.org/a/b", 'https://github.com/a/b"; import os'):
        with pytest.raises(ValueError, match="OWNER/REPOSITORY"):
            set_address(checkout, bad)


def on_file(path, file):
    """Run a lesson with only the line that names its file changed, and return what it printed."""
    book = read(path)
    cell = next(cell for cell in code_cells(book) if "data_path(" in cell.source)
    cell.source = re.sub(r'data_path\(".+?"\)', lambda _: repr(str(file)), cell.source, count=1)
    execute(book, path.parent)
    return "".join(map(text_of, book.cells))


def test_lesson_2_on_a_students_own_stations(reference, tmp_path):
    file = shutil.copy(reference / "files" / "course_stations.csv", tmp_path)
    assert "T = 26.10 − 5.86 h" in on_file(WORKED[1], file)


@pytest.mark.local
@pytest.mark.parametrize(("rows", "start", "length"), [(24, 1990, 30), (3000, 1.7e9, 3e7)])
@pytest.mark.parametrize("lesson", [1, 3, 4, 5])
def test_lessons_run_on_other_sizes_and_scales(tmp_path, rng, lesson, rows, start, length):
    t = rng.uniform(size=(rows, 3 if lesson == 3 else 1))
    y = 5e6 + 2e6 * (t.sum(axis=1) + np.sin(5 * t[:, 0]) + rng.normal(0, 0.2, rows))
    header = ",".join([*(f"$年_{n}" for n in range(t.shape[1])), r"$\sales$"])
    file = tmp_path / "mine.csv"
    np.savetxt(
        file,
        np.c_[start + length * t, y],
        "%.3f",
        ",",
        header=header,
        comments="",
        encoding="utf-8",
    )
    printed = on_file(WORKED[lesson - 1], file)
    assert f"mine.csv: {rows:,} rows" in printed
    assert not re.search(r"\bnan\b", printed)
