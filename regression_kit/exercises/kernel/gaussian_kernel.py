"""The Gaussian kernel."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Exercise, Slip
from regression_kit.exercises.kernel import SIZES, pairs
from regression_kit.solvers.inputs import Array, as_matrix
from regression_kit.solvers.products import gaussian_exponents


def gaussian_kernel(A: Array, B: Array, sigma: float) -> Array:
    """Return exp(−‖a − b‖²/2σ²) for each row a of A and b of B."""
    return np.exp(gaussian_exponents(as_matrix(A, "A"), as_matrix(B, "B"), sigma))


def _is_scaled(values: Values, A: Array, B: Array, sigma: float) -> bool:
    K = gaussian_kernel(A, B, sigma)  # its largest entry is 1, from the shared row
    peak = values[0].max()
    return values[0].shape == K.shape and peak > 0 and np.allclose(values[0] / peak, K, 1e-9, 0)


def _has_another_width(values: Values, A: Array, B: Array, sigma: float) -> bool:
    K, squares = values[0], np.sum((A[:, None] - B) ** 2, axis=2)
    if K.shape != squares.shape:
        return False
    nearest = np.where(squares > 0, squares, np.inf).argmin()
    rate = -np.log(max(K.flat[nearest], 1e-300)) / squares.flat[nearest]
    is_other = K.flat[nearest] > 0 and rate > 0 and not np.isclose(rate, 0.5 / sigma**2, rtol=0.02)
    return bool(is_other and np.allclose(K, np.exp(-rate * squares)))


EXERCISE = Exercise(
    gaussian_kernel,
    returns=("K",),
    cases=lambda rng: pairs.pairs(rng, (3.0, 1.7, 0.6, 2.4, 0.8)),
    hints=(
        "First make the (len(A), len(B)) matrix of squared distances. Two loops will do.",
        "Without loops: an array of shape (len(A), 1, D) minus one of shape (1, len(B), D) "
        "broadcasts to every difference. Indexing with None adds an axis of length 1.",
        "Square those differences and add over the last axis. Divide by 2σ², all of it in "
        "brackets, change the sign and take the exponential.",
    ),
    sizes=SIZES,
    steps={
        "points": lambda A, B: (A, B),
        "gaps": lambda points: points[0][:, None] - points[1],
        "products": lambda points: points[0] @ points[1].T,
        "squares": lambda gaps: np.sum(gaps**2, axis=2),
        "variance": lambda sigma: sigma**2,
        "exponent": lambda squares, variance: -squares / (2 * variance),
        "result": lambda exponent: np.exp(exponent),
    },
    slips=[
        Slip(
            "not-squared",
            "Your exponent holds the distance. It should hold the squared distance.",
            squares=lambda squares: np.sqrt(squares),
        ),
        Slip(
            "squared-twice",
            "You square a distance that is already squared.",
            squares=lambda squares: squares**2,
        ),
        Slip(
            "sum-then-square",
            "You add the differences and then square, so they can cancel. Square each one first.",
            squares=[lambda gaps: gaps.sum(axis=2) ** 2, lambda gaps: abs(gaps).sum(axis=2) ** 2],
        ),
        Slip(
            "differences-not-squared",
            "You add the differences as they are, so they can cancel. Square each one first.",
            squares=lambda gaps: gaps.sum(axis=2),
        ),
        Slip(
            "absolute",
            "You add absolute differences. ‖a − b‖² is the sum of the squared differences.",
            squares=lambda gaps: abs(gaps).sum(axis=2),
        ),
        Slip(
            "mean",
            "You average over the D inputs. A squared distance is a sum.",
            squares=lambda squares, A: squares / A.shape[1],
        ),
        Slip(
            "cross-term-half",
            "In the expanded ‖a − b‖², the term aᵀb occurs twice. You take it once.",
            squares=lambda squares, products: squares + products,
        ),
        Slip(
            "cross-term-sign",
            "You have ‖a + b‖² for ‖a − b‖². A point should be at distance 0 from itself.",
            gaps=lambda points: points[0][:, None] + points[1],
        ),
        Slip(
            "squared-apart",
            "You measure each point on its own, and then subtract. Subtract the points first, and "
            "square the differences.",
            squares=[
                lambda A, B: np.subtract.outer(np.sum(A**2, axis=1), np.sum(B**2, axis=1)),
                lambda A, B: np.subtract.outer(*(np.linalg.norm(P, axis=1) for P in (A, B))) ** 2,
            ],
        ),
        Slip(
            "inner-product",
            "Your exponent holds the inner product of the points. It should hold their squared "
            "distance.",
            squares=[lambda products: products, lambda products: products**2],
        ),
        Slip(
            "gamma",
            "You multiply by `sigma`, as if it were the γ of exp(−γ‖a − b‖²). Here σ is a width: "
            "a larger one makes the kernel fall more slowly.",
            exponent=lambda squares, sigma: -sigma * squares,
        ),
        Slip(
            "no-two",
            "The 2 is missing from the exponent's denominator.",
            exponent=lambda exponent: 2 * exponent,
        ),
        Slip(
            "sigma-not-squared",
            "You divide by σ where σ² belongs. A squared distance needs a squared width.",
            variance=lambda sigma: sigma,
        ),
        Slip(
            "width",
            "You divide the squared distance by σ alone. The denominator needs σ squared, and a 2.",
            exponent=lambda squares, sigma: -squares / sigma,
        ),
        Slip(
            "brackets",
            "You divide by 2 and then multiply by σ². All of 2σ² belongs in the denominator.",
            variance=lambda variance: 1 / variance,
        ),
        Slip(
            "two-squared",
            "Your denominator has a 4 where the 2 belongs. Do you square the 2 along with σ, "
            "or write `* 2` for `** 2`?",
            exponent=lambda exponent: exponent / 2,
        ),
        Slip(
            "exponent-sign",
            "Your kernel grows with distance: the exponent has lost its minus sign. Squaring "
            "after changing the sign loses it too.",
            exponent=lambda exponent: -exponent,
        ),
        Slip(
            "divided-outside",
            "You divide by 2σ² after the exponential. The division belongs in the exponent.",
            result=lambda squares, variance: np.exp(-squares) / (2 * variance),
        ),
        Slip(
            "no-exponential",
            "This is the exponent. The exponential is still to be taken.",
            result=lambda exponent: exponent,
        ),
        Slip(
            "sum-outside",
            "You take an exponential for each input and add those. Add inside the exponent.",
            result=lambda gaps, variance: np.exp(-(gaps**2) / (2 * variance)).sum(axis=2),
        ),
        Slip(
            "one-distance",
            "Your sum or norm runs over everything, and leaves one number. Run it over the D "
            "inputs only, so that each pair of points keeps its own distance.",
            squares=lambda squares: squares.sum(),
        ),
        Slip(
            "density",
            "Your kernel has a factor in front, as a probability density has. This one has none: "
            "it is 1 where two points coincide.",
            result=lambda result, sigma: result / (sigma * np.sqrt(2 * np.pi)),
            test=_is_scaled,
        ),
        Slip(
            "wrong-axis",
            "You add over the points. Add over the D inputs, which are the last axis.",
            test=lambda values, A, B, sigma: (
                values[0].shape in (A.shape, B.shape) and values[0].shape != (len(A), len(B))
            ),
        ),
        Slip(
            "vanishes",
            "Your kernel is 0 for every two points that differ. Are its values put into an array "
            "of integers, or is a very small width fixed in your code?",
            result=lambda result: np.trunc(result),
        ),
        *pairs.SLIPS,
        Slip(
            "width",
            "Your distances are right, but the width is not. The squared distance is divided by "
            "2σ², and σ is the argument `sigma`: not a fixed number, nor one from the notebook.",
            test=_has_another_width,
        ),
    ],
)
