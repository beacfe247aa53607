"""Nothing in an answer's cell stops the lesson, and a verdict is about the code now in it."""

import pytest

from tests.helpers.exercises.cells import (
    BLANK,
    CHECK,
    DATA,
    DOCSTRING,
    IMPATIENT,
    RIGHT,
    WRONG,
    mse,
)
from tests.helpers.exercises.kernel import INTERRUPT

BROKEN = {
    "bracket": (RIGHT[:-1], "syntax error"),
    "colon": (RIGHT.replace(":", "", 1), "syntax error in line 1"),
    "no def": (RIGHT.replace("def", "df"), "syntax error"),
    "full-width": (RIGHT.replace("(y, y_hat):", "（y, y_hat）："), "full-width `（`"),
    "indent": (RIGHT.replace("    return", "  return"), "syntax error"),
    "return outside": (RIGHT.replace("    return", "return"), "syntax error in line 3"),
    "open string": (RIGHT.replace('."""', "."), "syntax error"),
    "misspelt": (RIGHT.replace("mse", "mes"), "defines `mes` but not `mse`"),
    "misspelt, rewritten": ("def MSE(y, y_hat): return 0", "defines `MSE`"),
    "bad default": (RIGHT.replace("y_hat)", "y_hat=oops)", 1), "did not define"),
}


@pytest.mark.parametrize("earlier", [[], [RIGHT, CHECK]], ids=["first", "after a correct one"])
@pytest.mark.parametrize(("source", "words"), BROKEN.values(), ids=BROKEN)
def test_a_cell_that_defines_no_answer(run, earlier, source, words):
    for shown in run(DATA, *earlier, source), run(CHECK):
        assert shown.ok and words in shown.text and "Correct" not in shown.text
    assert run("mse(y, z)").stand_ins == {"mse"}
    assert "0 of 1" in run("progress(1, mse)").text
    assert "Correct" in run(RIGHT, CHECK).text


def test_a_renamed_answer_is_known_by_its_docstring_or_its_cell(run):
    assert "defines `loss`" in run(RIGHT, CHECK, RIGHT.replace("mse", "loss"), CHECK).text
    run(RIGHT, id="a")
    run(RIGHT.replace("mse", "copy"), id="b")
    assert "Correct" in run(CHECK).text
    run("def other(a): pass", id="a")
    assert "defines `other`" in run(CHECK).text


def test_similar_names_and_other_cells_errors_are_left_alone(run):
    others = [f"def {name}(y, y_hat): return 0" for name in ("rmse", "mae", "mse2", "my_mse")]
    assert "Correct" in run(RIGHT, *others, CHECK).text
    assert not run("print(mse(1, 2)").ok
    assert "Correct" in run(CHECK).text


def test_a_check_whose_answer_never_ran(run):
    assert "No function `mse`" in run(DATA, CHECK).text
    assert run("mse(y, z)").stand_ins == {"mse"}


LINES = {
    "error": ("print(mse(y, [1, 2, 3]))", "ValueError"),
    "exit": ("exit()", "exit()"),
    "quit": ("quit()", "exit()"),
    "sys.exit": ("import sys; sys.exit(1)", "exit()"),
    "input": ("n = input('n? ')", "waits for typing"),
    "loop": ("while True: pass", "ran too long"),
    "sleep": ("import time\nwhile True: time.sleep(1)", "ran too long"),
    "bare except": ("while True:\n    try: np.sqrt(2)\n    except: pass", "ran too long"),
    "overwritten": ("mse = mse(y, z)", "overwrote your function `mse`"),
}


@pytest.mark.parametrize(("line", "words"), LINES.values(), ids=LINES)
def test_a_line_under_the_answer(run, line, words):
    shown = run(DATA, IMPATIENT, f"{RIGHT}\n{line}\nprint('went on')")
    assert shown.ok and words in shown.text and "went on" in shown.text
    assert "Correct" in run("limits.SECONDS = 60", CHECK).text
    assert run("mse(y, z)").is_plain


@pytest.mark.parametrize("body", ["exit()", "input()", "while True: pass"])
def test_an_answer_that_never_returns(run, body):
    run(
        DATA,
        IMPATIENT,
        "from regression_kit.notebook import answers\nanswers.UNCHECKED_SECONDS = 0.1",
    )
    assert run(mse(body, after="mse(y, z)")).ok
    assert "was stopped" in run("mse(y, z)").text
    assert "Wrong" in run(CHECK).text
    assert run("mse(y, z)").stand_ins == {"mse"}


