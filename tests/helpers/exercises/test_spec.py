"""A teacher adds an exercise by following docs/exercises.md."""

import re

import pytest

from tests.kit import python
from tests.shell import ROOT

GUIDE = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
DECLARATION, BLANK, CHECK = re.findall(r"```python\n(.*?)```", GUIDE, re.S)[1:]


def answer(body):
    return BLANK.replace("raise NotImplementedError", f"return {body}")


@pytest.mark.parametrize("where", ["cell", "file"])
def test_the_guide_works(run, where, tmp_path):
    (tmp_path / "my_exercises.py").write_text(DECLARATION, encoding="utf-8")
    in_file = f"import runpy\nrunpy.run_path({str(tmp_path / 'my_exercises.py')!r});"
    declaring = DECLARATION if where == "cell" else in_file
    for _ in range(2):  # as when all the cells are run again
        assert "2 slips were tried" in run(declaring).text
        assert "Not attempted" in run(BLANK, CHECK).text
        shown = run("print(mae(np.ones(2), np.zeros(2)))")
        assert shown.text.startswith("1.0") and shown.stand_ins == {"mae"}
        assert "That is the total" in run(answer("np.abs(y - y_hat).sum()"), CHECK).text
        assert "Correct" in run(answer("abs(y - y_hat).mean()"), CHECK).text
        assert run("mae(np.ones(2), np.zeros(2))").is_plain
        assert "1 of 2" in run("progress(1, 'mse', 'mae')").text
    assert "np.mean(np.abs(y - y_hat))" in run("hint('mae')", "hint('mae')", "solution('mae')").text


def test_running_the_declaration_again_leaves_the_students_answer(run):
    use = "mae(np.ones(2), np.zeros(2))"
    assert run(DECLARATION, BLANK, CHECK, DECLARATION, use).stand_ins == {"mae"}
    assert run(answer("abs(y - y_hat).mean()"), CHECK, DECLARATION, use).is_plain
    assert "1 of 1" in run("progress(1, 'mae')").text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("np.mean(y - y_hat)", "np.mean(abs(y - y_hat))", "`signed` passes as correct"),
        ("len(y) * mae(y, y_hat)", "np.mean(y - y_hat)", "`total` is taken for `signed`"),
        ("return np.mean(np.abs(y - y_hat))", "return None", "does not return mae"),
        ('("mae",)', '("mae")', "with a comma"),
    ],
)
def test_a_faulty_declaration_is_refused(run, old, new, words):
    shown = run(DECLARATION.replace(old, new))
    assert not shown.ok and "ValueError" in shown.text and words in shown.text


def test_a_file_is_verified_by_running_it(tmp_path):
    (tmp_path / "my_exercises.py").write_text(DECLARATION, encoding="utf-8")
    result = python("my_exercises.py", cwd=tmp_path, PYTHONPATH=str(ROOT))
    assert result.returncode == 0 and "`mae` is ready" in result.stdout
