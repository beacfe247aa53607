"""Ridge regression."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.multiple import SIZES, weights
from regression_kit.exercises.multiple.solve_normal import solve_normal
from regression_kit.solvers.inputs import Array


def solve_ridge(Phi: Array, y: Array, lam: float) -> Array:
    """Return the weights that minimise ‖y − Φw‖² + λ(w₁² + w₂² + …). w₀ is not penalised."""
    penalty = np.sqrt(lam) * np.eye(Phi.shape[1])[1:]
    return solve_normal(np.vstack([Phi, penalty]), np.r_[y, np.zeros(len(penalty))])


def _problems(rng: np.random.Generator) -> list[Arguments]:
    sizes = [(9, 1, 0.3), (23, 3, 7.5), (58, 6, 45.0), (31, 4, 0.05), (15, 5, 1.7)]
    return [(*weights.TINY, 3.0), *((*weights.problem(rng, N, D), lam) for N, D, lam in sizes)]


def _spared(size: int, position: int) -> Array:
    return (np.arange(size) != position % size).astype(float)


def _has_only_its_bias_replaced(got: Values, Phi: Array, y: Array, lam: float) -> bool:
    shrunken = np.linalg.solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ y)
    return weights.right_but_bias(got, np.asarray(shrunken, float))


EXERCISE = Exercise(
    solve_ridge,
    returns=("w",),
    cases=_problems,
    hints=(
        "Start from your normal equation. The right-hand side stays, and the matrix on the left "
        "gains one term.",
        "I₀ has the shape of ΦᵀΦ, so its size is the number of columns of Φ. `np.eye` makes an "
        "identity matrix, and you can then change one entry.",
        "Solve Aw = b with A = ΦᵀΦ + λI₀ and b = Φᵀy, where I₀ is the identity with its top left "
        "entry set to 0.",
    ),
    sizes=SIZES,
    steps={
        **weights.STEPS,
        "size": lambda Phi: Phi.shape[1],
        "diagonal": lambda size: _spared(size, 0),
        "pattern": lambda diagonal: np.diag(diagonal),
        "matrix": lambda gram, lam, pattern: gram + lam * pattern,
    },
    slips=[
        Slip(
            "no-penalty",
            "Your weights are those of plain least squares, so λ has no effect. Does the penalty "
            "reach the matrix that you solve with?",
            matrix=lambda gram: gram,
        ),
        Slip(
            "not-diagonal",
            "λ reaches entries off the diagonal of ΦᵀΦ: a number or a vector added to a matrix is "
            "broadcast over all its rows. The penalty is a diagonal matrix.",
            pattern=[
                lambda: 1.0,
                lambda diagonal: diagonal,
                lambda diagonal: diagonal[:, None],
                lambda size: (np.arange(size**2) > 0).reshape(size, size),
                lambda diagonal: np.outer(diagonal, diagonal),
            ],
        ),
        Slip(
            "spares-another",
            "You spare the wrong weight. The bias goes with the ones, in column 0 of Φ.",
            diagonal=[lambda size: _spared(size, -1), lambda size: _spared(size, 1)],
        ),
        Slip(
            "only-bias",
            "You penalise the bias and nothing else. It is the one weight that should be spared.",
            diagonal=lambda size: 1 - _spared(size, 0),
        ),
        Slip(
            "lam-unused",
            "Your penalty always has strength 1. It must be scaled by `lam`.",
            lam=lambda: 1.0,
        ),
        Slip(
            "lam-squared",
            "Your penalty has strength λ². Is λ applied twice? Rows added below Φ are squared in "
            "ΦᵀΦ, so they need √λ.",
            lam=lambda lam: lam**2,
        ),
        Slip(
            "lam-root",
            "Your penalty has strength √λ. What is added to ΦᵀΦ takes λ itself.",
            lam=lambda lam: lam**0.5,
        ),
        Slip(
            "lam-inverted",
            "Your penalty has strength 1/λ. A larger λ should shrink the weights more.",
            lam=lambda lam: 1 / lam,
        ),
        Slip(
            "half",
            "Your penalty is out by a factor of 2. Both terms of the loss carry a ½, and both "
            "lose it in the gradient.",
            lam=[lambda lam: 2 * lam, lambda lam: lam / 2],
        ),
        Slip(
            "sum-and-mean",
            "Your penalty is out by a factor of N. Here the squared errors are summed, not "
            "averaged, so N appears nowhere.",
            lam=[lambda lam, y: lam * len(y), lambda lam, y: lam / len(y)],
        ),
        Slip(
            "subtracts",
            "You subtract the penalty, which rewards large weights. Check its sign.",
            lam=lambda lam: -lam,
        ),
        Slip(
            "outside-the-inverse",
            "You invert ΦᵀΦ and then add the penalty. Add it first: look at where your brackets "
            "close.",
            inverse=lambda gram, lam, pattern: np.linalg.inv(gram) + lam * pattern,
        ),
        Slip(
            "lam-added",
            "λ is added to the identity matrix, where it should multiply it.",
            matrix=lambda gram, lam, pattern: gram + lam + pattern,
        ),
        Slip(
            "on-the-right",
            "The penalty is added to Φᵀy. It belongs to the matrix on the left.",
            w=lambda gram, right, lam, diagonal: np.linalg.solve(gram, right + lam * diagonal),
        ),
        Slip(
            "penalises-bias",
            "You penalise the bias w₀ too, so the fit depends on where the zero of y lies. The "
            "first entry on the penalty's diagonal must be 0.",
            diagonal=lambda size: np.ones(size),
        ),
        *weights.SLIPS,
        *weights.SHAPE_SLIPS,
        Slip(
            "bias",
            weights.BIAS,
            test=lambda got, *given: weights.right_but_bias(got, solve_ridge(*given)),
        ),
        Slip(
            "bias-replaced",
            "You penalise every weight and then replace w₀. By then the others have made up for "
            "the shrunken bias. Leave w₀ out of the penalty before you solve.",
            test=_has_only_its_bias_replaced,
        ),
        *weights.ERROR_SLIPS,
        ErrorSlip(
            "penalty-size",
            "Two shapes could not be broadcast. The penalty needs the shape of ΦᵀΦ, with a row "
            "for each column of Φ, and the matrix product is `@`, not `*`.",
            "could not be broadcast together",
        ),
        ErrorSlip(
            "singular",
            "Your matrix is singular. ΦᵀΦ + λI₀ never is. Is the penalty added to ΦᵀΦ, and is "
            "there only one column of ones?",
            "Singular matrix|not positive definite",
        ),
    ],
)
