"""What a person should look at. A flag never changes a mark."""

import ast
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from regression_kit.classroom.planning import Answer
from regression_kit.classroom.program import UNPARSABLE
from regression_kit.language import later

EXPLANATIONS = {
    "unusable": later("The file could not be marked."),
    "two-versions": later(
        "The student handed in this lesson more than once. The best version counts."
    ),
    "missing-lesson": later("This lesson counts in the total, but the student did not hand it in."),
    "extra-lesson": later(
        "Few students handed in this lesson, so it may be the wrong one. With --out-of it is left "
        "out of the total. To say which lessons were set, use --lesson."
    ),
    "several-lessons": later("The notebook also holds another lesson, which was not marked."),
    "worked-edition": later("The code or the words are those of the worked edition."),
    "shortcut": later(
        "A library or another exercise does the work that was to be written out. "
        "The answer is marked by its results."
    ),
    "unusual-code": later(
        "The answer reaches for the marker, the system or Python's internals. Read it before you "
        "trust its mark."
    ),
    "not-available": later(
        "The answer needs a package, a file or a value that the marker does not have. "
        "It may have worked for the student."
    ),
    "unknown-exercise": later(
        "The notebook checks an exercise that the lesson does not have, so it was not marked. "
        "If it is one of yours, give the folder of your lessons with --lessons."
    ),
    "no-figure": later(
        "The report is correct, but its figure could not be drawn here. See it in the notebook."
    ),
    "stopped": later("The answer had to be stopped, or its cell is not valid Python here."),
    "first-release": later(
        "This is a notebook of the first release. Its marks are scaled from the exercises it has."
    ),
    "no-number": later("Neither the file's name nor the notebook gives a student number."),
    "shared-number": later("Another student gives the same student number."),
    "several-numbers": later("This student's notebooks give different student numbers."),
    "other-number": later("The number in the notebook is not the one in the file's name."),
    "answer-changed": later(
        "The answer has changed since it was read. Its mark is kept. "
        "To read it afresh, delete its row in reading.csv and mark again."
    ),
    "bad-mark": later("A mark that was entered is not a number in range, so it is not counted."),
    "two-marks": later(
        "A copy gives another mark than reading.csv or marks.csv. The copy's does not count. "
        "Put the right one in the original sheet, and remove the copy."
    ),
    "not-in-this-run": later("A mark that was entered belongs to nothing in this run. It is kept."),
}
READY_MADE = frozenset(
    ["polyfit", "Polynomial", "linregress", "curve_fit", "linear_regression", "logpdf"]
    + ["sklearn", "statsmodels"]
)
SOLVERS = frozenset(["lstsq", "pinv"])  # fair anywhere, unless the form is the exercise
INTERNALS = frozenset(
    """regression_kit exec eval compile __import__ importlib ctypes subprocess socket gc inspect
    builtins __builtins__ _getframe settrace f_back f_globals __globals__ __code__ __wrapped__
    __subclasses__ modules system popen fork _exit""".split()  # noqa: SIM905
)


class Flag(NamedTuple):
    key: str
    about: str = ""  # an exercise, a question or a lesson, such as "L2"
    detail: str = ""


def code_flags(answer: Answer, worked: Answer, twins: Collection[str]) -> Iterator[Flag]:
    name = answer.plan["name"]
    used, allowed = _mentions(answer), _mentions(worked)
    ready_made = used & (READY_MADE | SOLVERS if twins else READY_MADE)
    ready_made |= set(twins).intersection(answer.plan["uses"])
    if shortcuts := ready_made - allowed:
        yield Flag("shortcut", name, ", ".join(sorted(shortcuts)))
    if unusual := (used & INTERNALS) - allowed:
        yield Flag("unusual-code", name, ", ".join(sorted(unusual)))


def is_copied(found: dict[str, Answer], worked: dict[str, Answer]) -> bool:
    """Whether every answer, of three or more, is the worked one but for comments and wording."""
    written = {name: a.definition.source for name, a in found.items() if not a.definition.is_blank}
    return len(written) >= 3 and all(
        _shape(source) == _shape(worked[name].definition.source) for name, source in written.items()
    )


def _mentions(answer: Answer) -> frozenset[str]:
    return frozenset().union(*(statement.mentions for statement in answer.statements))


@lru_cache(maxsize=128)
def _shape(source: str) -> str:
    try:
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                node.value = ""
        return ast.dump(tree)
    except UNPARSABLE:
        return source
