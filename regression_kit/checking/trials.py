"""An exercise's inputs, each with what was expected and what a function did with it."""

import copy
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from regression_kit.checking.observations import Call, Values
from regression_kit.checking.spec import Arguments, Exercise, File
from regression_kit.checking.values import as_values, same, shapes


@dataclass(frozen=True)
class Trial:
    """One input, the values expected, and the student's call. Files are paths in `arguments`."""

    exercise: Exercise
    arguments: Arguments
    expected: Values
    call: Call

    @property
    def got(self) -> Values | None:
        return self.call.values

    @property
    def drawing(self) -> dict[str, Any] | None:
        return self.call.drawing

    @property
    def finite(self) -> bool:
        return self.got is not None and all(np.isfinite(value).all() for value in self.got)

    @property
    def well_formed(self) -> bool:
        return self.finite and shapes(self.got or []) == shapes(self.expected)

    @property
    def passes(self) -> bool:
        """Whether the numbers are right, as far as one call can show."""
        if not self.exercise.exact:
            return self.well_formed
        return same(self.got, self.expected, self.exercise.tolerance)


@contextmanager
def handed_over(cases: Sequence[Arguments]) -> Iterator[list[Arguments]]:
    """Yield copies of the cases, with each `File` written to a folder that goes afterwards."""
    with ExitStack() as stack:

        def given(argument: Any) -> Any:
            if not isinstance(argument, File):
                return copy.deepcopy(argument)
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            path = Path(folder, argument.name)
            path.write_bytes(argument.content)
            return path

        yield [tuple(map(given, arguments)) for arguments in cases]


@contextmanager
def quietly() -> Iterator[None]:
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        yield


def canvas(exercise: Exercise) -> AbstractContextManager[None]:
    """Return a context in which an exercise's figures go nowhere."""
    if not exercise.draws:
        return nullcontext()
    from regression_kit.checking.figures import drawing  # pyplot is slow to import

    return drawing()


def numbers_in(result: Any, exercise: Exercise) -> Values | None:
    """Return the numbers in a result, whether or not a figure follows them."""
    count = len(exercise.numbers)
    if exercise.draws and isinstance(result, tuple | list) and len(result) == count + 1:
        result = result[:-1] if count > 1 else result[0]
    return as_values(result, count)
