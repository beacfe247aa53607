"""Ridge regression on many more columns than rows. The weights lie in the span of the rows."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr

from regression_kit.solvers.columns import ColumnSolution, solve_columns
from regression_kit.solvers.inputs import Array, require_finite
from regression_kit.solvers.products import inner_products, times


def is_wide(F: Array, ridge: float) -> bool:
    return ridge > 0 and F.shape[1] > max(2 * len(F), 500)


def in_row_span(F: Array) -> tuple[Array, Array]:
    """Return the square Z and the orthonormal Q in F − F[0] = ZQᵀ. Z gives the same fit as F."""
    require_finite(F, "X")
    rows = (F - F[0]).T
    # Largest first and with pivoting, a column of small numbers keeps its digits beside large ones.
    order = np.argsort(-np.abs(rows).max(axis=1))
    Q, R, pivots = qr(rows[order], overwrite_a=True, mode="economic", pivoting=True)
    return R.T[pivots.argsort()], Q[order.argsort()]


@dataclass(frozen=True)
class WideSolution:
    """The weights, bias first, and the `small` fit to the coordinates (F − origin)Q."""

    weights: Array
    origin: Array
    Q: Array
    small: ColumnSolution
    ridge: float

    def predict(self, F: Array) -> Array:
        return self.small.weights[0] + times(F - self.origin, self.weights[1:])

    def leverage(self, F: Array) -> Array:
        """Return φᵀ(ΦᵀΦ + penalty)⁻¹φ for each row. Outside the span there is only the penalty."""
        rows = F - self.origin
        Z = inner_products(rows, self.Q.T)
        rows -= inner_products(Z, self.Q)
        return self.small.leverage(Z) + np.einsum("ij,ij->i", rows, rows) / self.ridge


def solve_wide(F: Array, y: Array, ridge: float) -> WideSolution:
    Z, Q = in_row_span(F)
    small = solve_columns(Z, y, ridge)
    w = times(Q, small.weights[1:])
    return WideSolution(np.r_[small.weights[0] - F[0] @ w, w], F[0].copy(), Q, small, ridge)
