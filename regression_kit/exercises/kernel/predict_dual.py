"""The dual model's predictions."""

from collections.abc import Callable

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Function, Slip
from regression_kit.exercises.kernel import SIZES
from regression_kit.solvers.inputs import Array


def predict_dual(
    X_new: Array, X_train: Array, alpha: Array, kernel: Callable[[Array, Array], Array]
) -> Array:
    """Return Σαᵢk(x, xᵢ) for each row x of X_new."""
    return np.einsum("ni,i->n", kernel(X_new, X_train), alpha)


# The kernels that a student's `predict_dual` is given. Their docstrings are shown in feedback.
def _quadratic(A: Array, B: Array) -> Array:
    """k(a, b) = (aᵀb + 1)²"""
    return (np.sum(A[:, None, :] * B[None, :, :], axis=2) + 1) ** 2


def _gaussian(A: Array, B: Array) -> Array:
    """k(a, b) = exp(−‖a − b‖²/3)"""
    return np.exp(-np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2) / 3)


def _rational(A: Array, B: Array) -> Array:
    """k(a, b) = 1/(1 + ‖a − b‖²)"""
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


EXERCISE = Exercise(
    predict_dual,
    returns=("y_hat",),
    cases=_models,
    hints=(
        "Each prediction needs the kernel between one new point and every training point.",
        "One call of `kernel` gives all of them, with a row for each new point and a column for "
        "each training point.",
        "That matrix is (N_new, N) and α is (N,). The sum over i is a matrix times a vector.",
    ),
    sizes=SIZES,
    steps={
        "K": lambda X_new, X_train, kernel: kernel(X_new, X_train),
        "result": lambda K, alpha: K @ alpha,
    },
    slips=[
        Slip(
            "new-with-new",
            "You compare the new points with each other. Each α belongs to a training point, so "
            "the kernel has to compare new points with training points.",
            K=lambda X_new, kernel: kernel(X_new, X_new),
        ),
        Slip(
            "train-with-train",
            "You compare the training points with each other. `X_new` has not been used yet.",
            K=lambda X_train, kernel: kernel(X_train, X_train),
        ),
        Slip(
            "transposed",
            "Your kernel matrix is the wrong way round for its product with α. The sum runs over "
            "the training points, and leaves one value for each new point.",
            K=lambda K: K.T,
            result=lambda K, alpha: (K.T * alpha).sum(axis=1),
        ),
        Slip(
            "own-kernel",
            "You take plain inner products. The argument `kernel` has not been used yet.",
            K=lambda X_new, X_train: X_new @ X_train.T,
        ),
        Slip(
            "not-summed",
            "You return each term αᵢk(x, xᵢ) on its own. A prediction is their sum over i.",
            result=lambda K, alpha: K * alpha,
        ),
        Slip(
            "wrong-axis",
            "You add over the new points. Add over the training points.",
            result=lambda K, alpha: (K * alpha).sum(axis=0),
        ),
        Slip(
            "summed-everything",
            "You add everything into one number. Each new point has a sum of its own.",
            result=lambda result: result.sum(),
        ),
        Slip(
            "column-broadcast",
            "α as a column (N, 1) lines up with the rows of your matrix, which are the new "
            "points. It has to line up with the training points.",
            result=lambda K, alpha: (K * alpha[:, None]).sum(axis=1),
        ),
        Slip(
            "outer-broadcast",
            "Every α multiplies every kernel value, as when a column (N, 1) and a vector (N,) "
            "broadcast to (N, N). αᵢ belongs with training point i alone.",
            result=lambda K, alpha: K.sum(axis=1) * alpha.sum(),
        ),
        Slip(
            "mean",
            "You average over the training points. The prediction is a sum.",
            result=lambda result, alpha: result / len(alpha),
        ),
        Slip(
            "normalised",
            "You divide by the sum of the kernel values. That is a weighted average, which is "
            "another method. Here nothing is normalised.",
            K=lambda K: K / K.sum(axis=1, keepdims=True),
        ),
        Slip(
            "no-alpha",
            "You add the kernel values without their weights. `alpha` has not been used yet.",
            result=lambda K: K.sum(axis=1),
        ),
        Slip(
            "kernel-matrix",
            "You return the kernel matrix. It has yet to be combined with `alpha`.",
            result=lambda K: K,
        ),
        Slip(
            "last-term",
            "Only the last training point counts. Does your loop replace the total each time?",
            result=lambda K, alpha: K[:, -1] * alpha[-1],
        ),
        Slip(
            "first-term",
            "Only the first training point counts. Is `return` inside your loop?",
            result=lambda K, alpha: K[:, 0] * alpha[0],
        ),
        Slip(
            "carried-over",
            "Each prediction holds the ones before it. Start the total from 0 for each new point.",
            result=lambda result: np.cumsum(result),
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
            "`kernel` takes 2-D arrays, with a point in each row, and you give it a 1-D one. It "
            "can take all the points at once.",
            "array is 1-dimensional, but 2 were indexed",
        ),
        ErrorSlip(
            "product-shapes",
            "The kernel matrix does not fit α. It needs a row for each new point and a column for "
            "each training point: check the order of the kernel's arguments, and of the product.",
            "mismatch in its core dimension|not aligned",
        ),
    ],
)
