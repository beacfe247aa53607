"""What it takes to declare an exercise and its slips."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class File:
    """An argument that a function receives as the path of a file with this content."""

    name: str
    content: bytes


class Slip:
    """A known mistake, recognised when a student's results equal its own on every input.

    Each of `imitations` takes the exercise's arguments and makes the mistake. In an exercise with
    `steps`, a keyword gives the step or argument that goes wrong and what it becomes, or a list of
    ways. A way that takes the step's own name alters the right value: `lam=lambda lam: 2 * lam`.
    Slips in different steps are recognised together.

    A slip with no single result gives `test(values, *arguments)`, where `values` lists what was
    returned, as arrays. A test is asked only about finite values that are wrong.
    """

    def __init__(
        self,
        key: str,
        message: str,
        *imitations: Function,
        test: Callable[..., Any] | None = None,
        **steps: Function | Sequence[Function],
    ) -> None:
        self.key, self.message, self.imitations, self.test = key, message, imitations, test
        self.steps = [
            (step, way)
            for step, ways in steps.items()
            for way in ([ways] if callable(ways) else ways)
        ]


@dataclass(frozen=True)
class ErrorSlip:
    """A known mistake, recognised by a regular expression in an error's classes and text.

    The kit's own errors are translated, so of those only the classes are searched. `line` is a
    regular expression that the student's line must hold too.
    """

    key: str
    message: str
    pattern: str
    line: str = ""


@dataclass(frozen=True, eq=False)
class Exercise:
    """One exercise. Its name and argument names are those of `reference`."""

    reference: Function
    returns: tuple[str, ...]
    """A name for each returned value."""
    cases: Callable[[np.random.Generator], Sequence[Arguments]]
    """Makes the inputs. The first is tiny, in round numbers, since a student may be shown it."""
    hints: tuple[str, ...]
    slips: Sequence[Slip | ErrorSlip] = ()
    steps: Mapping[str, Function] = field(default_factory=dict)
    """The right computation, ending in "result". Each takes arguments and steps by their names."""
    tolerance: float = 1e-6
    """Relative to the largest expected value."""
    exact: bool = True
    """False where there are many right answers: only the shapes and `properties` are judged."""
    properties: Callable[[Sequence[Any]], Iterable[str]] | None = None
    """Yields the keys of the slips in a list of trials, whose values are finite and well shaped."""
    draws: bool = False
    """Whether the last returned value is a figure, which `properties` finds in `trial.drawing`."""
    no_loops: Callable[[int], Arguments] | None = None
    """Makes arguments with n samples, for an exercise that may not loop over them."""
    twins: Collection[str] = ()
    """Other exercises whose kit version would do this one's work."""
    may_call: Collection[str] = ()
    """The kit's functions and classes, other than exercises, that an answer may use."""
    sizes: Collection[int] = ()
    """The sizes of the lesson's data, which a student may fix in their code by mistake."""

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @property
    def numbers(self) -> tuple[str, ...]:
        """The names of the returned values other than a figure."""
        return self.returns[:-1] if self.draws else self.returns
