"""Compare and describe what functions return."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from helpers.exercises.running import Run
from helpers.exercises.spec import Arguments, Exercise
from regression_kit.solvers.inputs import Array

Values = list[Array]


@dataclass(frozen=True)
class Trial:
    """One input, what the student's function did with it, and what it should have returned."""

    arguments: Arguments
    run: Run
    got: Values | None
    expected: Values

    @property
    def finite(self) -> bool:
        return self.got is not None and all(np.isfinite(value).all() for value in self.got)

    @property
    def well_formed(self) -> bool:
        return self.finite and shapes(self.got or []) == shapes(self.expected)

    @property
    def usable(self) -> bool:
        """Whether later cells can go on from this result. A matrix must be fit to solve with."""
        if self.run.changed or not (self.got and self.well_formed):
            return False
        if len(self.got) > 1 or self.got[0].ndim < 2:
            return True
        is_rounded = np.asarray(self.run.result).dtype.kind == "i"
        rank = np.linalg.matrix_rank
        return not is_rounded and bool(rank(self.got[0]) >= rank(self.expected[0]))

    @property
    def gives_arrays(self) -> bool:
        parts = self.run.result if self.got and len(self.got) > 1 else [self.run.result]
        return all(type(part) is np.ndarray or np.isscalar(part) for part in parts)


def as_values(result: Any, count: int) -> Values | None:
    """Return a result as `count` float arrays, or None if it is not that."""
    try:
        parts = [np.asarray(part) for part in (result if count > 1 else [result])]
        if len(parts) != count or any(part.dtype.kind in "bUS" for part in parts):
            return None
        parts = [np.real_if_close(part) for part in parts]
        if any(part.dtype.kind == "c" for part in parts) or result is None:
            return None
        return [part.astype(float) for part in parts]
    except (TypeError, ValueError, OverflowError):
        return None


def same(got: Values | None, expected: Values | None, tolerance: float) -> bool:
    """Whether the shapes are equal, and the values to within `tolerance` of the largest."""
    if got is None or expected is None or shapes(got) != shapes(expected):
        return False
    for a, b in zip(got, expected, strict=True):
        # Columns of powers differ greatly in size, so each column has a scale of its own.
        sizes = np.where(np.isfinite(b), np.abs(b), 0)
        scale = sizes.max(axis=0 if b.ndim == 2 else None, initial=0)
        close = (np.abs(a - b) <= tolerance * scale + 1e-10) | (a == b)
        if not (close | (np.isnan(a) & np.isnan(b))).all():
            return False
    return True


def shapes(values: Values) -> list[tuple[int, ...]]:
    return [value.shape for value in values]


def shape_in_words(value: Array) -> str:
    return f"an array of shape {value.shape}" if value.ndim else "a single number"


def shown(value: Any) -> str:
    """Return a short, plain text for an argument or a result."""
    if isinstance(value, Path) or (isinstance(value, str) and value.endswith(".csv")):
        return "a file with the lines " + " | ".join(Path(value).read_text("utf-8").splitlines())
    if isinstance(value, np.random.Generator):
        return "a random Generator"
    if callable(value):
        return inspect.getdoc(value) or "a function"
    number = "{:.7g}".format
    text = np.array2string(
        np.asarray(value), separator=", ", threshold=40, formatter={"float_kind": number}
    )
    return " ".join(text.split())


def argument_names(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.reference).parameters)


def example(exercise: Exercise, trial: Trial) -> str:
    """Return an input, the student's result and the expected one, a line each."""
    given = zip(argument_names(exercise), trial.arguments, strict=True)
    lines = ["For this input:", *(f"    {name} = {shown(value)}" for name, value in given)]
    for label, values in (
        ("your result is", trial.got or []),
        ("the expected one is", trial.expected),
    ):
        named = zip(exercise.returns, values, strict=True)
        lines += [label, *(f"    {name} = {shown(value)}" for name, value in named)]
    return "\n".join(lines)
