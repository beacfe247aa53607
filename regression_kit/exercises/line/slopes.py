"""The steps of fitting a line, and the slips in them, for every exercise that fits one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, Exercise, Function, Slip
from regression_kit.exercises.line import SIZES
from regression_kit.exercises.mismatches import LengthsError
from regression_kit.language import tr
from regression_kit.solvers.columns import solve_columns
from regression_kit.solvers.inputs import Array, as_samples


def least_squares_line(x: Array, y: Array) -> tuple[float, float]:
    if np.ndim(x) == np.ndim(y) == 1 and len(x) != len(y):
        raise LengthsError(
            tr("x has {x} values and y has {y}. Give one y for each x.", x=len(x), y=len(y))
        )
    w0, w1 = solve_columns(*as_samples(x, y), 0.0).weights
    return w0, w1


STEPS: dict[str, Function] = {
    "N": lambda x: float(len(x)),
    "x_mean": lambda x: x.mean(),
    "y_mean": lambda y: y.mean(),
    "dx": lambda x, x_mean: x - x_mean,
    "dy": lambda y, y_mean: y - y_mean,
    "sxy": lambda dx, dy: dx @ dy,
    "sxx": lambda dx: dx @ dx,
    "syy": lambda dy: dy @ dy,
    "r": lambda sxy, sxx, syy: sxy / np.sqrt(sxx * syy),
    "w1": lambda sxy, sxx: sxy / sxx,
    "w0": lambda x_mean, y_mean, w1: y_mean - w1 * x_mean,
}


def _has_a_stray_n(got: Values, x: Array, y: Array) -> bool:
    """Whether the slope has factors of N too many or too few, on any of its terms."""
    N = float(len(x))
    powers = N ** np.arange(-3, 2)
    ratios = np.divide.outer(x @ y - powers * x.sum() * y.sum(), x @ x - powers * x.sum() ** 2)
    slopes = np.outer(ratios, np.r_[N ** np.arange(-2, 3), N - 1, 1 / (N - 1), N**0.5, N**-0.5])
    is_right = np.isclose(got[1], least_squares_line(x, y)[1])
    return bool(np.isclose(got[1], slopes, 1e-7, 1e-11).any() and not is_right)


def _raw(x: Array, y: Array, formula: Function) -> Any:
    """Return `formula` of the raw-moment form's four terms: (a − b)/(c − d) is the slope."""
    return formula(len(x) * (x @ y), x.sum() * y.sum(), len(x) * (x @ x), x.sum() ** 2)


def _centred_on(x: Array, y: Array, centre: Function) -> tuple[float, float]:
    dx, dy = x - centre(x), y - centre(y)
    w1 = dx @ dy / (dx @ dx)
    return centre(y) - w1 * centre(x), w1


