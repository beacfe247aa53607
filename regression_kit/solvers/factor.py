"""The triangular factor of a least-squares problem: by Cholesky if that is safe, or else QR."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack, solve_triangular

from regression_kit.language import later, tr
from regression_kit.solvers.blocks import Columns, blocks
from regression_kit.solvers.dependence import require_independent
from regression_kit.solvers.gram import shifted_gram
from regression_kit.solvers.inputs import Array, UnsolvableError, require_finite
from regression_kit.solvers.limits import require_room
from regression_kit.solvers.products import add_gram

# Limits on `quality`. Above the first, Cholesky alone leaves about 12 digits.
CHOLESKY_IS_EXACT = 1e-4
CHOLESKY_CAN_REFINE = 1e-10

TOO_LARGE = later("A fit of {rows:,} rows on {columns:,} columns is too large.")
USE_FEWER = later("Use fewer inputs, basis functions or rows.")


@dataclass(frozen=True)
class Factor:
    """R with RᵀR = AᵀA + diag(penalty), for [A, b] = [1, F, y] − shift."""

    R: Array
    shift: Array
    penalty: Array
    intercept: bool
    norms: Array  # of the columns of [A, b]
    weights: Array  # of b on A, as nearly as R alone can give them
    quality: float  # 1/condition of RᵀR with the columns scaled alike; 0 if it is far too low


def factorise(F: Columns, y: Array, ridge: float, intercept: bool = True) -> Factor:
    """Factorise the fit of y on F, (N, D). Both may still hold NaN, which is refused here."""
    N, D = F.shape
    require_room(3 * D * D, TOO_LARGE, USE_FEWER, rows=N, columns=D)
    if ridge == 0 and D + intercept > N:
        raise UnsolvableError(
            tr(
                "{weights} weights cannot be found from {rows} row(s), so the columns are "
                "dependent. Use more rows, fewer inputs or basis functions, or a ridge (λ) "
                "above 0.",
                weights=D + intercept,
                rows=N,
            )
        )
    penalty = np.full(D + 1, float(ridge))
    penalty[0] = not intercept  # with no ones in the data, this row holds w₀ at 0
    with np.errstate(all="ignore"):
        gram, shift = shifted_gram(F, y, intercept)
        gram.flat[: -1 : D + 3] += penalty
        norms = np.sqrt(gram.diagonal())
        R, quality = _cholesky(gram, norms, shift)
    if quality >= CHOLESKY_CAN_REFINE:
        weights = lapack.dpotrs(R, gram[:-1, -1])[0]
        return Factor(R, shift, penalty, intercept, norms, weights, quality)

    if isinstance(F, np.ndarray):
        require_finite(F, "X")
    require_finite(y, "y")
    require_room(2 * (N + D) * (D + 2), TOO_LARGE, USE_FEWER, rows=N, columns=D)
    rows = _stack(F, shift, penalty, intercept)
    rows[:N, -1] = y - shift[-1]
    norms = np.array([blas.dnrm2(column) for column in rows.T])
    triangle = np.triu(lapack.dgeqrt(min(32, D + 2), rows, overwrite_a=True)[0][: D + 2])
    R = triangle[:-1, :-1]
    require_independent(R + np.outer(R[:, 0], shift[:-1]))
    weights = solve_triangular(R, triangle[:-1, -1], check_finite=False)
    return Factor(R, shift, penalty, intercept, norms, weights, 0.0)


def orthonormal_columns(F: Columns, factor: Factor) -> Array:
    """Return Q in [A; √penalty] = QR. Its first N rows give the hat matrix."""
    N, D = F.shape
    require_room(3 * (N + D) * D, TOO_LARGE, USE_FEWER, rows=N, columns=D)
    A = _stack(F, factor.shift, factor.penalty, factor.intercept)[:, :-1]
    A = blas.dtrsm(1.0, factor.R, A, side=1, overwrite_b=True)
    gram = np.zeros((D + 1, D + 1), order="F")
    add_gram(gram, A)  # a second pass removes what rounding left of the first
    return blas.dtrsm(1.0, lapack.dpotrf(gram)[0], A, side=1, overwrite_b=True)


def _cholesky(gram: Array, norms: Array, shift: Array) -> tuple[Array, float]:
    """Return R and its quality, which is 0 if R cannot be trusted."""
    scale = norms[:-1]
    # Squares that overflow or underflow, and columns whose spread is near their own rounding.
    if not (norms.max() < 1e140 and (scale > 1e-140 + 1e-9 * scale[0] * abs(shift[:-1])).all()):
        return gram, 0.0
    scaled = gram[:-1, :-1] / scale / scale[:, None]
    norm = lapack.dlange("1", scaled)
    R, failed = lapack.dpotrf(scaled)
    return R * scale, 0.0 if failed else lapack.dpocon(R, norm)[0]


def _stack(F: Columns, shift: Array, penalty: Array, intercept: bool) -> Array:
    """Return [1, F − shift, 0], with a row √λ below it for each weight."""
    N, size = len(F), len(penalty)
    rows = np.zeros((N + size, size + 1), order="F")
    rows[:N, 0] = intercept
    for part in blocks(N, size):
        rows[part, 1:-1] = F[part] - shift[1:-1]
    np.fill_diagonal(rows[N:], np.sqrt(penalty))
    return rows
