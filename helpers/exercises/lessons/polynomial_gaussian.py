"""Lesson 4: the Gaussian basis."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.solvers.inputs import Array

CARET = ErrorSlip("caret", "In Python `^` is not a power. Powers are written `**`.", r"xor|for \^")
WHOLE_NUMBERS = (
    "Your values went through an integer type, which cuts off fractions and overflows at high "
    "powers. Keep them as floats: look for an int dtype, or an array first filled with integers."
)


def _bumps(rng: np.random.Generator) -> list[Arguments]:
    tiny = np.array([0.0, 1, 3, 4]), np.array([1.0, 3]), np.array([1.0, 2])
    sizes = (7, 3), (19, 5), (3, 6), (8, 1), (5, 5)
    return [
        tiny,
        *(
            (rng.uniform(-1, 4, n), rng.uniform(0, 3, k), rng.uniform(0.6, 1.8, k))
            for n, k in sizes
        ),
    ]


def _bell(d: Array, s: Array) -> Array:
    return np.exp(-(d**2) / (2 * s**2))


def _shaped(key: str, message: str, bump: Callable[[Array, Array], Array]) -> Slip:
    """Return a slip in the bump, as a function of the distances x − μ and the widths σ."""
    return Slip(key, message, lambda x, mu, s: reference.design_matrix(bump(x[:, None] - mu, s)))


def _arranged(key: str, message: str, arrange: Callable[[Array], Array]) -> Slip:
    """Return a slip in what is done with the right bumps."""
    return Slip(key, message, lambda x, mu, s: arrange(_bell(x[:, None] - mu, s)))


_NOT_SQUARED = "The distance x − μ is not squared."
_ONE_WIDTH = "You use one width for all the bumps. Each centre has its own."
_BRACKETS = "Check your brackets: the squared distance is divided by all of 2σ², inside the exp."

GAUSSIAN_FEATURES = Exercise(
    reference.gaussian_features,
    returns=("Phi",),
    cases=_bumps,
    hints=(
        "Start with one centre and its width: that gives one column, with a value for each x.",
        "Go through the centres and widths in pairs, or subtract the row of centres from x as an "
        "(N, 1) column to get every distance at once.",
        "Square the distances, divide by 2σ² (in brackets), change the sign and take np.exp. Then "
        "put a column of ones in front.",
    ),
    slips=[
        _arranged("no-ones", "The bumps are right, but the ones before them are missing.", np.copy),
        _arranged(
            "ones-last",
            "The ones are in the last column. They come first, so that w₀ does.",
            lambda bumps: np.column_stack([bumps, np.ones(len(bumps))]),
        ),
        _arranged(
            "zeros-first",
            "The bumps are right, but your first column holds zeros. It should hold ones.",
            lambda bumps: np.insert(bumps, 0, 0.0, axis=1),
        ),
        _arranged(
            "ones-overwrite",
            "The ones take the place of the first bump. They need a column of their own.",
            lambda bumps: reference.design_matrix(bumps[:, 1:]),
        ),
        _shaped(
            "no-two",
            "Your bumps are too narrow: the 2 in the exponent's denominator is missing.",
            lambda d, s: _bell(d, s) ** 2,
        ),
        _shaped(
            "density",
            "You normalise each bump as a probability density. A basis function has height 1, and "
            "its weight sets the scale.",
            lambda d, s: _bell(d, s) / (s * np.sqrt(2 * np.pi)),
        ),
        _shaped(
            "variance",
            "You divide by σ where σ² belongs. `widths` holds σ, not its square.",
            lambda d, s: _bell(d, np.sqrt(s)),
        ),
        _shaped(
            "two-squared",
            "Your bumps are too wide: you square the 2 along with σ.",
            lambda d, s: np.exp(-((d / (2 * s)) ** 2)),
        ),
        _shaped("brackets", _BRACKETS, lambda d, s: _bell(d, 1 / s)),
        _shaped("brackets", _BRACKETS, lambda d, s: np.exp(-(d**2)) / (2 * s**2)),
        _shaped(
            "sign",
            "Your values grow away from the centre. The exponent needs a minus sign, outside the "
            "square.",
            lambda d, s: 1 / _bell(d, s),
        ),
        _shaped("not-squared", _NOT_SQUARED, lambda d, s: np.exp(-d / (2 * s**2))),
        _shaped("not-squared", _NOT_SQUARED, lambda d, s: np.exp(-abs(d) / (2 * s**2))),
        _shaped(
            "no-exp",
            "You return the exponents: the exp is missing.",
            lambda d, s: -((d / s) ** 2) / 2,
        ),
        _shaped("no-width", "Your bumps ignore `widths`.", lambda d, s: _bell(d, s**0)),
        _shaped("one-width", _ONE_WIDTH, lambda d, s: _bell(d, s[0])),
        _shaped("one-width", _ONE_WIDTH, lambda d, s: _bell(d, s.mean())),
        _shaped("integers", WHOLE_NUMBERS, lambda d, s: np.trunc(_bell(d, s))),
        CARET,
        ErrorSlip(
            "no-column",
            "Two shapes do not fit together. For every pair of an x and a centre, x has to be a "
            "column (N, 1), while the centres and the widths stay rows.",
            "could not be broadcast together",
        ),
    ],
)
