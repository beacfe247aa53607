"""The powers of x."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.polynomial import SIZES
from regression_kit.solvers.inputs import Array, as_count, as_vector

WHOLE_NUMBERS = (
    "Your values went through an integer type, which cuts off fractions and overflows at high "
    "powers. Keep them as floats: look for an int dtype, or an array first filled with integers."
)


def polynomial_features(x: Array, degree: int) -> Array:
    """Return the columns 1, x, …, x^degree: (N, degree + 1)."""
    return np.vander(as_vector(x), as_count(degree, "degree") + 1, increasing=True)


def _inputs(rng: np.random.Generator) -> list[Arguments]:
    years = np.array([1990.0, 2005.0, 2024.0])  # their sixth powers overflow 64-bit integers
    return [
        (np.array([2.0, -3.0, 0.5, 0.0]), 2),
        *((rng.uniform(-1.5, 2.5, n), M) for n, M in ((7, 4), (23, 1), (5, 0), (4, 8), (1, 3))),
        (years, 6),
    ]


def _is_whole(got: Values, x: Array, degree: int) -> bool:
    low = np.trunc(polynomial_features(x, min(degree, 2)))
    return np.array_equal(got[0][:, :3], low) and np.array_equal(got[0], np.trunc(got[0]))


EXERCISE = Exercise(
    polynomial_features,
    returns=("Phi",),
    cases=_inputs,
    hints=(
        "Φ has a row for each sample and a column for each power. Which power gives the ones?",
        "Column j is the whole array x to the power j, for j = 0, 1, …, degree. Count them.",
        "Make the degree + 1 columns and put them side by side (see np.column_stack), or raise x "
        "as an (N, 1) column to a row of exponents.",
    ),
    sizes=SIZES,
    steps={
        "powers": lambda degree: np.arange(degree + 1),
        "columns": lambda x, powers: np.power.outer(x, powers),
        "result": lambda columns: columns,
    },
    slips=[
        Slip(
            "one-short",
            "The highest power is missing. Degree M has M + 1 columns, and a range stops one "
            "short of its end.",
            powers=lambda powers: powers[:-1],
        ),
        Slip(
            "no-ones",
            "The column of ones is missing. It is the power 0, and carries w₀.",
            powers=lambda powers: powers[1:],
        ),
        Slip(
            "one-extra",
            "There is one power too many. The last column is x to the power `degree`.",
            powers=lambda degree: np.arange(degree + 2),
        ),
        Slip(
            "from-one",
            "Every power is one too high. The first column is the power 0: the ones.",
            powers=lambda powers: powers + 1,
        ),
        Slip(
            "ones-twice",
            "You have two columns of ones. The power 0 already gives them.",
            powers=lambda powers: np.r_[0, powers],
        ),
        Slip(
            "descending",
            "Your powers run from the highest down, as np.vander's do by default. The ones come "
            "first.",
            result=lambda columns: columns[:, ::-1],
        ),
        Slip(
            "ones-last",
            "The ones are in the last column. They come first, so that w₀ does.",
            result=lambda columns: np.roll(columns, -1, axis=1),
        ),
        Slip(
            "zeros-first",
            "Your first column holds zeros. It should hold ones: the power 0.",
            columns=lambda columns, powers: columns * (powers > 0),
        ),
        Slip(
            "last-unfilled",
            "Your last column was never filled in. A range stops one short of its end.",
            columns=[
                lambda columns, k=k: np.c_[columns[:, :-1], np.full(len(columns), k)]
                for k in (0, 1)
            ],
        ),
        Slip(
            "multiplied",
            "You multiply x by 0, 1, 2, … where you should raise it to those powers.",
            columns=[
                lambda x, powers: np.outer(x, powers),
                lambda x, powers: np.outer(x, powers) + (powers == 0),
            ],
        ),
        Slip(
            "base-and-power",
            "The base and the exponent have changed places. x is raised to 0, 1, 2, …",
            columns=lambda x, powers: powers ** x[:, None],
        ),
        Slip(
            "same-power",
            "Every column has the same power. The exponent should go up from column to column.",
            powers=[
                lambda powers, degree: 0 * powers + degree,
                lambda powers, degree: (powers > 0) * degree,
                lambda powers: np.sign(powers),
            ],
        ),
        Slip(
            "repeated-squaring",
            "Each column is the square of the one before. Multiply the one before by x.",
            powers=lambda powers: 2**powers // 2,
        ),
        Slip(
            "only-last",
            "You return only the highest power. Does each turn of your loop overwrite the one "
            "before?",
            result=lambda columns: columns[:, -1],
        ),
        Slip(
            "flattened",
            "Your columns are joined end to end, into one vector. Put them side by side.",
            result=[lambda columns: columns.T.ravel(), lambda columns: columns.ravel()],
        ),
        Slip(
            "integers",
            WHOLE_NUMBERS,
            lambda x, degree: np.power.outer(x.astype(int), np.arange(degree + 1)),
            test=_is_whole,
        ),
        ErrorSlip(
            "no-column",
            "x is (N,), so NumPy tries to pair it off with the exponents one by one. To get every "
            "pair, x has to be a column.",
            "could not be broadcast together",
        ),
    ],
)
