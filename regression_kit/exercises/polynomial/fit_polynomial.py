"""A least-squares polynomial."""

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.multiple import weights
from regression_kit.exercises.polynomial import SIZES
from regression_kit.exercises.polynomial.polynomial_features import polynomial_features
from regression_kit.solvers.inputs import Array, as_count, as_vector
from regression_kit.solvers.polynomials import solve_polynomial


def fit_polynomial(x: Array, y: Array, degree: int) -> Array:
    """Return the degree + 1 weights of the least-squares polynomial, w₀ first."""
    x, y = as_vector(x), as_vector(y, "y")
    return solve_polynomial(x, y, as_count(degree, "degree"), 0.0).weights.copy()


def _curves(rng: np.random.Generator) -> list[Arguments]:
    """The points are spread out, so that the normal equation is well conditioned on any seed."""
    cases: list[Arguments] = [(np.array([0.0, 1, 2, 4]), np.array([1.0, 0, 3, 5]), 2)]
    for n, M in ((9, 1), (17, 3), (31, 4), (6, 0)):
        x = rng.permutation(np.linspace(-1.1, 1.8, n)) + rng.uniform(-0.1, 0.1, n)
        cases.append((x, 2 + np.exp(x) - x**2 + rng.normal(0, 0.5, n), M))
    return [
        *cases,
        (np.array([1.5, -1, 0.5, 2, 0.5, -0.2]), rng.normal(1, 2, 6), 3),
        (*weights.narrow_line(rng), 1),
    ]


EXERCISE = Exercise(
    fit_polynomial,
    returns=("w",),
    cases=_curves,
    hints=(
        "Nothing new is needed. Once x has become Φ, this is lesson 3's problem.",
        "Your `polynomial_features` makes Φ, and the supplied `solve_normal` solves ΦᵀΦw = Φᵀy.",
    ),
    sizes=SIZES,
    steps={
        "powers": lambda degree: np.arange(degree + 1),
        "Phi": lambda x, powers: np.power.outer(x, powers),
        **weights.STEPS,
    },
    slips=[
        Slip(
            "descending",
            "Your weights run from the highest power down, as np.polyfit's do. w₀ comes first.",
            result=lambda w: w[::-1],
        ),
        Slip(
            "one-short",
            "You fit one degree too low. Degree M has M + 1 weights.",
            powers=lambda powers: powers[:-1],
        ),
        Slip(
            "no-ones",
            "Your model has no w₀: the column of ones is missing from Φ.",
            powers=[lambda powers: powers[1:], lambda powers: powers + 1],
        ),
        Slip(
            "one-extra",
            "You fit one degree too high. `polynomial_features` already counts the ones.",
            powers=lambda degree: np.arange(degree + 2),
        ),
        Slip(
            "fixed-degree",
            "Your fit has the same degree whatever `degree` is. Use the argument.",
            powers=[lambda M=M: np.arange(M + 1) for M in (1, 2, 3)],
        ),
        Slip(
            "no-bias",
            "You return one weight too few. The column of ones has a weight too: the bias w₀.",
            result=lambda w: w[1:],
        ),
        Slip(
            "swapped",
            "You fit x as a polynomial in y. The powers are those of x, and y is the target.",
            lambda x, y, degree: np.linalg.lstsq(polynomial_features(y, degree), x)[0],
        ),
        Slip(
            "rescaled",
            "Your weights belong to a rescaled x, as those of NumPy's Polynomial.fit do until "
            "they are converted. Return the weights of the powers of x itself.",
            x=[lambda x: 2 * (x - x.min()) / np.ptp(x) - 1, lambda x: (x - x.mean()) / x.std()],
        ),
        *weights.SLIPS,
        Slip(
            "small-ridge",
            weights.SMALL_RIDGE,
            test=lambda got, x, y, degree: weights.solves_a_small_ridge(
                got, polynomial_features(x, degree), y
            ),
        ),
        *weights.ERROR_SLIPS,
        ErrorSlip(
            "star",
            (
                "Two shapes could not be broadcast. `*` and `/` work entry by entry; the matrix "
                "product is `@`."
            ),
            "could not be broadcast together",
            r"\.T ?\*|\) ?\* ?\w",
        ),
        ErrorSlip(
            "ones-twice",
            "Your design matrix has dependent columns. Did you add ones to a Φ that already has "
            "them, or form ΦΦᵀ in place of ΦᵀΦ?",
            "Singular matrix|UnsolvableError",
        ),
    ],
)
