"""Choosing a degree by LOOCV."""

from collections.abc import Iterable, Sequence

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.polynomial import SIZES
from regression_kit.exercises.polynomial.loocv_error import left_out_misses
from regression_kit.solvers.inputs import Array


def best_degree(x: Array, y: Array, degrees: Iterable[int]) -> int:
    """Return the entry of `degrees` whose polynomial has the lowest LOOCV error."""
    degrees = list(degrees)
    return degrees[int(_errors(2 * (x - x.min()) / np.ptp(x) - 1, y, degrees).argmin())]


def _choices(rng: np.random.Generator) -> list[Arguments]:
    """The fixed points are such that no two slips choose alike. Each winner leads by half."""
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
    cases = [(np.array(x, float), np.array(y, float), degrees) for x, y, degrees in points]
    while len(cases) < len(points) + 4:
        x, degrees = rng.uniform(-1.5, 1.5, 9), rng.permutation(5)[:3].tolist()
        y = np.polyval(rng.normal(0, 2, rng.choice(degrees) + 1), x) + rng.normal(0, 0.3, 9)
        lowest, second = np.sort(_errors(x, y, degrees))[:2]
        if second > 2 * lowest:
            cases.append((x, y, degrees))
    return list(cases)


def _misses(x: Array, y: Array, degrees: Iterable[int]) -> Array:
    return np.array([left_out_misses(np.vander(x, M + 1), y) for M in degrees])


def _errors(x: Array, y: Array, degrees: Iterable[int]) -> Array:
    return np.mean(_misses(x, y, degrees) ** 2, axis=1)


def _below_a_guess(got: Values, x: Array, y: Array, degrees: Sequence[int]) -> bool:
    return got[0].ndim == 0 and _errors(x, y, degrees).min() > 1e6


EXERCISE = Exercise(
    best_degree,
    returns=("degree",),
    cases=_choices,
    hints=(
        "Each entry of `degrees` gives a design matrix, and each design matrix one LOOCV error. "
        "You have written both steps.",
        "Collect the errors in the order of `degrees`. np.argmin says where the smallest is.",
        "That is a position, not yet a degree. Look it up in `degrees`.",
    ),
    sizes=SIZES,
    steps={
        "tried": lambda degrees: list(degrees),
        "scored": lambda tried: tried,
        "misses": lambda x, y, scored: _misses(x, y, scored),
        "errors": lambda misses: np.mean(misses**2, axis=1),
        "position": lambda errors: errors.argmin(),
        "result": lambda tried, position: tried[position],
    },
    slips=[
        Slip(
            "position",
            "You return a position in `degrees`, not the degree that stands there. They differ "
            "unless the degrees are 0, 1, 2, …",
            result=[
                lambda position: position,
                lambda position: position + 1,
                lambda position, degrees: position + degrees[0],
            ],
        ),
        Slip(
            "maximum",
            "You choose the degree with the largest LOOCV error. The best has the smallest.",
            position=lambda errors: errors.argmax(),
        ),
        Slip(
            "training-error",
            "You always choose the highest degree, as the training error does. Compare the "
            "degrees by their LOOCV errors.",
            position=lambda tried: np.argmax(tried),
        ),
        Slip(
            "lowest-degree",
            "You always choose the lowest degree. Compare the errors, not the degrees.",
            result=lambda degrees: min(degrees),
        ),
        Slip(
            "error-value",
            "You return an error. Return the degree that has it.",
            result=lambda errors, position: errors[position],
        ),
        Slip(
            "shape",
            "You return errors. Return only the degree that has the lowest.",
            result=[
                lambda errors: errors,
                lambda tried, errors, position: (tried[position], errors[position]),
                lambda tried, errors, position: (errors[position], tried[position]),
            ],
        ),
        Slip(
            "first",
            "You always return the first entry. Is `return` inside the loop, or does every turn "
            "use the same design matrix?",
            position=lambda: 0,
        ),
        Slip(
            "last",
            "You always return the last entry. Do you return the loop's variable, or forget to "
            "update the lowest error so far?",
            result=lambda degrees: degrees[-1],
            position=lambda errors: len(errors) - 1,
        ),
        Slip(
            "off-by-one",
            "Your degree is one out. An entry of `degrees` is the degree itself: add nothing to "
            "it.",
            result=[lambda result: result + 1, lambda result: result - 1],
        ),
        Slip(
            "zero-skipped",
            "You never choose degree 0. It is a fair candidate, and `if not degree` treats it as "
            "nothing.",
            errors=lambda errors, tried: np.where(np.equal(tried, 0), np.inf, errors),
        ),
        Slip(
            "first-skipped",
            "You never try the first entry of `degrees`. Try them all.",
            tried=lambda degrees: list(degrees)[1:],
        ),
        Slip(
            "last-skipped",
            "You never try the last entry of `degrees`. Try them all.",
            tried=lambda degrees: list(degrees)[:-1],
        ),
        Slip(
            "rounded",
            "You round the errors before you compare them, so small ones all tie.",
            errors=lambda errors: errors.round(3),
        ),
        Slip(
            "first-dip",
            "You stop as soon as the error rises. It can zigzag and fall again, so try them all.",
            position=lambda errors: np.argmax(np.r_[np.diff(errors) > 0, True]),
        ),
        Slip(
            "neighbours",
            "You compare each error with the one before. Compare it with the lowest so far.",
            position=lambda errors: np.flatnonzero(np.r_[True, np.diff(errors) < 0])[-1],
        ),
        Slip(
            "own-range",
            "You try a range of your own. Try exactly the entries of `degrees`, which may skip.",
            tried=[
                lambda degrees: range(len(degrees)),
                lambda degrees: range(max(degrees) + 1),
                lambda degrees: range(1, max(degrees) + 1),
                lambda degrees: range(min(degrees), max(degrees) + 1),
            ],
            scored=lambda tried: range(len(tried)),
        ),
        Slip(
            "sorted",
            "Your errors are in the order of the sorted degrees, but `degrees` need not be sorted. "
            "Keep one order for both.",
            scored=lambda scored: sorted(scored),
        ),
        Slip(
            "absolute",
            "You compare the mean sizes of the misses. LOOCV averages their squares.",
            errors=lambda misses: abs(misses).mean(axis=1),
        ),
        Slip(
            "one-short",
            "Each degree is scored with one power too few. Degree M has M + 1 columns.",
            scored=lambda scored: [M - 1 for M in scored],
        ),
        Slip(
            "one-extra",
            "Each degree is scored with one power too many. Degree M has M + 1 columns.",
            scored=lambda scored: [M + 1 for M in scored],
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
