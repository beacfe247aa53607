"""Matrix products on SciPy's BLAS, without copies for either memory order."""

import numpy as np
from scipy.linalg import blas

from regression_kit.solvers.inputs import Array

EPS = float(np.finfo(np.float64).eps)


def _fortran(A: Array) -> tuple[Array, bool]:
    """Return A or its transpose, whichever BLAS can read in place, and which it was."""
    return (A, False) if A.flags.f_contiguous else (A.T, True)


def times(A: Array, v: Array) -> Array:
    """Return A @ v for a vector v."""
    if A.size < 4096:
        return A @ v
    a, transposed = _fortran(A)
    return blas.dgemv(1.0, a, v, trans=transposed)


def inner_products(A: Array, B: Array) -> Array:
    """Return A @ B.T, in C order."""
    (a, a_transposed), (b, b_transposed) = _fortran(A), _fortran(B)
    return blas.dgemm(1.0, b, a, trans_a=b_transposed, trans_b=not a_transposed).T


def gaussian_exponents(A: Array, B: Array, sigma: float) -> Array:
    """Return −‖a − b‖²/2σ² for each pair of rows."""
    if A.shape[1] > 2 and min(len(A), len(B)) > 8:
        # One product gives aᵀb − ‖a‖²/2 − ‖b‖²/2. Its rounding error grows with the norms, so
        # the points are centred, and it is used only while they lie within 30σ of the centre.
        centre = B.mean(axis=0)
        a, b = (A - centre) / sigma, (B - centre) / sigma
        a_half, b_half = -0.5 * np.einsum("ij,ij->i", a, a), -0.5 * np.einsum("ij,ij->i", b, b)
        if min(a_half.min(), b_half.min()) > -450:
            exponents = inner_products(
                np.column_stack([a, a_half, np.ones(len(a))]),
                np.column_stack([b, np.ones(len(b)), b_half]),
            )
            return np.minimum(exponents, 0.0, out=exponents)
    if A.shape[1] == 1:
        squares = A - B.T
        squares *= squares
    else:
        from scipy.spatial.distance import cdist  # slow to import, and seldom needed

        squares = cdist(A, B, "sqeuclidean")
    squares *= -0.5 / sigma / sigma
    return squares
