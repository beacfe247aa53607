"""Lesson 4: choosing a degree by LOOCV."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.polynomial_loocv import Folds
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.solvers.inputs import Array

Degrees = Any  # a list, a range or an array


def _choices(_: np.random.Generator) -> list[Arguments]:
    """The points are fixed, so that each winner leads by half and no two slips choose alike."""
    points = [
        ([-2, -1, 0, 1, 3], [5, 1, 1, 2, 9], [1, 2, 3]),
        (
            [0.3, -0.9, 0.7, 1.1, 0.6, 1.6, -1.1],
            [-0.6, 0.3, -1.6, -1.7, -1.0, -2.2, 0.3],
            np.array([4, 2, 1]),
        ),
        (  # the error rises before it falls
            [1.5, -0.7, 0.6, -1.2, 1.3, 0.0, -0.5, 1.6, -0.9],
            [9.3, 3.5, 4.2, -2.7, 8.3, 4.8, 4.2, 9.8, 1.1],
            range(1, 5),
        ),
        (  # every error is in the millions, and a degree that is not offered would win
            [1.2, 1.1, -0.3, 1.3, 0.3, -0.7, -0.4, 0.4],
            [-12404, -4844, 20758, -13085, 15430, 15064, 18003, 13474],
            [1, 4, 0],
        ),
        (  # the constant wins on squared misses, but not on absolute ones
            [-0.5, 1.0, -0.4, -0.7, -0.2, 0.2],
            [-0.2, 0.4, -0.7, 0.1, -0.7, -0.6],
            [0, 2, 1],
        ),
        (  # the constant, listed first, wins either way
            [-1.0, -0.6, -0.1, 0.3, 0.8, 1.0],
            [0.011, 0.009, 0.012, 0.008, 0.012, 0.009],
            [0, 3, 2],
        ),
        (  # every error rounds to 0
            [-1.0, -0.5, 0.1, 0.4, 0.9, 1.2],
            [0.0101, 0.0023, 0.0003, 0.0015, 0.0083, 0.0142],
            [1, 2, 0],
        ),
        ([-2, -1, 0, 2, 3], [6, 2, 1, 4, 10], [2, 1, 0]),
    ]
    return [(np.array(x, float), np.array(y, float), degrees) for x, y, degrees in points]


def _misses(x: Array, y: Array, degrees: Degrees) -> Array:
    return np.array([Folds(np.vander(x, M + 1), y).r for M in degrees])


def _errors(x: Array, y: Array, degrees: Degrees) -> Array:
    return np.mean(_misses(x, y, degrees) ** 2, axis=1)


def _picking(key: str, message: str, pick: Callable[[Degrees, Array], Any]) -> Slip:
    """Return a slip in what is made of the degrees and their right errors."""
    return Slip(key, message, lambda x, y, degrees: pick(degrees, _errors(x, y, degrees)))


def _first_dip(degrees: Degrees, errors: Array) -> int:
    return degrees[np.argmax(np.r_[np.diff(errors) > 0, True])]


def _fills_the_gaps(x: Array, y: Array, degrees: Degrees) -> int:
    return min(degrees) + int(_errors(x, y, range(min(degrees), max(degrees) + 1)).argmin())


def _below_a_guess(got: list[Array], x: Array, y: Array, degrees: Degrees) -> bool:
    return got[0].ndim == 0 and _errors(x, y, degrees).min() > 1e6


_POSITION = (
    "You return a position in `degrees`, not the degree that stands there. They differ unless "
    "the degrees are 0, 1, 2, …"
)
_OWN_RANGE = "You try a range of your own. Try exactly the entries of `degrees`, which may skip."

BEST_DEGREE = Exercise(
    reference.best_degree,
    returns=("degree",),
    cases=_choices,
    hints=(
        "Each entry of `degrees` gives a design matrix, and each design matrix one LOOCV error. "
        "You have written both steps.",
        "Collect the errors in the order of `degrees`. np.argmin says where the smallest is.",
        "That is a position, not yet a degree. Look it up in `degrees`.",
    ),
    slips=[
        _picking("position", _POSITION, lambda degrees, errors: errors.argmin()),
        _picking("position", _POSITION, lambda degrees, errors: errors.argmin() + 1),
        _picking("position", _POSITION, lambda degrees, errors: errors.argmin() + degrees[0]),
        _picking(
            "maximum",
            "You choose the degree with the largest LOOCV error. The best has the smallest.",
            lambda degrees, errors: degrees[errors.argmax()],
        ),
        _picking(
            "training-error",
            "You always choose the highest degree, as the training error does. Compare the degrees "
            "by their LOOCV errors.",
            lambda degrees, errors: max(degrees),
        ),
        _picking(
            "lowest-degree",
            "You always choose the lowest degree. Compare the errors, not the degrees.",
            lambda degrees, errors: min(degrees),
        ),
        _picking(
            "error-value",
            "You return the lowest error. Return the degree that has it.",
            lambda degrees, errors: errors.min(),
        ),
        _picking(
            "first",
            "You always return the first entry. Is `return` inside the loop, or does every turn "
            "use the same design matrix?",
            lambda degrees, errors: degrees[0],
        ),
        _picking(
            "last",
            "You always return the last entry. Do you return the loop's variable, or forget to "
            "update the lowest error so far?",
            lambda degrees, errors: degrees[-1],
        ),
        _picking(
            "zero-skipped",
            "You never choose degree 0. It is a fair candidate, and `if not degree` treats it as "
            "nothing.",
            lambda degrees, errors: degrees[
                np.where(np.equal(degrees, 0), np.inf, errors).argmin()
            ],
        ),
        _picking(
            "first-skipped",
            "You never try the first entry of `degrees`. Try them all.",
            lambda degrees, errors: degrees[1 + errors[1:].argmin()],
        ),
        _picking(
            "rounded",
            "You round the errors before you compare them, so small ones all tie.",
            lambda degrees, errors: degrees[errors.round(3).argmin()],
        ),
        _picking(
            "first-dip",
            "You stop as soon as the error rises. It can zigzag and fall again, so try them all.",
            _first_dip,
        ),
        Slip(
            "own-range",
            _OWN_RANGE,
            lambda x, y, degrees: _errors(x, y, range(len(degrees))).argmin(),
        ),
        Slip(
            "own-range",
            _OWN_RANGE,
            lambda x, y, degrees: _errors(x, y, range(max(degrees) + 1)).argmin(),
        ),
        Slip(
            "own-range",
            _OWN_RANGE,
            lambda x, y, degrees: degrees[_errors(x, y, range(len(degrees))).argmin()],
        ),
        Slip("own-range", _OWN_RANGE, _fills_the_gaps),
        Slip(
            "absolute",
            "You compare the mean sizes of the misses. LOOCV averages their squares.",
            lambda x, y, degrees: degrees[abs(_misses(x, y, degrees)).mean(axis=1).argmin()],
        ),
        Slip(
            "one-short",
            "Each degree is scored with one power too few. Degree M has M + 1 columns.",
            lambda x, y, degrees: degrees[_errors(x, y, [M - 1 for M in degrees]).argmin()],
        ),
        Slip(
            "starting-value",
            "Your choice is wrong only when every error is large. If you start from a guess at "
            "the lowest error, it must be above any real one: use infinity.",
            test=_below_a_guess,
        ),
        ErrorSlip(
            "never-chosen",
            "A variable is used before it is set. If no degree beats your starting value for the "
            "lowest error, none is ever chosen: start from infinity.",
            "UnboundLocalError",
        ),
        ErrorSlip(
            "container",
            "`degrees` may be a list, a range or an array, and your code suits only one of them. "
            "All three can be looped over, and indexed by one position.",
            "has no attribute '(index|sort|copy|shape|size)'|indices must be integers|"
            "only integer scalar arrays",
        ),
    ],
)
