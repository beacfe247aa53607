"""A notice is on each result that rests on a stand-in or unchecked code, and on no other."""

import pytest

from tests.helpers.exercises.cells import BLANK, CHECK, DATA, RIGHT, WRONG, mse
from tests.helpers.exercises.kernel import INTERRUPT

# After `t` has come from a stand-in: cells, then an expression that rests on it, and one
# that does not.
FLOWS = {
    "one cell": (["a = t + 1\nb = 2"], "a", "b"),
    "one line": (["a, b = t, 2"], "a", "b"),
    "swap": (["a, b = 1, t", "a, b = b, a"], "a", "b"),
    "name reused": (["a = b = t", "b = 5"], "a", "b"),
    "same small number": (["a = b = int(t)", "for b in [5]: pass"], "a", "b"),
    "append through an alias": (["a = []; c = a; b = [0]", "c.append(t + b[0])"], "a", "b"),
    "view": (["a, b = np.ones(4), np.ones(2); c = a[2:]", "c *= t * b"], "a", "b"),
    "out=": (["a, b = np.ones(2), np.ones(2)", "np.multiply(b, t, out=a);"], "a", "b"),
    "nested": (["a = {'k': [[0]]}; c = a['k'][0]; b = {}", "c[0] = t"], "a", "b"),
    "key replaced": (
        ["a, b = {}, {}; c = b", "a[1] = a[2] = t\nb[1] = t\nc = b", "a[1] = 0\nb[1] = 0"],
        "a",
        "c",
    ),
    "key replaced, after it was made from the others": (
        ["a, b = {0: 1}, {0: 1}", "a[1] = a[0] + t\nb[1] = b[0] + t", "b[1] = 0"],
        "a",
        "b",
    ),
    "refilled in a loop": (
        [
            "a, b = np.zeros(3), np.zeros(3)",
            "for i in range(3):\n a[i] = t\n b[i] = t",
            "for i in range(3): b[i] = 1\nfor i in range(2): a[i] = 1",
        ],
        "a",
        "b",
    ),
    "emptied": (["a, b = [], []", "a.append(t); b.append(t)", "b.clear()"], "a", "b"),
    "attribute": (["class C: pass\na, b = C(), C()", "a.v = t\nb.v = t", "b.v = 1"], "a.v", "b.v"),
    "changed by a function": (
        ["a, b = [], [1]\ndef add(v): a.append(v + b[0])", "add(t)"],
        "a",
        "b",
    ),
    "global set by a function": (
        ["b = 1\ndef put():\n global a\n a = mse(y, z)", "put()"],
        "a",
        "b",
    ),
    "function reads it later": (
        ["def f(): return a\ndef g(): return b", "a = b = t", "b = 1"],
        "f()",
        "g()",
    ),
    "function only named": (
        ["def f(): return a\ndef g(): return b", "a = b = t", "d = {'f': f}; e = [g]", "b = 1"],
        "d['f']()",
        "e[0]()",
    ),
    "closure": (["def make(v): return lambda: v", "f, g = make(t), make(1)"], "f()", "g()"),
    "method": (["class C:\n def get(self): return t", "a = C(); b = 1"], "a.get()", "b"),
    "local of that name": (["def f(t): return t"], "f(t)", "f(1), [t for t in (1, 2)]"),
    "branch not taken": (
        ["a = t if y[0] else 0\nb = 0 if y[0] else t\nif not y[0]: b = t"],
        "a",
        "b",
    ),
    "decided by it": (["a = b = 0", "if t > 99: a = 1"], "a", "b"),
    "loop ended by it": (["for a in range(9):\n if a > t: break\nb = 1"], "a", "b"),
    "while": (["a = b = 0", "while a < t: a += 1"], "a", "b"),
    "two lists in a loop": (
        ["a, b = [], []\nfor i in range(3):\n a.append(t)\n b.append(i)\n print(a, b)"],
        "a",
        "b",
    ),
    "only on a late turn": (
        ["c = 0\nfor i in range(9):\n a = c\n b = i\n if i == 7: c = t"],
        "a",
        "b",
    ),
    "late turn, in a function": (
        ["a = []\ndef add(i):\n if i == 7: a.append(mse(y, z))", "for b in range(9): add(b)"],
        "a",
        "b",
    ),
    "partly run": (["a = b = t", "b = 1\n1 / 0\na = 1"], "a", "b"),
    "failed assignment": (["a = t; b = 1", "a = missing", "b = t + missing"], "a", "b"),
    "interrupted": (["a = b = t", f"b = 1\n{INTERRUPT}\na = 1"], "a", "b"),
    "interrupted loop": (
        ["a = []", f"for b in range(9):\n a.append(t)\n if b: {INTERRUPT}"],
        "a",
        "b",
    ),
    "caught error": (["a = t", "try:\n a = 1 / 0\nexcept ZeroDivisionError:\n b = 1"], "a", "b"),
    "with": (["with np.errstate(all='ignore'):\n a = t\n b = 1"], "a", "b"),
    "generator": (["g = (mse(y, z) for _ in 'ab'); b = 1", "a = list(g)"], "a", "b"),
    "random numbers": (
        ["rng = np.random.default_rng(0)", "a = rng.normal(t)", "b = rng.normal()"],
        "a",
        "b",
    ),
    "magics and the shell": (
        ["a = t * y; b = 1"],
        "a",
        "get_ipython().run_line_magic('time', 'b')",
    ),
    "%time": (["b = 1", "%time a = t + 1"], "a", "b"),
    "%%capture": (["b = 1", "%%capture\na = t + 1"], "a", "b"),
    "last output": (["t + 1", "a = _", "2", "b = _"], "a", "b"),
    "table": (
        [
            "import pandas as pd\na, b = pd.DataFrame({'k': y}), pd.DataFrame({'k': y})",
            "a.loc[0, 'k'] = t + b.k.sum()",
        ],
        "a",
        "b",
    ),
    "axes": (
        [
            "from matplotlib.figure import Figure\na, b = Figure(), Figure(); ax = a.subplots()",
            "ax.plot([t]);",
        ],
        "a.axes",
        "b.axes",
    ),
}


