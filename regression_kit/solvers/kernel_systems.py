"""Solve (K + λI)v = b, by Cholesky on the whole of K or through a low-rank factor."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.linalg import blas, lapack, qr, svd

from regression_kit.language import later, tr
from regression_kit.solvers.inputs import Array, UnsolvableError
from regression_kit.solvers.leverages import outside
from regression_kit.solvers.limits import require_room
from regression_kit.solvers.low_rank import Matrix
from regression_kit.solvers.products import EPS, times

Inverse = Callable[[Array], Array]

WORST_CONDITION = 1e14
TOO_LARGE = later("A kernel fit on {rows:,} rows is too large.")
USE_A_SUBSET = later(
    "Fit a random subset of the rows. Many more are possible when K has low rank: "
    "with one or two inputs and a larger sigma."
)


def outweighs_rounding(ridge: float | Array, trace: float) -> Any:
    """Whether λ alone keeps K + λI away from singular, whatever the rank of K."""
    return ridge > 4 * EPS * trace


def singular(ridge: float) -> UnsolvableError:
    """Return the error for a K + λI that rounding cannot tell from a singular matrix."""
    return UnsolvableError(
        tr(
            "K + λI is singular to rounding error at λ = {ridge:g}. "
            "Use a larger ridge (λ); if the inputs are large numbers, rescale them.",
            ridge=ridge,
        )
    )


def require_no_overflow(values: Array) -> None:
    if not np.isfinite(values).all():
        raise UnsolvableError(
            tr("The kernel's values overflow. Rescale the inputs, or lower the degree.")
        )


def _panels(matrix: Matrix, X: Array) -> Iterator[tuple[int, Array]]:
    """Yield K a few rows at a time, each from the diagonal on, with the first row's number."""
    for start in range(0, len(X), 128):
        yield start, matrix(X[start : start + 128], X[start:])


def lower_triangle(matrix: Matrix, X: Array) -> Array:
    """Return K in Fortran order, with only its lower triangle sure to be filled in."""
    N = len(X)
    K = np.zeros((N, N), order="F")
    with np.errstate(over="ignore"):
        for start, panel in _panels(matrix, X):
            K.T[start : start + len(panel), start:] = panel
    require_no_overflow(K.diagonal())
    return K


def dense_inverse(matrix: Matrix, X: Array, ridge: float) -> Inverse:
    """Return b ↦ (K + λI)⁻¹b, holding one N × N matrix."""
    N = len(X)
    require_room(N * N, TOO_LARGE, USE_A_SUBSET, rows=N)
    K = lower_triangle(matrix, X)
    trace = K.trace()
    np.fill_diagonal(K, K.diagonal() + ridge)
    K, failed = lapack.dpotrf(K, lower=True, clean=False, overwrite_a=True)
    if failed or not (
        outweighs_rounding(ridge, trace)
        or lapack.dpocon(K, trace, uplo="L")[0] > 1 / WORST_CONDITION
    ):
        raise singular(ridge)
    return lambda b: blas.dtrsv(K, blas.dtrsv(K, b, lower=True), lower=True, trans=True)


def refined_inverse(matrix: Matrix, X: Array, ridge: float) -> Inverse:
    """Return b ↦ (K + λI)⁻¹b to full precision, from a Cholesky factor in single precision.

    That factor takes half the time. With half of K in full precision, for the residuals, it
    still makes one N × N matrix. K's diagonal must be 1, and λ well above single's rounding.
    """
    N = len(X)
    require_room(N * N, TOO_LARGE, USE_A_SUBSET, rows=N)
    panels, rough = list(_panels(matrix, X)), np.zeros((N, N), np.float32, order="F")
    for start, panel in panels:
        # The small constant keeps out subnormal numbers, on which some processors crawl.
        np.add(panel, 1e-9, out=rough.T[start : start + len(panel), start:], casting="same_kind")
        panel[:, : len(panel)] /= 2  # a panel and its transpose each add this block
    np.fill_diagonal(rough, 1 + ridge)
    rough, failed = lapack.spotrf(rough, lower=True, clean=False, overwrite_a=True)

    def inverse(b: Array) -> Array:
        v, miss, last = np.zeros(N), b, np.inf
        while not failed:
            size = np.abs(miss).max()
            if size <= 20 * EPS * (np.abs(b).max() + blas.dnrm2(v)):
                return v  # all that is left is the rounding of Kv
            if size > last / 2:
                break
            half = blas.strsv(rough, miss / size, lower=True)
            v += size * blas.strsv(rough, half, lower=True, trans=True).astype(float)
            miss, last = b - ridge * v, size
            for start, panel in panels:
                rows = slice(start, start + len(panel))
                miss[rows] -= times(panel, v[start:])
                miss[start:] -= times(panel.T, v[rows])
        return dense_inverse(matrix, X, ridge)(b)

    return inverse


def low_rank_inverse(L: Array, ridge: float) -> Inverse:
    """Return b ↦ (LLᵀ + λI)⁻¹b = (b − L(LᵀL + λI)⁻¹Lᵀb)/λ, for a K whose diagonal is 1."""
    if not outweighs_rounding(ridge, len(L)):
        raise singular(ridge)
    # Dividing by λ magnifies the rounding of that subtraction, and K magnifies it again. One step
    # of refinement removes it unless λ is tiny, which takes an orthonormal factor.
    if ridge < 1e-9 * len(L):
        require_room(
            2 * L.size, TOO_LARGE, later("Use a larger ridge (λ), or fewer rows."), rows=len(L)
        )
        Q, R = qr(np.array(L, order="F"), mode="economic", overwrite_a=True, check_finite=False)
        U, s, _ = svd(R)
        return lambda b: outside(Q, b) / ridge + times(Q, U @ (times(Q.T, b) @ U / (s**2 + ridge)))

    gram = blas.dsyrk(1.0, L, trans=True)
    np.fill_diagonal(gram, gram.diagonal() + ridge)
    R = lapack.dpotrf(gram)[0]

    def roughly(b: Array) -> Array:
        return (b - times(L, lapack.dpotrs(R, times(L.T, b))[0])) / ridge

    def inverse(b: Array) -> Array:
        v = roughly(b)
        return v + roughly(b - ridge * v - times(L, times(L.T, v)))

    return inverse
