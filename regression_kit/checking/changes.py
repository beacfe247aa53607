"""Slips that can be made in any exercise: changes to its arguments, or to its results."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations, product
from numbers import Real
from typing import Any

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, Exercise
from regression_kit.checking.trials import Trial
from regression_kit.language import later, tr
from regression_kit.solvers.inputs import Array


@dataclass(frozen=True)
class Finding:
    """A slip's short key, and what the student is told."""

    key: str
    message: str


@dataclass(frozen=True)
class InputChange:
    """What a function does to its arguments before it works on them."""

    apply: Callable[[Arguments], Arguments]
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class OutputChange:
    """`apply(values, N)` gives what is returned. `size` counts the simple slips that it holds."""

    apply: Callable[[Values, int], Values]
    findings: tuple[Finding, ...]
    size: int


ROWS = (
    (
        np.s_[-1:],
        "one-sample",
        later(
            "Only the last sample counts. Does a loop overwrite its total (`=` for `+=`), or does "
            "the line that adds stand outside the loop?"
        ),
    ),
    (
        np.s_[:1],
        "one-sample",
        later(
            "Only the first sample counts. Is `return` inside a loop, or does one sample stand "
            "for all?"
        ),
    ),
    (np.s_[1:], "skips-a-sample", later("The first sample is left out. Positions count from 0.")),
    (
        np.s_[:-1],
        "skips-a-sample",
        later("The last sample is left out. A range already stops one short of its end."),
    ),
)


def input_changes(exercise: Exercise, trials: Sequence[Trial]) -> Iterator[InputChange]:
    """Yield swapped arguments, one argument typed for another, and samples that are lost."""
    names = exercise.arguments
    kinds = [{_kind(trial.arguments[i]) for trial in trials} for i in range(len(names))]
    for i, j in combinations(range(len(names)), 2):
        if kinds[i] == kinds[j] and None not in kinds[i]:
            message = tr("`{a}` and `{b}` have changed places.", a=names[i], b=names[j])
            yield InputChange(partial(_moved, {i: j, j: i}), (Finding("swapped", message),))
            for a, b in (i, j), (j, i):
                message = tr("You use `{b}` where `{a}` belongs.", a=names[a], b=names[b])
                yield InputChange(partial(_moved, {a: b}), (Finding("mistyped", message),))
    arrays = [i for i, kind in enumerate(kinds) if kind <= {1, 2}]
    samples = [
        i for i in arrays if all(len(t.arguments[i]) == len(t.arguments[arrays[0]]) for t in trials)
    ]
    for rows, key, message in ROWS if samples else ():
        yield InputChange(partial(_cut, samples, rows), (Finding(key, tr(message)),))


def _kind(argument: Any) -> int | None:
    """Return how many axes an array or a number has."""
    return getattr(argument, "ndim", 0) if isinstance(argument, np.ndarray | Real) else None


def _moved(sources: dict[int, int], arguments: Arguments) -> Arguments:
    return tuple(arguments[sources.get(i, i)] for i in range(len(arguments)))


def _cut(samples: list[int], rows: slice, arguments: Arguments) -> Arguments:
    return tuple(value[rows] if i in samples else value for i, value in enumerate(arguments))


LAYOUTS: tuple[tuple[Callable[[Array], Array], str, str], ...] = (
    (
        np.transpose,
        "shape",
        later("The rows and columns of your `{name}` are swapped: it is transposed."),
    ),
    (lambda a: a[..., ::-1], "reversed", later("Your `{name}` runs in the reverse order.")),
    (
        lambda a: a[..., None],
        "shape",
        later(
            "Your `{name}` has an axis too many, of length 1, as a column (N, 1) has. Take that "
            "axis out."
        ),
    ),
    (
        lambda a: a[None],
        "shape",
        later(
            "Your `{name}` has an axis too many, of length 1, as a row (1, N) has. Take that axis "
            "out."
        ),
    ),
    (
        lambda a: a[None, None] if a.ndim == 0 else a,
        "shape",
        later("Your `{name}` is a 1 × 1 matrix. Take its one entry out of the array."),
    ),
)
# A sign, a power of 2 and a power of N.
FACTORS = sorted(
    product((1, -1), (0, 1, -1), (0, 1, -1)), key=lambda f: (f[0] < 0) + abs(f[1]) + abs(f[2])
)