def test_an_interrupt_stops_the_cell_and_leaves_no_old_verdict(run):
    assert not run(RIGHT, CHECK, f"{INTERRUPT}\n{WRONG}").ok
    assert "did not define" in run(CHECK).text


def test_a_value_given_the_answers_name_in_another_cell(run):
    shown = run(DATA, RIGHT, CHECK, "mse = mse(y, z)\nprint(f'{mse:.2f}')")
    assert shown.text.startswith("5.00") and "overwrote your function `mse`" in shown.text
    assert "overwrote" in run(CHECK).text
    assert run("mse(y, z)").is_plain


def test_other_ways_to_define_an_answer(run):
    right = "np.mean((a - b) ** 2)"
    for source in (
        f"mse = lambda a, b: {right}",
        f"def f(a, b): return 1 * {right}\nmse = f",
        f"%%time\n{RIGHT}",
    ):
        assert run(DATA, source, "mse(y, z)").unchecked == {"mse"}
        assert "Correct: mse" in run(CHECK).text
        assert "1 of 1" in run("progress(1, mse)").text
    assert "Wrong" in run("from helpers.supplied import mse", CHECK).text


@pytest.mark.parametrize("magic", ["%%time", "%%capture"])
def test_an_answers_cell_under_a_magic(run, magic):
    run(DATA)
    run(BLANK, id="a")
    for source, words in (
        (f"{RIGHT}\nexit()", "Correct"),
        (RIGHT[:-1], "syntax error in line 4"),
        (mse("return y / oops"), "line 4 of mse:\n    return y / oops"),
    ):
        assert run(f"{magic}\n{source}", id="a").ok
        assert words in run(CHECK).text


def test_a_magic_under_an_answer_tries_that_answer(run):
    lines = "%time t = mse(y, z)\n%timeit -n1 -r1 mse(y, z)\nprint('t is', t)"
    shown = run(DATA, BLANK, CHECK, f"{WRONG}\n{lines}")
    assert "t is 10.0" in shown.text and "failed" not in shown.text


def test_a_renamed_answer_is_known_by_a_japanese_docstring(run):
    answer = RIGHT.replace(DOCSTRING, '    """予測の平均二乗誤差を返す。"""\n')
    assert "defines `loss`" in run(answer, CHECK, answer.replace("mse", "loss"), CHECK).text


def test_an_answer_and_its_check_in_one_cell(run):
    assert run(DATA, f"{BLANK}\n{CHECK}\nt = mse(y, z)").stand_ins == run("t").stand_ins == {"mse"}
    assert "Correct" in run(f"{RIGHT}\n{CHECK}").text
    assert run("mse(y, z)").is_plain
    strict = "import os\nos.environ['REGRESSION_KIT_STRICT'] = '1'"
    assert not run(strict, f"{WRONG}\n{CHECK}").ok
    assert "Not correct: mse" in run(RIGHT[:-1], CHECK).text


HELPER = "def error(a, b):\n    return a - b"
USES_IT = "return np.mean(error(y, y_hat) ** 2)"
LESSON_CELLS = [
    "error = 0.3",
    "for error in range(3): print(error)",
    'def error(sigma):\n    """A lesson\'s."""\n    return 7',
]


@pytest.mark.parametrize("later", LESSON_CELLS)
@pytest.mark.parametrize(
    "cells", [[mse(USES_IT, HELPER)], [HELPER, mse(USES_IT)]], ids=["in", "apart"]
)
def test_the_lesson_and_a_helper_may_share_a_name(run, cells, later):
    assert run(DATA, *cells, CHECK, later, "theirs = error", "mse(y, z)").is_plain
    for again in [], cells[-1:], cells:
        assert "Correct" in run(*again, CHECK).text
        assert run("print(error is theirs, mse(y, z))").text == "True 5.0\n"


@pytest.mark.parametrize(
    "cells", [[mse(USES_IT, HELPER)], [HELPER, mse(USES_IT)]], ids=["in", "apart"]
)
def test_a_helper_does_not_take_a_name_that_the_lesson_has(run, cells):
    assert "Correct" in run(DATA, "error = 0.3", *cells, CHECK).text
    assert run("print(error, mse(y, z))").text == "0.3 5.0\n"


def test_an_answers_variables_do_not_change_the_lessons(run):
    lines = "y = np.arange(9)\nz += 1\nsum = check = 0\nnew = 4"
    assert "keep their own `check`, `sum`, `y`, `z`" in run(DATA, f"{RIGHT}\n{lines}").text
    assert run("print(y, z, sum([1]), new)").text == "[1. 3.] [0. 0.] 1 4\n"
    run(mse("y -= y_hat", after="mse(y, y)"))
    assert run("print(y)").text == "[1. 3.]\n"