@pytest.mark.parametrize(("cells", "resting", "free"), FLOWS.values(), ids=FLOWS)
def test_a_notice_follows_what_really_ran(run, cells, resting, free):
    assert run(DATA, BLANK, CHECK, "t = mse(y, z)").stand_ins == {"mse"}
    run(*cells)
    shown = run(f"print({resting})")
    assert shown.ok and shown.stand_ins == {"mse"}
    assert run(f"print({free})").is_plain


def test_an_old_result_keeps_its_notice_until_it_is_computed_again(run):
    assert run(DATA, BLANK, CHECK).is_plain
    run("t = mse(y, z)", RIGHT)
    assert run(CHECK).is_plain
    assert "correct now" in run("t").text
    assert run("t = mse(y, z)\nt").is_plain


def test_a_wrong_answer_does_not_drive_the_lesson(run):
    shown = run(DATA, WRONG, CHECK, "print(mse(y, z))")
    assert shown.text.startswith("5.0") and shown.stand_ins == {"mse"}
    assert run(WRONG, "mse(y, z)").stand_ins == {"mse"}


def test_a_cell_that_fails_has_its_notice(run):
    assert run(DATA, BLANK, CHECK, "print(mse(y, z))\n1 / 0").stand_ins == {"mse"}


def test_an_edit_is_warned_of_until_it_passes(run):
    run(DATA, RIGHT, CHECK, mse("return np.mean(np.square(y - y_hat))"))
    assert run("t = mse(y, z)").unchecked == run("t").unchecked == {"mse"}
    assert run(CHECK, "t").is_plain


