"""The polynomial kernel."""

import numpy as np

from regression_kit.checking.spec import ErrorSlip, Exercise, Slip
from regression_kit.exercises.kernel import SIZES, pairs
from regression_kit.solvers.inputs import Array, as_matrix


def polynomial_kernel(A: Array, B: Array, degree: int) -> Array:
    """Return (aᵀb)^degree for each row a of A and b of B."""
    return (as_matrix(A, "A") @ as_matrix(B, "B").T) ** degree


EXERCISE = Exercise(
    polynomial_kernel,
    returns=("K",),
    cases=lambda rng: pairs.pairs(rng, (2, 3, 4, 5, 1)),
    hints=(
        "Start with degree 1. Entry (i, j) is then the inner product of row i of A and row j of B.",
        "One matrix product gives all of those at once: (len(A), D) times (D, len(B)).",
        "Form ABᵀ, then raise each of its entries to the power. Mind the brackets.",
    ),
    sizes=SIZES,
    steps={
        "points": lambda A, B: (A, B),
        "products": lambda points: points[0] @ points[1].T,
        "result": lambda products, degree: products**degree,
    },
    slips=[
        Slip(
            "adds-one",
            "You add 1 before taking the power. That is a kernel too, but this exercise asks for "
            "the one with no constant.",
            products=lambda products: products + 1,
        ),
        Slip(
            "adds-one-after",
            "You add 1 to every value. This kernel has no constant.",
            result=lambda result: result + 1,
        ),
        Slip(
            "library-defaults",
            "You divide the inner product by D and add 1, as scikit-learn does by default. This "
            "kernel does neither.",
            products=lambda products, A: products / A.shape[1] + 1,
        ),
        Slip(
            "no-power",
            "You stop before the power. `degree` has not been used yet.",
            result=lambda products: products,
        ),
        Slip(
            "times-degree",
            "You multiply by `degree`. It is a power.",
            result=lambda products, degree: products * degree,
        ),
        Slip(
            "power-of-b",
            "Only `B` is raised to the power: Python takes a power before a product. The power "
            "belongs to the whole inner product.",
            result=lambda points, degree: points[0] @ points[1].T ** degree,
        ),
        Slip(
            "power-first",
            "You take the powers first and add afterwards, which loses the cross terms. The inner "
            "product comes first.",
            result=lambda points, degree: points[0] ** degree @ points[1].T ** degree,
        ),
        Slip(
            "one-power-more",
            "Your power is one too high. With `degree` 1 the result is the inner product itself.",
            degree=lambda degree: degree + 1,
        ),
        Slip(
            "one-power-less",
            "Your power is one too low. With `degree` 1 the result is the inner product itself.",
            degree=lambda degree: degree - 1,
        ),
        Slip(
            "all-powers",
            "You add up the lower powers too. This kernel has the one power `degree`.",
            result=lambda products, degree: sum(products**power for power in range(degree + 1)),
        ),
        Slip(
            "base-and-power",
            "The base and the exponent have changed places. The inner product is raised to "
            "`degree`.",
            result=lambda products, degree: degree**products,
        ),
        Slip(
            "absolute",
            "Your values have lost their sign. An inner product can be negative, and so can its "
            "odd powers.",
            products=lambda products: np.abs(products),
        ),
        Slip(
            "mean",
            "You average over the D inputs. An inner product is a sum.",
            products=lambda products, A: products / A.shape[1],
        ),
        Slip(
            "fixed-degree",
            "Your power does not follow the argument `degree`. Is it fixed in your code, or taken "
            "from the notebook?",
            degree=[lambda fixed=fixed: fixed for fixed in range(2, 10)],
        ),
        Slip(
            "integers",
            "Your values have lost their decimals: they were put into an array of integers.",
            result=lambda result: np.trunc(result),
        ),
        ErrorSlip(
            "matrix-power",
            "A matrix power multiplies the matrix by itself. Here each entry is raised on its own.",
            "must be square",
        ),
        *pairs.SLIPS,
    ],
)
