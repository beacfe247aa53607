"""Lesson 5's two kernels: their inputs, hints and slips."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip
from helpers.inputs import Array

# len(A), len(B) and D all differ, so that no mistaken product fits by luck.
SIZES = ((7, 4, 3), (5, 9, 1), (6, 11, 4), (3, 5, 2))


def _pairs(rng: np.random.Generator, settings: tuple[float, ...]) -> list[Arguments]:
    """Return A, B and each setting. A and B share a row, as they do when K is made."""
    A, B = np.array([[1.0, 2.0]]), np.array([[3.0, 1.0], [1.0, 2.0], [0.0, -1.0]])
    cases: list[Arguments] = [(A, B, settings[0])]
    for (rows, columns, inputs), setting in zip(SIZES, settings[1:], strict=True):
        A, B = rng.normal(0.4, 1, (rows, inputs)), rng.normal(0.2, 1, (columns, inputs))
        B[1] = A[-1]
        cases.append((A, B, setting))
    return cases


def _shared_slips(kernel: Function) -> list[Slip]:
    """Return the slips that any kernel can have."""
    both = "Entry (i, j) pairs row i of `A` with row j of `B`, and the two need not be the same."
    return [
        Slip("a-with-a", f"You compare `A` with itself. {both}", lambda A, B, p: kernel(A, A, p)),
        Slip("b-with-b", f"You compare `B` with itself. {both}", lambda A, B, p: kernel(B, B, p)),
        Slip(
            "first-input",
            "You use only the first column of `A` and `B`. A point has D inputs, and all count.",
            lambda A, B, p: kernel(A[:, :1], B[:, :1], p),
        ),
        Slip(
            "flattened",
            "You flatten `A` and `B`, so each number is taken for a point. A point is a whole row.",
            lambda A, B, p: kernel(A.ravel(), B.ravel(), p),
        ),
        Slip(
            "inputs-not-summed",
            "Your result has three axes: it still holds a value for each of the D inputs. "
            "Add over the inputs first, so that each pair of points gives one number.",
            test=lambda values, A, B, p: values[0].ndim == 3,
        ),
    ]


NOT_A_POWER = ErrorSlip(
    "caret", "In Python `^` is not a power: it works on bits.", r"bitwise_xor|for \^"
)
MISMATCHED_PRODUCT = ErrorSlip(
    "product-shapes",
    "The shapes in your matrix product do not fit. `A` and `B` both have D columns, and D is "
    "the axis to add over. Which of the two has to be turned round?",
    r"mismatch in its core dimension|not aligned",
)
ROW_BY_ROW = ErrorSlip(
    "row-by-row",
    "Your arrays do not line up. `A` and `B` have different numbers of rows, and every row of "
    "`A` must meet every row of `B`, not only the one in the same place. Follow the shapes of "
    "each step for D = 2.",
    r"could not be broadcast|could not broadcast|index \d+ is out of bounds",
)


def _has_one_degree(values: Values, A: Array, B: Array, degree: int) -> bool:
    products = A @ B.T
    return values[0].shape == products.shape and any(
        np.allclose(values[0], products**fixed) for fixed in range(2, 10)
    )


POLYNOMIAL_KERNEL = Exercise(
    reference.polynomial_kernel,
    returns=("K",),
    cases=lambda rng: _pairs(rng, (2, 3, 4, 5, 1)),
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
        *_shared_slips(reference.polynomial_kernel),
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


def _gaps(A: Array, B: Array) -> Array:
    return A[:, None] - B


def _squares(A: Array, B: Array) -> Array:
    return np.sum(_gaps(A, B) ** 2, axis=2)


def _with_distance(squared: Callable[[Array, Array], Array]) -> Function:
    """Return the Gaussian kernel with something else in place of ‖a − b‖²."""
    return lambda A, B, sigma: np.exp(-squared(A, B) / (2 * sigma**2))


def _with_divisor(divisor: Callable[[float], float]) -> Function:
    """Return the Gaussian kernel with something else in place of 2σ²."""
    return lambda A, B, sigma: np.exp(-_squares(A, B) / divisor(sigma))


def _expanded(cross: float) -> Function:
    """Return the Gaussian kernel from ‖a‖² + ‖b‖² + cross × aᵀb."""
    return _with_distance(
        lambda A, B: np.add.outer((A * A).sum(1), (B * B).sum(1)) + cross * A @ B.T
    )


def _is_scaled(values: Values, A: Array, B: Array, sigma: float) -> bool:
    K = reference.gaussian_kernel(A, B, sigma)  # its largest entry is 1, from the shared row
    peak = values[0].max()
    return values[0].shape == K.shape and peak > 0 and np.allclose(values[0] / peak, K, 1e-9, 0)


def _has_another_width(values: Values, A: Array, B: Array, sigma: float) -> bool:
    K, squares = values[0], _squares(A, B)
    if K.shape != squares.shape:
        return False
    nearest = np.where(squares > 0, squares, np.inf).argmin()
    rate = -np.log(max(K.flat[nearest], 1e-300)) / squares.flat[nearest]
    is_other = rate > 0 and not np.isclose(rate, 0.5 / sigma**2, rtol=0.02)
    return bool(is_other and np.allclose(K, np.exp(-rate * squares)))


GAUSSIAN_KERNEL = Exercise(
    reference.gaussian_kernel,
    returns=("K",),
    cases=lambda rng: _pairs(rng, (3.0, 1.7, 0.6, 2.4, 0.8)),
    hints=(
        "First make the (len(A), len(B)) matrix of squared distances. Two loops will do.",
        "Without loops: an array of shape (len(A), 1, D) minus one of shape (1, len(B), D) "
        "broadcasts to every difference. Indexing with None adds an axis of length 1.",
        "Square those differences and add over the last axis. Divide by 2σ², all of it in "
        "brackets, change the sign and take the exponential.",
    ),
    slips=[
        Slip(
            "not-squared",
            "Your exponent holds the distance. It should hold the squared distance.",
            _with_distance(lambda A, B: np.sqrt(_squares(A, B))),
        ),
        Slip(
            "squared-twice",
            "You square a distance that is already squared.",
            _with_distance(lambda A, B: _squares(A, B) ** 2),
        ),
        Slip(
            "sum-then-square",
            "You add the differences and then square, so they can cancel. Square each one first.",
            _with_distance(lambda A, B: _gaps(A, B).sum(axis=2) ** 2),
        ),
        Slip(
            "differences-not-squared",
            "You add the differences as they are, so they can cancel. Square each one first.",
            _with_distance(lambda A, B: _gaps(A, B).sum(axis=2)),
        ),
        Slip(
            "absolute",
            "You add absolute differences. ‖a − b‖² is the sum of the squared differences.",
            _with_distance(lambda A, B: np.abs(_gaps(A, B)).sum(axis=2)),
        ),
        Slip(
            "mean",
            "You average over the D inputs. A squared distance is a sum.",
            _with_distance(lambda A, B: _squares(A, B) / A.shape[1]),
        ),
        Slip(
            "cross-term-half",
            "In the expanded ‖a − b‖², the term aᵀb occurs twice. You take it once.",
            _expanded(-1),
        ),
        Slip(
            "cross-term-sign",
            "You have ‖a + b‖² for ‖a − b‖². A point should be at distance 0 from itself.",
            _expanded(2),
        ),
        Slip(
            "gamma",
            "You multiply by `sigma`, as if it were the γ of exp(−γ‖a − b‖²). "
            "Here σ is a width: a larger one makes the kernel fall more slowly.",
            _with_divisor(lambda sigma: 1 / sigma),
        ),
        Slip(
            "no-two",
            "The 2 is missing from the exponent's denominator, so your kernel is too narrow.",
            _with_divisor(lambda sigma: sigma**2),
        ),
        Slip(
            "sigma-not-squared",
            "You divide by σ where σ² belongs. A squared distance needs a squared width.",
            _with_divisor(lambda sigma: 2 * sigma),
        ),
        Slip(
            "brackets",
            "You divide by 2 and then multiply by σ². All of 2σ² belongs in the denominator.",
            _with_divisor(lambda sigma: 2 / sigma**2),
        ),
        Slip(
            "two-squared",
            "You square the 2 along with σ, so your kernel is too wide.",
            _with_divisor(lambda sigma: 4 * sigma**2),
        ),
        Slip(
            "exponent-sign",
            "Your kernel grows with distance: the exponent has lost its minus sign. "
            "Squaring after changing the sign loses it too.",
            _with_divisor(lambda sigma: -2 * sigma**2),
        ),
        Slip(
            "divided-outside",
            "You divide by 2σ² after the exponential. The division belongs in the exponent.",
            lambda A, B, sigma: np.exp(-_squares(A, B)) / (2 * sigma**2),
        ),
        Slip(
            "no-exponential",
            "This is the exponent. The exponential is still to be taken.",
            lambda A, B, sigma: -_squares(A, B) / (2 * sigma**2),
        ),
        Slip(
            "sum-outside",
            "You take an exponential for each input and add those. Add inside the exponent.",
            lambda A, B, sigma: np.exp(-(_gaps(A, B) ** 2) / (2 * sigma**2)).sum(axis=2),
        ),
        Slip(
            "one-distance",
            "Your sum or norm runs over everything, and leaves one number. Run it over the D "
            "inputs only, so that each pair of points keeps its own distance.",
            _with_distance(lambda A, B: _squares(A, B).sum()),
        ),
        Slip(
            "wrong-axis",
            "You add over the points. Add over the D inputs, which are the last axis.",
            test=lambda values, A, B, sigma: (
                values[0].shape in (A.shape, B.shape) and values[0].shape != (len(A), len(B))
            ),
        ),
        *_shared_slips(reference.gaussian_kernel),
        Slip(
            "density",
            "Your kernel has a factor in front, as a probability density has. This one has "
            "none: it is 1 where two points coincide.",
            test=_is_scaled,
        ),
        Slip(
            "width",
            "Your distances are right, but the width is not. The squared distance is divided by "
            "2σ², and σ is the argument `sigma`: not a fixed number, nor one from the notebook.",
            test=_has_another_width,
        ),
        NOT_A_POWER,
        MISMATCHED_PRODUCT,
        ROW_BY_ROW,
    ],
)
