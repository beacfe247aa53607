"""Slips in fitting a line. Slope and intercept are judged apart, so neither hides the other."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers.exercises.results import Values
from helpers.exercises.spec import ErrorSlip, Function, Slip
from regression_kit.solvers.inputs import Array


class Sums:
    """What formulas for a line are made of. `sxx`, `sxy` and `syy` are the centred sums."""

    def __init__(self, x: Array, y: Array) -> None:
        self.n = float(len(x))
        self.x, self.y, self.xx, self.xy = x.sum(), y.sum(), x @ x, x @ y
        self.x_mean, self.y_mean = self.x / self.n, self.y / self.n
        self.dx, self.dy = x - self.x_mean, y - self.y_mean
        self.sxx, self.sxy, self.syy = self.dx @ self.dx, self.dx @ self.dy, self.dy @ self.dy
        self.slope, self.r = self.sxy / self.sxx, self.sxy / np.sqrt(self.sxx * self.syy)
        self.top, self.bottom = self.n * self.sxy, self.n * self.sxx  # of the raw-moment form
        self.divisors = np.array([1, self.n, self.n - 1])  # of a sum, a mean and np.cov


def _among(value: Array, candidates: ArrayLike) -> bool:
    wrong = np.asarray(candidates)
    close = np.abs(value - wrong) <= 1e-7 * np.abs(wrong) + 1e-11 if value.ndim == 0 else False
    return bool(np.any(close & np.isfinite(wrong)))


def any_of(key: str, message: str, results: Function) -> Slip:
    """Return a slip that has several spellings: `results(*arguments)` lists the last value's."""
    return Slip(key, message, test=lambda got, *arguments: _among(got[-1], results(*arguments)))


def _slope(key: str, message: str, slopes: Callable[[Sums], ArrayLike]) -> Slip:
    return any_of(key, message, lambda x, y: slopes(Sums(x, y)))


def _intercept(key: str, message: str, intercepts: Callable[[Sums, Array], ArrayLike]) -> Slip:
    def test(got: Values, x: Array, y: Array) -> bool:
        return got[1].ndim == 0 and _among(got[0], intercepts(Sums(x, y), got[1]))

    return Slip(key, message, test=test)


def _factors_of_n(s: Sums) -> Array:
    """Return every slope with a factor of N too many or too few, on any of its terms."""
    powers = s.n ** np.arange(-3, 2)
    ratios = np.divide.outer(s.xy - powers * s.x * s.y, s.xx - powers * s.x**2)
    factors = np.r_[s.n ** np.arange(-2, 3), s.n - 1, 1 / (s.n - 1), s.n**0.5, s.n**-0.5]
    slopes = np.outer(ratios, factors)
    return slopes[~np.isclose(slopes, s.slope)]


def _missing_brackets(s: Sums) -> list[float]:
    first, second, third, fourth = s.n * s.xy, s.x * s.y, s.n * s.xx, s.x**2
    return [
        first - second / third - fourth,
        first - second / s.bottom,
        s.top / third - fourth,
        s.top / s.n * s.xx - fourth,
        s.slope * s.syy / s.n,  # r as covariance / sx * sy
        s.slope * s.syy,
    ]


def _squared_total(x: Array, y: Array) -> tuple[float, float]:
    s = Sums(x, y)
    w1 = s.sxy / s.dx.sum() ** 2
    return s.y_mean - w1 * s.x_mean, w1


TYPING_SLIPS = (
    ErrorSlip("caret", "In Python `^` is not a power. A power is written `**`.", "bitwise_xor"),
    ErrorSlip(
        "not-called",
        "A method such as `.mean` or `.sum` is missing its (), so it is never called.",
        "unsupported operand.*(builtin_function_or_method|'method')",
    ),
)

