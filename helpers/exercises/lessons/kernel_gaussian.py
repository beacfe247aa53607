"""Lesson 5's Gaussian kernel: its hints and slips."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.kernel_pairs import (
    MISMATCHED_PRODUCT,
    NOT_A_POWER,
    ROW_BY_ROW,
    pairs,
    shared_slips,
)
from helpers.exercises.results import Values
from helpers.exercises.spec import Exercise, Function, Slip
from regression_kit.solvers.inputs import Array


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
    cases=lambda rng: pairs(rng, (3.0, 1.7, 0.6, 2.4, 0.8)),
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
        *shared_slips(reference.gaussian_kernel),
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
