"""Lesson 5's polynomial kernel: its hints and slips."""

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.kernel_pairs import (
    MISMATCHED_PRODUCT,
    NOT_A_POWER,
    ROW_BY_ROW,
    pairs,
    shared_slips,
)
from helpers.exercises.results import Values
from helpers.exercises.spec import ErrorSlip, Exercise, Slip
from regression_kit.solvers.inputs import Array


def _has_one_degree(values: Values, A: Array, B: Array, degree: int) -> bool:
    products = A @ B.T
    return values[0].shape == products.shape and any(
        np.allclose(values[0], products**fixed) for fixed in range(2, 10)
    )


POLYNOMIAL_KERNEL = Exercise(
    reference.polynomial_kernel,
    returns=("K",),
    cases=lambda rng: pairs(rng, (2, 3, 4, 5, 1)),
    hints=(
        "Start with degree 1. Entry (i, j) is then the inner product of row i of A and row j of B.",
        "One matrix product gives all of those at once: (len(A), D) times (D, len(B)).",
        "Form ABᵀ, then raise each of its entries to the power. Mind the brackets.",
    ),
    slips=[
        Slip(
            "adds-one",
            "You add 1 before taking the power. That is a kernel too, but this exercise asks for "
            "the one with no constant.",
            lambda A, B, s: (A @ B.T + 1) ** s,
        ),
        Slip(
            "adds-one-after",
            "Every value is 1 too large. This kernel has no constant.",
            lambda A, B, s: (A @ B.T) ** s + 1,
        ),
        Slip(
            "library-defaults",
            "You divide the inner product by D and add 1, as scikit-learn does by default. "
            "This kernel does neither.",
            lambda A, B, s: (A @ B.T / A.shape[1] + 1) ** s,
        ),
        Slip(
            "no-power",
            "These are the plain inner products. `degree` has not been used yet.",
            lambda A, B, s: A @ B.T,
        ),
        Slip(
            "times-degree",
            "You multiply by `degree`. It is a power.",
            lambda A, B, s: A @ B.T * s,
        ),
        Slip(
            "power-of-b",
            "Only `B` is raised to the power: Python takes a power before a product. "
            "The power belongs to the whole inner product.",
            lambda A, B, s: A @ B.T**s,
        ),
        Slip(
            "power-first",
            "You take the powers first and add afterwards, which loses the cross terms. "
            "The inner product comes first.",
            lambda A, B, s: A**s @ B.T**s,
        ),
        Slip(
            "one-power-more",
            "Your power is one too high. With `degree` 1 the result is the inner product itself.",
            lambda A, B, s: (A @ B.T) ** (s + 1),
        ),
        Slip(
            "one-power-less",
            "Your power is one too low. With `degree` 1 the result is the inner product itself.",
            lambda A, B, s: (A @ B.T) ** (s - 1),
        ),
        Slip(
            "all-powers",
            "You add up the lower powers too. This kernel has the one power `degree`.",
            lambda A, B, s: sum((A @ B.T) ** power for power in range(s + 1)),
        ),
        Slip(
            "absolute",
            "Your values have lost their sign. An inner product can be negative, and so can "
            "its odd powers.",
            lambda A, B, s: np.abs(A @ B.T) ** s,
        ),
        Slip(
            "mean",
            "You average over the D inputs. An inner product is a sum.",
            lambda A, B, s: (A @ B.T / A.shape[1]) ** s,
        ),
        *shared_slips(reference.polynomial_kernel),
        Slip(
            "fixed-degree",
            "Your power does not follow the argument `degree`. Is it fixed in your code, or "
            "taken from the notebook?",
            test=_has_one_degree,
        ),
        ErrorSlip(
            "matrix-power",
            "A matrix power multiplies the matrix by itself. Here each entry is raised on its own.",
            "must be square",
        ),
        NOT_A_POWER,
        MISMATCHED_PRODUCT,
        ROW_BY_ROW,
    ],
)
