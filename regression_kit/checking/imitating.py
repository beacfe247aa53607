"""Work out what an answer would return if it made given slips."""

import copy
import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, Exercise, Function, Slip
from regression_kit.checking.trials import canvas, handed_over, numbers_in, quietly
from regression_kit.language import tr


@dataclass(frozen=True, eq=False)
class Form:
    """One way to make a slip: what a step becomes, or with no `step` the whole function."""

    slip: Slip
    step: str
    function: Function
    rank: int  # its place among the ways to make its slip, of which the first is the commonest

    @property
    def alters(self) -> bool:
        """Whether it starts from the step's value, so that it can follow another slip there."""
        return bool(self.step) and self.step in parameters(self.function)


@cache
def parameters(function: Function) -> tuple[str, ...]:
    given = inspect.signature(function).parameters.values()
    return tuple(p.name for p in given if p.default is p.empty)


@cache
def forms_of(exercise: Exercise) -> list[Form]:
    return [
        Form(slip, step, function, rank)
        for slip in exercise.slips
        if isinstance(slip, Slip)
        for rank, (step, function) in enumerate([*slip.steps, *(("", f) for f in slip.imitations)])
    ]


def pairs_of(exercise: Exercise) -> Iterator[tuple[Form, Form]]:
    """Yield each two forms that one answer can hold, the one that acts first in front.

    The likeliest come first, since two rare forms can happen to give what two common ones do.
    """
    pairs = combinations([form for form in forms_of(exercise) if form.step], 2)
    for a, b in sorted(pairs, key=lambda pair: pair[0].rank + pair[1].rank):
        if a.step != b.step or b.alters:
            yield a, b
        elif a.alters:
            yield b, a


class Imitator:
    """Runs an exercise's steps on one input. A step that a slip leaves alone is computed once."""

    def __init__(self, exercise: Exercise, arguments: Arguments) -> None:
        self.exercise, self.arguments = exercise, arguments
        self._given = dict(zip(exercise.arguments, arguments, strict=True))
        self._memo: dict[tuple[Any, ...], Any] = {}

    def __call__(
        self, forms: Sequence[Form], known: Mapping[str, Any] | None = None
    ) -> Values | Exception | None:
        """Return the values, or the error that the slips cause. `known` fixes some steps."""
        whole = next((form.function for form in forms if not form.step), None)
        try:
            if whole or not self.exercise.steps:
                result = (whole or self.exercise.reference)(*copy.deepcopy(self.arguments))
            else:
                result = self._value("result", forms, dict(known or {}))
        except Exception as error:
            return error
        return numbers_in(result, self.exercise)

    def _value(self, name: str, forms: Sequence[Form], known: dict[str, Any]) -> Any:
        if name in known:
            return known[name]
        here = [form for form in forms if form.step == name]
        if here and not here[0].alters:
            functions = [form.function for form in here]
        elif name in self._given:
            known[name], functions = self._given[name], [form.function for form in here]
        else:
            functions = [self.exercise.steps[name], *(form.function for form in here)]
        for function in functions:
            inputs = [self._value(other, forms, known) for other in parameters(function)]
            key = function, *map(id, inputs)
            if key not in self._memo:
                self._memo[key] = function(*inputs)
            known[name] = self._memo[key]
        return known[name]


def expected_values(exercise: Exercise, cases: Sequence[Arguments]) -> list[Values]:
    """Return the right numbers for each case: by the steps if there are any, which draw nothing."""
    with quietly(), handed_over(cases) as copies, canvas(exercise):
        results = [Imitator(exercise, arguments)(()) for arguments in copies]
    expected = [result for result in results if isinstance(result, list)]
    if not cases or len(expected) < len(cases):
        message = tr(
            "The reference for `{name}` does not return {names} as numbers on its cases.",
            name=exercise.name,
            names=", ".join(exercise.returns),
        )
        raise ValueError(message) from next((r for r in results if isinstance(r, Exception)), None)
    return expected


def count_samples(arguments: Arguments, expected: Values) -> int:
    """Return N: the length of the first array, among the arguments or else the results."""
    arrays = (a for a in (*arguments, *expected) if isinstance(a, np.ndarray) and a.ndim)
    return len(next(arrays, [0]))
