"""Lesson 3's exercise on the normal equation, and what the ridge exercise shares with it."""

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.small_ridge import narrow_line, small_ridges
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip, variants
from helpers.textbook import by_elimination
from regression_kit.solvers.inputs import Array

TINY = np.array([[1.0, 1, 2], [1, 2, 0], [1, 3, 1], [1, 4, 3], [1, 0, 4]]), np.r_[7.0, 5, 6, 12, 4]


def problem(rng: np.random.Generator, N: int, D: int) -> tuple[Array, Array]:
    """Return a well-conditioned Φ, ones first, with inputs off centre and unlike in spread."""
    X = rng.normal(rng.uniform(0.5, 2, D), rng.uniform(0.7, 2, D), (N, D))
    return reference.design_matrix(X), 4 + X @ rng.normal(0, 2, D) + rng.normal(0, 1, N)


def _problems(rng: np.random.Generator) -> list[Arguments]:
    cases = [TINY, *(problem(rng, N, D) for N, D in [(9, 1), (23, 3), (58, 6)])]
    x, y = narrow_line(rng)
    return [*cases, (reference.design_matrix(x[:, None]), y)]


def right_but_bias(got: Array, w: Array) -> bool:
    return got.shape == w.shape and np.allclose(got[1:], w[1:])


def solver_slips(solver: Function) -> list[Slip | ErrorSlip]:
    """Return the slips that any solver for weights can make. `solver` is a right one."""
    return [
        Slip(
            "predictions",
            "You return the predictions Φw, one for each sample. Return the weights w.",
            lambda Phi, *rest: Phi @ solver(Phi, *rest),
        ),
        Slip(
            "bias-last",
            "Your bias comes last. The weights follow the columns of Φ, so w₀ comes first.",
            lambda *arguments: np.roll(solver(*arguments), -1),
        ),
        Slip(
            "no-bias",
            "You return one weight too few. The column of ones has a weight too: the bias w₀.",
            test=lambda got, Phi, *_: got[0].shape == (Phi.shape[1] - 1,),
        ),
        Slip(
            "ones-twice",
            "You return one weight too many. `Phi` already has its column of ones: add no other.",
            test=lambda got, Phi, *_: got[0].shape == (Phi.shape[1] + 1,),
        ),
        Slip(
            "gram-order",
            "You return a value for each sample, not for each weight. Did you form ΦΦᵀ, which is "
            "N × N? The equation has ΦᵀΦ.",
            test=lambda got, Phi, *_: got[0].shape == (len(Phi),),
        ),
        Slip(
            "elementwise",
            "Your result is a matrix, but the weights are a vector. `*` and `/` work entry by "
            "entry and broadcast. A matrix product is `@`, and the last step is to solve a system.",
            test=lambda got, Phi, *_: got[0].ndim == 2 and min(got[0].shape) > 1,
        ),
        ErrorSlip(
            "not-square",
            "Only a square matrix can be inverted or given to `solve`, and Φ has more rows than "
            "columns. Which square matrix is on the left of the equation?",
            "must be square",
        ),
        ErrorSlip(
            "product-shapes",
            "The shapes in a matrix product, or in `solve`, do not fit. Write the shape under each "
            "factor: ΦᵀΦ is (D + 1, D + 1) and Φᵀy is (D + 1,). Check each transpose.",
            "mismatch in its core dimension|not aligned|Incompatible dimensions",
        ),
    ]


SOLVE_NORMAL = Exercise(
    reference.solve_normal,
    returns=("w",),
    cases=_problems,
    hints=(
        "The normal equation is a linear system Aw = b. What are A and b, and what are their "
        "shapes?",
        "In NumPy a transpose is `.T` and a matrix product is `@`. `*` multiplies entry by entry, "
        "which is not what you want here.",
        "A = ΦᵀΦ and b = Φᵀy. `np.linalg.solve` takes A and b, in that order, and returns w.",
    ),
    slips=[
        Slip(
            "reciprocal",
            "You took the reciprocal of each entry of ΦᵀΦ. `1 / A` and `A ** -1` do that, and it "
            "is not the inverse matrix. Solve the linear system.",
            lambda Phi, y: (1 / (Phi.T @ Phi)) @ (Phi.T @ y),
        ),
        Slip(
            "no-inverse",
            "You multiply by ΦᵀΦ. In the equation it multiplies w, so it must be undone once: by "
            "`solve` or by an inverse, but not by both.",
            lambda Phi, y: Phi.T @ Phi @ Phi.T @ y,
        ),
        Slip(
            "right-side",
            "You return Φᵀy, which is the right-hand side of the equation. Solve for w.",
            lambda Phi, y: Phi.T @ y,
        ),
        Slip(
            "one-at-a-time",
            "You fit each column on its own. The inputs overlap, so the weights must be found "
            "together, from the whole of ΦᵀΦ and not only its diagonal.",
            lambda Phi, y: Phi.T @ y / np.sum(Phi**2, axis=0),
        ),
        Slip(
            "some-rows",
            "Your fit passes through the first few samples and ignores the others. ΦᵀΦ is square "
            "and uses every row.",
            lambda Phi, y: np.linalg.solve(Phi[: Phi.shape[1]], y[: Phi.shape[1]]),
        ),
        *variants(
            "sum-and-mean",
            "Your weights are out by a factor of N: one side of your equation is a sum and the "
            "other a mean. Treat both sides alike.",
            lambda Phi, y: by_elimination(Phi, y) * len(y),
            lambda Phi, y: by_elimination(Phi, y) / len(y),
        ),
        *variants(
            "half",
            "Your weights are out by a factor of 2. The ½ in E cancels the 2 from the derivative, "
            "so neither is in the normal equation.",
            lambda Phi, y: by_elimination(Phi, y) * 2,
            lambda Phi, y: by_elimination(Phi, y) / 2,
        ),
        *small_ridges(lambda solver, Phi, y: solver(Phi, y)),
        Slip(
            "bias",
            "Every weight is right but the bias. If you centred the data, w₀ must put back the "
            "means of both y and the inputs.",
            test=lambda got, Phi, y: right_but_bias(got[0], by_elimination(Phi, y)),
        ),
        *solver_slips(by_elimination),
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
