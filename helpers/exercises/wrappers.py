"""What `with_stand_in` puts round a student's function, when a lesson cannot use it as it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises.spec import Exercise, Function


@dataclass(frozen=True)
class Wrapper:
    """A check looks through this, at the student's `own` function."""

    exercise: Exercise
    own: Function
    report: Callable[[], None]  # called on each use

    @property
    def __name__(self) -> str:
        return self.exercise.name


@dataclass(frozen=True)
class StandIn(Wrapper):
    """Runs the kit's version in place of an unfinished function."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        self.report()
        return self.exercise.reference(*arguments, **keywords)


@dataclass(frozen=True)
class OwnAnswer(Wrapper):
    """Runs the student's function, and turns its lists into the arrays that later cells expect."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        self.report()
        result = self.own(*arguments, **keywords)
        if len(self.exercise.returns) == 1:
            return np.asarray(result)[()]
        return tuple(np.asarray(part)[()] for part in result)


def unwrapped(function: Function) -> Function:
    return function.own if isinstance(function, Wrapper) else function