SLOPE_SLIPS = (
    Slip(
        "no-centring",
        "Your slope is that of a line forced through the origin. The sums are not centred: the "
        "means of x and y have to be taken out.",
        w1=lambda x, y: x @ y / (x @ x),
    ),
    Slip(
        "half-centred",
        "Only one of the slope's numerator and denominator is centred. The mean of x has to be "
        "taken out of both.",
        sxx=lambda x: x @ x,
        sxy=lambda x, y: x @ y,
    ),
    Slip(
        "divisors",
        "Your slope is slightly off, and more so on few samples: one part divides by N and "
        "another by N − 1. `np.cov` uses N − 1, while `np.var` and `np.std` use N.",
        w1=[lambda w1, N, p=p: w1 * (N / (N - 1)) ** p for p in (1, -1, 0.5, -0.5)],
    ),
    Slip(
        "swapped",
        "x and y have changed places: your slope predicts x from y. A slope is in units of y per "
        "unit of x, so the spread of x goes below the fraction bar.",
        w1=lambda sxy, syy: sxy / syy,
    ),
    Slip(
        "upside-down",
        "Your slope is upside down: its numerator and denominator have changed places.",
        w1=lambda w1: 1 / w1,
    ),
    Slip(
        "correlation",
        "Your slope is the correlation r, which has no units and stays between −1 and 1. A slope "
        "must also carry the scales of y and x.",
        w1=lambda r: r,
    ),
    Slip(
        "no-correlation",
        "Your slope is just the ratio of the two spreads, as if r were 1. Is r left out, or read "
        "from the diagonal of the correlation matrix?",
        w1=lambda sxx, syy: np.sqrt(syy / sxx),
    ),
    Slip(
        "r-squared",
        "You use r² where the slope needs r. It is too small, and it has no sign.",
        w1=lambda w1, r: w1 * r,
    ),
    Slip(
        "lost-sign",
        "Your slope is never negative, even for falling data. An absolute value or a square root "
        "has lost its sign.",
        w1=lambda w1: abs(w1),
    ),
    Slip(
        "sign",
        "Your slope has the wrong sign. Subtract in the same order everywhere: each value minus "
        "its mean, and the product of the sums second.",
        w1=lambda w1: -w1,
    ),
    Slip(
        "spread",
        "A variance and a standard deviation are mixed up. The covariance is divided by the "
        "variance of x, but r is scaled by standard deviations, which are the square roots.",
        w1=[
            lambda r, sxx, syy: r * syy / sxx,
            lambda r, sxx, syy: r * sxx / syy,
            lambda sxy, sxx: sxy / np.sqrt(sxx),
            lambda sxy, sxx, N: sxy / np.sqrt(sxx * N),
            lambda sxy, sxx, N: sxy / np.sqrt(sxx * (N - 1)),
            lambda r, sxx, N: r * N / sxx,
        ],
    ),
    Slip(
        "covariance",
        "The covariance stands where the slope or r should be. It has yet to be divided by the "
        "spread of the data.",
        w1=[
            lambda sxy: sxy,
            lambda sxy, N: sxy / N,
            lambda sxy, N: sxy / (N - 1),
            lambda sxy, sxx, syy, N: sxy / N * np.sqrt(syy / sxx),
            lambda sxy, sxx, syy, N: sxy / (N - 1) * np.sqrt(syy / sxx),
        ],
    ),
    Slip(
        "sums-and-means",
        "Your slope mixes sums and means: a factor of N is missing somewhere, or is there once "
        "too often. Compare each term with the formula.",
        w1=[lambda w1, N, p=p: w1 * N**p for p in (1, -1, 2, -2)],
        sxy=[lambda x, y, N, p=p: x @ y - x.sum() * y.sum() * N**p for p in (0, -2)],
        sxx=[lambda x, N, p=p: x @ x - x.sum() ** 2 * N**p for p in (0, -2)],
    ),
    Slip(
        "square-of-sum",
        "Look at the slope's denominator. Σx² squares each value and then adds; (Σx)² adds and "
        "then squares. It needs one of each.",
        sxx=[
            lambda x, N: (N - 1) * (x @ x) / N,
            lambda x, N: (N - 1) * x.sum() ** 2 / N,
            lambda x, N: x.sum() ** 2 - x @ x / N,
            lambda x, N: x @ x - x.sum() / N,
        ],
    ),
    Slip(
        "doubled",
        "Your denominator doubles where it should square. In Python a power has two stars.",
        sxx=[
            lambda x, N: 2 * x.sum() - x.sum() ** 2 / N,
            lambda x, N: x @ x - 2 * x.sum() / N,
            lambda x, N: 2 * x.sum() - 2 * x.sum() / N,
        ],
    ),
    Slip(
        "product-of-sums",
        "Your numerator is a product of sums, where a sum of products is needed. Multiply sample "
        "by sample, then add. A column (N, 1) times a vector (N,) has the same effect, because it "
        "broadcasts to (N, N).",
        sxy=lambda x, y, N: (N - 1) * x.sum() * y.sum() / N,
        w1=lambda x, y: y.sum() / x.sum(),
    ),
    Slip(
        "added-terms",
        "In your slope, a term is added that should be subtracted.",
        sxy=lambda x, y, N: x @ y + x.sum() * y.sum() / N,
        sxx=lambda x, N: x @ x + x.sum() ** 2 / N,
        dx=lambda x, x_mean: x + x_mean,
    ),
    Slip(
        "other-mean",
        "The mean of y is taken from x. Each variable is centred on its own mean.",
        dx=lambda x, y_mean: x - y_mean,
        sxx=lambda x, y_mean: np.sum((x - y_mean) ** 2),
    ),
    Slip(
        "not-squared",
        "The slope's denominator adds the sizes of the deviations of x. It should add their "
        "squares.",
        sxx=lambda dx: abs(dx).sum(),
    ),
    Slip(
        "ratios",
        "You divide sample by sample and then combine the ratios. The slope is one total divided "
        "by another: add up first, and divide last.",
        w1=[lambda dx, dy: np.sum(dy / dx), lambda dx, dy: np.mean(dy / dx)],
    ),
    Slip(
        "shape",
        "Your slope has a value for each sample. Add up the numerator and the denominator, each "
        "to one number, before you divide.",
        w1=[
            lambda dx, dy: dy / dx,
            lambda dx, dy, sxx: dx * dy / sxx,
            lambda dx, sxy: sxy / dx**2,
        ],
    ),
    Slip(
        "end-points",
        "Your slope joins the first point to the last. Least squares uses every point.",
        w1=lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0]),
    ),
    Slip(
        "one-sample",
        "Only one sample counts in your sums. Does a loop overwrite its total (`=` for `+=`), or "
        "return in its first turn?",
        w1=[lambda dx, dy: dy[-1] / dx[-1], lambda dx, dy: dy[0] / dx[0]],
        sxy=lambda dx, dy: dx[-1] * dy[-1],
        sxx=lambda dx: dx[-1] ** 2,
    ),
    Slip(
        "brackets",
        "A division takes in only part of your numerator or denominator. Python divides before it "
        "subtracts, and works from left to right: put each of the two in brackets.",
        w1=[
            lambda x, y: _raw(x, y, lambda a, b, c, d: a - b / c - d),
            lambda x, y: _raw(x, y, lambda a, b, c, d: a - b / (c - d)),
            lambda x, y: _raw(x, y, lambda a, b, c, d: (a - b) / c - d),
            lambda x, y: _raw(x, y, lambda a, b, c, d: a - b * c / len(x) ** 2 - d),
            lambda sxy, x: sxy * (x @ x) - x.sum() ** 2,
            lambda w1, syy, N: w1 * syy / N,  # r as covariance / sx * sy
            lambda w1, syy: w1 * syy,
        ],
    ),
)
INTERCEPT_SLIPS = (
    Slip(
        "intercept-sign",
        "There is a wrong sign in w0. The line passes through (x̄, ȳ): put that point into y = w₀ "
        "+ w₁x and solve for w₀.",
        w0=[lambda x_mean, y_mean, w1: y_mean + w1 * x_mean, lambda w0: -w0],
    ),
    Slip(
        "intercept-sums",
        "Your w0 uses a sum where it needs a mean. Both of its terms have to be divided by N, "
        "once each.",
        w0=[
            lambda w0, N: w0 * N,
            lambda w0, N: w0 / N,
            lambda x_mean, y, w1: y.sum() - w1 * x_mean,
            lambda x, y_mean, w1: y_mean - w1 * x.sum(),
        ],
    ),
    Slip(
        "intercept-swapped",
        "In your w0, x and y have changed places. The intercept is a value of y, and the slope "
        "multiplies a value of x.",
        w0=lambda x_mean, y_mean, w1: x_mean - w1 * y_mean,
    ),
    Slip(
        "same-mean",
        "Your w0 uses the same mean twice. It needs the mean of y and the mean of x: is one "
        "computed from the other's array?",
        w0=[lambda x_mean, w1: x_mean - w1 * x_mean, lambda y_mean, w1: y_mean - w1 * y_mean],
    ),
    Slip(
        "intercept-centred",
        "Your w0 is 0 or ȳ, the intercept for centred data. It should be the line's height at the "
        "original x = 0, which needs both means from before the centring.",
        w0=[lambda: 0.0, lambda y_mean: y_mean],
    ),
    Slip(
        "intercept-slope",
        "Your w0 does not use the slope. Going from x̄ back to x = 0, the line drops by w₁ for "
        "each unit of x.",
        w0=[lambda x_mean, y_mean: y_mean - x_mean, lambda x_mean, y_mean, r: y_mean - r * x_mean],
    ),
    Slip(
        "intercept-point",
        "Your line is made to pass through one sample. It passes through the means, (x̄, ȳ).",
        w0=[lambda x, y, w1, i=i: y[i] - w1 * x[i] for i in (0, -1)],
    ),
    Slip(
        "intercept-brackets",
        "Look at the brackets in your w0. Only the mean of x is multiplied by the slope.",
        w0=lambda x_mean, y_mean, w1: (y_mean - w1) * x_mean,
    ),
    Slip(
        "shape",
        "Your w0 uses the samples where it needs their means. It is one number, found from x̄ and "
        "ȳ.",
        w0=[
            lambda x, y, w1: y - w1 * x,
            lambda x, y_mean, w1: y_mean - w1 * x,
            lambda x_mean, y, w1: y - w1 * x_mean,
        ],
    ),
)
SLIPS = (
    *SLOPE_SLIPS,
    Slip(
        "zero-slope",
        "Your slope is 0 whatever the data. Deviations from a mean add up to zero, so multiply "
        "them sample by sample before you add. Keep both as vectors (N,): a column (N, 1) times a "
        "vector broadcasts to (N, N), which adds up to zero too.",
        w1=lambda: 0.0,
        test=lambda got, x, y: abs(got[1]) < 1e-7,
    ),
    *INTERCEPT_SLIPS,
    Slip(
        "centre",
        "You do not centre on the means. A mean is the sum divided by N, with `/`, and is not the "
        "median.",
        lambda x, y: _centred_on(x, y, np.median),
        lambda x, y: _centred_on(x, y, np.sum),
        lambda x, y: _centred_on(x, y, lambda v: v.sum() // len(v)),
    ),
    Slip(
        "matrix",
        "Your slope is a 2 × 2 matrix. `np.corrcoef` and `np.cov` compare each variable with "
        "each: pick the one entry that pairs x with y.",
        test=lambda got, x, y: got[1].shape == (2, 2),
    ),
    Slip(
        "zero-denominator",
        "You add up the deviations of x and then square the total, but that total is zero. Square "
        "each deviation before you add them.",
        sxx=lambda dx: dx.sum() ** 2,
        test=lambda got, x, y: abs(got[1]) > 1e12,
    ),
    Slip(
        "sums-and-means",
        "Your slope mixes sums and means: a factor of N is missing somewhere, or is there once "
        "too often. Compare each term with the formula.",
        test=_has_a_stray_n,
    ),
)


def _lines(rng: np.random.Generator) -> Sequence[Arguments]:
    """Rising and falling, on both sides of zero, unsorted, and once with repeated x."""
    cases = [(np.array([1.0, 2.0, 4.0, 5.0]), np.array([3.0, 2.0, 7.0, 8.0]))]
    for x, w0, w1 in (
        (rng.normal(3, 2, 7), 4, -1.7),
        (rng.normal(-6, 3, 23), -2, 0.6),
        (rng.integers(2, 9, 58) / 4, 30, -8.5),
        (rng.uniform(1e-4, 9e-4, 11), 2, 4000),  # a small number added for safety shows here
    ):
        cases.append((x, w0 + w1 * x + rng.normal(0, 1.5, len(x))))
    return cases


def samples(n: int) -> Arguments:
    x = np.linspace(1, 4, n)
    return x, x**2


def line_exercise(reference: Function, *hints: str) -> Exercise:
    """The three fits have the same result, so a slip in any form can turn up in each."""
    return Exercise(
        reference,
        returns=("w0", "w1"),
        cases=_lines,
        hints=hints,
        steps={**STEPS, "result": lambda w0, w1: (w0, w1)},
        slips=SLIPS,
        no_loops=samples,
        twins=("fit_line", "fit_line_moments", "fit_line_correlation"),
        sizes=SIZES,
    )
