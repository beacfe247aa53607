"""Seeded sessions of editing, running, failing and interrupting, against an independent oracle.

The values are bit masks that carry their own history. On the lesson's inputs, which no check
uses, the kit's version of an exercise sets one bit and each version of the student's sets another.
So what a cell prints says what it really rests on, and the notice must say exactly that.
"""

import os
import random
import re

import pytest

from tests.helpers.exercises.kernel import INTERRUPT

START = 1 << 62
KIT = {"twice": 1, "thrice": 2}
FACTOR = {"twice": 2, "thrice": 3}
SET_UP = f"""
from functools import reduce
from operator import or_
from helpers.exercises.spec import Exercise, declare
def twice(n): return n | 1 if n >= {START} else 2 * n
def thrice(n): return n | 2 if n >= {START} else 3 * n
declare(Exercise(twice, ("n",), lambda rng: [(3,), (8,)], ()))
declare(Exercise(thrice, ("n",), lambda rng: [(3,), (8,)], ()))
del twice, thrice
"""
LESSON = f"""
S = a = b = c = {START}
def total(values): return int(reduce(or_, values, S))
def show(value): print("mask", value)
def read_a(): return a
def closing(value): return lambda: value
def log(value): items.append(value)
later = closing(S)
items = alias = [S]
table = same = {{}}
array = np.full(4, S); view = array[1:]
"""
VALUES = [
    *"abcS", "read_a()", "later()", "total(items)", "total(alias)", "total(table.values())",
    "total(same.values())", "total(array)", "(a if S else b)", "total([a for a in (S, c)])",
]  # fmt: skip
# Each prints all that it reads.
STATEMENTS = [
    "{v} = {e}\nshow({v})",
    "{v} = {e}\nshow({v})",
    "{v} |= {e}\nshow({v})",
    "a, b = {e}, c\nshow(a | b)",
    "for _i in range(3):\n    {v} = {e}\n    show({v})",
    "if not S:\n    {v} = {e}",
    "alias.append({e})\nshow(total(alias))",
    "log({e})\nshow(total(items))",
    "items = alias = [S]",
    "table['{v}'] = {e}\nshow(total(table.values()))",
    "same = table",
    "view |= {e}\nshow(total(view))",
    "array = np.full(4, S); view = array[1:]",
    "later = closing({e})\nshow(later())",
    "show({e})",
    "factor = 0.5",  # the name of the student's helper
    "{v} = 1 // 0",
    "try:\n    {v} = 1 // 0\nexcept ZeroDivisionError:\n    pass",
]


class Student:
    def __init__(self, run, seed):
        self.run, self.random = run, random.Random(seed)
        self.bits = {}  # of each version that has been written: its exercise
        self.passed = set()
        self.present = dict.fromkeys(KIT, (0, False))  # the bit, and whether the code is right
        self.cells = {}
        self.with_ids = seed % 2
        self.log = []

    def cell(self, source, id=None):
        self.log.append(source)
        return self.run(source, id=(id or f"cell{len(self.log)}") if self.with_ids else None)

    def edit(self, name):
        bit = 4 << len(self.bits)
        self.bits[bit] = name
        kind = self.random.choice(["right", "right", "wrong", "blank", "syntax", "misspelt"])
        body = f"return n | {bit} if n >= {START} else factor() * n"
        source = (
            f"def factor(): return {FACTOR[name] + (kind == 'wrong')}\n"
            f"def {name + name[-1] * (kind == 'misspelt')}(n){':' * (kind != 'syntax')}\n"
            f"    {'raise NotImplementedError' if kind == 'blank' else body}\n"
        ) + self.random.choice(
            ["", f"a = {name}(S)", "array[:] = 0", "exit()", f"{name} = {name}(1)"]
        )
        self.cells[name] = source, (bit, kind == "right")
        self.rerun(name)

    def rerun(self, name):
        source, self.present[name] = self.cells[name]
        assert self.cell(source, name).ok

    def check(self, name):
        bit, is_right = self.present[name]
        shown = self.cell(f"{name} = with_stand_in({name})\ncheck({name})")
        assert shown.is_plain and ("✓" in shown.text) == is_right
        self.passed |= {bit} if is_right else set()

    def lesson(self, _name):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            value = self.random.choice(VALUES)
            if self.random.random() < 0.3:
                value = f"{self.random.choice(list(KIT))}({value})"
            lines.append(
                self.random.choice(STATEMENTS).format(v=self.random.choice("abc"), e=value)
            )
        if self.random.random() < 0.04:
            lines.insert(self.random.randrange(len(lines)), INTERRUPT)
        shown, mask = self.cell("\n".join(lines)), 0
        for number in re.findall(r"mask (\d+)", shown.text):
            mask |= int(number)
        stand_ins = {name for name, bit in KIT.items() if mask & bit}
        unchecked = {
            name for bit, name in self.bits.items() if mask & bit and bit not in self.passed
        }
        assert stand_ins <= shown.stand_ins and unchecked <= shown.unchecked
        if "NotImplementedError" not in shown.text:  # else it read something and printed nothing
            assert (shown.stand_ins, shown.unchecked) == (stand_ins, unchecked)
        return "⚠" in shown.text


@pytest.mark.parametrize("seed", range(int(os.environ.get("SESSIONS", 4))))
def test_notices_and_verdicts_are_right_in_any_order(run, seed):
    assert run(SET_UP).ok and run(LESSON).ok
    student, noticed = Student(run, seed), set()
    for name in KIT:
        student.edit(name)
    actions = [student.edit, student.rerun, student.check, student.lesson]
    try:
        for action in student.random.choices(actions, [2, 1, 3, 12], k=90):
            noticed.add(action(student.random.choice(list(KIT))))
    except AssertionError as error:
        error.add_note("\n# ---\n".join(student.log))
        raise
    assert noticed >= {True, False}
