"""Matrix products, without copies for either memory order.

NumPy and SciPy each carry a pool of BLAS threads, and alternating between them can make a fit
several times slower. Large products therefore go through SciPy's, as the factorisations must.
In a worker thread both pools are idle, and NumPy's is used: SciPy's holds Python's global lock.
"""

import numpy as np
from scipy.linalg import blas

from regression_kit.solvers.inputs import Array
from regression_kit.solvers.threads import in_worker

EPS = float(np.finfo(np.float64).eps)


def _fortran(A: Array) -> tuple[Array, bool]:
    """Return A or its transpose, whichever BLAS can read in place, and which it was."""
    return (A, False) if A.flags.f_contiguous else (A.T, True)


def times(A: Array, v: Array) -> Array:
    """Return A @ v for a vector v."""
    if A.size < 2**14 or in_worker.get():
        return A @ v
    a, transposed = _fortran(A)
    return blas.dgemv(1.0, a, v, trans=transposed)


def squared_norm(v: Array) -> float:
    """Return v @ v."""
    return float(v @ v) if len(v) < 2**13 or in_worker.get() else blas.ddot(v, v)


def inner_products(A: Array, B: Array) -> Array:
    """Return A @ B.T, in C order."""
    if in_worker.get() or not (A.size and B.size):
        return A @ B.T
    (a, a_transposed), (b, b_transposed) = _fortran(A), _fortran(B)
    return blas.dgemm(1.0, b, a, trans_a=b_transposed, trans_b=not a_transposed).T


def add_gram(total: Array, A: Array) -> None:
    """Add AᵀA to `total`, which is in Fortran order. Only its upper triangle is sure to change."""
    if in_worker.get() or not A.size:
        total += (A.T @ A).T
    else:
        a, transposed = _fortran(A)
        blas.dsyrk(1.0, a, 1.0, total, not transposed, overwrite_c=True)


def gaussian_factors(A: Array, B: Array, sigma: float) -> tuple[Array, Array] | None:
    """Return rows whose inner products are −‖a − b‖²/2σ², if that is quick and accurate.

    The product is aᵀb − ‖a‖²/2 − ‖b‖²/2. Its rounding error grows with the norms, so the points
    are centred, and it is used only while they lie within 30σ of the centre.
    """
    if A.shape[1] <= 2 or min(len(A), len(B)) <= 8:
        return None
    centre = B.mean(axis=0)
    a, b = (A - centre) / sigma, (B - centre) / sigma
    a_half, b_half = -0.5 * np.einsum("ij,ij->i", a, a), -0.5 * np.einsum("ij,ij->i", b, b)
    if min(a_half.min(), b_half.min()) <= -450:
        return None
    return (
        np.column_stack([a, a_half, np.ones(len(a))]),
        np.column_stack([b, np.ones(len(b)), b_half]),
    )


def gaussian_exponents(A: Array, B: Array, sigma: float) -> Array:
    """Return −‖a − b‖²/2σ² for each pair of rows."""
    if factors := gaussian_factors(A, B, sigma):
        exponents = inner_products(*factors)
        return np.minimum(exponents, 0.0, out=exponents)
    if A.shape[1] == 1:
        squares = A - B.T
        squares *= squares
    else:
        from scipy.spatial.distance import cdist  # slow to import, and seldom needed

        squares = cdist(A, B, "sqeuclidean")
    squares *= -0.5 / sigma / sigma
    return squares
