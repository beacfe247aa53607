"""Least squares on given columns: min ‖y − w₀ − Fw‖² + λ‖w‖².

If the Gram matrix is well conditioned, its Cholesky factor gives the answer. Otherwise that
factor, or QR's, starts an iterative refinement in extra precision.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from regression_kit.solvers.blocks import Columns, Functions, blocks, blocks_beside, columns_of
from regression_kit.solvers.factor import CHOLESKY_IS_EXACT, Factor, factorise, orthonormal_columns
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.leverages import residuals_and_slack
from regression_kit.solvers.products import inner_products, squared_norm, times
from regression_kit.solvers.refinement import refine
from regression_kit.solvers.threads import LARGE, over_rows


@dataclass(frozen=True)
class ColumnSolution:
    """The weights, bias first, and the factor that they came from."""

    weights: Array
    factor: Factor

    def predict(self, F: Columns) -> Array:
        """Return w₀ + Fw."""
        w = self.weights[1:]
        if isinstance(F, np.ndarray):
            y_hat = times(F, w)
        else:
            y_hat = np.concatenate([times(F[part], w) for part in blocks(len(F), min(len(w), 64))])
        y_hat += self.weights[0]
        return y_hat

    def leverage(self, F: Columns) -> Array:
        """Return φᵀ(ΦᵀΦ + penalty)⁻¹φ for each row."""
        return _leverages(F, self.factor)


@dataclass(frozen=True)
class BasisSolution:
    """A solution whose columns are functions of one input. It takes X as (N, 1)."""

    weights: Array
    functions: Functions
    of_columns: ColumnSolution

    def predict(self, X: Array) -> Array:
        return self.of_columns.predict(columns_of(self.functions, X[:, 0], len(self.weights) - 1))

    def leverage(self, X: Array) -> Array:
        return self.of_columns.leverage(columns_of(self.functions, X[:, 0], len(self.weights) - 1))


def solve_columns(F: Columns, y: Array, ridge: float, *, intercept: bool = True) -> ColumnSolution:
    """Fit y on F, (N, D). With no intercept, the first weight is 0."""
    factor = factorise(F, y, ridge, intercept)
    if not is_enough(F, factor):
        return ColumnSolution(refine(F, y, factor).astype(float), factor)
    w = factor.weights.copy()
    w[0] += factor.shift[-1] - factor.shift[1:-1] @ w[1:]
    return ColumnSolution(w, factor)


def solve_functions(
    functions: Functions, width: int, x: Array, y: Array, ridge: float
) -> BasisSolution:
    """Fit y on a bias and `width` functions of x."""
    solution = solve_columns(columns_of(functions, x, width), y, ridge)
    return BasisSolution(solution.weights, functions, solution)


def is_enough(F: Columns, factor: Factor) -> bool:
    """Whether the factor's own weights will do. A large problem, where refinement takes long
    enough to notice, settles for 10 digits."""
    return factor.quality > CHOLESKY_IS_EXACT / (100 if len(F) * F.shape[1] > LARGE else 1)


def hat_of_columns(F: Columns, y: Array, ridge: float) -> tuple[Array, Array]:
    """Return the residuals of `solve_columns`, and 1 − leverage."""
    factor = factorise(F, y, ridge)
    if factor.quality > CHOLESKY_IS_EXACT:
        e = y - factor.shift[-1]
        h = _leverages(F, factor, e)
        # Each is a difference, and keeps its digits only while that does not cancel.
        if h.max() < 0.99 and squared_norm(e) > 1e-4 * factor.norms[-1] ** 2:
            return e, np.subtract(1, h, out=h)
    return residuals_and_slack(orthonormal_columns(F, factor), y)


def _leverages(F: Columns, factor: Factor, outputs: Array | None = None) -> Array:
    """Return ‖R⁻ᵀa‖² for each row a of [1, F − shift], and take the fit from any `outputs`."""
    root, w, h = lapack.dtrtri(factor.R)[0], factor.weights, np.empty(len(F))
    first, rest = root[0, 1:, None], np.ascontiguousarray(root[1:, 1:].T)

    def of_share(rows: range) -> None:
        for part, block, (spare, _, shift) in blocks_beside(F, rows, factor.shift[1:-1]):
            shifted = np.subtract(block, shift, out=spare)
            Z = inner_products(rest, shifted)
            Z += first
            np.einsum("ij,ij->j", Z, Z, out=h[part])
            if outputs is not None:
                outputs[part] -= times(shifted, w[1:]) + w[0]

    over_rows(of_share, *F.shape)
    h += root[0, 0] ** 2
    return h
