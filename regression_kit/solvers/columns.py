"""Least squares on given columns: min ‖y − w₀ − Fw‖² + λ‖w‖².

One pass makes the Gram matrix of [1, F − shift, y − shift]. If its condition number is small,
Cholesky is the answer. Otherwise Cholesky's factor, or QR's when that is not good enough, starts
an iterative refinement in extra precision.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack, qr, solve_triangular, svd

from regression_kit.solvers.gram import shifted_gram
from regression_kit.solvers.inputs import (
    Array,
    UnsolvableError,
    blocks,
    require_finite,
    require_room,
)
from regression_kit.solvers.products import EPS, inner_products, times
from regression_kit.solvers.refinement import refine
from regression_kit.solvers.threads import LARGE

# Limits on 1/condition of the scaled Gram matrix. The first leaves about 12 digits; a large
# problem, where refinement takes long enough to notice, settles for 10.
CHOLESKY_IS_EXACT = 1e-4
CHOLESKY_CAN_REFINE = 1e-10
DEPENDENT = 50 * EPS  # columns that combine to less than this differ only by rounding


@dataclass(frozen=True)
class ColumnSolution:
    """The weights, bias first, and R with RᵀR = AᵀA + penalty for A = [1, F − shift]."""

    weights: Array
    shift: Array
    R: Array

    def predict(self, F: Array) -> Array:
        y_hat = times(F, self.weights[1:])
        y_hat += self.weights[0]
        return y_hat

    def leverage(self, F: Array) -> Array:
        """Return φᵀ(ΦᵀΦ + penalty)⁻¹φ for each row."""
        A = np.column_stack([np.ones(len(F)), F - self.shift])
        Z = solve_triangular(self.R, A.T, trans="T", overwrite_b=True, check_finite=False)
        return np.einsum("ij,ij->j", Z, Z)


def solve_columns(
    F: Array,
    y: Array,
    ridge: float,
    *,
    intercept: bool = True,
    noun: str = "column",
    first: int = 0,
) -> ColumnSolution:
    """Fit y on F, (N, D), which may still hold NaN. Errors count each `noun` from `first`."""
    N, D = F.shape
    if ridge == 0 and D + intercept > N:
        raise UnsolvableError(
            f"{D + intercept} weights cannot be found from {N} row(s), so the {noun}s are "
            f"dependent. Use more rows or fewer {noun}s, or set ridge (λ) above 0."
        )
    job, advice = f"A fit of {N:,} rows on {D:,} {noun}s", f"Use fewer {noun}s or rows."
    require_room(3 * D * D, job, advice)
    with np.errstate(all="ignore"):
        gram, shift = shifted_gram(F, y, intercept)
        penalty = np.full(D + 1, ridge)
        penalty[0] = not intercept  # with no ones in the data, this row holds w₀ at 0
        gram.flat[: -1 : D + 3] += penalty
        norms = np.sqrt(gram.diagonal())
        R, quality = _cholesky(gram, norms, shift)
    if quality > CHOLESKY_IS_EXACT / (100 if F.size > LARGE else 1):
        w = lapack.dpotrs(R, gram[:-1, -1])[0]
    else:
        if not quality:
            require_finite(F, "X")
            require_finite(y, "y")
        require_room(2 * (N + D) * (D + 2), job + " that are nearly dependent", advice)
        if quality < CHOLESKY_CAN_REFINE:
            rows = _stack(F, y, shift, penalty, intercept)
            norms = np.array([blas.dnrm2(column) for column in rows.T])
            factor = np.triu(lapack.dgeqrt(min(32, D + 2), rows, overwrite_a=True)[0][: D + 2])
            del rows
            R, start = factor[: D + 1, : D + 1], factor[: D + 1, -1]
            _require_independent(R + np.outer(R[:, 0], shift[:-1]), noun, first)
            w = solve_triangular(R, start, check_finite=False)
        else:
            w = lapack.dpotrs(R, gram[:-1, -1])[0]
        w = refine(_stack(F, y, 0 * shift, penalty, intercept), N, shift, norms, R, w)
    w[0] += shift[-1] - shift[1:-1] @ w[1:]
    return ColumnSolution(w, shift[1:-1], R)


def solve_wide(F: Array, y: Array, ridge: float) -> ColumnSolution:
    """Fit a ridge with many more columns than rows, within the span of the rows."""
    require_finite(F, "X")
    mean = F.mean(axis=0)
    Q, R = qr((F - mean).T, mode="economic", overwrite_a=True)
    small = solve_columns(R.T, y, ridge).weights
    w = times(Q, small[1:])
    return ColumnSolution(np.r_[small[0] - mean @ w, w], mean, np.empty((0, 0)))


def orthonormal_columns(F: Array, ridge: float, solution: ColumnSolution) -> Array:
    """Return Q of the design [1, F] with the penalty's rows below it."""
    N, D = F.shape
    require_room(3 * (N + D) * D, f"Leverages for {N:,} × {D:,}", "Use fewer columns or rows.")
    shift, penalty = np.r_[0, solution.shift, 0], np.r_[0, np.full(D, ridge)]
    A = _stack(F, np.zeros(N), shift, penalty, intercept=True)[:, :-1]
    R = solution.R
    for _ in range(2):  # the second pass removes what rounding left of the first
        A = blas.dtrsm(1.0, R, A, side=1, overwrite_b=True)
        R = lapack.dpotrf(inner_products(A.T, A.T))[0]
    return A


