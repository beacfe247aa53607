"""Part a teacher's exercise from the notebook in which it is declared."""

import copy
from dataclasses import fields, replace
from typing import Any

from regression_kit.checking.spec import Exercise, Slip
from regression_kit.language import tr
from regression_kit.notebook.scopes import rehomed


def detached(exercise: Exercise) -> Exercise:
    """Return the exercise with its functions reading the variables as they are now.

    The student's answer will take the reference's name, and the lesson may reuse any other.
    """
    if not isinstance(exercise, Exercise) or not exercise.name.isidentifier():
        raise ValueError(
            tr("Give `declare` an Exercise whose reference is a function made by `def`.")
        )
    if isinstance(exercise.returns, str) or isinstance(exercise.hints, str):
        raise ValueError(
            tr('`returns` and `hints` are tuples. Write a single one with a comma: ("mae",).')
        )
    notebook = getattr(exercise.reference, "__globals__", {})
    if notebook.get("__name__") != "__main__":
        return exercise
    home: dict[str, Any] = {}
    moved: dict[int, Any] = {}

    def move(value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(move, value))
        if type(value) is dict:
            return {key: move(part) for key, part in value.items()}
        if isinstance(value, Slip):
            twin = copy.copy(value)
            vars(twin).update(move(vars(value)))
            return twin
        return moved.setdefault(id(value), rehomed(value, notebook, home))

    home.update(
        {name: move(value) if callable(value) else value for name, value in notebook.items()}
    )
    return replace(exercise, **{f.name: move(getattr(exercise, f.name)) for f in fields(exercise)})
