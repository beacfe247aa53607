"""Every lesson as it runs: worked, blank, cut, and on other data."""

import re
import shutil

import numpy as np
import pytest

from helpers import data_path
from regression_kit.authoring.editions import read
from tests.kit import (
    EDITIONS,
    WORKED,
    exercises_in,
    nbval,
    python,
    run,
    run_lesson,
    sources_of,
    stored,
    text_of,
)
from tests.shell import run_cells
from tools import make_data
from tools.notebooks import write

each_lesson = pytest.mark.parametrize("lesson", range(1, len(WORKED) + 1))
TIMED = "NBVAL_IGNORE_OUTPUT"


@pytest.mark.parametrize("path", EDITIONS, ids=lambda path: f"{path.parent.name}/{path.name[:2]}")
def test_nbval_confirms_the_stored_outputs(path):
    result = nbval(path, REGRESSION_KIT_STRICT="1")
    assert result.returncode == 0, result.stdout


def with_changed_data(checkout, lesson):
    """Raise the lesson's data by five percent, and return its notebook in that checkout."""
    source = "\n".join(sources_of(WORKED[lesson - 1]))
    file = checkout / "data" / re.search(r'data_path\("(.+?)"\)', source)[1]
    if file.suffix == ".npy":
        np.save(file, 1.05 * np.load(file))
    else:
        file.write_text(re.sub(r"(?m)[\d.]+$", lambda m: str(1.05 * float(m[0])), file.read_text()))
    return checkout / "notebooks" / WORKED[lesson - 1].name


@each_lesson
def test_the_printed_numbers_follow_the_data(checkout, lesson):
    path, cells = with_changed_data(checkout, lesson), stored(lesson).cells
    expected = [None, *(None if TIMED in cell.source else cell.text for cell in cells[1:])]
    done = run(sources_of(path), path.parent, until=expected)
    assert not done.errors, done.errors[0]
    now, before = done.cells[-1].text, cells[len(done.cells) - 1].text
    assert re.findall(r"\d+", now) != re.findall(r"\d+", before)


@pytest.mark.local
def test_nbval_fails_when_the_data_change(checkout):
    result = nbval(with_changed_data(checkout, 2))
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.local
def test_nbval_needs_no_flag_for_a_notebook_saved_under_conda(checkout):
    book = read(WORKED[0])
    book.cells = [next(cell for cell in book.cells if cell.cell_type == "code")]
    book.metadata.kernelspec.name = "conda-env-lab-py"
    write(book, checkout / "work" / "saved.ipynb")
    result = python("-m", "pytest", "--nbval", "work/saved.ipynb", cwd=checkout)
    assert "1 passed" in result.stdout


@each_lesson
def test_an_untouched_lesson_runs_and_says_whose_results_it_shows(lesson):
    path, names = WORKED[lesson - 1], exercises_in(WORKED[lesson - 1])
    again = f"import os; os.environ['REGRESSION_KIT_STRICT'] = '1'\n{sources_of(path)[-1]}"
    *cells, strict = run_lesson(lesson, blank=True, then=[again]).cells
    assert not [cell.error for cell in cells if cell.error]
    notices = [cell.text for cell in cells if "Not your own result" in cell.text]
    for name in names:
        assert any(f"`{name}`" in notice for notice in notices), f"{name} is never used"
    assert re.search(r"\b0 of \d+ ", cells[-1].text)
    assert f"Not correct: {', '.join(names)}\n" in strict.error


@each_lesson
def test_each_further_section_needs_only_the_core_path(lesson):
    """The core with any one of them, or none, prints what the whole lesson does."""
    sections = [("", [])]
    for cell in read(WORKED[lesson - 1]).cells:
        if cell.cell_type == "code":
            sections[-1][1].append(cell)
        elif cell.source.startswith("## "):
            sections.append((cell.source.splitlines()[0], []))
    further = [place for place, (title, _) in enumerate(sections) if title.startswith("## Further")]
    assert further == list(range(further[0], further[-1] + 1))
    core = [cell.source for _, cells in sections[: further[0]] for cell in cells]
    closing = [cell.source for _, cells in sections[further[-1] + 1 :] for cell in cells]
    branches = [[cell.source for cell in sections[place][1]] for place in further]

    _, (*alone, none) = run_cells(core, WORKED[0].parent, branches=[*branches, closing])
    assert not [error for _, error in none if error]
    for place, results in zip(further, alone, strict=True):
        title, cells = sections[place]
        for cell, (text, error) in zip(cells, results, strict=True):
            assert not error, f"{title}\n{cell.source}\n{error}"
            assert TIMED in cell.source or text == text_of(cell), f"{title}\n{cell.source}"


def test_lesson_2_gives_the_known_line():
    assert "T = 26.51 − 5.84 h" in stored(2).text
    assert "4.48 °C" in stored(2).text


def test_synthetic_files_come_from_their_script():
    for name, array in make_data.synthetic().items():
        np.testing.assert_allclose(np.load(data_path(name)), array, atol=2e-8)


def test_lesson_2_on_a_students_own_stations(reference, tmp_path):
    file = shutil.copy(reference / "files" / "course_stations.csv", tmp_path)
    done = run_lesson(2, data=file)
    assert not done.errors, done.errors[0]
    assert "T = 26.10 − 5.86 h" in done.text


@pytest.mark.local
@pytest.mark.parametrize(("rows", "start", "length"), [(24, 1990, 30), (3000, 1.7e9, 3e7)])
@pytest.mark.parametrize("lesson", [1, 3, 4, 5])
def test_lessons_run_on_other_sizes_and_scales(tmp_path, rng, lesson, rows, start, length):
    t = rng.uniform(size=(rows, 3 if lesson == 3 else 1))
    y = 5e6 + 2e6 * (t.sum(axis=1) + np.sin(5 * t[:, 0]) + rng.normal(0, 0.2, rows))
    header = ",".join([*(f"$年_{n}" for n in range(t.shape[1])), r"$\sales$"])
    file = tmp_path / "mine.csv"
    table = np.c_[start + length * t, y]
    np.savetxt(file, table, "%.3f", ",", header=header, comments="", encoding="utf-8")
    done = run_lesson(lesson, data=file, draw=True)
    assert not done.errors, done.errors[0]
    assert f"mine.csv: {rows:,} rows" in done.text
    assert not re.search(r"\bnan\b", done.text)
