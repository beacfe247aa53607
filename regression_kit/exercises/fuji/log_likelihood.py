"""The Gaussian log-likelihood."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.fuji import SIZES
from regression_kit.solvers.inputs import Array

LOG_2PI = np.log(2 * np.pi)


def log_likelihood(residuals: Array, sigma: float) -> float:
    """Return the log-likelihood of residuals drawn from N(0, sigma²)."""
    return float(np.sum(-0.5 * (residuals / sigma) ** 2 - np.log(sigma * np.sqrt(2 * np.pi))))


def _residuals(rng: np.random.Generator) -> list[Arguments]:
    """The product of 230 densities underflows, and σ = 0.02 gives a positive log-likelihood."""
    tiny = np.array([1.0, -2.0, 4.0]), 3.0
    others = (6, 0.3), (17, 1.7), (33, 0.8), (230, 35.0), (11, 0.02)
    cases = [(rng.normal(0.4 * sigma, 1.3 * sigma, n), sigma) for n, sigma in others]
    far_tail = np.r_[rng.normal(0, 0.5, 8), 6.0], 0.5  # 12σ: its density is tiny, but not 0
    return [tiny, *cases, far_tail]


def _has_a_floor(got: Values, residuals: Array, sigma: float) -> bool:
    """Whether the value is too high, and only by what the far tails would take off."""
    terms = [log_likelihood(e, sigma) for e in residuals[:, None]]
    return bool(sum(terms) < got[0] <= np.maximum(terms, np.log(1e-5)).sum() + 0.02 * len(terms))


UNDERFLOW = (
    "It works for a few residuals, but a product of hundreds of factors is too small or too large "
    "for a float. Take the logarithm on paper, so that the code only has to add."
)

EXERCISE = Exercise(
    log_likelihood,
    returns=("log_likelihood",),
    cases=_residuals,
    hints=(
        "Write down the logarithm of the density for one residual. The logarithm of a product is "
        "the sum of those.",
        "There are two terms, each with a minus in front. One comes from the factor before the "
        "exponential, once for each of the N residuals. The other holds the sum of squares.",
        "ℓ = −(N/2) ln(2πσ²) − Σe²/(2σ²). `np.log` is the natural logarithm, `sigma` is σ and not "
        "σ², and the whole of 2σ² is below the line.",
    ),
    sizes=SIZES,
    steps={
        "N": lambda residuals: len(residuals),
        "log_factor": lambda sigma: np.log(2 * np.pi * sigma**2) / 2,
        "constant": lambda N, log_factor: N * log_factor,
        "squares": lambda residuals: residuals @ residuals,
        "variance": lambda sigma: sigma**2,
        "misfit": lambda squares, variance: squares / (2 * variance),
        "densities": lambda residuals, log_factor, variance: np.exp(
            -(residuals**2) / (2 * variance) - log_factor
        ),
        "result": lambda constant, misfit: -constant - misfit,
    },
    slips=[
        Slip(
            "sigma-for-variance",
            "You use σ where the formula has σ². The argument `sigma` is the standard deviation: "
            "check both places where it appears.",
            sigma=lambda sigma: np.sqrt(sigma),
            log_factor=lambda sigma: np.log(2 * np.pi * sigma) / 2,
            variance=lambda sigma: sigma,
        ),
        Slip(
            "variance-for-sigma",
            "σ is squared once too often. Check its power in both places where it appears.",
            sigma=lambda sigma: sigma**2,
            log_factor=lambda sigma: np.log(2 * np.pi * sigma**4) / 2,
            variance=lambda sigma: sigma**4,
        ),
        Slip(
            "constant-once",
            "You count the constant once. Each of the N densities brings its own.",
            constant=lambda log_factor: log_factor,
        ),
        Slip(
            "constant-once",
            "A part of the constant is counted only once. Each of the N densities brings both its "
            "2π and its σ.",
            constant=[
                lambda N, sigma: N / 2 * LOG_2PI + np.log(sigma),
                lambda N, sigma: LOG_2PI / 2 + N * np.log(sigma),
            ],
        ),
        Slip(
            "constant-dropped",
            "The constant is missing, or a part of it. It does not move the best line, but it "
            "belongs to the log-likelihood: keep both its 2π and its σ.",
            log_factor=[
                lambda: 0.0,
                lambda sigma: np.log(sigma),
                lambda: LOG_2PI / 2,
                lambda sigma: np.log(np.pi * sigma**2) / 2,
                lambda sigma: np.log(2 * sigma**2) / 2,
            ],
        ),
        Slip(
            "constant-root",
            "The square root in the constant has gone astray. It covers all of 2πσ², and the "
            "logarithm turns it into a single factor of ½.",
            log_factor=[
                lambda log_factor: 2 * log_factor,
                lambda log_factor: log_factor / 2,
                lambda sigma: LOG_2PI + np.log(sigma),
            ],
        ),
        Slip(
            "floor-division",
            "You halve N with `//`, which rounds down when N is odd.",
            constant=lambda N, log_factor: N // 2 * 2 * log_factor,
        ),
        Slip(
            "counted-twice",
            "A term is counted N times too often. Is a total inside your sum, or has a column (N, "
            "1) been broadcast with a vector (N,) to (N, N)?",
            constant=lambda constant, N: N * constant,
            misfit=lambda misfit, N: N * misfit,
            result=lambda result, N: N * result,
        ),
        Slip(
            "sign",
            "You return the negative log-likelihood, which is a loss. The log-likelihood itself "
            "falls as the residuals grow.",
            result=lambda result: -result,
        ),
        Slip(
            "never-positive",
            "You force the sign of the result. A density can be above 1, so when σ is small the "
            "log-likelihood can be positive.",
            result=[lambda result: -abs(result), lambda result: min(result, 0.0)],
        ),
        Slip(
            "constant-sign",
            "The constant has the wrong sign. In the density, √(2πσ²) is below the line.",
            constant=lambda constant: -constant,
            log_factor=lambda sigma: LOG_2PI / 2 - np.log(sigma),
        ),
        Slip(
            "squares-sign",
            "The sum of squares has the wrong sign: your value rises as the residuals grow.",
            misfit=lambda misfit: -misfit,
        ),
        Slip(
            "half",
            "Check the 2 in the exponent's denominator. It appears once, and is not squared.",
            misfit=[lambda misfit: 2 * misfit, lambda misfit: misfit / 2],
        ),
        Slip(
            "brackets",
            "You multiply the squares by σ² where you should divide. Python reads `a / 2 * b` as "
            "`(a / 2) * b`, so a denominator needs brackets.",
            variance=lambda variance: 1 / variance,
        ),
        Slip(
            "constant-brackets",
            "Look at the brackets in your constant. The logarithm takes all of 2πσ², in which "
            "only σ is squared.",
            log_factor=[
                lambda sigma: LOG_2PI * sigma**2 / 2,
                lambda sigma: np.log(2 * np.pi * sigma) ** 2 / 2,
            ],
            constant=lambda N, log_factor: N / (4 * log_factor),
        ),
        Slip(
            "unscaled",
            "Your sum of squares is not divided by σ². A residual is large or small only in "
            "comparison with the noise.",
            variance=lambda: 1.0,
        ),
        Slip(
            "mean",
            "You average over the residuals. The log-likelihood is their total.",
            result=lambda result, N: result / N,
            squares=lambda squares, N: squares / N,
        ),
        Slip(
            "square-of-sum",
            "You square the sum of the residuals, so they cancel. Square each one first. "
            "Multiplying a column (N, 1) by a vector (N,) makes the same slip.",
            squares=lambda residuals: residuals.sum() ** 2,
        ),
        Slip(
            "not-squared",
            "The Gaussian's exponent holds the square of each residual. Yours has the residuals "
            "themselves, their absolute values or their norm.",
            squares=[
                lambda residuals: residuals.sum(),
                lambda residuals: abs(residuals).sum(),
                lambda squares: np.sqrt(squares),
            ],
            result=lambda residuals, sigma, N: (
                -N * np.log(2 * sigma) - abs(residuals).sum() / sigma
            ),
        ),
        Slip(
            "shape",
            "You return a value for each residual. Add up their terms, to give one number.",
            result=[
                lambda densities: np.log(densities),
                lambda residuals, variance, log_factor: -(residuals**2) / 2 / variance - log_factor,
            ],
            squares=lambda residuals: residuals**2,
        ),
        Slip(
            "log-base",
            "Your logarithm has the wrong base. The natural one is what undoes the exponential.",
            result=[lambda result, b=b: result / np.log(b) for b in (10, 2)],
            log_factor=[lambda log_factor, b=b: log_factor / np.log(b) for b in (10, 2)],
        ),
        Slip(
            "adds-densities",
            "You add the densities. For independent samples they multiply, so it is their "
            "logarithms that add.",
            result=[lambda densities: densities.sum(), lambda densities: np.log(densities.sum())],
        ),
        Slip(
            "no-log",
            "You return the likelihood itself. The exercise asks for its logarithm.",
            result=lambda densities: densities.prod(),
        ),
        Slip(
            "constant-no-log",
            "Your constant has no logarithm. The logarithm is taken of the whole density, the "
            "factor in front included.",
            log_factor=[
                lambda sigma: np.pi * sigma**2,
                lambda sigma: -1 / np.sqrt(2 * np.pi * sigma**2),
            ],
        ),
        Slip(
            "own-sigma",
            "You estimate σ from the residuals. Use the `sigma` that you are given.",
            sigma=[
                lambda residuals: residuals.std(),
                lambda residuals: residuals.std(ddof=1),
                lambda residuals: np.sqrt(np.mean(residuals**2)),
            ],
        ),
        Slip(
            "centred",
            "You subtract the residuals' mean, perhaps through `np.var`. The noise has mean 0: a "
            "line that is too high everywhere must pay for it.",
            residuals=lambda residuals: residuals - residuals.mean(),
        ),
        Slip("underflow", UNDERFLOW, result=lambda densities: np.log(densities.prod())),
        Slip(
            "floor",
            "Your value is too high where a residual is far out. A small number added to the "
            "density, or a lower limit on it, hides how unlikely that residual is. Take the "
            "logarithm on paper, and no guard is needed.",
            test=_has_a_floor,
        ),
        ErrorSlip("underflow", UNDERFLOW, "OverflowError"),
    ],
)
