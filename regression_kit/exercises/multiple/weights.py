"""What the exercises that solve for weights share: their inputs, their steps and their slips."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import ErrorSlip, Function, Slip
from regression_kit.exercises.multiple.design_matrix import design_matrix
from regression_kit.solvers.inputs import Array

TINY = np.array([[1.0, 1, 2], [1, 2, 0], [1, 3, 1], [1, 4, 3], [1, 0, 4]]), np.r_[7.0, 5, 6, 12, 4]


def problem(rng: np.random.Generator, N: int, D: int) -> tuple[Array, Array]:
    """Return a well-conditioned Φ, ones first, with inputs off centre and unlike in spread."""
    X = rng.normal(rng.uniform(0.5, 2, D), rng.uniform(0.7, 2, D), (N, D))
    return design_matrix(X), 4 + X @ rng.normal(0, 2, D) + rng.normal(0, 1, N)


def narrow_line(rng: np.random.Generator) -> tuple[Array, Array]:
    """Return x and y with x so small that even a ridge of 1e-8 shows."""
    x = rng.uniform(0.01, 0.04, 11)
    return x, 2 + 90 * x + rng.normal(0, 0.3, len(x))


STEPS: dict[str, Function] = {
    "gram": lambda Phi: Phi.T @ Phi,
    "matrix": lambda gram: gram,
    "right": lambda Phi, y: Phi.T @ y,
    "inverse": lambda matrix: np.linalg.inv(matrix),
    "w": lambda inverse, right: inverse @ right,
    "result": lambda w: w,
}


def _is_a_fit(got: Values, Phi: Array, y: Array, *_: float) -> bool:
    """Whether the result is Φw for some w, right or wrong, and is nearer to y than zero is."""
    (fit,) = got
    is_near = fit.shape == y.shape and np.linalg.norm(y - fit) < np.linalg.norm(y)
    return bool(is_near and np.allclose(Phi @ np.linalg.lstsq(Phi, fit)[0], fit))


def right_but_bias(got: Values, w: Array) -> bool:
    return got[0].shape == w.shape and np.allclose(got[0][1:], w[1:])


def solves_a_small_ridge(got: Values, Phi: Array, y: Array) -> bool:
    """Whether what is left of the normal equation is λw, for a small λ above 0."""
    w, left = got[0][1:], (Phi.T @ (y - Phi @ got[0]))[1:]
    lam = left @ w / (w @ w) if len(w) else 1e-9
    return bool(0 < lam < 0.2 and np.allclose(left, lam * w, 1e-3, 1e-11))


SMALL_RIDGE = (
    "You add a small ridge penalty. Even a tiny one changes the answer when the columns are small "
    "or alike, and this exercise asks for plain least squares."
)
BIAS = (
    "Every weight is right but the bias. If you centred the data, w₀ must put back the means of "
    "both y and the inputs."
)
SLIPS = (
    Slip(
        "reciprocal",
        "You take the reciprocal of each entry of the matrix. `1 / A` and `A ** -1` do that, and "
        "it is not the inverse. Solve the linear system.",
        inverse=lambda matrix: 1 / matrix,
    ),
    Slip(
        "no-inverse",
        "You multiply by the matrix that holds ΦᵀΦ. In the equation it multiplies w, so it must "
        "be undone once: by `solve` or by an inverse, but not by both.",
        inverse=lambda matrix: matrix,
    ),
    Slip(
        "right-side",
        "You return Φᵀy, which is the right-hand side of the equation. Solve for w.",
        w=lambda right: right,
    ),
    Slip(
        "no-right-side",
        "You stop at the inverse, or at the matrix that turns y into weights. It has yet to be "
        "applied to y.",
        w=[lambda inverse: inverse, lambda inverse, Phi: inverse @ Phi.T],
    ),
    Slip(
        "one-at-a-time",
        "You fit each column on its own. The inputs overlap, so the weights must be found "
        "together, from the whole of ΦᵀΦ and not only its diagonal.",
        gram=lambda gram: np.diag(gram.diagonal()),
    ),
    Slip(
        "predictions",
        "You return the predictions Φw, one for each sample. Return the weights w.",
        result=lambda Phi, w: Phi @ w,
        test=_is_a_fit,
    ),
    Slip(
        "elementwise",
        "Your result is a matrix, but the weights are a vector. `*` and `/` work entry by entry "
        "and broadcast. A matrix product is `@`, and the last step is to solve a system.",
        w=[
            lambda inverse, right: inverse * right,
            lambda matrix, right: right / matrix,
            lambda inverse, Phi, y: inverse @ Phi.T * y,
        ],
    ),
)
SHAPE_SLIPS = (
    Slip(
        "bias-last",
        "Your bias comes last. The weights follow the columns of Φ, so w₀ comes first.",
        result=lambda w: np.roll(w, -1),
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
        "You return a value for each sample, not for each weight. Did you form ΦΦᵀ, which is N × "
        "N? The equation has ΦᵀΦ.",
        test=lambda got, Phi, *_: got[0].shape == (len(Phi),),
    ),
    Slip(
        "elementwise",
        "Your result is a matrix, but the weights are a vector. `*` and `/` work entry by entry "
        "and broadcast. A matrix product is `@`, and the last step is to solve a system.",
        test=lambda got, Phi, *_: got[0].ndim == 2 and min(got[0].shape) > 1,
    ),
)
ERROR_SLIPS = (
    ErrorSlip(
        "not-square",
        "Only a square matrix can be inverted or given to `solve`, and Φ has more rows than "
        "columns. Which square matrix is on the left of the equation?",
        "must be square",
    ),
    ErrorSlip(
        "product-shapes",
        "The shapes in a matrix product, or in `solve`, do not fit. Write the shape under each "
        "factor: ΦᵀΦ has a row and a column for each weight, and Φᵀy an entry for each. Check "
        "each transpose.",
        "mismatch in its core dimension|not aligned|Incompatible dimensions",
    ),
)
