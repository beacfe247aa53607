"""Try a function on an exercise's inputs, and give the verdict."""

import ast
import inspect
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from helpers.exercises.catalogue import catalogue
from helpers.exercises.diagnosis import Diagnosis
from helpers.exercises.isolation import Isolated
from helpers.exercises.results import Trial, Values, as_values
from helpers.exercises.running import Run, TooSlow, quietly, run
from helpers.exercises.spec import Arguments, Exercise, Function
from helpers.exercises.wrappers import StandIn, unwrapped

Status = Literal["correct", "wrong", "todo"]


@dataclass(frozen=True)
class Verdict:
    """`slip` is a short key for the diagnosis.

    `usable` says that a lesson can run on the function, and `gives_arrays` that it returns arrays
    wherever it might return lists.
    """

    status: Status
    message: str
    slip: str = ""
    usable: bool = False
    gives_arrays: bool = True


def judge(function: Function, exercise: Exercise) -> Verdict:
    """Return the verdict on a student's function, or on the one behind a stand-in."""
    function = unwrapped(function)
    with quietly():
        student, trials = Isolated(function), []
        for arguments, expected in _cases(exercise):
            record = run(student.function, arguments)
            if _is_blank(function, record):
                return Verdict(
                    "todo",
                    "Write your code in place of `raise NotImplementedError`, run that cell, "
                    f'then this one. For a nudge, run hint("{exercise.name}").',
                )
            trials.append(
                Trial(arguments, record, as_values(record.result, len(expected)), expected)
            )
            if isinstance(record.error, TooSlow):
                break
        finding = Diagnosis(student, exercise, trials).first()
    gives_arrays = all(trial.gives_arrays for trial in trials)
    if not finding:
        message = f"It passed on {len(trials)} inputs."
        if exercise.no_loops and "sum" in student.builtins:
            message += " Python's own `sum` visits the samples one by one: `np.sum` is far faster."
        return Verdict("correct", message, "", True, gives_arrays)
    slip, message = finding
    usable = all(trial.usable for trial in trials)
    if slip not in ("kit", "loop") and (earlier := _wrong_helper(student, exercise)):
        slip = "earlier"
        message = f"Your function calls your `{earlier}`, which is not right yet. Mend that first."
    return Verdict("wrong", message, slip, usable and slip != "kit", gives_arrays)


@cache
def _cases(exercise: Exercise) -> list[tuple[Arguments, Values]]:
    """Return each input with its expected values. The seed keeps a verdict the same every time."""
    cases = []
    for arguments in exercise.cases(np.random.default_rng(2718)):
        record = run(exercise.reference, arguments)
        if not (expected := as_values(record.result, len(exercise.returns))):
            raise RuntimeError(f"The reference for {exercise.name} fails.") from record.error
        cases.append((arguments, expected))
    return cases


def _is_blank(function: Function, record: Run) -> bool:
    if isinstance(record.error, NotImplementedError):
        return True
    if record.error or record.result is not None:
        return record.result is ... or record.result is NotImplemented
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return False
    return isinstance(definition, ast.FunctionDef) and all(  # only a docstring, `pass` or `...`
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and type(line.value) is ast.Constant)
        for line in definition.body
    )


def _wrong_helper(student: Isolated, exercise: Exercise) -> str | None:
    """Return an earlier exercise that this function calls and that gives wrong results."""
    for name, earlier in catalogue().items():
        if earlier is exercise:
            break
        helper = student.helpers.get(name)
        if helper is None or helper is earlier.reference or isinstance(helper, StandIn):
            continue
        if judge(helper, earlier).slip not in ("", "loop", "kit"):
            return name
    return None
