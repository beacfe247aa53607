"""The normal equation."""

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.mismatches import FlattenedError, LengthsError
from regression_kit.exercises.multiple import SIZES, weights
from regression_kit.exercises.multiple.design_matrix import design_matrix
from regression_kit.language import tr
from regression_kit.solvers.columns import solve_columns
from regression_kit.solvers.inputs import Array, as_samples


def solve_normal(Phi: Array, y: Array) -> Array:
    """Return the weights that minimise ‖y − Φw‖², for Phi (N, P) and y (N,)."""
    if np.shape(Phi)[:1] != np.shape(y)[:1]:
        message = tr(
            "Phi has the shape {Phi} and y has {y}. Give one row of Phi for each y.",
            Phi=np.shape(Phi),
            y=np.shape(y),
        )
        raise (FlattenedError if np.ndim(Phi) == 1 else LengthsError)(message)
    return solve_columns(*as_samples(Phi, y), 0.0, intercept=False).weights[1:].copy()


def _problems(rng: np.random.Generator) -> list[Arguments]:
    cases = [weights.problem(rng, N, D) for N, D in [(9, 1), (23, 3), (58, 6)]]
    x, y = weights.narrow_line(rng)
    return [weights.TINY, *cases, (design_matrix(x[:, None]), y)]


EXERCISE = Exercise(
    solve_normal,
    returns=("w",),
    cases=_problems,
    hints=(
        "The normal equation is a linear system Aw = b. What are A and b, and what are their "
        "shapes?",
        "In NumPy a transpose is `.T` and a matrix product is `@`. `*` multiplies entry by entry, "
        "which is not what you want here.",
        "A = ΦᵀΦ and b = Φᵀy. `np.linalg.solve` takes A and b, in that order, and returns w.",
    ),
    twins=("solve_ridge",),
    sizes=SIZES,
    steps=weights.STEPS,
    slips=[
        *weights.SLIPS,
        Slip(
            "some-rows",
            "Your fit passes through the first few samples and ignores the others. ΦᵀΦ is square "
            "and uses every row.",
            w=lambda Phi, y: np.linalg.solve(Phi[: Phi.shape[1]], y[: Phi.shape[1]]),
        ),
        Slip(
            "sum-and-mean",
            "Your weights are out by a factor of N: one side of your equation is a sum and the "
            "other a mean. Treat both sides alike.",
            w=[lambda w, y: w * len(y), lambda w, y: w / len(y)],
        ),
        Slip(
            "half",
            "Your weights are out by a factor of 2. The ½ in E cancels the 2 from the derivative, "
            "so neither is in the normal equation.",
            w=[lambda w: w * 2, lambda w: w / 2],
        ),
        *weights.SHAPE_SLIPS,
        Slip("small-ridge", weights.SMALL_RIDGE, test=weights.solves_a_small_ridge),
        Slip(
            "bias",
            weights.BIAS,
            test=lambda got, Phi, y: weights.right_but_bias(got, solve_normal(Phi, y)),
        ),
        *weights.ERROR_SLIPS,
        ErrorSlip(
            "star",
            "Two shapes could not be broadcast. `*` and `/` work entry by entry; the matrix "
            "product is `@`.",
            "could not be broadcast together",
        ),
        ErrorSlip(
            "singular",
            "Your matrix is singular, but ΦᵀΦ is not for this input. Did you form ΦΦᵀ, or add a "
            "second column of ones to `Phi`?",
            "Singular matrix|not positive definite",
        ),
    ],
)
