"""Lesson 1: a line by least squares."""

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons import line_slips, line_split
from helpers.exercises.spec import Arguments, Exercise, Function, Slip

FITS = ("fit_line", "fit_line_moments", "fit_line_correlation")


def _lines(rng: np.random.Generator) -> list[Arguments]:
    """Rising and falling, on both sides of zero, unsorted, and once with repeated x."""
    cases = [(np.array([1.0, 2.0, 4.0, 5.0]), np.array([3.0, 2.0, 7.0, 8.0]))]
    for x, w0, w1 in (
        (rng.normal(3, 2, 7), 4, -1.7),
        (rng.normal(-6, 3, 23), -2, 0.6),
        (rng.integers(2, 9, 58) / 4, 30, -8.5),
    ):
        cases.append((x, w0 + w1 * x + rng.normal(0, 1.5, len(x))))
    return list(cases)


def _predictions(rng: np.random.Generator) -> list[Arguments]:
    tiny = np.array([1.0, 4.0, 2.0, 6.0]), np.array([2.0, 1.0, 0.0, 2.0])
    sizes = ((7, 2.0), (23, 0.1), (58, 30.0))
    return [tiny, *((rng.normal(3 * s, s, n), rng.normal(4 * s, s, n)) for n, s in sizes)]


def _samples(n: int) -> Arguments:
    x = np.linspace(1, 4, n)
    return x, x**2


def _fit(function: Function, *hints: str) -> Exercise:
    """The three fits have the same result, so a slip in any form can turn up in each."""
    return Exercise(
        function,
        returns=("w0", "w1"),
        cases=_lines,
        hints=hints,
        slips=line_slips.SLIPS,
        no_loops=_samples,
        twins=tuple(name for name in FITS if name != function.__name__),
    )


SPLIT = Exercise(
    reference.split,
    returns=("x_train", "x_test", "y_train", "y_test"),
    cases=line_split.cases,
    hints=(
        "Choose positions, not values. If the same positions are taken from x and from y, "
        "every pair stays together.",
        "`rng.permutation(n)` gives the whole numbers from 0 to n − 1 in a random order, and an "
        "array can be indexed with an array of positions.",
        "Shuffle the positions once. Slice off the first n_test of them for testing and keep the "
        "rest for training. Then index x, and y, with each of the two slices.",
    ),
    slips=line_split.SLIPS,
    properties=line_split.properties,
)

FIT_LINE = _fit(
    reference.fit_line,
    "Find the slope first, since the intercept needs it. Both start from the means of x and y.",
    "An array minus a number is an array: one subtraction gives all the deviations xᵢ − x̄. "
    "Keep the means too, for the intercept.",
    "Multiply the two arrays of deviations and add up the products. Divide by the sum of the "
    "squared deviations of x: that is w₁. Then w₀ = ȳ − w₁x̄.",
)

FIT_LINE_MOMENTS = _fit(
    reference.fit_line_moments,
    "Give a name to each of five numbers: N, Σx, Σy, Σxy and Σx². The rest is arithmetic.",
    "Σx² squares first and then adds; (Σx)² adds first and then squares. The slope needs both.",
    "The numerator is NΣxy − ΣxΣy and the denominator is NΣx² − (Σx)², each in brackets of its "
    "own. For w₀, take w₁Σx from Σy and divide the whole by N.",
)

FIT_LINE_CORRELATION = _fit(
    reference.fit_line_correlation,
    "You need three numbers: r, the standard deviation of x, and that of y.",
    "`np.corrcoef` returns a 2 × 2 matrix. Its diagonal holds ones, and r is off the diagonal. "
    "`np.std` gives a standard deviation.",
    "A slope is in units of y per unit of x, so multiply r by y's standard deviation and divide "
    "by x's. Then w₀ = ȳ − w₁x̄, as before.",
)

MSE = Exercise(
    reference.mse,
    returns=("mse",),
    cases=_predictions,
    hints=(
        "Start from the residuals: one subtraction gives all N of them.",
        "Read the name backwards: take the errors, square each, then take the mean. There is no "
        "½ and no square root.",
    ),
    no_loops=_samples,
    slips=[
        Slip(
            "sum",
            "Your value is a sum: it grows with the number of samples. The MSE is an average.",
            lambda y, y_hat: np.sum((y - y_hat) ** 2),
        ),
        Slip(
            "half",
            "Your value is half the MSE. The ½ belongs to E, where it tidies the derivatives.",
            lambda y, y_hat: np.mean((y - y_hat) ** 2) / 2,
        ),
        Slip(
            "half-sum",
            "That is E, half the sum of squares. The MSE is an average, and has no ½.",
            lambda y, y_hat: np.sum((y - y_hat) ** 2) / 2,
        ),
        Slip(
            "root",
            "That is the RMSE, the square root of the MSE. Stop one step earlier.",
            lambda y, y_hat: np.sqrt(np.mean((y - y_hat) ** 2)),
        ),
        line_slips.any_of(
            "norm",
            "You use the length of the residual vector, which has a square root in it. The MSE "
            "is the average of the squares, with no root.",
            lambda y, y_hat: np.linalg.norm(y - y_hat) / np.array([1, len(y)]),
        ),
        line_slips.any_of(
            "absolute",
            "You use the absolute values of the residuals. The MSE uses their squares.",
            lambda y, y_hat: np.abs(y - y_hat).sum() / np.array([1, len(y)]),
        ),
        line_slips.any_of(
            "squared-mean",
            "You combine the residuals first and square afterwards. Square each residual before "
            "you average, so that none can cancel another.",
            lambda y, y_hat: np.outer(
                [np.mean(y - y_hat) ** 2, np.mean(np.abs(y - y_hat)) ** 2], [1, len(y)]
            ),
        ),
        line_slips.any_of(
            "no-square",
            "The residuals are not squared, so positive and negative ones cancel. In Python a "
            "power has two stars.",
            lambda y, y_hat: np.mean(y - y_hat) * np.array([1, -1, 2, -2]),
        ),
        line_slips.any_of(
            "brackets",
            "The square is on y or ŷ, and not on their difference. Subtract first, in brackets.",
            lambda y, y_hat: [
                np.mean(y**2 - y_hat**2),
                np.mean(y_hat**2 - y**2),
                np.mean(y - y_hat**2),
                np.mean(y_hat - y**2),
            ],
        ),
        line_slips.any_of(
            "divisor",
            "You divide by N − 1 or N − 2, as an estimate of a variance would. The MSE is a "
            "plain average over all N samples.",
            lambda y, y_hat: np.sum((y - y_hat) ** 2) / (len(y) - np.array([1, 2])),
        ),
        Slip(
            "variance",
            "That is the variance of the residuals, which forgives predictions that are all too "
            "high or all too low. The MSE measures each residual from zero.",
            lambda y, y_hat: np.var(y - y_hat),
        ),
        line_slips.any_of(
            "broadcast",
            "Every y is being compared with every prediction: a column (N, 1) minus a vector "
            "(N,) broadcasts to (N, N). Both arguments are already (N,), so reshape neither.",
            lambda y, y_hat: np.mean((y[:, None] - y_hat) ** 2) * np.array([1, len(y)]),
        ),
        *line_slips.TYPING_SLIPS,
    ],
)

EXERCISES = (SPLIT, FIT_LINE, FIT_LINE_MOMENTS, FIT_LINE_CORRELATION, MSE)
