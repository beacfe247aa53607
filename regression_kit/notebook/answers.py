"""An exercise's answer, and the function that the lesson calls in its name."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from regression_kit.checking import Verdict
from regression_kit.checking.limits import Stopped, limited
from regression_kit.checking.spec import Exercise, Function
from regression_kit.language import tr
from regression_kit.notebook.objects import opaque, version
from regression_kit.notebook.scopes import Scope

UNCHECKED_SECONDS = 15.0  # the lesson's data may be far larger than a check's


class Cause(NamedTuple):
    """What a result rests on: a stand-in, or a `version` of the student's code."""

    name: str
    version: int | None = None


class Answer:
    """`function` runs the student's `own`, or the kit's version while that is standing in.

    Where a cell failed to define the answer, `own` is None and `problem` is the verdict.
    `passed` is None until this version of the code has been checked.
    """

    def __init__(
        self,
        exercise: Exercise,
        own: Function | None,
        on_use: Callable[[Cause], None],
        on_figure: Callable[[Any], None],
        scope: Scope | None = None,
        problem: Verdict | None = None,
    ) -> None:
        self.exercise, self.name, self.own = exercise, exercise.name, own
        self.scope, self.problem = scope, problem
        self.version, self.reads = 0, set[str]()
        self.passed: bool | None = None
        self.is_standing_in = self.is_proven = False
        self._on_use, self._on_figure = on_use, on_figure
        self.function = self._wrapper()
        self.set_state(None, stand_in=own is None)

    def present_version(self) -> int:
        home = self.scope.globals if self.scope else getattr(self.own, "__globals__", None)
        return hash(repr(version(self.own, home)))

    def set_state(self, passed: bool | None, stand_in: bool) -> None:
        self.passed, self.is_standing_in, self.is_proven = passed, stand_in, False
        # The checker looks through this, when another answer calls this one.
        self.function.__wrapped__ = self.exercise.reference if stand_in else self.own

    def _wrapper(self) -> Any:
        def function(*arguments: Any, **keywords: Any) -> Any:
            if self.is_standing_in or self.own is None:
                self._on_use(Cause(self.name))
                result = self.exercise.reference(*arguments, **keywords)
            elif self.passed:
                result = self.own(*arguments, **keywords)
            else:
                self._on_use(Cause(self.name, self.version))
                result = self._try(self.own, arguments, keywords)
            return self._delivered(result)

        wrapper: Any = function
        wrapper.__name__ = wrapper.__qualname__ = self.name
        wrapper.__module__, wrapper.answer = "__main__", self
        own_text = self.own.__doc__ if inspect.isfunction(self.own) else None
        wrapper.__doc__ = own_text or self.exercise.reference.__doc__
        with suppress(TypeError, ValueError):
            wrapper.__signature__ = inspect.signature(self.own or self.exercise.reference)
        opaque.add(wrapper)
        return wrapper

    def _try(self, own: Function, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Call unchecked code. The limits are slow, so they hold only until a call has ended."""
        if self.is_proven:
            return own(*arguments, **keywords)
        try:
            with limited(UNCHECKED_SECONDS):
                result = own(*arguments, **keywords)
        except (Stopped, SystemExit):
            message = tr(
                "Your `{name}` did not return, and was stopped. Run its check to see why.",
                name=self.name,
            )
            raise RuntimeError(message) from None
        self.is_proven = True
        return result

    def _delivered(self, result: Any) -> Any:
        """Return the result with its lists as the arrays that later cells expect."""
        count = len(self.exercise.returns)
        if isinstance(result, Iterator) and self.passed:
            result = tuple(result)
        parts = [result] if count == 1 else result
        if not isinstance(parts, tuple | list) or len(parts) != count:
            return result
        if self.exercise.draws:
            self._on_figure(parts[-1])
        if not self.passed:
            return result
        numbers = len(self.exercise.numbers)
        parts = [*map(_as_array, parts[:numbers]), *parts[numbers:]]
        return parts[0] if count == 1 else tuple(parts)


def _as_array(part: Any) -> Any:
    return part if type(part) is np.ndarray or np.isscalar(part) else np.asarray(part)[()]


def answer_behind(function: Any) -> Answer | None:
    """Return the answer for which this is the lesson's function, if it is one."""
    return function.answer if inspect.isfunction(function) and function in opaque else None  # type: ignore[attr-defined]
