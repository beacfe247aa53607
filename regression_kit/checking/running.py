"""Call a student's function and record what happened. Nothing here decides if it was right."""

import io
import linecache
import random
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from regression_kit.checking.authors import author_of
from regression_kit.checking.isolation import Isolated, is_empty, unused_arguments, unwrapped
from regression_kit.checking.limits import Stopped, limited
from regression_kit.checking.observations import Call, Failure, Observation
from regression_kit.checking.spec import Arguments, Exercise, Function
from regression_kit.checking.trials import canvas, handed_over, numbers_in, quietly

ENDS_THE_CHECK = {Stopped.__name__, "MemoryError", "NotImplementedError"}


def observe(
    function: Function,
    exercise: Exercise,
    cases: Sequence[Arguments],
    course: Mapping[str, Exercise],
) -> Observation:
    """Run a copy of the function on each case, leaving the notebook as it was."""
    student = Isolated(function, [other.reference for other in course.values()])
    seen = Observation(
        exercise.name,
        variables=student.variables,
        builtins=sorted(student.builtins),
        constants=sorted(student.constants),
        unused=unused_arguments(student.function),
    )
    borrowing = Borrowing(seen, course, cases)
    with (
        keeping_random_state(),
        quietly(),
        handed_over(cases) as copies,
        limited(on_call=borrowing.note) as watch,
    ):
        for arguments, originals in zip(copies, cases, strict=True):
            seen.calls.append(call := _call(student.function, arguments, exercise))
            call.changed = _changed(originals, arguments)
            call.used_rng = _states(originals) != _states(arguments)
            if call.failure and ENDS_THE_CHECK & set(call.failure.classes):
                break
        if exercise.no_loops and all(call.values for call in seen.calls):
            steps = []
            for samples in (20, 220):
                watch.steps = 0
                _call(student.function, exercise.no_loops(samples), exercise)
                steps.append(watch.steps)
            seen.loops = steps[1] >= max(steps[0] + 50, 2 * steps[0])
    seen.is_empty = seen.calls[0].kind == "none" and is_empty(unwrapped(function))
    return seen


@contextmanager
def keeping_random_state() -> Iterator[None]:
    with ExitStack() as undo:
        undo.callback(np.random.set_state, np.random.get_state())
        undo.callback(random.setstate, random.getstate())
        yield


class Borrowing:
    """Notes which of the kit's functions the student's code calls."""

    def __init__(
        self, seen: Observation, course: Mapping[str, Exercise], cases: Sequence[Arguments]
    ) -> None:
        self.seen = seen
        self.references = {getattr(e.reference, "__code__", None): e.name for e in course.values()}
        self.given = {getattr(value, "__code__", None) for case in cases for value in case}

    def note(self, frame: FrameType) -> None:
        code, caller = frame.f_code, frame.f_back
        if not caller or caller.f_code in self.references or code in self.given:
            return
        if caller.f_code is not _result.__code__ and author_of(caller) != "student":
            return
        if code in self.references:
            names, name = self.seen.borrowed, self.references[code]
        elif author_of(frame) == "kit" and not code.co_qualname.startswith("__"):
            names, name = self.seen.kit_calls, code.co_qualname.partition(".")[0]
        else:
            return
        names += [name] * (name not in names)


def _result(function: Function, arguments: Arguments) -> Any:
    result = function(*arguments)
    return tuple(islice(result, 10_000)) if isinstance(result, Iterator) else result


def _call(function: Function, arguments: Arguments, exercise: Exercise) -> Call:
    call, output = Call(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(output), canvas(exercise):
        try:
            _describe(call, _result(function, arguments), exercise)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            call = Call(failure=_failure(error))
    call.printed = bool(output.tell())
    return call


def _describe(call: Call, result: Any, exercise: Exercise) -> None:
    listed = isinstance(result, tuple | list)
    parts = list(result) if listed else [result]
    call.values = numbers_in(result, exercise)
    if exercise.draws and listed and len(parts) == len(exercise.returns):
        from regression_kit.checking.figures import read_figure

        call.drawing = read_figure(parts[-1])
        for place in range(0 if call.drawing else len(parts) - 1):
            if drawing := read_figure(parts[place]):  # judge the rest as if it had come last
                parts.append(parts.pop(place))
                call.kind, call.drawing = "early-figure", drawing
                call.values = numbers_in(parts, exercise)
                return
        parts.pop()
    if call.values:
        numbers = result if len(exercise.returns) > 1 else [result]
        call.gives_arrays = all(
            type(part) is np.ndarray or np.isscalar(part)
            for part in list(numbers if np.iterable(numbers) else [numbers])[: len(call.values)]
        )
        return
    call.kind, call.type_name = kind_of(result, parts), type(result).__name__
    call.length = len(result) if listed else 0
    call.shape = list(result.shape) if isinstance(result, np.ndarray) else []


def kind_of(result: Any, parts: list[Any]) -> str:
    """Return what a result is, when it is not the numbers that were asked for."""
    if result is None:
        return "none"
    if result is ... or result is NotImplemented:
        return "blank"
    if any(getattr(getattr(part, "dtype", None), "kind", "") in ("U", "S") for part in parts):
        return "text"
    for kind, test in (("text", lambda part: isinstance(part, str)), ("function", callable)):
        if any(map(test, parts)):
            return kind
    if len(parts) == 4 and isinstance(parts[0], np.ndarray) and np.isscalar(parts[2]):
        return "lstsq"
    if isinstance(result, tuple | list):
        return "list"
    return "array" if isinstance(result, np.ndarray | np.number | float | int) else "other"


def _failure(error: BaseException) -> Failure:
    failure = Failure([kind.__name__ for kind in type(error).__mro__], str(error)[:400])
    frames = list(traceback.walk_tb(error.__traceback__))
    failure.from_kit = author_of(frames[-1][0]) == "kit" and _is_raise(*frames[-1])
    for frame, number in frames:
        if author_of(frame) == "student":
            failure.function, failure.line_number = frame.f_code.co_name, number or 0
            failure.line = linecache.getline(frame.f_code.co_filename, number or 0).strip()[:300]
    return failure


def _is_raise(frame: FrameType, number: int) -> bool:
    return linecache.getline(frame.f_code.co_filename, number).lstrip().startswith("raise")


def _changed(before: Arguments, after: Arguments) -> list[int]:
    return [
        position
        for position, (old, new) in enumerate(zip(before, after, strict=True))
        if isinstance(old, np.ndarray | list) and not np.array_equal(old, new)
    ]


def _states(arguments: Arguments) -> list[Any]:
    return [a.bit_generator.state for a in arguments if isinstance(a, np.random.Generator)]
