"""The marker against `check`, on the sample answers.

These take a share of the samples and two seeds. REGRESSION_KIT_SWEEP=1 takes all, and 200 seeds.
"""

import ast
import inspect
import os
from functools import cache

import pytest

from helpers import check
from regression_kit.checking import Checker
from regression_kit.classroom.course import Course
from regression_kit.classroom.examining import Examiner
from regression_kit.classroom.sandbox.children import Sandbox
from regression_kit.exercises import catalogue
from tests import answers
from tests.regression_kit.classroom.submissions import code, content

SWEEP = os.environ.get("REGRESSION_KIT_SWEEP") == "1"
SEEDS = range(200 if SWEEP else 2)
SEED = 8_675_309_421


@cache
def statements(module):
    return ast.parse(inspect.getsource(module)).body


def notebook(name, function, place):
    """Return cells that hold the sample's source, after its module's imports and helpers."""
    stub = f"def {name}():\n    raise NotImplementedError"
    line, cells = getattr(getattr(function, "__code__", None), "co_firstlineno", 0), []
    module = inspect.getmodule(function)
    for node in statements(module) if module.__name__.startswith("tests.") else ():
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))])
        if isinstance(node, ast.FunctionDef) and first == line:
            own = ast.unparse(node).partition(f"def {node.name}(")
            return [*cells, stub, f"{own[1]}{own[2]}\n{name} = {node.name}"]
        plain = ast.unparse(node)
        if isinstance(node, ast.FunctionDef):  # another sample may be this one's helper
            plain = "".join(plain.partition(f"def {node.name}(")[1:])
        cells.append(plain)
    return [f"from tests import answers\n{stub}\n{name} = answers.{place}[-1]"]  # made by a factory


def test_each_sample_gets_the_status_that_check_gives():
    samples = [(f"RIGHT[{i}]", row) for i, row in enumerate(answers.RIGHT)]
    samples += [(f"WRONG[{i}]", row) for i, row in enumerate(answers.WRONG)]
    if not SWEEP:
        samples = [(place, row) for place, row in samples[::30] if row[1] not in ("slow", "memory")]
    course, differences = Course(), []
    arguments = {"declarations": [], "seed": SEED, "language": "en"}
    with Sandbox("regression_kit.classroom.trying", arguments, ["tests.answers", "helpers"]) as box:
        box.wait()
        examiner = Examiner(course, box, SEED)
        for place, (name, *_, function) in samples:
            marked = examiner.examine(place, content(map(code, notebook(name, function, place))))
            result = next((r for r in marked.results if r.exercise == name), marked.results[0])
            if result.status != check(function, name).status:
                differences.append((name, function.__name__, result.status, result.message))
    assert len(samples) > 20 and not differences


@pytest.mark.parametrize("name", list(catalogue()))
def test_no_right_answer_fails_on_another_seed(name):
    right = [function for exercise, function in answers.RIGHT if exercise == name]
    if not SWEEP:
        right = right[:1] if catalogue()[name].draws else right[:4]
    failures = []
    for seed in SEEDS:
        checker = Checker(catalogue(), seed)
        verdicts = ((function, checker.check(function, name)) for function in right)
        failures += [(seed, f.__name__, v.slip) for f, v in verdicts if v.status != "correct"]
    assert right and not failures
