"""Call a student's function and record what happened. Nothing here decides if it was right."""

import copy
import io
import linecache
import random
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from helpers.exercises.isolation import author
from helpers.exercises.spec import Arguments, Function

SECONDS = 5.0  # for one call
_checking = ContextVar("checking", default=False)


class TooSlow(BaseException):
    """Stops an endless loop. A student's `except Exception` does not catch it."""


@dataclass
class Run:
    """One call of a function."""

    result: Any = None
    error: BaseException | None = None
    error_line: str = ""  # the student's own line, with its number
    error_text: str = ""
    printed: bool = False
    changed: list[int] = field(default_factory=list)  # positions of the arguments it altered
    steps: int = 0  # lines of the student's Python that ran
    kit_calls: set[tuple[str, str]] = field(default_factory=set)  # (module, function)


@contextmanager
def quietly() -> Iterator[None]:
    """Hide warnings, and put the global random states back afterwards."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    token = _checking.set(True)
    try:
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            yield
    finally:
        _checking.reset(token)
        np.random.set_state(numpy_state)
        random.setstate(python_state)


def is_checking() -> bool:
    """Whether a check, and not the lesson, is what is calling."""
    return _checking.get()


def run(function: Function, arguments: Arguments) -> Run:
    """Call the function on copies of the arguments."""
    record, copies, output = Run(), copy.deepcopy(arguments), io.StringIO()
    deadline = time.monotonic() + SECONDS
    given = {getattr(argument, "__code__", None) for argument in arguments}

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        record.steps += event == "line"
        if not record.steps % 64 and time.monotonic() > deadline:
            raise TooSlow
        return on_line

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        whose = _author(frame)
        if whose == "kit" and frame.f_back and frame.f_code not in given:
            caller = frame.f_back
            if caller.f_code is run.__code__ or _author(caller) == "student":
                record.kit_calls.add((frame.f_globals["__name__"], frame.f_code.co_name))
        return on_line if whose == "student" else None

    debugger = sys.gettrace()
    with redirect_stdout(output), redirect_stderr(output):
        sys.settrace(on_call)
        try:
            record.result = function(*copies)
            if isinstance(record.result, Iterator):
                record.result = tuple(record.result)
        except (Exception, SystemExit, TooSlow) as error:
            record.error = error
        finally:
            sys.settrace(debugger)
    record.printed = bool(output.getvalue())
    if record.error is not None:
        record.error_line = _own_line(record.error)
        record.error_text = f"{type(record.error).__name__}: {record.error}"[:400]
    record.changed = [
        position
        for position, (before, after) in enumerate(zip(arguments, copies, strict=True))
        if isinstance(before, np.ndarray | list) and not np.array_equal(before, after)
    ]
    return record


def _author(frame: FrameType) -> str:
    filename = frame.f_code.co_filename
    # A dataclass's generated methods have no file of their own, but their module has.
    return author(frame.f_globals.get("__file__", filename) if filename == "<string>" else filename)


def _own_line(error: BaseException) -> str:
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        code = frame.f_code
        if _author(frame) == "student":
            text = linecache.getline(code.co_filename, number).strip()
            return f"line {number} of {code.co_name}" + (f":\n    {text}" if text else "")
    return ""
