"""Which statements an answer needs. Here they are run in this process, as they are our own."""

import pytest

from regression_kit.classroom.notebook import Cell, identity
from regression_kit.classroom.program import Program

F = "def f():\n    return g()"
BOOM = "raise SystemError"


def value(*sources):
    program = Program([Cell(True, source) for source in sources])
    last = program.definitions("f")[-1]
    positions, _ = program.needs(last, program.checked_at(last, "f", ["f"]), ["f"])
    namespace = {}
    for _, source in program.steps(positions):
        exec(source, namespace)
    return namespace["f"]()


@pytest.mark.parametrize(
    "sources",
    [
        ["def f(): return 0", BOOM, "def f(): return 1"],
        ["def f(): return 1", "f = with_stand_in(f)\ncheck(f)", "f = f()", "for f in 'a': pass"],
        ["def f(): return 0", "def mine(): return 1", "f = with_stand_in(mine, 'f')"],
        ["f = lambda: 1"],
        ["def f(): return 1", "def f():\n    raise NotImplementedError", "check(f)"],
        ["def f(): return 2", "old = f\ndef f(): return old() - 1"],
        ["def f(): return 1", "debug = False\nif debug:\n    def f(): return 0"],
        ["def f():\n    raise NotImplementedError", "f = lambda: 1"],
        ["import functools as t\nf = t.partial(int, '1')"],
        ["if True:\n    def f(): return 1"],
        ["def g(): return 1", F, "check(f)", "g = 5", "def g(): return 0"],
        ["def g(): return 0", F, "def g(): return 1", "check(f)"],
        ["def g(): return 0", F, "def g(): return 1\nprint(g())", "check(f)"],
        ["def g(): return 0", F + "\ndef g(): return 1"],
        [F, BOOM, "def g(): return c", "c = 1", "c = 2"],
        ["c = 0\nc += 1; print(1 / 0)", "def f(): return c"],
        ["c = {}\nc['a'] = []\nfor i in [1]:\n    c['a'].append(i)", "def f(): return c['a'][0]"],
        ["c = 1\nif c > 5:\n    c = 0", "def f(): return c"],
        ["def s():\n    global c\n    c = 1\ns()", "def f(): return c"],
        ["c = []\ndef s(): c.append(1)", "s()", "def f(): return c[0]"],
        ["c = {}\ndef s(g): c['g'] = g", "@s\ndef one(): return 1", "def f(): return c['g']()"],
        ["c = 1\ndef f(k=c): return k\nc = 0"],
        ["class C:\n    k = 1", "def f(): return C.k"],
        ["import not_there, math\nmath.sqrt(-1)", "def f(): return math.cos(0)"],
        [
            "try:\n    import math\nexcept ImportError:\n    !pip install x",
            "math.sqrt(-1)",
            "def f(): return math.cos(0)",
        ],
        ["import os.path\nimport os", "def f(): return len(os.path.basename('a/b'))"],
        ["from math import *", "def f(): return cos(0)"],
        ["def f(): return max(0, 1)", "max = 3"],
        ["!pip install x\n%matplotlib inline\nc = 1\nc?", "def f(): return c"],
        ["%%time\ndef f(): return c", "%time c = 1"],
        ["%%capture\n%%time\ndef f(): return 1"],
        ["%%bash\nc=0", "c = (", "def f(): return 1", "def f(:", "(" * 5000, "-" * 90000 + "1"],
        ["  def f():\n      return 1"],
        ["import functools\n@functools.cache\ndef f(n=2):\n    return f(n - 1) if n else 1"],
        ["def f(): return 1", "def f(): return 0\ndeclare(Exercise(f))"],
    ],
)
def test_an_answer_gets_what_it_needs_and_nothing_else(sources):
    assert value(*sources) == 1


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ('STUDENT_NUMBER = "A12"  # yours', "A12"),
        ("STUDENT_NUMBER = 0123", "0123"),
        ("STUDENT_NUMBER = “Ａ１２”", "A12"),
        ('STUDENT_NUMBER = "A12"\nSTUDENT_NUMBER = ""', "A12"),
        ("STUDENT_NUMBER = input()", ""),
        ('# STUDENT_NUMBER = "A12"', ""),
    ],
)
def test_the_student_number_is_read_however_it_was_typed(line, number):
    assert identity([Cell(True, line)], "STUDENT_NUMBER") == number