SLIPS = (
    Slip(
        "matrix",
        "Your slope is a 2 × 2 matrix. `np.corrcoef` and `np.cov` compare each variable with "
        "each: pick the one entry that pairs x with y.",
        test=lambda got, x, y: got[1].shape == (2, 2),
    ),
    _slope(
        "no-centring",
        "Your slope is that of a line forced through the origin. The sums are not centred: the "
        "means of x and y have to be taken out.",
        lambda s: s.xy / s.xx,
    ),
    _slope(
        "half-centred",
        "Only one of the slope's numerator and denominator is centred. The mean of x has to be "
        "taken out of both.",
        lambda s: [s.sxy / s.xx, s.xy / s.sxx],
    ),
    _slope(
        "divisors",
        "Your slope is slightly off, and more so on few samples: one part divides by N and "
        "another by N − 1. `np.cov` uses N − 1, while `np.var` and `np.std` use N.",
        lambda s: s.slope * (s.n / (s.n - 1)) ** np.array([-1, -0.5, 0.5, 1]),
    ),
    _slope(
        "swapped",
        "x and y have changed places: your slope predicts x from y. A slope is in units of y per "
        "unit of x, so the spread of x goes below the fraction bar.",
        lambda s: s.sxy / s.syy * np.array([1, s.n / (s.n - 1)]),
    ),
    _slope(
        "upside-down",
        "Your slope is upside down: its numerator and denominator have changed places.",
        lambda s: 1 / s.slope,
    ),
    _slope(
        "correlation",
        "Your slope is the correlation r, which has no units and stays between −1 and 1. A slope "
        "must also carry the scales of y and x.",
        lambda s: s.r,
    ),
    _slope(
        "no-correlation",
        "Your slope is just the ratio of the two spreads, as if r were 1. Is r left out, or read "
        "from the diagonal of the correlation matrix?",
        lambda s: np.sqrt(s.syy / s.sxx),
    ),
    _slope(
        "r-squared",
        "You use r² where the slope needs r. It is too small, and it has no sign.",
        lambda s: s.slope * s.r,
    ),
    _slope(
        "lost-sign",
        "Your slope is right for rising data, but never negative. An absolute value or a square "
        "root has lost its sign.",
        lambda s: abs(s.slope),
    ),
    _slope(
        "spread",
        "A variance and a standard deviation are mixed up. The covariance is divided by the "
        "variance of x, but r is scaled by standard deviations, which are the square roots.",
        lambda s: np.r_[
            s.r * s.syy / s.sxx,
            np.outer(s.sxy / s.divisors, np.sqrt(s.divisors / s.sxx)).ravel(),
            s.slope * s.n / np.sqrt(s.sxx * s.syy),  # r with variances below its fraction bar
        ],
    ),
    _slope(
        "covariance",
        "The covariance stands where the slope or r should be. It has yet to be divided by the "
        "spread of the data.",
        lambda s: np.outer(s.sxy / s.divisors, [1, np.sqrt(s.syy / s.sxx)]),
    ),
    _slope(
        "sums-and-means",
        "Your slope mixes sums and means: a factor of N is missing somewhere, or is there once "
        "too often. Compare each term with the formula.",
        _factors_of_n,
    ),
    _slope(
        "square-of-sum",
        "Look at the slope's denominator. Σx² squares each value and then adds; (Σx)² adds and "
        "then squares. It needs one of each.",
        lambda s: (
            s.top
            / np.array(
                [(s.n - 1) * s.xx, (s.n - 1) * s.x**2, s.n * s.x**2 - s.xx, s.n * s.xx - s.x]
            )
        ),
    ),
    _slope(
        "product-of-sums",
        "Your numerator is a product of sums, where a sum of products is needed. Multiply sample "
        "by sample, then add. A column (N, 1) times a vector (N,) has the same effect, because "
        "it broadcasts to (N, N).",
        lambda s: [(s.n - 1) * s.x * s.y / s.bottom, s.y / s.x],
    ),
    _slope(
        "zero-slope",
        "Your slope is 0 whatever the data. Deviations from a mean add up to zero, so multiply "
        "them sample by sample before you add. Keep both as vectors (N,): a column (N, 1) times "
        "a vector broadcasts to (N, N), which adds up to zero too.",
        lambda s: 0,
    ),
    Slip(
        "zero-denominator",
        "You add up the deviations of x and then square the total, but that total is zero. "
        "Square each deviation before you add them.",
        _squared_total,
    ),
    _slope(
        "ratios",
        "You divide sample by sample and then combine the ratios. The slope is one total divided "
        "by another: add up first, and divide last.",
        lambda s: np.sum(s.dy / s.dx) / s.divisors,
    ),
    _slope(
        "brackets",
        "A division takes in only part of your numerator or denominator. Python divides before "
        "it subtracts, and works from left to right: put each of the two in brackets.",
        _missing_brackets,
    ),
    _intercept(
        "intercept-sign",
        "There is a wrong sign in w0. The line passes through (x̄, ȳ): put that point into "
        "y = w₀ + w₁x and solve for w₀.",
        lambda s, w1: [s.y_mean + w1 * s.x_mean, w1 * s.x_mean - s.y_mean],
    ),
    _intercept(
        "intercept-sums",
        "Your w0 uses a sum where it needs a mean. Both of its terms have to be divided by N, "
        "once each.",
        lambda s, w1: [
            s.y - w1 * s.x,
            s.y - w1 * s.x_mean,
            s.y_mean - w1 * s.x,
            (s.y_mean - w1 * s.x_mean) / s.n,
        ],
    ),
    _intercept(
        "intercept-swapped",
        "In your w0, x and y have changed places. The intercept is a value of y, and the slope "
        "multiplies a value of x.",
        lambda s, w1: s.x_mean - w1 * s.y_mean,
    ),
    _intercept(
        "intercept-centred",
        "Your w0 is 0 or ȳ, the intercept for centred data. It should be the line's height at "
        "the original x = 0, which needs both means from before the centring.",
        lambda s, w1: [0, s.y_mean],
    ),
    _intercept(
        "intercept-slope",
        "Your w0 does not use the slope. Going from x̄ back to x = 0, the line drops by w₁ for "
        "each unit of x.",
        lambda s, w1: [s.y_mean - s.x_mean, s.y_mean - s.r * s.x_mean],
    ),
    *TYPING_SLIPS,
)