@dataclass(frozen=True)
class _Piece:
    """How one returned value differs: by a layout's position, if any, and by a factor."""

    layout: int | None
    factor: tuple[int, int, int]

    def apply(self, value: Array, N: int) -> Array:
        laid_out = value if self.layout is None else LAYOUTS[self.layout][0](value)
        return laid_out * _factor(self.factor, N)


def _factor(factor: tuple[int, int, int], N: int) -> float:
    sign, twos, power = factor
    return sign * 2.0**twos * float(N) ** power


def factor_text(number: float, power: int) -> str:
    """Return number × N^power as it is written, such as "2/N" or "1/(2N)"."""
    digits, N = f"{number:.4g}".replace("-", "−"), "N²" if abs(power) == 2 else "N"
    if power > 0:
        return {"1": N, "−1": f"−{N}", "0.5": f"{N}/2"}.get(digits, digits + N)
    if power < 0:
        return f"1/(2{N})" if digits == "0.5" else f"{digits}/{N}"
    return "1/2" if digits == "0.5" else digits


class OutputSearch:
    """Finds the changes that turn given values into those that a student returned for one input."""

    def __init__(self, exercise: Exercise, got: Values, N: int) -> None:
        self.names, self.got = exercise.numbers, got
        self.factors = [(factor, _factor(factor, N)) for factor in FACTORS]
        self.orders = list(permutations(range(len(got)))) if len(got) < 5 else [range(len(got))]
        # One entry of each value is enough to find a factor. All are compared afterwards.
        self.places = [int(np.abs(value).argmax()) if value.size else None for value in got]

    def __call__(self, values: Values, *, are_right: bool) -> Iterator[OutputChange]:
        found: dict[tuple[int, int], list[_Piece]] = {}
        for order in self.orders:
            choices = []
            for place, source in enumerate(order):
                if (place, source) not in found:
                    found[place, source] = list(self._pieces(place, values[source]))
                choices.append(found[place, source])
                if not choices[-1]:
                    break
            for pieces in product(*choices):
                yield self._change(list(order), pieces, are_right)

    def _pieces(self, i: int, value: Array) -> Iterator[_Piece]:
        got, place = self.got[i], self.places[i]
        for layout in (None, *range(0 if value.ndim else 2, len(LAYOUTS))):
            laid_out = value if layout is None else LAYOUTS[layout][0](value)
            idle = (
                layout is not None
                and laid_out.shape == value.shape
                and (layout == len(LAYOUTS) - 1 or (layout == 0 and value.ndim < 2))
            )
            if idle or laid_out.shape != got.shape:
                continue
            a, b = (0.0, 0.0) if place is None else (got.item(place), laid_out.item(place))
            for factor, size in self.factors if abs(a) > 1e-9 else self.factors[:1]:
                if abs(a - size * b) <= 1e-4 * abs(a) + 1e-9:
                    yield _Piece(layout, factor)

    def _change(self, order: list[int], pieces: Sequence[_Piece], are_right: bool) -> OutputChange:
        findings, size = [], 0
        if order != sorted(order):
            findings, size = [wrong_order(self.names)], 1
        for piece in dict.fromkeys(pieces):
            names = [
                self.names[i] for i, other in zip(order, pieces, strict=True) if other == piece
            ]
            name = "`, `".join(names)
            sign, twos, power = piece.factor
            size += (piece.layout is not None) + (sign < 0) + abs(twos) + abs(power)
            if piece.layout is not None:
                _, key, message = LAYOUTS[piece.layout]
                findings.append(Finding(key, tr(message, name=name)))
            if sign < 0:
                findings.append(
                    Finding("sign", tr("The sign of your `{name}` is wrong.", name=name))
                )
            if twos or power:
                findings.append(scaled(name, 2.0**twos, power, alone=are_right and not findings))

        def apply(values: Values, N: int) -> Values:
            return [piece.apply(values[i], N) for i, piece in zip(order, pieces, strict=True)]

        return OutputChange(apply, tuple(findings), size)


def wrong_order(names: Sequence[str]) -> Finding:
    message = tr("The values come in the wrong order. Return {names}.", names=", ".join(names))
    return Finding("order", message)


def scaled(name: str, number: float, power: int, *, alone: bool = True) -> Finding:
    """Return the finding that a value is out by number × N^power, alone or beside other slips."""
    fields = {"name": name, "factor": factor_text(number, power)}
    message = (
        tr("Your result for `{name}` is {factor} times the right value.", **fields)
        if alone
        else tr("There is an extra factor of {factor} in your `{name}`.", **fields)
    )
    if power:
        message += " " + tr("N is the number of samples: look at each sum and each mean.")
    return Finding("factor", message)
