"""Lesson 4: polynomials, and the list of its exercises. The others are beside this module."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.polynomial_degree import BEST_DEGREE
from helpers.exercises.lessons.polynomial_gaussian import CARET, GAUSSIAN_FEATURES, WHOLE_NUMBERS
from helpers.exercises.lessons.polynomial_loocv import LOOCV_ERROR
from helpers.exercises.lessons.small_ridge import narrow_line, small_ridges
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip
from regression_kit.solvers.inputs import Array


def _powers(x: Array, first: int, last: int) -> Array:
    return np.power.outer(x, np.arange(first, last + 1))


def _least_squares(Phi: Array, y: Array) -> Array:
    return np.asarray(np.linalg.lstsq(Phi, y, rcond=None)[0], dtype=np.float64)


def _also_failing_at_zero(key: str, message: str, imitation: Function) -> list[Slip]:
    """Return a slip that leaves nothing at degree 0, where some ways to write it raise an error."""

    def failing(*arguments: Any) -> Array:
        if arguments[-1] == 0:
            raise ValueError("no columns")
        return imitation(*arguments)

    slip = Slip(key, message, imitation)
    return [slip, replace(slip, imitation=failing)]


def _inputs(rng: np.random.Generator) -> list[Arguments]:
    years = np.array([1990.0, 2005.0, 2024.0])  # their sixth powers overflow 64-bit integers
    return [
        (np.array([2.0, -3.0, 0.5, 0.0]), 2),
        *((rng.uniform(-1.5, 2.5, n), M) for n, M in ((7, 4), (23, 1), (5, 0), (4, 8), (1, 3))),
        (years, 6),
    ]


POLYNOMIAL_FEATURES = Exercise(
    reference.polynomial_features,
    returns=("Phi",),
    cases=_inputs,
    hints=(
        "Φ has a row for each sample and a column for each power. Which power gives the ones?",
        "Column j is the whole array x to the power j, for j = 0, 1, …, degree. Count them.",
        "Make the degree + 1 columns and put them side by side (see np.column_stack), or raise x "
        "as an (N, 1) column to a row of exponents.",
    ),
    slips=[
        *_also_failing_at_zero(
            "one-short",
            "The highest power is missing. Degree M has M + 1 columns, and a range stops one "
            "short of its end.",
            lambda x, M: _powers(x, 0, M - 1),
        ),
        *_also_failing_at_zero(
            "no-ones",
            "The column of ones is missing. It is the power 0, and carries w₀.",
            lambda x, M: _powers(x, 1, M),
        ),
        Slip(
            "one-extra",
            "There is one power too many. The last column is x to the power `degree`.",
            lambda x, M: _powers(x, 0, M + 1),
        ),
        Slip(
            "from-one",
            "Every power is one too high. The first column is the power 0: the ones.",
            lambda x, M: _powers(x, 1, M + 1),
        ),
        Slip(
            "descending",
            "Your powers run from the highest down, as np.vander's do by default. The ones come "
            "first.",
            lambda x, M: _powers(x, 0, M)[:, ::-1],
        ),
        Slip(
            "ones-last",
            "The ones are in the last column. They come first, so that w₀ does.",
            lambda x, M: np.roll(_powers(x, 0, M), -1, axis=1),
        ),
        Slip(
            "zeros-first",
            "Your first column holds zeros. It should hold ones: the power 0.",
            lambda x, M: _powers(x, 0, M) * (np.arange(M + 1) > 0),
        ),
        Slip(
            "last-unfilled",
            "Your last column was never filled in. A range stops one short of its end.",
            test=lambda got, x, M: (
                got[0].shape == (len(x), M + 1)
                and np.allclose(got[0][:, :-1], _powers(x, 0, M - 1))
                and set(got[0][:, -1]) in ({0}, {1})
            ),
        ),
        Slip(
            "multiplied",
            "You multiply x by 0, 1, 2, … where you should raise it to those powers.",
            lambda x, M: np.outer(x, np.arange(M + 1)),
        ),
        Slip(
            "same-power",
            "Every column has the same power. The exponent should go up from column to column.",
            lambda x, M: np.tile(_powers(x, M, M), M + 1),
        ),
        Slip("integers", WHOLE_NUMBERS, lambda x, M: _powers(x.astype(int), 0, M)),
        Slip(
            "integers",
            WHOLE_NUMBERS,
            test=lambda got, x, M: (
                got[0].shape == (len(x), M + 1)
                and np.array_equal(got[0][:, :3], np.trunc(_powers(x, 0, min(M, 2))))
                and np.array_equal(got[0], np.trunc(got[0]))
            ),
        ),
        CARET,
        ErrorSlip(
            "no-column",
            "x is (N,), so NumPy tries to pair it off with the exponents one by one. To get every "
            "pair, x has to be a column.",
            "could not be broadcast together",
        ),
    ],
)


def _curves(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = [(np.array([0.0, 1, 2, 4]), np.array([1.0, 0, 3, 5]), 2)]
    for n, M in ((9, 1), (17, 3), (31, 4), (6, 0)):
        x = rng.uniform(-1.2, 1.9, n)
        cases.append((x, 2 + np.exp(x) - x**2 + rng.normal(0, 0.5, n), M))
    return [
        *cases,
        (np.array([1.5, -1, 0.5, 2, 0.5, -0.2]), rng.normal(1, 2, 6), 3),
        (*narrow_line(rng), 1),
    ]


def _from_normal_equation(formula: Callable[[Array, Array], Array]) -> Function:
    """Return an imitation that combines ΦᵀΦ and Φᵀy by `formula`."""

    def imitation(x: Array, y: Array, M: int) -> Array:
        Phi = _powers(x, 0, M)
        return formula(Phi.T @ Phi, Phi.T @ y)

    return imitation


FIT_POLYNOMIAL = Exercise(
    reference.fit_polynomial,
    returns=("w",),
    cases=_curves,
    hints=(
        "Nothing new is needed. Once x has become Φ, this is lesson 3's problem.",
        "Your `polynomial_features` makes Φ, and the supplied `solve_normal` solves ΦᵀΦw = Φᵀy.",
    ),
    slips=[
        *small_ridges(lambda solver, x, y, M: solver(_powers(x, 0, M), y)),
        Slip(
            "descending",
            "Your weights run from the highest power down, as np.polyfit's do. w₀ comes first.",
            lambda x, y, M: _least_squares(_powers(x, 0, M), y)[::-1],
        ),
        *_also_failing_at_zero(
            "one-short",
            "You fit one degree too low. Degree M has M + 1 weights.",
            lambda x, y, M: _least_squares(_powers(x, 0, M - 1), y),
        ),
        *_also_failing_at_zero(
            "no-ones",
            "Your model has no w₀: the column of ones is missing from Φ.",
            lambda x, y, M: _least_squares(_powers(x, 1, M), y),
        ),
        Slip(
            "one-extra",
            "You fit one degree too high. `polynomial_features` already counts the ones.",
            lambda x, y, M: _least_squares(_powers(x, 0, M + 1), y),
        ),
        Slip(
            "swapped",
            "You fit x as a polynomial in y. The powers are those of x, and y is the target.",
            lambda x, y, M: _least_squares(_powers(y, 0, M), x),
        ),
        Slip(
            "predictions",
            "You return the N fitted values Φw. Return the weights w themselves.",
            lambda x, y, M: _powers(x, 0, M) @ _least_squares(_powers(x, 0, M), y),
        ),
        Slip(
            "reciprocal",
            "`1 / A` and `A ** -1` invert each entry, which is not the inverse of a matrix. Solve "
            "the normal equation.",
            _from_normal_equation(lambda gram, right: (1 / gram) @ right),
        ),
        Slip(
            "no-inverse",
            "You multiply by ΦᵀΦ. The normal equation ΦᵀΦw = Φᵀy has to be solved for w.",
            _from_normal_equation(lambda gram, right: gram @ right),
        ),
        Slip(
            "elementwise",
            "`*` multiplies entry by entry, so your result is a matrix. A matrix product is `@`.",
            _from_normal_equation(lambda gram, right: np.linalg.inv(gram) * right),
        ),
        Slip(
            "rescaled",
            "Your weights belong to a rescaled x, as those of NumPy's Polynomial.fit do until "
            "they are converted. Return the weights of the powers of x itself.",
            lambda x, y, M: _least_squares(_powers(2 * (x - x.min()) / np.ptp(x) - 1, 0, M), y),
        ),
        ErrorSlip(
            "not-square",
            "Φ has more rows than columns, so it has no inverse. The square matrix in the normal "
            "equation is ΦᵀΦ.",
            "must be square",
        ),
        ErrorSlip(
            "ones-twice",
            "Your design matrix has dependent columns. Did you add ones to a Φ that already has "
            "them, or form ΦΦᵀ in place of ΦᵀΦ?",
            "Singular matrix|dependent",
        ),
    ],
)


EXERCISES = (POLYNOMIAL_FEATURES, FIT_POLYNOMIAL, GAUSSIAN_FEATURES, LOOCV_ERROR, BEST_DEGREE)
