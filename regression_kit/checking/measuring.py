"""Say what can be measured about wrong values that no slip explains."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from numbers import Real

import numpy as np

from regression_kit.checking.changes import Finding, scaled
from regression_kit.checking.imitating import count_samples
from regression_kit.checking.spec import Exercise
from regression_kit.checking.trials import Trial
from regression_kit.checking.values import close
from regression_kit.language import later, tr
from regression_kit.solvers.inputs import Array

RELATIONS: tuple[tuple[Callable[[Array, int], Array], str, str], ...] = (
    (lambda right, N: -right, "sign", later("The sign of your `{name}` is wrong.")),
    (
        lambda right, N: abs(right),
        "sign",
        later("Your `{name}` has the right size, but is never negative."),
    ),
    (
        lambda right, N: -abs(right),
        "sign",
        later("Your `{name}` has the right size, but is never positive."),
    ),
    (
        lambda right, N: np.trunc(right),
        "integers",
        later("Your `{name}` has lost its decimals. Look for `//`, `int` or an array of integers."),
    ),
    (
        lambda right, N: right**0.5,
        "root",
        later("Your `{name}` is the square root of the right value."),
    ),
    (
        lambda right, N: right**2,
        "squared",
        later("Your `{name}` is the square of the right value."),
    ),
    (lambda right, N: 1 / right, "reciprocal", later("Your `{name}` is 1 over the right value.")),
    (
        lambda right, N: right * N / (N - 1),
        "factor",
        later(
            "Your `{name}` is N/(N − 1) times the right value, where N is the number of samples."
        ),
    ),
    (
        lambda right, N: right * (N - 1) / N,
        "factor",
        later(
            "Your `{name}` is (N − 1)/N times the right value, where N is the number of samples."
        ),
    ),
    (
        lambda right, N: right * N / (N + 1),
        "factor",
        later(
            "Your `{name}` is N/(N + 1) times the right value, where N is the number of samples."
        ),
    ),
)
BY_AN_ARGUMENT = {
    1: later("Your `{name}` is the right value times `{argument}`."),
    -1: later("Your `{name}` is the right value divided by `{argument}`."),
    2: later("Your `{name}` is the right value times the square of `{argument}`."),
    -2: later("Your `{name}` is the right value divided by the square of `{argument}`."),
}
PARTS = (
    (np.s_[..., 1:], later("Only the first entry or column of your `{name}` is wrong.")),
    (np.s_[..., :-1], later("Only the last entry or column of your `{name}` is wrong.")),
    (np.s_[:-1], later("Only the last row of your `{name}` is wrong. Does a loop stop one short?")),
    (np.s_[1:], later("Only the first row of your `{name}` is wrong. Does a loop start at 1?")),
    (
        np.s_[:1],
        later("Only the first entry or row of your `{name}` is right. Is `return` inside a loop?"),
    ),
    (
        np.s_[-1:],
        later(
            "Only the last entry or row of your `{name}` is right. Does each turn of a loop "
            "overwrite the one before?"
        ),
    ),
    (
        np.s_[..., -1:],
        later(
            "Only the last column of your `{name}` is right. Does each turn of a loop overwrite "
            "the one before?"
        ),
    ),
)


class Measure:
    """One returned value, as the student gave it and as it should be, on several inputs."""

    def __init__(self, exercise: Exercise, trials: Sequence[Trial], position: int) -> None:
        self.name, self.tolerance = exercise.numbers[position], exercise.tolerance
        self.rows = [
            (
                trial.got[position],
                trial.expected[position],
                count_samples(trial.arguments, trial.expected),
            )
            for trial in trials
            if trial.got
        ]
        given = zip(*(trial.arguments for trial in trials if trial.got), strict=True)
        self.numbers = {
            name: np.array(values, float)
            for name, values in zip(exercise.arguments, given, strict=False)
            if all(isinstance(value, Real) for value in values)
        }

    @property
    def is_right(self) -> bool:
        return self._is(lambda right, N: right)

    def finding(self) -> Finding | None:
        return next(self._findings(), None)

    def _is(self, expected: Callable[[Array, int], Array], tolerance: float = 0.0) -> bool:
        return all(
            close(got, np.asarray(expected(right, N)), tolerance or self.tolerance).all()
            for got, right, N in self.rows
        )

    def _findings(self) -> Iterator[Finding]:
        name = self.name
        for relation, key, message in RELATIONS:
            if self._is(relation):
                yield Finding(key, tr(message, name=name))
        got, right, N = self.rows[-1]
        first = float(got.flat[0])
        if self._is(lambda right, N: np.full(right.shape, first)):
            message = tr("Your `{name}` is {value:z.4g} whatever the data.", name=name, value=first)
            yield Finding("constant", message)
        place = np.abs(right).argmax()
        for power in (0, 1, -1, 2, -2):
            number = got.flat[place] / right.flat[place] / float(N) ** power
            is_noise = abs(got.flat[place]) < 1e-9
            if not is_noise and self._is(lambda right, N: right * number * float(N) ** power):  # noqa: B023
                yield scaled(name, number, power)
        for argument, (power, message) in product(self.numbers, BY_AN_ARGUMENT.items()):
            rows = zip(self.rows, self.numbers[argument], strict=True)
            if all(close(g, r * a**power, self.tolerance).all() for (g, r, _), a in rows):
                yield Finding("factor", tr(message, name=name, argument=argument))
        if right.ndim and all(
            close(np.sort(got, None), np.sort(right, None), self.tolerance).all()
            for got, right, _ in self.rows
        ):
            message = tr("Your `{name}` holds the right numbers, in another order.", name=name)
            yield Finding("reordered", message)
        gap = got.flat[place] - right.flat[place]
        if all(np.allclose(got - right, gap, rtol=1e-4, atol=0) for got, right, _ in self.rows):
            message = tr(
                "Your `{name}` is always the right value plus {gap:.4g}.", name=name, gap=gap
            )
            yield Finding("offset", message)
        for decimals in range(7):
            if self._is(lambda right, N: right.round(decimals)):  # noqa: B023
                message = tr(
                    "Your `{name}` is rounded. Round what you print, and not what you return.",
                    name=name,
                )
                yield Finding("rounded", message)
        if self._is(lambda right, N: right, 1e-3):
            message = tr(
                "Your `{name}` is close but not exact. Did you round it, or add a small number "
                "for safety?",
                name=name,
            )
            yield Finding("rounded", message)
        for part, message in PARTS if right.ndim else ():
            marks = [close(got, right, self.tolerance)[part] for got, right, _ in self.rows]
            if all(mark.all() for mark in marks) and sum(mark.size > 0 for mark in marks) > 2:
                yield Finding("partly", tr(message, name=name))
