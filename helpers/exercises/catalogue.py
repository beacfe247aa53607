"""The exercises of each lesson, in the order that a student meets them."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from helpers.exercises.spec import Exercise

LESSONS = {1: "line", 2: "fuji", 3: "multiple", 4: "polynomial", 5: "kernel"}


def exercises_of(lesson: int) -> Sequence[Exercise]:
    """Return `EXERCISES` of the lesson's module in `lessons/`."""
    if lesson not in LESSONS:
        raise ValueError(f"There is no lesson {lesson!r}. They go from 1 to {len(LESSONS)}.")
    return import_module(f"helpers.exercises.lessons.{LESSONS[lesson]}").EXERCISES


@cache
def catalogue() -> dict[str, Exercise]:
    return {exercise.name: exercise for lesson in LESSONS for exercise in exercises_of(lesson)}


def find(name: str) -> Exercise:
    """Return the exercise of this name."""
    if name not in catalogue():
        raise ValueError(
            f"There is no exercise called {name!r}. If your function has another name, write "
            f'check(function, "mse"). The exercises are {", ".join(catalogue())}.'
        )
    return catalogue()[name]
