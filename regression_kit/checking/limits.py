"""Stop a student's code that would run for ever, fill the memory or wait for typing."""

import builtins
import io
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import Any, NoReturn

import psutil

from regression_kit.checking.authors import author_of

SECONDS = 5.0  # for one check, not counting imports
MEMORY = 500 * 2**20  # that the process may grow by


class Stopped(BaseException):
    """Ends a student's code. Their `except Exception` does not catch it."""

    when_swallowed: Callable[[], None] | None = None

    def __del__(self) -> None:
        if self.when_swallowed:
            self.when_swallowed()


class TooSlow(Stopped):
    """The time is up."""


class TooLarge(Stopped):
    """The memory keeps growing."""


class WantsInput(Stopped):
    """The code waits for the keyboard."""


def resident() -> int:
    """Return how many bytes of memory this process holds."""
    return psutil.Process().memory_info().rss


class Watch:
    """Follows the student's lines as they run. `steps` counts them.

    `on_call` is given each frame, other than a library's, that starts.
    """

    def __init__(self, seconds: float, on_call: Callable[[FrameType], None] | None) -> None:
        self.steps, self.active, self.on_call = 0, True, on_call
        self._last_look = time.monotonic()
        self._deadline = self._last_look + seconds
        self._imports, self._importing_since = 0, 0.0
        self._most_memory = resident() + MEMORY
        self._reason: type[Stopped] | None = None
        self._libraries: set[str] = set()
        # A timer also reaches code that is asleep or inside a library. Windows has none.
        is_main = threading.current_thread() is threading.main_thread()
        self.has_timer = is_main and hasattr(signal, "setitimer")

    def trace(self, frame: FrameType, _event: str, _value: Any) -> Any:
        if (filename := frame.f_code.co_filename) in self._libraries:
            return None  # by far the commonest call, so it is dealt with first
        if frame.f_code.co_name == "_find_and_load":
            if not self._imports:
                self._importing_since = time.monotonic()
            self._imports += 1
            return self._trace_import
        if (whose := author_of(frame)) == "library":
            if not filename.startswith("<"):  # such a name may be anyone's
                self._libraries.add(filename)
            return None
        if self.on_call:
            self.on_call(frame)
        if whose != "student":
            return None
        frame.f_trace_opcodes = not self.has_timer  # `while True: pass` starts no new line
        return self._trace_line

    def _trace_import(self, _frame: FrameType, event: str, _value: Any) -> Any:
        """A first import can be slow on a busy machine, so the clock stops for it."""
        if event == "return":
            self._imports -= 1
            if not self._imports:
                self._deadline += time.monotonic() - self._importing_since
        return self._trace_import

    def _trace_line(self, _frame: FrameType, event: str, _value: Any) -> Any:
        if event in ("line", "opcode") and self.active:
            self.steps += event == "line"
            if self._reason or time.monotonic() > self._last_look + 0.005:
                self.look()
        return self._trace_line

    def look(self, *_signal: Any) -> None:
        """Stop the code if it is past a limit."""
        self._last_look = time.monotonic()
        if not self._reason and not self._imports:
            if self._last_look > self._deadline:
                self._reason = TooSlow
            elif resident() > self._most_memory:
                self._reason = TooLarge
        if self._reason and self.active and _students_frames():
            raise self._stop(self._reason)

    def refuse_input(self, *_arguments: Any, **_keywords: Any) -> NoReturn:
        self._reason = WantsInput
        raise self._stop(WantsInput)

    def _stop(self, reason: type[Stopped]) -> Stopped:
        stop = reason()
        stop.when_swallowed = self._trace_again
        return stop

    def _trace_again(self) -> None:
        """Raising from a tracer turns it off. After a bare `except:`, stop at the next line."""
        if self.active:
            for frame in _students_frames():
                frame.f_trace = self._trace_line
            sys.settrace(self.trace)


def untraced(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a library's function that runs no student's code. Tracing would halve its speed."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        tracer = sys.gettrace()
        try:
            sys.settrace(None)
            return function(*arguments, **keywords)
        finally:
            sys.settrace(tracer)

    return call


def _students_frames() -> list[FrameType]:
    """Return the student's frames on the stack, above the code that set the limits."""
    frames, frame = [], sys._getframe().f_back
    while frame and frame not in _floors:
        if author_of(frame) == "student":
            frames.append(frame)
        frame = frame.f_back
    return frames


_floors: list[FrameType | None] = []


@contextmanager
def limited(
    seconds: float | None = None, on_call: Callable[[FrameType], None] | None = None
) -> Iterator[Watch]:
    """Raise `Stopped` in any student's code, called within the block, that passes a limit."""
    watch = Watch(SECONDS if seconds is None else seconds, on_call)
    with ExitStack() as undo:
        _floors.append(sys._getframe(2))  # the frame that has the `with`
        undo.callback(_floors.pop)
        for owner, name, value in (
            (builtins, "input", watch.refuse_input),
            (sys, "breakpointhook", watch.refuse_input),
            (sys, "stdin", io.StringIO()),
        ):
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        if watch.has_timer:
            undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, watch.look))
            earlier = signal.setitimer(signal.ITIMER_REAL, 0.2, 0.2)
            undo.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
        debugger = sys.gettrace()
        sys.settrace(watch.trace)
        try:
            yield watch
        finally:
            watch.active = False
            sys.settrace(debugger)
