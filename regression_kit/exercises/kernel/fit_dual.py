"""The dual model's coefficients."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.kernel import SIZES
from regression_kit.solvers.inputs import Array


def fit_dual(K: Array, y: Array, lam: float) -> Array:
    """Return α = (K + λI)⁻¹y."""
    return np.linalg.solve(K + np.diag(np.full(len(K), lam)), y).astype(float)


def _systems(rng: np.random.Generator) -> list[Arguments]:
    """Return K, y and λ. Each K is well conditioned, and its diagonal is not 1."""
    cases: list[Arguments] = [(np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([7.0, 13.0]), 3.0)]
    for N, lam in ((5, 0.3), (9, 0.0), (17, 1.7), (26, 0.02)):
        features = rng.normal(0.3, 1, (N, 3 * N))
        K = features @ features.T / (3 * N)
        cases.append(((K + K.T) / 2, rng.normal(2, 1.5, N), lam))
    return cases


def _has_another_lam(values: Values, K: Array, y: Array, lam: float) -> bool:
    alpha = values[0]
    if alpha.shape != y.shape:
        return False
    residuals = y - K @ alpha  # they equal λα
    used = residuals @ alpha / (alpha @ alpha)
    return bool(np.allclose(residuals, used * alpha, rtol=1e-7, atol=1e-9))


EXERCISE = Exercise(
    fit_dual,
    returns=("alpha",),
    cases=_systems,
    hints=(
        "α solves a linear system with N unknowns. What is its matrix, and its right-hand side?",
        "λI has λ on the diagonal and 0 elsewhere. `np.eye` makes I, and N comes from `K`.",
        "Make K + λI as a new array, and give it and y to `np.linalg.solve`.",
    ),
    sizes=SIZES,
    steps={
        "pattern": lambda K: np.eye(len(K)),
        "matrix": lambda K, lam, pattern: K + lam * pattern,
        "inverse": lambda matrix: np.linalg.inv(matrix),
        "result": lambda inverse, y: inverse @ y,
    },
    slips=[
        Slip(
            "lam-everywhere",
            "You add λ to every entry of K. λI adds it to the diagonal only.",
            pattern=lambda: 1.0,
        ),
        Slip(
            "no-lam",
            "You solve with K alone, which is right only when λ is 0. `lam` has not been used yet.",
            matrix=lambda K: K,
        ),
        Slip(
            "minus-lam", "You take λ from the diagonal. It should be added.", lam=lambda lam: -lam
        ),
        Slip(
            "lam-times-n",
            "You multiply λ by N. That belongs to a loss that is a mean; ours is a sum.",
            lam=lambda lam, y: lam * len(y),
        ),
        Slip(
            "lam-over-n",
            "You divide λ by N. Our loss is a sum, so N appears nowhere.",
            lam=lambda lam, y: lam / len(y),
        ),
        Slip(
            "half-lam",
            "You use λ/2. The penalty's ½ goes when it is differentiated.",
            lam=lambda lam: lam / 2,
        ),
        Slip(
            "twice-lam",
            "You use 2λ. The 2 from differentiating the penalty cancels its ½.",
            lam=lambda lam: 2 * lam,
        ),
        Slip(
            "other-lam",
            "You add λ² or √λ to the diagonal. Add λ itself.",
            lam=[lambda lam: lam**2, lambda lam: lam**0.5],
        ),
        Slip(
            "first-not-penalised",
            "You leave the first diagonal entry without λ, as for lesson 3's bias. The dual model "
            "has no bias: each α belongs to a training point, and all get λ.",
            pattern=lambda y: np.diag(np.arange(len(y)) > 0),
        ),
        Slip(
            "lam-times-k",
            "You add λK, or multiply by λI. What is added to K is λ times the identity matrix.",
            pattern=lambda K: K,
        ),
        Slip(
            "normal-equation",
            "You treat K as a design matrix and form KᵀK, which penalises ‖α‖². With the penalty "
            "αᵀKα one factor of K cancels, and the system is simpler.",
            inverse=lambda K, lam, pattern: np.linalg.solve(K.T @ K + lam * pattern, K.T),
        ),
        Slip(
            "k-squared",
            "Your matrix holds KᵀK, as lesson 3's held ΦᵀΦ. K is square already: use it as it is.",
            matrix=lambda K, lam, pattern: K.T @ K + lam * pattern,
        ),
        Slip(
            "brackets",
            "Only the diagonal of K is left in your matrix. The identity multiplies λ alone, so "
            "look at your brackets.",
            matrix=lambda matrix: np.diag(matrix.diagonal()),
        ),
        Slip(
            "k-on-the-right",
            "Your result has a factor of K too many: it is Kα, the fitted values. Return α, "
            "and give the solver y itself, not Kᵀy.",
            result=lambda result, K: K @ result,
            y=lambda y, K: K.T @ y,
        ),
        Slip(
            "reciprocal",
            "You take 1 over each entry of the matrix. That is not its inverse: solve the system.",
            inverse=lambda matrix: 1 / matrix,
        ),
        Slip(
            "divided",
            "You divide y by the matrix entry by entry. That does not solve the system.",
            result=lambda matrix, y: y / matrix,
        ),
        Slip(
            "entrywise",
            "You multiply the inverse and y entry by entry, which broadcasts to (N, N). A matrix "
            "times a vector is another operation.",
            result=lambda inverse, y: inverse * y,
        ),
        Slip(
            "no-y",
            "You return the inverse of K + λI. It has yet to be applied to y.",
            result=lambda inverse: inverse,
        ),
        Slip(
            "no-inverse",
            "You multiply y by K + λI. α is the vector that K + λI turns into y.",
            inverse=lambda matrix: matrix,
        ),
        Slip(
            "lam-after-inverse",
            "You invert K and then add λI. Add it first.",
            inverse=lambda K, lam, pattern: np.linalg.inv(K) + lam * pattern,
        ),
        Slip(
            "lam-elsewhere",
            "Your λ is in the wrong place. It multiplies the identity matrix, and that product is "
            "added to K. Nothing else is changed.",
            matrix=[
                lambda K, lam, pattern: lam * K + pattern,
                lambda K, lam, pattern: K + lam + pattern,
            ],
            result=[
                lambda K, y, lam: np.linalg.solve(K, y + lam),
                lambda K, y, lam: np.linalg.solve(K, y) + lam,
            ],
        ),
        Slip(
            "diagonal-replaced",
            "You set the diagonal to 1 + λ. Not every K has ones there: add λ to what it has.",
            matrix=lambda K, lam: K + np.diag(1 + lam - K.diagonal()),
        ),
        Slip(
            "centred",
            "You take the mean off y. The lesson does that outside this function, where it can "
            "add the mean back. Use y as it is given.",
            y=lambda y: y - y.mean(),
        ),
        Slip(
            "other-lam",
            "You solve the right kind of system, but what you add to the diagonal is not `lam`. "
            "Add the argument as it is, and nothing else.",
            test=_has_another_lam,
        ),
        ErrorSlip(
            "solve-order",
            "A solver was given a vector where it needs a matrix. The matrix comes first, then "
            "the right-hand side.",
            "1-dimensional array given",
        ),
        ErrorSlip(
            "identity-size",
            "The identity matrix is made from one whole number, N. A shape or array will not do.",
            "cannot be interpreted as an integer|only integer scalar arrays",
        ),
    ],
)
