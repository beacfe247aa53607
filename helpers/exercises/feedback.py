"""What a student calls and sees: `check`, `hint` and `progress`."""

import html
import inspect
import os
import re
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any

from helpers.exercises.catalogue import catalogue, exercises_of, find
from helpers.exercises.judging import Status, judge
from helpers.exercises.spec import Function

LOOKS = {
    "correct": ("✓ Correct", "#009E73"),
    "wrong": ("✗ Wrong", "#D55E00"),
    "todo": ("○ Not attempted", "#888888"),
}
_hints_given = Counter[str]()


class UnfinishedError(AssertionError):
    """Raised in strict marking, so that nbval fails the notebook."""


@dataclass(frozen=True, repr=False)
class Feedback:
    """`status` is "correct", "wrong" or "todo". `slip` is a short key for the diagnosis."""

    name: str
    status: Status
    message: str
    slip: str

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]}: {self.name}. {self.message}"

    def _repr_html_(self) -> str:
        word, colour = LOOKS[self.status]
        return box(f"{word}: {self.name}.", self.message, colour)


@dataclass(frozen=True, repr=False)
class Progress:
    """The feedback on each exercise of a lesson."""

    results: tuple[Feedback, ...]

    @property
    def summary(self) -> str:
        done = sum(result.status == "correct" for result in self.results)
        return f"{done} of {len(self.results)} exercises correct"

    def __repr__(self) -> str:
        rows = (f"{result.name:<22}{LOOKS[result.status][0]}" for result in self.results)
        return "\n".join([*rows, self.summary])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td style="text-align:left"><code>{result.name}</code></td>'
            f'<td style="text-align:left;border-left:4px solid {LOOKS[result.status][1]}">'
            f"{LOOKS[result.status][0]}</td></tr>"
            for result in self.results
        )
        return f"<b>{self.summary}</b><table>{rows}</table>"


class Hint(str):
    """A hint's text, which a notebook shows in a box."""

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return box("", self, "#0072B2")


def box(heading: str, text: str, colour: str) -> str:
    """Return text in a box that reads well on light and dark pages. `This` becomes code."""
    first, _, rest = html.escape(text).partition("\n")
    body = re.sub("`([^`]+)`", r"<code>\1</code>", first)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
        f'background:{colour}1A;padding:6px 12px"><b>{html.escape(heading)}</b> {body}'
        + (f'<pre style="white-space:pre-wrap;margin:6px 0 0">{rest}</pre>' if rest else "")
        + "</div>"
    )


def name_of(function: Function, name: str | None) -> str:
    if not callable(function):
        raise ValueError("Pass the function itself, without calling it: check(mse).")
    return name or getattr(function, "__name__", "")


def check(function: Function, name: str | None = None) -> Feedback:
    """Try a function on several inputs. Say whether it is right, and if not, what the slip is.

    `name` is the exercise, by default the function's own name.
    """
    result = _feedback(function, name_of(function, name))
    _mark([result])
    return result


def progress(lesson: int, *exercises: str | Function) -> Progress:
    """Check the exercises, given by name or as functions in their order, and return the table."""
    variables = sys._getframe(1).f_globals
    in_order = [exercise.name for exercise in exercises_of(lesson)]
    results = []
    for position, given in enumerate(exercises):
        name = given if isinstance(given, str) else in_order[position]
        function = variables.get(name) if isinstance(given, str) else given
        if callable(function) and name in catalogue():
            results.append(_feedback(function, name))
        else:
            results.append(Feedback(name, "todo", "", ""))
    _mark(results)
    return Progress(tuple(results))


def solution(name: str | Function) -> Hint:
    """Return the worked solution of an exercise, once its hints are used up."""
    exercise = find(name if isinstance(name, str) else name_of(name, None))
    if _hints_given[exercise.name] < len(exercise.hints):
        return Hint(f'Try the hints first: run hint("{exercise.name}").')
    return Hint("One solution:\n" + inspect.getsource(exercise.reference))


def hint(name: str | Function) -> Hint:
    """Return the next hint for an exercise. After the last, that one is repeated."""
    exercise = find(name if isinstance(name, str) else name_of(name, None))
    count = len(exercise.hints)
    number = _hints_given[exercise.name] = min(_hints_given[exercise.name] + 1, count)
    more = " Run this again for the next." if number < count else ""
    return Hint(f"Hint {number} of {count}: {exercise.hints[number - 1]}{more}")


def _feedback(function: Function, name: str) -> Feedback:
    verdict = judge(function, find(name))
    return Feedback(name, verdict.status, verdict.message, verdict.slip)


def _mark(results: list[Feedback]) -> None:
    unfinished = [result for result in results if result.status != "correct"]
    if unfinished and os.environ.get("REGRESSION_KIT_STRICT") == "1":
        names = ", ".join(result.name for result in unfinished)
        raise UnfinishedError("\n".join([f"Not correct: {names}", *map(repr, unfinished)]))
