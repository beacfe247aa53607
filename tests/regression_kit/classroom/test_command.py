"""The command's options and refusals, and the teacher's notebook."""

import zipfile

import pytest

from regression_kit.classroom import command, marking
from regression_kit.classroom.sandbox import children
from regression_kit.exercises import catalogue
from tests.kit import ROOT, run, sources_of
from tests.regression_kit.classroom.submissions import (
    cells_of,
    code,
    content,
    filled,
    lesson_file,
    mark,
    rows,
)

DECLARED = """import numpy as np
from helpers.exercises.spec import Exercise, Slip, declare
def {name}(y, y_hat):
    return np.abs(y - y_hat).{how}()
declare(Exercise({name}, ("size",), lambda rng: [tuple(rng.normal(size=(2, n))) for n in (3, 9)],
    hints=("Sizes.",), slips=[Slip("signed", "No.", lambda y, y_hat: (y - y_hat).{how}())]))
"""
WORKED = "def {name}(y, y_hat):\n    # BEGIN SOLUTION\n    return 0\n    # END SOLUTION"


@pytest.fixture
def notebook(tmp_path):
    (path := tmp_path / "work.ipynb").write_bytes(content(filled(2)))
    return path


@pytest.fixture
def own_catalogue():
    before = dict(catalogue())
    yield
    catalogue().clear()
    catalogue().update(before)


def test_a_teachers_own_exercises_come_from_the_teacher(tmp_path, own_catalogue):
    lessons, handed = tmp_path / "lessons", tmp_path / "in"
    lessons.mkdir(), handed.mkdir()
    in_cell = DECLARED.format(name="mae", how="mean")
    (lessons / "ours.py").write_text(DECLARED.format(name="worst", how="max"))
    worked = [in_cell, WORKED.format(name="mae"), WORKED.format(name="worst")]
    (lessons / "06_errors.ipynb").write_bytes(content(map(code, worked)))
    right = "def mae(y, y_hat):\n    return np.mean(abs(y_hat - y))"
    books = {
        "a": [in_cell, right, "def worst(y, y_hat):\n    return max(abs(y - y_hat))"],
        "b": [in_cell.replace("np.abs", ""), right.replace("abs", "")],
        "c": [in_cell],
    }
    for name, cells in books.items():
        (handed / name).write_bytes(content(map(code, cells)))
    assert mark(handed, handed / "out", "--lessons", lessons) == 0
    found = [(row["status"], row["slip"]) for row in rows(handed / "out" / "exercises.csv")]
    assert found == [("correct", "")] * 2 + [("wrong", "signed")] + [("todo", "")] * 3


def test_an_exercise_that_is_not_declared_is_refused(notebook, tmp_path, capsys):
    (lessons := tmp_path / "lessons").mkdir()
    cells = [*cells_of(lesson_file(2)), code(WORKED.format(name="unheard_of"))]
    (lessons / "02.ipynb").write_bytes(content(cells))
    assert mark(notebook, tmp_path / "out", "--lessons", lessons) == 2
    assert "--exercises" in capsys.readouterr().err


@pytest.mark.parametrize("fault", ["no fork", "a breach"])
def test_nothing_runs_where_it_cannot_be_confined(notebook, tmp_path, monkeypatch, capsys, fault):
    monkeypatch.setattr(children, "CAN_FORK", fault != "no fork")
    light = "tests.regression_kit.classroom.light"
    monkeypatch.setattr(marking, "Sandbox", lambda *_: children.Sandbox(light, {}, confined=False))
    monkeypatch.setattr(marking, "Examiner", None)
    assert mark(notebook, tmp_path / "out") == 2
    said = capsys.readouterr().err
    assert "--unconfined" in said and "mark_a_class.ipynb" in said
    assert not list((tmp_path / "out").iterdir())


def test_with_the_flag_it_marks_without_fork(notebook, tmp_path, monkeypatch):
    monkeypatch.setattr(children, "CAN_FORK", False)
    assert mark(notebook, tmp_path / "out", "--unconfined") == 0
    assert [row["status"] for row in rows(tmp_path / "out/exercises.csv")].count("correct") == 4


def test_a_missing_package_names_the_extra(notebook, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "jinja2")
    assert mark(notebook, tmp_path / "out") == 2
    assert "regression-kit[mark]" in capsys.readouterr().err


def test_the_teachers_notebook(tmp_path):
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("leeann_7_9001_a.ipynb", content(filled(2, "A1", report=True)))
    (tmp_path / "canvas.csv").write_text('Student,ID,Section,Lab (5)\n"Lee, Ann",7,X,\n')
    sources = sources_of(ROOT / "notebooks/teacher/mark_a_class.ipynb")
    sources = [
        s.replace('ROSTER = ""', 'ROSTER = "canvas.csv"') for s in sources if "%pip" not in s
    ]
    sources = [
        s.replace("OPTIONS = []", 'OPTIONS = ["--strict", "--out-of", "100"]') for s in sources
    ]
    done = run(
        [f"import sys; sys.path.insert(0, {str(ROOT)!r})", *sources, "print(status)"], tmp_path
    )
    assert not done.errors and done.cells[-1].text.strip() == "0"
    with zipfile.ZipFile(tmp_path / "results.zip") as results:
        assert {"report.html", "marks.csv", "feedback/A1.html"} <= set(results.namelist())
        assert results.read("upload/canvas.csv").decode().endswith('"Lee, Ann",7,X,100\r\n')
