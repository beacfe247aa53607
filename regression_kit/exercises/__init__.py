"""The course's exercises. Each is the `EXERCISE` of a file LESSON/FUNCTION.py below this one."""

import difflib
import pkgutil
from functools import cache
from importlib import import_module

from regression_kit.checking.spec import Exercise
from regression_kit.language import as_prose, tr

LESSONS = {"line": 1, "fuji": 2, "multiple": 3, "polynomial": 4, "kernel": 5}


@cache
def _found() -> dict[str, tuple[int, Exercise]]:
    found = {}
    for folder, lesson in LESSONS.items():
        package = import_module(f"{__name__}.{folder}")
        for file in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if exercise := getattr(import_module(file.name), "EXERCISE", None):
                found[exercise.name] = lesson, exercise
    return found


@cache
def catalogue() -> dict[str, Exercise]:
    """Return the exercises by name. The same dictionary gains those that are registered later."""
    return {name: exercise for name, (_, exercise) in _found().items()}


def register(exercise: Exercise) -> None:
    """Add a teacher's exercise, in place of any earlier one of that name."""
    catalogue()[exercise.name] = exercise


def lesson_of(name: str) -> int | None:
    """Return the number of an exercise's lesson, or None if it was registered."""
    return _found()[name][0] if name in _found() else None


def find(name: str) -> Exercise:
    """Return the exercise of this name."""
    if name in catalogue():
        return catalogue()[name]
    near = [known for known in catalogue() if name and name.lower() in known]
    near = near or difflib.get_close_matches(name, catalogue())
    advice = (
        tr("Did you mean {names}?", names=", ".join(map(repr, near[:3])))
        if near
        else tr("The exercises are {names}.", names=", ".join(catalogue()))
    )
    raise ValueError(as_prose([tr("There is no exercise called {name!r}.", name=name), advice]))
