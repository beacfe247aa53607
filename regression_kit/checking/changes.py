"""Slips that can be made in any exercise: changes to its arguments, or to its results."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, permutations, product
from numbers import Integral, Real
from typing import Any

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, Exercise
from regression_kit.checking.trials import Trial
from regression_kit.language import as_prose, later, tr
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
# What may be done to one argument, by the kind of argument that it is done to.
ALTERATIONS: tuple[tuple[str, Callable[[Any], Any], str, str], ...] = (
    (
        "vector",
        np.sort,
        "sorted",
        later("You sort `{name}`. Keep its values in the order in which they are given."),
    ),
    (
        "count",
        lambda n: n + 1,
        "one-more",
        later("Your function works as if `{name}` were 1 higher than it is."),
    ),
    (
        "count",
        lambda n: n - 1,
        "one-less",
        later("Your function works as if `{name}` were 1 lower than it is."),
    ),
    (
        "number",
        lambda a: a**2,
        "argument-squared",
        later("Your function works with the square of `{name}` where `{name}` itself belongs."),
    ),
    (
        "number",
        lambda a: abs(a) ** 0.5,
        "argument-root",
        later("Your function works with the root of `{name}` where `{name}` itself belongs."),
    ),
)


def input_changes(exercise: Exercise, trials: Sequence[Trial]) -> Iterator[InputChange]:
    """Yield swapped arguments, one typed for another or altered, and samples that are lost."""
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
    if len(samples) > 1 and all(kinds[i] == {1} for i in samples):
        message = tr("You sort each array on its own, so the samples lose their pairs.")
        yield InputChange(partial(_altered, samples, np.sort), (Finding("sorted", message),))
    for (i, name), (role, change, key, message) in product(enumerate(names), ALTERATIONS):
        if all(_role(trial.arguments[i]) == role for trial in trials):
            yield InputChange(
                partial(_altered, [i], change), (Finding(key, tr(message, name=name)),)
            )


def _role(argument: Any) -> str:
    if isinstance(argument, Real):
        return "count" if isinstance(argument, Integral) else "number"
    return "vector" if _kind(argument) == 1 else ""


def _altered(positions: list[int], change: Callable[[Any], Any], arguments: Arguments) -> Arguments:
    return tuple(change(value) if i in positions else value for i, value in enumerate(arguments))


def _kind(argument: Any) -> int | None:
    """Return how many axes an array or a number has."""
    return getattr(argument, "ndim", 0) if isinstance(argument, np.ndarray | Real) else None


def _moved(sources: dict[int, int], arguments: Arguments) -> Arguments:
    return tuple(arguments[sources.get(i, i)] for i in range(len(arguments)))


def _cut(samples: list[int], rows: slice, arguments: Arguments) -> Arguments:
    return tuple(value[rows] if i in samples else value for i, value in enumerate(arguments))


TRANSPOSED = later("The rows and columns of your `{name}` are swapped: it is transposed.")
COLUMN = later(
    "Your `{name}` has an axis too many, of length 1, as a column (N, 1) has. Take that axis out."
)
# Each gives None for an array that it does not apply to.
LAYOUTS: tuple[tuple[Callable[[Array], Any], str, str], ...] = (
    (lambda a: a.T if a.ndim > 1 else None, "shape", TRANSPOSED),
    (
        lambda a: a[..., ::-1] if a.ndim else None,
        "reversed",
        later("Your `{name}` runs in the reverse order."),
    ),
    (lambda a: a[..., None], "shape", COLUMN),
    (
        lambda a: a[None],
        "shape",
        later(
            "Your `{name}` has an axis too many, of length 1, as a row (1, N) has. Take that axis "
            "out."
        ),
    ),
    (
        lambda a: None if a.ndim else a[None, None],
        "shape",
        later("Your `{name}` is a 1 × 1 matrix. Take its one entry out of the array."),
    ),
    (
        lambda a: a.ravel() if a.ndim > 1 else None,
        "flattened",
        later("Your `{name}` is flattened into one long vector. It needs its rows and columns."),
    ),
    (
        lambda a: a.T.reshape(a.shape) if a.ndim > 1 else None,
        "reshaped",
        later(
            "The entries of your `{name}` are in the wrong places. `reshape` refills an array row "
            "by row. To turn rows into columns, use `.T`."
        ),
    ),
    (
        lambda a: a[1:] if a.ndim else None,
        "incomplete",
        later("The first entry or row of your `{name}` is missing. Positions count from 0."),
    ),
    (
        lambda a: a[:-1] if a.ndim else None,
        "incomplete",
        later(
            "The last entry or row of your `{name}` is missing. A range or a slice already stops "
            "one short of its end."
        ),
    ),
    (
        lambda a: a[:, :-1] if a.ndim > 1 else None,
        "incomplete",
        later(
            "The last column of your `{name}` is missing. A range or a slice already stops one "
            "short of its end."
        ),
    ),
    (
        lambda a: a[0, ...] if a.ndim and len(a) else None,
        "only-first",
        later("You return only the first entry or row of `{name}`. Is `return` inside a loop?"),
    ),
    (
        lambda a: a[-1, ...] if a.ndim and len(a) else None,
        "only-last",
        later(
            "You return only the last entry or row of `{name}`. Does each turn of a loop "
            "overwrite the one before?"
        ),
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
        laid_out = _laid_out(value, self.layout)
        return (value if laid_out is None else laid_out) * _factor(self.factor, N)


def _laid_out(value: Array, layout: int | None) -> Any:
    return value if layout is None else LAYOUTS[layout][0](value)


@cache
def _layouts(shape: tuple[int, ...], wanted: tuple[int, ...]) -> list[int | None]:
    """Return the layouts that turn one shape into another."""
    blank = np.broadcast_to(0.0, shape)
    results = {layout: _laid_out(blank, layout) for layout in (None, *range(len(LAYOUTS)))}
    return [layout for layout, a in results.items() if a is not None and a.shape == wanted]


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


def _telling_place(value: Array) -> int:
    """Return where the smallest of the large entries is. The very largest is often a plain 1."""
    sizes = np.abs(value)
    return int(np.where(sizes >= sizes.max() / 10, sizes, np.inf).argmin())


class OutputSearch:
    """Finds the changes that turn given values into those that a student returned for one input."""

    def __init__(self, exercise: Exercise, got: Values, N: int, slack: float) -> None:
        self.names, self.got, self.slack = exercise.numbers, got, slack
        self.factors = [(factor, _factor(factor, N)) for factor in FACTORS]
        self.orders = list(permutations(range(len(got)))) if len(got) < 5 else [range(len(got))]
        # One entry of each value is enough to find a factor. All are compared afterwards.
        self.places = [_telling_place(value) if value.size else None for value in got]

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
        for layout in _layouts(value.shape, got.shape):
            a = 0.0 if place is None else got.item(place)
            b = 0.0 if place is None else _laid_out(value, layout).item(place)
            for factor, size in self.factors if abs(a) > 1e-9 else self.factors[:1]:
                if abs(a - size * b) <= 1e-4 * abs(a) + 1e-9 + self.slack:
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
        advice = tr("N is the number of samples: look at each sum and each mean.")
        message = as_prose([message, advice])
    return Finding("factor", message)