def test_a_wrong_edits_results_stay_marked_after_it_is_mended(run):
    assert run(DATA, RIGHT, CHECK, WRONG, "t = mse(y, z)\nprint(t)").text.startswith("10.0")
    assert run(RIGHT, CHECK, "t").unchecked == {"mse"}


def test_running_a_correct_cell_again_is_no_edit(run):
    assert run(DATA, RIGHT, CHECK, f"# a comment\n{RIGHT}\nprint(1)", "mse(y, z)").is_plain


def test_a_line_that_tries_the_answer_out(run):
    assert (
        run(DATA, BLANK, CHECK, f"{WRONG}\ntried = mse(y, z)\nother = 2\nprint(tried)").text
        == "10.0\n"
    )
    assert run("tried").unchecked == {"mse"}
    assert run("other").is_plain
    assert run(f"{RIGHT}\ntried = mse(y, z)", CHECK, "tried, mse(y, z)").is_plain


def test_an_answer_that_calls_a_stand_in_rests_on_it(run):
    features = "def polynomial_features(x, degree):\n    "
    both = "polynomial_features = with_stand_in(polynomial_features)"
    fit = (
        "def fit_polynomial(x, y, degree):\n"
        "    return np.linalg.lstsq(polynomial_features(x, degree), y)[0]"
    )
    run(DATA, features + "raise NotImplementedError", both, fit)
    shown = run("fit_polynomial = with_stand_in(fit_polynomial)\ncheck(fit_polynomial)")
    assert "Correct" in shown.text and shown.is_plain
    assert "calls the kit's stand-in for `polynomial_features`" in shown.text
    assert run("fit_polynomial(y, z, 1)").stand_ins == {"polynomial_features"}
    run(features + "return x[:, None] ** np.arange(degree + 1)")
    assert run("fit_polynomial(y, z, 1)").unchecked == {"polynomial_features"}
    assert run(both, "fit_polynomial(y, z, 1)").is_plain
    assert "stand-in" not in run("check(fit_polynomial)").text


@pytest.mark.parametrize(
    "call", ["next(lazy)", "helper()", "eval('mse(y, z)')"], ids=["generator", "helper", "eval"]
)
def test_a_stand_in_that_a_cell_does_not_name(run, call):
    lazy = "lazy = (mse(y, z) for _ in 'ab')"
    other = "def helper(): return mse(y, z)\ndef split(x, y, n_test, rng): pass"
    run(DATA, BLANK, CHECK, lazy, other, f"a = {call}\nb = a + 1")
    assert run("b").stand_ins == {"mse"}


def test_a_cell_that_touches_no_such_result_is_not_followed(run):
    """Following costs time, in each turn of a loop and for each byte of an array."""
    count = "print(len(__regression_kit__.flow.steps))"
    run(DATA, BLANK, CHECK, "t = mse(y, z)")
    assert run(f"for i in range(3): a = y[0] + i\n{count}").text == "2\n"
    assert int(run(f"for i in range(3): a = t + i\n{count}").text.split()[0]) > 2


def test_cells_mean_what_they_did(run):
    run(DATA, BLANK, CHECK)
    source = """
a = np.arange(6).reshape(2, 3); a[0, 1:] = 9; a[...] = a + 1; a[a > 9] = 0
i, j = 1, 2; i, j = j, i
d = {}; d[i, j] = d['p'] = 0 or None or 'k'; d[i, j] = 1
match d:
    case {'p': found}: pass
while (i := i - 1) >= 0: j += 1
else: j *= 2
await __import__('asyncio').sleep(0)
a.tolist(), found, j"""
    assert run(source).text == "([[1, 0, 0], [4, 5, 6]], 'k', 6)\n"
    assert run("1 + 1;").text == run("", "# nothing").text == ""
    assert "(2,)" in run("from __future__ import annotations\ny.shape").text
    assert run("%timeit -n1 -r1 y.sum()").is_plain