def _cholesky(gram: Array, norms: Array, shift: Array) -> tuple[Array, float]:
    """Return R and 1/condition with the columns scaled alike, or 0 if R cannot be trusted."""
    scale = norms[:-1]
    # Squares that overflow or underflow, and columns whose spread is near their own rounding.
    if not (norms.max() < 1e140 and (scale > 1e-140 + 1e-9 * scale[0] * abs(shift[:-1])).all()):
        return gram, 0.0
    scaled = gram[:-1, :-1] / scale / scale[:, None]
    R, failed = lapack.dpotrf(scaled)
    quality = 0.0 if failed else lapack.dpocon(R, lapack.dlange("1", scaled))[0]
    return R * scale, quality


def _stack(F: Array, y: Array, shift: Array, penalty: Array, intercept: bool) -> Array:
    """Return [1, F, y] − shift, with a row √λ below it for each weight."""
    N, size = len(F), len(penalty)
    rows = np.zeros((N + size, size + 1), order="F")
    rows[:N, 0], rows[:N, -1] = intercept, y - shift[-1]
    for part in blocks(N, size):
        rows[:N, 1:-1][part] = F[part] - shift[1:-1]
    np.fill_diagonal(rows[N:], np.sqrt(penalty))
    return rows


def _require_independent(R: Array, noun: str, first: int) -> None:
    """Refuse columns that are dependent to within their own rounding. R is of the unshifted."""
    sizes = np.abs(R).max(axis=0)
    _, strengths, directions = svd(R / np.where(sizes > 0, sizes, 1), check_finite=False)
    null = directions[strengths < DEPENDENT * strengths[0]]
    if not len(null):
        return
    share = np.abs(null).max(axis=0)
    noise = min(1e-3, 10 * DEPENDENT * strengths[0] / strengths[-len(null) - 1])
    guilty = np.flatnonzero(share[1:] > noise) + first
    named = ", ".join(map(str, guilty[:12])) + (", …" if len(guilty) > 12 else "")
    if len(guilty) == 1:
        cause = f"{noun.capitalize()} {named} is constant, so it and the bias are dependent"
    else:
        bias = " together with the bias" if share[0] > noise else ""
        cause = f"{noun.capitalize()}s {named} are linearly dependent{bias}"
    raise UnsolvableError(
        f"{cause} (counting from {first}), and no single set of weights is best. "
        f"Use fewer {noun}s, or a larger ridge (λ)."
    )
