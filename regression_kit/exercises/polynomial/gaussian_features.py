"""The Gaussian basis."""

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.multiple.design_matrix import design_matrix
from regression_kit.exercises.polynomial import SIZES
from regression_kit.exercises.polynomial.polynomial_features import WHOLE_NUMBERS
from regression_kit.solvers.inputs import Array, as_vector


def gaussian_features(x: Array, centers: Array, widths: Array) -> Array:
    """Return ones, then exp(−(x − μ)²/2σ²) for each centre: (N, len(centers) + 1)."""
    return design_matrix(np.exp(-0.5 * ((as_vector(x)[:, None] - centers) / widths) ** 2))


def _bumps(rng: np.random.Generator) -> list[Arguments]:
    tiny = np.array([0.0, 1, 3, 4]), np.array([1.0, 3]), np.array([1.0, 2])
    sizes = (7, 3), (19, 5), (3, 6), (8, 1), (5, 5)
    return [
        tiny,
        *(
            (rng.uniform(-1, 4, n), rng.uniform(0, 3, k), rng.uniform(0.6, 1.8, k))
            for n, k in sizes
        ),
        (rng.uniform(0, 0.01, 6), rng.uniform(0, 0.01, 2), np.array([0.002, 0.005])),
    ]


EXERCISE = Exercise(
    gaussian_features,
    returns=("Phi",),
    cases=_bumps,
    hints=(
        "Start with one centre and its width: that gives one column, with a value for each x.",
        "Go through the centres and widths in pairs, or subtract the row of centres from x as an "
        "(N, 1) column to get every distance at once.",
        "Square the distances, divide by 2σ² (in brackets), change the sign and take np.exp. Then "
        "put a column of ones in front.",
    ),
    sizes=SIZES,
    steps={
        "gaps": lambda x, centers: x[:, None] - centers,
        "squares": lambda gaps: gaps**2,
        "variance": lambda widths: widths**2,
        "exponent": lambda squares, variance: -squares / (2 * variance),
        "bumps": lambda exponent: np.exp(exponent),
        "result": lambda bumps: design_matrix(bumps),
    },
    slips=[
        Slip(
            "no-ones", "The column of ones before the bumps is missing.", result=lambda bumps: bumps
        ),
        Slip(
            "ones-last",
            "The ones are in the last column. They come first, so that w₀ does.",
            result=lambda bumps: np.c_[bumps, np.ones(len(bumps))],
        ),
        Slip(
            "zeros-first",
            "Your first column holds zeros. It should hold ones.",
            result=lambda bumps: np.insert(bumps, 0, 0.0, axis=1),
        ),
        Slip(
            "ones-overwrite",
            "The ones take the place of the first bump. They need a column of their own.",
            result=lambda bumps: design_matrix(bumps[:, 1:]),
        ),
        Slip(
            "bump-overwrites",
            "Your bumps start in column 0, where the ones belong. Bump j goes in column j + 1.",
            result=lambda bumps: np.c_[bumps, np.zeros(len(bumps))],
        ),
        Slip(
            "no-two",
            "The 2 in the exponent's denominator is missing.",
            exponent=lambda exponent: 2 * exponent,
        ),
        Slip(
            "density",
            "You normalise each bump as a probability density. A basis function has height 1, and "
            "its weight sets the scale.",
            bumps=[
                lambda bumps, widths: bumps / (widths * np.sqrt(2 * np.pi)),
                lambda bumps: bumps / np.sqrt(2 * np.pi),
            ],
        ),
        Slip(
            "normalised",
            "You divide the bumps by their sum. Each keeps its height of 1.",
            bumps=lambda bumps: bumps / bumps.sum(axis=1, keepdims=True),
        ),
        Slip(
            "variance",
            "You divide by σ where σ² belongs. `widths` holds σ, not its square.",
            variance=lambda widths: widths,
        ),
        Slip(
            "two-squared",
            "Your denominator is 4σ²: you square the 2 along with σ, or halve twice.",
            exponent=lambda exponent: exponent / 2,
        ),
        Slip(
            "brackets",
            "Check your brackets: the squared distance is divided by all of 2σ², inside the exp.",
            variance=lambda variance: 1 / variance,
            bumps=lambda squares, variance: np.exp(-squares) / (2 * variance),
        ),
        Slip(
            "sign",
            "Your values grow away from the centre. The exponent needs a minus sign, outside the "
            "square.",
            exponent=lambda exponent: -exponent,
        ),
        Slip(
            "not-squared",
            "The distance x − μ is not squared.",
            squares=[lambda gaps: gaps, lambda gaps: abs(gaps), lambda gaps: 2 * gaps],
        ),
        Slip(
            "squared-apart",
            "The square is on x or on the centre, and not on their difference. Subtract first, in "
            "brackets.",
            squares=[
                lambda x, centers: x[:, None] ** 2 - centers**2,
                lambda x, centers: x[:, None] - centers**2,
            ],
        ),
        Slip(
            "added",
            "You add the centre to x. The distance from it is x − μ.",
            gaps=lambda x, centers: x[:, None] + centers,
        ),
        Slip(
            "no-exp",
            "You return the exponents: the exp is missing.",
            bumps=lambda exponent: exponent,
        ),
        Slip("no-width", "Your bumps ignore `widths`.", variance=lambda: 1.0),
        Slip(
            "one-width",
            "You use one width for all the bumps. Each centre has its own.",
            widths=[
                lambda widths: widths[0],
                lambda widths: widths[-1],
                lambda widths: widths.mean(),
            ],
        ),
        Slip(
            "one-centre",
            "Every bump has the same centre. Does your loop use its own variable?",
            centers=[lambda centers, i=i: 0 * centers + centers[i] for i in (0, -1)],
        ),
        Slip(
            "last-bump",
            "Only one bump is kept. Does each turn of your loop overwrite the one before, or "
            "return at once?",
            bumps=[lambda bumps: bumps[:, -1:], lambda bumps: bumps[:, :1]],
        ),
        Slip("integers", WHOLE_NUMBERS, bumps=lambda bumps: np.trunc(bumps)),
        ErrorSlip(
            "no-column",
            "Two shapes do not fit together. For every pair of an x and a centre, x has to be a "
            "column (N, 1), while the centres and the widths stay rows.",
            "could not be broadcast together",
        ),
    ],
)
