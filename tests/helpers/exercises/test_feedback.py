"""Checks, stand-ins, hints and progress: in a script first, and then in a notebook."""

import json
import re
from collections import Counter

import numpy as np
import pytest

from helpers import check, hint, progress, solution, with_stand_in
from helpers.exercises import hints
from regression_kit import language
from regression_kit.display.text import width
from regression_kit.exercises import catalogue
from regression_kit.notebook import worked
from tests.helpers.exercises import cells
from tests.helpers.exercises.cells import CHECK, RIGHT
from tests.kit import WORKED, sources_of

Y, ZEROS = np.array([1.0, 3.0]), np.zeros(2)


def blank(*arguments):
    raise NotImplementedError


def mse(y, y_hat):
    return np.mean((y - y_hat) ** 2)


@pytest.fixture(autouse=True)
def no_hints_given(monkeypatch):
    monkeypatch.setattr(hints, "_hints_given", Counter())


def after_every_hint(name):
    for _ in catalogue()[name].hints:
        hint(name)
    return solution(name)


def test_only_a_correct_function_is_used(capsys):
    assert with_stand_in(mse) is mse
    summed = with_stand_in(lambda y, y_hat: np.sum((y - y_hat) ** 2), "mse")
    assert summed(Y, ZEROS) == summed(y=Y, y_hat=ZEROS) == 5
    assert capsys.readouterr().out.count("stand-in for `mse`") == 1
    assert check(summed).status == check(summed).status == "wrong"
    assert check(with_stand_in(with_stand_in(blank, "mse"))).status == "todo"


def test_a_right_answer_in_lists_reaches_the_lesson_as_an_array(capsys):
    listed = with_stand_in(lambda X: [[1, *row] for row in X], "design_matrix")
    assert listed(np.ones((3, 2))).shape == (3, 3)
    assert check(listed).status == "correct" and not capsys.readouterr().out


def test_a_verdict_is_not_reused_once_the_code_has_changed():
    script = {"np": np, "POWER": 2}
    exec("def mse(y, y_hat): return np.mean((y - y_hat) ** POWER)", script)
    function = with_stand_in(script["mse"])
    script["POWER"] = 4
    assert check(function).status == "wrong"


def test_a_students_text_stays_text():
    page = check(lambda y, y_hat: float("<img src=x>"), "mse")._repr_html_()
    assert "&lt;img" in page and "<img" not in page + progress(1, "<img>")._repr_html_()


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="Did you mean 'loocv_error'"):
        hint("loocv")
    with pytest.raises(ValueError, match="no exercise called 'blank'"):
        check(blank)
    with pytest.raises(ValueError, match="without calling it"):
        check(1.5)
    with pytest.raises(ValueError, match="`mse` has been overwritten"):
        exec("mse = 1.5; check(mse)", {"check": check})


def test_hints_add_up_and_lead_to_the_solution():
    texts = catalogue()["mse"].hints
    for count in range(1, len(texts) + 1):
        assert "hints first" in solution("mse")
        shown = hint(mse)
        assert [text in shown for text in texts] == [n < count for n in range(len(texts))]
    assert hint("mse") == shown and 'solution("mse")' in shown


def test_each_solution_is_the_worked_lessons():
    lessons = "\n".join(source for path in WORKED for source in sources_of(path))
    for name in catalogue():
        source = after_every_hint(name).partition("\n")[2]
        assert f"def {name}(" in source and "SOLUTION" not in source
        assert set(source.splitlines()) <= set(lessons.splitlines()), name


def test_a_solution_is_in_the_present_language_and_off_in_a_hand_out(tmp_path, monkeypatch):
    monkeypatch.setattr(worked, "bundled", lambda _: tmp_path)
    assert "turned off" in solution("mse") and "turned off" in after_every_hint("mse")
    assert "solution" not in hint("mse")
    for folder, word in (tmp_path, "mean"), (tmp_path / "ja", "平均"):
        folder.mkdir(exist_ok=True)
        source = (
            f"def mse(y, y_hat):\n    # BEGIN SOLUTION\n    return 0  # {word}\n    # END SOLUTION"
        )
        book = json.dumps({"cells": [{"source": source}]}, ensure_ascii=False)
        (folder / "01_line.ipynb").write_text(book, encoding="utf-8")
    assert solution("mse").endswith("def mse(y, y_hat):\n    return 0  # mean")
    monkeypatch.setattr(language, "_language", "ja")
    assert solution("mse").endswith("平均")


def test_progress_takes_functions_in_the_lessons_order():
    table = progress(1, blank, blank, blank, lambda x, y: (0, 0), mse)
    assert [result.status for result in table.results] == ["todo"] * 3 + ["wrong", "correct"]
    assert table.results[3].name == "fit_line_correlation" and "1 of 5" in repr(table)


def test_progress_goes_by_name():
    assert "1 of 2" in repr(progress(1, "split", "removed", "mse"))
    assert "1 of 1" in repr(progress(9, mse, blank))
    assert [result.name for result in progress(3).results][:2] == ["split_last", "design_matrix"]


def test_a_check_goes_by_name_too():
    assert check("mse").status == "correct" and check("split").status == "todo"
    with pytest.raises(ValueError, match="Did you mean 'mse'"):
        check("msee")


def test_the_table_lines_up_with_full_width_names():
    rows = repr(progress(1, "mse", "平均絶対誤差", "平均" * 9)).splitlines()[:-1]
    assert len({width(re.split("[✓–]", row)[0]) for row in rows}) == 1


def test_strict_marking(monkeypatch):
    monkeypatch.setenv("REGRESSION_KIT_STRICT", "1")
    with pytest.raises(AssertionError, match=r"Not correct: split, fit_line\n"):
        progress(1, "split", "fit_line", "mse")
    with pytest.raises(AssertionError, match="Not correct: mse"):
        check(with_stand_in(blank, "mse"))
    assert check(mse).status == "correct" and progress(1, "mse", "removed")


def test_a_hint_or_a_check_shows_once_wherever_it_is_called(run):
    assert run('hint("mse")\nx = 1').text.count("Hint 1") == 1
    shown = run('hint("mse")').text
    assert shown.count("Hint 1") == shown.count("Hint 2") == 1
    shown = run('hint("loocv")')
    assert shown.ok and "loocv_error" in shown.text
    assert run(RIGHT, "check(mse)\ncheck(mse)").text.count("Correct") == 2


def test_a_hint_left_in_an_answer_is_not_used_up_by_the_check(run):
    run(cells.mse("hint('mse')"), CHECK)
    assert "Hint 2" not in run("hint('mse')").text


def test_a_saved_notebook_outlives_its_exercises(run):
    shown = run("def old(a): return a", "old = with_stand_in(old)\ncheck(old)")
    assert shown.ok and "Not in this kit" in shown.text
    assert "1 of 2" in run(RIGHT, "progress(1, old, gone, split, fit_line_old, mse)").text