EDITS = {
    "with the answer": ([mse(USES_IT, HELPER)], mse(USES_IT, HELPER.replace("-", "+"))),
    "in a new cell": ([mse(USES_IT, HELPER)], HELPER.replace("-", "+")),
    "in its own cell": ([HELPER, mse(USES_IT)], "def error(first, second): return 2 * first"),
    "a helper's helper": (
        ["def d(a, b): return a - b", "def error(a, b): return d(a, b)", mse(USES_IT)],
        "def d(a, b): return a + b",
    ),
    "a method's constant": (
        [
            "POWER = 2",
            "class Loss:\n    def of(self, e): return e ** POWER",
            mse("return np.mean(Loss().of(y - y_hat))"),
        ],
        "POWER = 4",
    ),
    "a constant": (["POWER = 2", mse("return np.mean((y - y_hat) ** POWER)")], "POWER = 4"),
}


@pytest.mark.parametrize(("cells", "edit"), EDITS.values(), ids=EDITS)
def test_editing_a_helper_is_editing_the_answer(run, cells, edit):
    assert "Correct" in run(DATA, *cells, CHECK).text
    assert run(edit, "mse(y, z)").unchecked == {"mse"}
    assert "Wrong" in run(CHECK).text
    assert run(*cells, CHECK, "mse(y, z)").is_plain


def test_a_helper_that_has_been_deleted_from_the_cell_is_gone(run):
    assert "NameError" in run(mse(USES_IT, HELPER), CHECK, mse(USES_IT), CHECK).text


def test_answers_may_share_a_helper_or_each_have_their_own(run):
    line = (
        "def fit_line(x, y):\n    w1 = error(x, x.mean()) @ y / (len(x) * x.var())\n"
        "    return y.mean() - w1 * x.mean(), w1"
    )
    run(mse(USES_IT, HELPER), CHECK, "error = 0.3", line)
    assert "2 of 2" in run("progress(1, 'mse', 'fit_line')").text
    run(HELPER.replace("-", "+") + "\n" + line)
    assert "Correct" in run(CHECK).text and "Wrong" in run("check(fit_line)").text


def test_a_helper_may_have_another_exercises_name(run):
    helper = "def split(e):\n    return e * e"
    run(
        DATA,
        "def split(x, y, n_test, rng): raise NotImplementedError",
        "split = with_stand_in(split)",
    )
    assert "Correct" in run(mse("return np.mean(split(y - y_hat))", helper), CHECK).text
    assert run("mse(y, z)").is_plain
    assert "Not attempted" in run("check(split)").text


@pytest.mark.parametrize("earlier", [[], [BLANK, CHECK]], ids=["first", "after a check"])
def test_another_lessons_exercise_is_an_ordinary_name(run, earlier):
    helper, answer = "def gradient(e): return e * e", mse("return np.mean(gradient(y - y_hat))")
    assert "Correct" in run(DATA, *earlier, helper, answer, CHECK).text
    assert run("mse(y, z), gradient(y)").is_plain
    assert run(helper.replace("*", "+"), "mse(y, z)").unchecked == {"mse"}
    assert run(helper, "gradient = 3", "print(gradient, mse(y, z))").text == "3 5.0\n"


def test_an_overwritten_built_in_is_named_and_can_be_put_right(run):
    answer = mse("return sum((y - y_hat) ** 2) / len(y)")
    assert "`sum`" in run("sum = 0", answer, CHECK).text
    assert "Correct" in run("del sum", CHECK).text
    assert "Correct" in run("sum = 0", CHECK).text


def test_a_blank_exercise_is_no_way_to_answer_another(run):
    ridge = "def solve_ridge(Phi, y, lam): raise NotImplementedError"
    normal = "def solve_normal(Phi, y): return solve_ridge(Phi, y, 0)"
    assert "not written yet" in run(ridge, normal, "check(solve_normal)").text
    assert "Wrong" in run("solve_ridge = with_stand_in(solve_ridge)", "check(solve_normal)").text


def test_the_two_lines_judge_once(run):
    counting = mse("sys.calls += 1\n    return np.mean((y - y_hat) ** 2)")
    run("import sys\nsys.calls = 0", counting, "check(mse)", "once = sys.calls", CHECK)
    assert run("print(once > 0, sys.calls / once)").text == "True 2.0\n"


def test_help_on_a_blank_is_its_docstring(run):
    text = run(BLANK, CHECK, "help(mse)").text
    assert "mse(y, y_hat)" in text and "Measure predictions" in text
