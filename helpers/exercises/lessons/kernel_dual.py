"""Lesson 5's fit and prediction: their inputs, hints and slips."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip
from regression_kit.solvers.inputs import Array


def _systems(rng: np.random.Generator) -> list[Arguments]:
    """Return K, y and λ. Each K is well conditioned, and its diagonal is not 1."""
    cases: list[Arguments] = [(np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([7.0, 13.0]), 3.0)]
    for N, lam in ((5, 0.3), (9, 0.0), (17, 1.7), (26, 0.02)):
        features = rng.normal(0.3, 1, (N, 3 * N))
        K = features @ features.T / (3 * N)
        cases.append(((K + K.T) / 2, rng.normal(2, 1.5, N), lam))
    return cases


def _ridged(K: Array, lam: float) -> Array:
    return K + lam * np.eye(len(K))


def _with_lam(changed: Callable[[float, int], float]) -> Function:
    """Return the fit with `changed(λ, N)` in place of λ."""
    return lambda K, y, lam: reference.fit_dual(K, y, changed(lam, len(y)))


def _has_another_lam(values: Values, K: Array, y: Array, lam: float) -> bool:
    alpha = values[0]
    if alpha.shape != y.shape:
        return False
    residuals = y - K @ alpha  # they equal λα
    used = residuals @ alpha / (alpha @ alpha)
    return bool(np.allclose(residuals, used * alpha, rtol=1e-7, atol=1e-9))


FIT_DUAL = Exercise(
    reference.fit_dual,
    returns=("alpha",),
    cases=_systems,
    hints=(
        "α solves a linear system with N unknowns. What is its matrix, and its right-hand side?",
        "λI has λ on the diagonal and 0 elsewhere. `np.eye` makes I, and N comes from `K`.",
        "Make K + λI as a new array, and give it and y to `np.linalg.solve`.",
    ),
    slips=[
        Slip(
            "lam-everywhere",
            "You add λ to every entry of K. λI adds it to the diagonal only.",
            lambda K, y, lam: np.linalg.solve(K + lam, y),
        ),
        Slip(
            "no-lam",
            "This is K⁻¹y, which is right only when λ is 0. `lam` has not been used yet.",
            _with_lam(lambda lam, N: 0),
        ),
        Slip(
            "minus-lam",
            "You take λ from the diagonal. It should be added.",
            _with_lam(lambda lam, N: -lam),
        ),
        Slip(
            "lam-times-n",
            "You multiply λ by N. That belongs to a loss that is a mean; ours is a sum.",
            _with_lam(lambda lam, N: lam * N),
        ),
        Slip(
            "half-lam",
            "You use λ/2. The penalty's ½ goes when it is differentiated.",
            _with_lam(lambda lam, N: lam / 2),
        ),
        Slip(
            "first-not-penalised",
            "You leave the first diagonal entry without λ, as for lesson 3's bias. "
            "The dual model has no bias: each α belongs to a training point, and all get λ.",
            lambda K, y, lam: np.linalg.solve(K + lam * np.diag(np.arange(len(y)) > 0), y),
        ),
        Slip(
            "normal-equation",
            "You treat K as a design matrix and form KᵀK, which penalises ‖α‖². "
            "With the penalty αᵀKα one factor of K cancels, and the system is simpler.",
            lambda K, y, lam: np.linalg.solve(_ridged(K.T @ K, lam), K.T @ y),
        ),
        Slip(
            "k-on-the-right",
            "Your result has a factor of K too many: it is Kα, the fitted values. Return α.",
            lambda K, y, lam: K @ reference.fit_dual(K, y, lam),
        ),
        Slip(
            "reciprocal",
            "You take 1 over each entry of the matrix. That is not its inverse: solve the system.",
            lambda K, y, lam: (1 / _ridged(K, lam)) @ y,
        ),
        Slip(
            "divided",
            "You divide y by the matrix entry by entry. That does not solve the system.",
            lambda K, y, lam: y / _ridged(K, lam),
        ),
        Slip(
            "entrywise",
            "You multiply the inverse and y entry by entry, which broadcasts to (N, N). "
            "A matrix times a vector is another operation.",
            lambda K, y, lam: np.linalg.inv(_ridged(K, lam)) * y,
        ),
        Slip(
            "no-y",
            "You return the inverse of K + λI. It has yet to be applied to y.",
            lambda K, y, lam: np.linalg.inv(_ridged(K, lam)),
        ),
        Slip(
            "no-inverse",
            "You multiply y by K + λI. α is the vector that K + λI turns into y.",
            lambda K, y, lam: _ridged(K, lam) @ y,
        ),
        Slip(
            "lam-after-inverse",
            "You invert K and then add λI. Add it first.",
            lambda K, y, lam: _ridged(np.linalg.inv(K), lam) @ y,
        ),
        Slip(
            "diagonal-replaced",
            "You set the diagonal to 1 + λ. Not every K has ones there: add λ to what it has.",
            lambda K, y, lam: np.linalg.solve(K + np.diag(1 + lam - K.diagonal()), y),
        ),
        Slip(
            "centred",
            "You take the mean off y. The lesson does that outside this function, where it can "
            "add the mean back. Use y as it is given.",
            lambda K, y, lam: reference.fit_dual(K, y - y.mean(), lam),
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


# The kernels that a student's `predict_dual` is given. Their docstrings are shown in feedback.
def _quadratic(A: Array, B: Array) -> Array:
    """the kernel k(a, b) = (aᵀb + 1)²"""
    return (np.sum(A[:, None, :] * B[None, :, :], axis=2) + 1) ** 2


def _gaussian(A: Array, B: Array) -> Array:
    """the kernel k(a, b) = exp(−‖a − b‖²/3)"""
    return np.exp(-np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2) / 3)


def _rational(A: Array, B: Array) -> Array:
    """the kernel k(a, b) = 1/(1 + ‖a − b‖²)"""
    return 1 / (1 + np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2))


def _models(rng: np.random.Generator) -> list[Arguments]:
    """Return X_new, X_train, α and a kernel.

    One case has as many new points as training points. There a kernel matrix of the wrong pair
    gives numbers and not an error, which tells those slips apart.
    """
    X_new, X_train = np.array([[1.0], [3.0]]), np.array([[0.0], [1.0], [2.0]])
    cases: list[Arguments] = [(X_new, X_train, np.array([2.0, -1.0, 3.0]), _quadratic)]
    for new, N, D, kernel in (
        (4, 9, 2, _gaussian),
        (6, 6, 3, _rational),
        (15, 7, 4, _quadratic),
        (1, 5, 2, _rational),
    ):
        X_new, X_train = rng.normal(0.5, 0.8, (new, D)), rng.normal(0.3, 0.8, (N, D))
        X_new[0] = X_train[-1]  # so that even a very narrow kernel predicts something
        cases.append((X_new, X_train, rng.normal(0.5, 1.5, N), kernel))
    return cases


def _from_matrix(formula: Callable[[Array, Array], Array]) -> Function:
    """Return the prediction `formula(K, α)`, for the right K of shape (new, training)."""
    return lambda X_new, X_train, alpha, kernel: formula(kernel(X_new, X_train), alpha)


def _has_its_own_kernel(
    values: Values, X_new: Array, X_train: Array, alpha: Array, kernel: Function
) -> bool:
    """Whether a Gaussian kernel of a usual width, or a polynomial one, explains the values."""
    squares = np.sum((X_new[:, None] - X_train) ** 2, axis=2)
    widths = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.5, 0.5**0.5, 1, 2)
    matrices = [np.exp(-squares / (2 * sigma**2)) for sigma in widths]
    matrices += [(X_new @ X_train.T) ** degree for degree in (1, 2, 3)]
    return values[0].shape == (len(X_new),) and any(
        np.allclose(values[0], K @ alpha) for K in matrices
    )


PREDICT_DUAL = Exercise(
    reference.predict_dual,
    returns=("y_hat",),
    cases=_models,
    hints=(
        "Each prediction needs the kernel between one new point and every training point.",
        "One call of `kernel` gives all of them, with a row for each new point and a column for "
        "each training point.",
        "That matrix is (N_new, N) and α is (N,). The sum over i is a matrix times a vector.",
    ),
    slips=[
        Slip(
            "new-with-new",
            "You compare the new points with each other. Each α belongs to a training point, "
            "so the kernel has to compare new points with training points.",
            lambda X_new, X_train, alpha, kernel: kernel(X_new, X_new) @ alpha,
        ),
        Slip(
            "train-with-train",
            "These are the predictions at the training points. `X_new` has not been used yet.",
            lambda X_new, X_train, alpha, kernel: kernel(X_train, X_train) @ alpha,
        ),
        Slip(
            "transposed",
            "Your kernel matrix is the wrong way round for its product with α. The sum runs over "
            "the training points, and leaves one value for each new point.",
            _from_matrix(lambda K, alpha: K.T @ alpha),
        ),
        Slip(
            "not-summed",
            "You return each term αᵢk(x, xᵢ) on its own. A prediction is their sum over i.",
            _from_matrix(lambda K, alpha: K * alpha),
        ),
        Slip(
            "wrong-axis",
            "You add over the new points. Add over the training points.",
            _from_matrix(lambda K, alpha: (K * alpha).sum(axis=0)),
        ),
        Slip(
            "summed-everything",
            "You add everything into one number. Each new point has a sum of its own.",
            _from_matrix(lambda K, alpha: (K * alpha).sum()),
        ),
        Slip(
            "column-broadcast",
            "α as a column (N, 1) lines up with the rows of your matrix, which are the new "
            "points. It has to line up with the training points.",
            _from_matrix(lambda K, alpha: (K * alpha[:, None]).sum(axis=1)),
        ),
        Slip(
            "outer-broadcast",
            "Every α multiplies every kernel value, as when a column (N, 1) and a vector (N,) "
            "broadcast to (N, N). αᵢ belongs with training point i alone.",
            _from_matrix(lambda K, alpha: K.sum(axis=1) * alpha.sum()),
        ),
        Slip(
            "mean",
            "You average over the training points. The prediction is a sum.",
            _from_matrix(lambda K, alpha: K @ alpha / len(alpha)),
        ),
        Slip(
            "normalised",
            "You divide by the sum of the kernel values. That is a weighted average, which is "
            "another method. Here nothing is normalised.",
            _from_matrix(lambda K, alpha: K @ alpha / K.sum(axis=1)),
        ),
        Slip(
            "no-alpha",
            "You add the kernel values without their weights. `alpha` has not been used yet.",
            _from_matrix(lambda K, alpha: K.sum(axis=1)),
        ),
        Slip(
            "kernel-matrix",
            "You return the kernel matrix. It has yet to be combined with `alpha`.",
            _from_matrix(lambda K, alpha: K),
        ),
        Slip(
            "last-term",
            "Only the last training point counts. Does your loop replace the total each time?",
            _from_matrix(lambda K, alpha: K[:, -1] * alpha[-1]),
        ),
        Slip(
            "own-kernel",
            "You use a kernel of your own choice. Call the argument `kernel`, so that the "
            "prediction uses the one that α was fitted with.",
            test=_has_its_own_kernel,
        ),
        ErrorSlip(
            "kernel-arguments",
            "`kernel` takes two arrays and nothing else. Its σ or degree is already inside it.",
            r"(_quadratic|_gaussian|_rational)\(\) (takes|got|missing)",
        ),
        ErrorSlip(
            "kernel-not-called",
            "`kernel` is a function, not a matrix. Call it to get the matrix.",
            r"'function'|operand \d does not have enough dimensions",
        ),
        ErrorSlip(
            "single-rows",
            "`kernel` takes 2-D arrays, with a point in each row, and you give it a 1-D one. "
            "It can take all the points at once.",
            "array is 1-dimensional, but 2 were indexed",
        ),
    ],
)
