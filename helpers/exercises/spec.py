"""What it takes to declare an exercise and its slips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Slip:
    """A known mistake, recognised when a student's results equal `imitation`'s on every input.

    `imitation` takes the exercise's arguments and makes the mistake. If it raises, it matches a
    student's function that raises the same type of error. A slip with no single result gives
    `test(values, *arguments)` instead, where `values` lists what was returned, as arrays.
    A test is asked only about finite values.
    """

    key: str
    message: str
    imitation: Function | None = None
    test: Callable[..., bool] | None = None


def variants(key: str, message: str, *imitations: Function) -> list[Slip]:
    """Declare a slip that students make in several ways."""
    return [Slip(key, message, imitation) for imitation in imitations]


@dataclass(frozen=True)
class ErrorSlip:
    """A known mistake, recognised by a regular expression in "TypeName: text" of an error."""

    key: str
    message: str
    pattern: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """One exercise. Its name and argument names are those of `reference`.

    `cases(rng)` returns several tuples of arguments. The first is tiny, in round numbers, and
    is the one shown to a student whose mistake is unknown.

    `returns` names each returned value. `tolerance` is relative to the largest expected value.

    An exercise with many right answers gives `properties(call, *arguments)`, which returns the
    key of the slip that it finds, or None. `call(*arguments)` runs the student's function again
    and lists its values as arrays, or gives None. Such slips need neither `imitation` nor `test`.

    `no_loops(n)` makes arguments with n samples, for an exercise that may not loop over them.

    `twins` are other exercises with the same result, whose kit version it may not call.
    """

    reference: Function
    returns: tuple[str, ...]
    cases: Callable[[np.random.Generator], Sequence[Arguments]]
    hints: tuple[str, ...]
    slips: Sequence[Slip | ErrorSlip] = field(default_factory=tuple)
    tolerance: float = 1e-6
    properties: Callable[..., str | None] | None = None
    no_loops: Callable[[int], Arguments] | None = None
    twins: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.reference.__name__
