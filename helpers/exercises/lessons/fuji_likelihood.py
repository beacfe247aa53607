"""Lesson 2's `log_likelihood`."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip, variants
from regression_kit.solvers.inputs import Array

MANY = 230  # with σ = 35, the product of this many densities underflows to 0
LOG_2PI = np.log(2 * np.pi)


def _residuals(rng: np.random.Generator) -> list[Arguments]:
    tiny = np.array([1.0, -2.0, 4.0]), 3.0
    others = (6, 0.3), (17, 1.7), (33, 0.8), (MANY, 35.0)
    return [tiny, *((rng.normal(0.4 * sigma, 1.3 * sigma, n), sigma) for n, sigma in others)]


def _constant(n: int, sigma: float) -> float:
    return n / 2 * np.log(2 * np.pi * sigma**2)


def _misfit(e: Array, sigma: float) -> float:
    return float(e @ e) / (2 * sigma**2)


def _with(
    constant: Callable[[int, float], float] = _constant,
    misfit: Callable[[Array, float], Array | float] = _misfit,
) -> Function:
    """Imitate ℓ = −constant − misfit, with either part replaced."""
    return lambda e, sigma: -constant(len(e), sigma) - misfit(e, sigma)


def _densities(e: Array, sigma: float) -> Array:
    return np.exp(-0.5 * (e / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))


_right = reference.log_likelihood
UNDERFLOW = (
    "It works for a few residuals, but a product of hundreds of factors is too small or too "
    "large for a float. Take the logarithm on paper, so that the code only has to add."
)

LOG_LIKELIHOOD = Exercise(
    reference.log_likelihood,
    returns=("log_likelihood",),
    cases=_residuals,
    hints=(
        "Write down the logarithm of the density for one residual. The logarithm of a product "
        "is the sum of those.",
        "There are two terms, each with a minus in front. One comes from the factor before the "
        "exponential, once for each of the N residuals. The other holds the sum of squares.",
        "ℓ = −(N/2) ln(2πσ²) − Σe²/(2σ²). `np.log` is the natural logarithm, `sigma` is σ and "
        "not σ², and the whole of 2σ² is below the line.",
    ),
    slips=[
        *variants(
            "sigma-for-variance",
            "You use σ where the formula has σ². The argument `sigma` is the standard deviation: "
            "check both places where it appears.",
            lambda e, s: _right(e, np.sqrt(s)),
            _with(constant=lambda n, s: _constant(n, np.sqrt(s))),
            _with(misfit=lambda e, s: _misfit(e, np.sqrt(s))),
        ),
        *variants(
            "variance-for-sigma",
            "σ is squared once too often. Check its power in both places where it appears.",
            lambda e, s: _right(e, s**2),
            _with(constant=lambda n, s: _constant(n, s**2)),
            _with(misfit=lambda e, s: _misfit(e, s**2)),
        ),
        Slip(
            "constant-once",
            "You count the constant once. Each of the N densities brings its own.",
            _with(constant=lambda n, s: _constant(1, s)),
        ),
        *variants(
            "constant-dropped",
            "The constant is missing, or a part of it. It does not move the best line, but it "
            "belongs to the log-likelihood: keep both its 2π and its σ.",
            _with(constant=lambda n, s: 0),
            _with(constant=lambda n, s: n * np.log(s)),
            _with(constant=lambda n, s: n / 2 * LOG_2PI),
            _with(constant=lambda n, s: n / 2 * np.log(np.pi * s**2)),
        ),
        *variants(
            "constant-root",
            "The square root in the constant has gone astray. It covers all of 2πσ², and the "
            "logarithm turns it into a single factor of ½.",
            _with(constant=lambda n, s: 2 * _constant(n, s)),
            _with(constant=lambda n, s: _constant(n, s) / 2),
            _with(constant=lambda n, s: n * (LOG_2PI + np.log(s))),
        ),
        Slip(
            "floor-division",
            "You halve N with `//`, which rounds down when N is odd.",
            _with(constant=lambda n, s: _constant(2 * (n // 2), s)),
        ),
        *variants(
            "counted-twice",
            "A term is counted N times too often. Is a total inside your sum, or has a column "
            "(N, 1) been broadcast with a vector (N,) to (N, N)?",
            _with(constant=lambda n, s: n * _constant(n, s)),
            _with(misfit=lambda e, s: len(e) * _misfit(e, s)),
            lambda e, s: len(e) * _right(e, s),
        ),
        Slip(
            "sign",
            "You return the negative log-likelihood, which is a loss. The log-likelihood itself "
            "falls as the residuals grow.",
            lambda e, s: -_right(e, s),
        ),
        Slip(
            "constant-sign",
            "The constant has the wrong sign. In the density, √(2πσ²) is below the line.",
            _with(constant=lambda n, s: -_constant(n, s)),
        ),
        Slip(
            "squares-sign",
            "The sum of squares has the wrong sign: your value rises as the residuals grow.",
            _with(misfit=lambda e, s: -_misfit(e, s)),
        ),
        *variants(
            "half",
            "Check the 2 in the exponent's denominator. It appears once, and is not squared.",
            _with(misfit=lambda e, s: 2 * _misfit(e, s)),
            _with(misfit=lambda e, s: _misfit(e, s) / 2),
        ),
        Slip(
            "brackets",
            "You multiply the squares by σ² where you should divide. Python reads `a / 2 * b` as "
            "`(a / 2) * b`, so a denominator needs brackets.",
            _with(misfit=lambda e, s: _misfit(e, 1 / s)),
        ),
        Slip(
            "unscaled",
            "Your sum of squares is not divided by σ². A residual is large or small only in "
            "comparison with the noise.",
            _with(misfit=lambda e, s: _misfit(e, 1)),
        ),
        *variants(
            "mean",
            "You average over the residuals. The log-likelihood is their total.",
            lambda e, s: _right(e, s) / len(e),
            _with(misfit=lambda e, s: _misfit(e, s) / len(e)),
        ),
        Slip(
            "square-of-sum",
            "You square the sum of the residuals, so they cancel. Square each one first. "
            "Multiplying a column (N, 1) by a vector (N,) makes the same slip.",
            _with(misfit=lambda e, s: e.sum() ** 2 / (2 * s**2)),
        ),
        *variants(
            "not-squared",
            "The Gaussian's exponent holds the square of each residual. Yours has the residuals "
            "themselves, their absolute values or their norm.",
            _with(misfit=lambda e, s: e.sum() / (2 * s**2)),
            _with(misfit=lambda e, s: abs(e).sum() / (2 * s**2)),
            _with(misfit=lambda e, s: np.sqrt(e @ e) / (2 * s**2)),
            _with(lambda n, s: n * np.log(2 * s), lambda e, s: abs(e).sum() / s),
        ),
        *variants(
            "log-base",
            "Your logarithm has the wrong base. The natural one is what undoes the exponential.",
            *(lambda e, s, b=base: _right(e, s) / np.log(b) for base in (10, 2)),
            _with(constant=lambda n, s: _constant(n, s) / np.log(10)),
            _with(constant=lambda n, s: _constant(n, s) / np.log(2)),
        ),
        *variants(
            "adds-densities",
            "You add the densities. For independent samples they multiply, so it is their "
            "logarithms that add.",
            lambda e, s: _densities(e, s).sum(),
            lambda e, s: np.log(_densities(e, s).sum()),
        ),
        Slip(
            "no-log",
            "You return the likelihood itself. The exercise asks for its logarithm.",
            lambda e, s: _densities(e, s).prod(),
        ),
        *variants(
            "own-sigma",
            "You estimate σ from the residuals. Use the `sigma` that you are given.",
            lambda e, s: _right(e, e.std()),
            lambda e, s: _right(e, e.std(ddof=1)),
            lambda e, s: _right(e, np.sqrt(np.mean(e**2))),
        ),
        Slip(
            "centred",
            "You subtract the residuals' mean, perhaps through `np.var`. The noise has mean 0: "
            "a line that is too high everywhere must pay for it.",
            lambda e, s: _right(e - e.mean(), s),
        ),
        Slip("underflow", UNDERFLOW, lambda e, s: np.log(_densities(e, s).prod())),
        ErrorSlip("underflow", UNDERFLOW, r"OverflowError"),
        ErrorSlip("caret", "In Python a power is written `**`, not `^`.", r"bitwise_xor|for \^"),
    ],
)
