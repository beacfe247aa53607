"""Lesson 3's exercise on ridge."""

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.multiple_normal import (
    TINY,
    problem,
    right_but_bias,
    solver_slips,
)
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip, variants
from regression_kit.solvers.inputs import Array


def _ridge_problems(rng: np.random.Generator) -> list[Arguments]:
    sizes = [(9, 1, 0.3), (23, 3, 7.5), (58, 6, 45.0), (31, 4, 0.05), (15, 5, 1.7)]
    return [(*TINY, 3.0), *((*problem(rng, N, D), lam) for N, D, lam in sizes)]


def _spared(size: int, position: int = 0) -> Array:
    """Return the identity matrix with one of its ones set to zero."""
    return np.diag(np.arange(size) != position % size).astype(float)


def _adding(penalty: Function) -> Function:
    """Imitate a ridge that adds `penalty(lam, D + 1)` to ΦᵀΦ."""
    return lambda Phi, y, lam: np.linalg.solve(Phi.T @ Phi + penalty(lam, Phi.shape[1]), Phi.T @ y)


_ridge = _adding(lambda lam, size: lam * _spared(size))


def _strength(used: Function) -> list[Function]:
    """Imitate a ridge of strength `used(lam, N)`, with the bias spared and with it penalised."""
    return [
        lambda Phi, y, lam, solver=solver: solver(Phi, y, used(lam, len(y)))
        for solver in (_ridge, _adding(lambda lam, size: lam * np.eye(size)))
    ]


def _unpenalised(got: list[Array], Phi: Array, y: Array, lam: float) -> bool:
    return np.allclose(Phi.T @ Phi @ got[0], Phi.T @ y)


SOLVE_RIDGE = Exercise(
    reference.solve_ridge,
    returns=("w",),
    cases=_ridge_problems,
    hints=(
        "Start from your normal equation. The right-hand side stays, and the matrix on the left "
        "gains one term.",
        "I₀ has the shape of ΦᵀΦ, so its size is the number of columns of Φ. `np.eye` makes an "
        "identity matrix, and you can then change one entry.",
        "Solve Aw = b with A = ΦᵀΦ + λI₀ and b = Φᵀy, where I₀ is the identity with its top left "
        "entry set to 0.",
    ),
    slips=[
        Slip(
            "penalises-bias",
            "You penalise the bias w₀ too, so the fit depends on where the zero of y lies. The "
            "first entry on the penalty's diagonal must be 0.",
            _adding(lambda lam, size: lam * np.eye(size)),
        ),
        *variants(
            "not-diagonal",
            "λ reaches entries off the diagonal of ΦᵀΦ: a number or a vector added to a matrix "
            "is broadcast over all its rows. The penalty is a diagonal matrix.",
            _adding(lambda lam, size: lam),
            _adding(lambda lam, size: lam * _spared(size).diagonal()),
            _adding(lambda lam, size: lam * _spared(size).diagonal()[:, None]),
            _adding(lambda lam, size: lam * (np.arange(size**2) > 0).reshape(size, size)),
            _adding(lambda lam, size: lam * np.pad(np.ones((size - 1, size - 1)), (1, 0))),
        ),
        *variants(
            "spares-another",
            "You spare the wrong weight. The bias goes with the ones, in column 0 of Φ.",
            _adding(lambda lam, size: lam * _spared(size, -1)),
            _adding(lambda lam, size: lam * _spared(size, 1)),
        ),
        Slip(
            "no-penalty",
            "Your weights are those of plain least squares, so λ has no effect. Does the penalty "
            "reach the matrix that you solve with?",
            test=_unpenalised,
        ),
        *variants(
            "lam-unused",
            "Your penalty always has strength 1. It must be scaled by `lam`.",
            *_strength(lambda lam, N: 1.0),
        ),
        *variants(
            "lam-squared",
            "Your penalty has strength λ². Is λ applied twice? Rows added below Φ are squared in "
            "ΦᵀΦ, so they need √λ.",
            *_strength(lambda lam, N: lam**2),
        ),
        *variants(
            "lam-root",
            "Your penalty has strength √λ. What is added to ΦᵀΦ takes λ itself.",
            *_strength(lambda lam, N: lam**0.5),
        ),
        *variants(
            "half",
            "Your penalty is out by a factor of 2. Both terms of the loss carry a ½, and both "
            "lose it in the gradient.",
            *_strength(lambda lam, N: 2 * lam),
            *_strength(lambda lam, N: lam / 2),
        ),
        *variants(
            "sum-and-mean",
            "Your penalty is out by a factor of N. Here the squared errors are summed, not "
            "averaged, so N appears nowhere.",
            *_strength(lambda lam, N: lam * N),
            *_strength(lambda lam, N: lam / N),
        ),
        *variants(
            "subtracts",
            "You subtract the penalty, which rewards large weights. Check its sign.",
            *_strength(lambda lam, N: -lam),
        ),
        Slip(
            "reciprocal",
            "You took the reciprocal of each entry of the matrix, and that is not its inverse. "
            "Solve the linear system.",
            lambda Phi, y, lam: 1 / (Phi.T @ Phi + lam * _spared(Phi.shape[1])) @ (Phi.T @ y),
        ),
        Slip(
            "no-inverse",
            "You multiply by ΦᵀΦ + λI₀. In the equation it multiplies w, so solve the system.",
            lambda Phi, y, lam: (Phi.T @ Phi + lam * _spared(Phi.shape[1])) @ (Phi.T @ y),
        ),
        Slip(
            "bias",
            "Every weight is right but the bias. If you centred the data, w₀ must put back the "
            "means of both y and the inputs.",
            test=lambda got, *arguments: right_but_bias(got[0], _ridge(*arguments)),
        ),
        Slip(
            "bias-replaced",
            "You penalise every weight and then replace w₀. By then the others have made up for "
            "the shrunken bias. Leave w₀ out of the penalty before you solve.",
            test=lambda got, Phi, y, lam: right_but_bias(
                got[0], _adding(lambda lam, size: lam * np.eye(size))(Phi, y, lam)
            ),
        ),
        *solver_slips(_ridge),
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
