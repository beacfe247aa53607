"""Choose the cheapest exact route for a kernel fit, or for its leave-one-out residuals."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.linalg import eigh, svd

from helpers.kernels import FiniteKernel, GaussianKernel, Kernel
from regression_kit.solvers import kernel_systems as systems
from regression_kit.solvers.columns import solve_columns
from regression_kit.solvers.inputs import Array, UnsolvableError, blocks, require_room
from regression_kit.solvers.leverages import outside, slack
from regression_kit.solvers.low_rank import LowRankSum, factorise, kernel_sum
from regression_kit.solvers.products import inner_products, times


@dataclass(frozen=True)
class FeatureSum:
    """Σαᵢk(x, xᵢ) as φ(x)ᵀw, which does not cancel when the features are large."""

    kernel: FiniteKernel
    w: Array

    def __call__(self, X_new: Array) -> Array:
        parts = blocks(len(X_new), min(len(self.w), 32))
        return np.concatenate([times(self.kernel.features(X_new[part]), self.w) for part in parts])


def solve_dual(
    X: Array, y: Array, kernel: Kernel, ridge: float, intercept: bool
) -> tuple[Array, float, Callable[[Array], Array]]:
    """Return α, the bias and the function x ↦ Σαᵢk(x, xᵢ)."""
    N, D = X.shape
    if isinstance(kernel, FiniteKernel) and (count := kernel.feature_count(D)) < N:
        if ridge == 0:
            raise systems.singular(ridge)
        if count <= max(N // 3, 100):
            require_room(N * count, f"A fit of {N:,} rows on {count:,} features", "Use fewer rows.")
            with np.errstate(all="ignore"):
                systems.require_no_overflow(F := kernel.features(X))
            try:
                primal = solve_columns(F, y, ridge, intercept=intercept, noun="feature")
            except UnsolvableError:
                raise systems.singular(ridge) from None
            alpha = (y - primal.predict(F)) / ridge
            return alpha, primal.weights[0], FeatureSum(kernel, primal.weights[1:])

    factor = factorise(kernel.matrix, X) if isinstance(kernel, GaussianKernel) else None
    if factor:
        inverse = systems.low_rank_inverse(factor.L, ridge)
    elif isinstance(kernel, GaussianKernel) and N >= 1500 and ridge > 1e-5 * N**0.5:
        inverse = systems.refined_inverse(kernel.matrix, X, ridge)
    else:
        inverse = systems.dense_inverse(kernel.matrix, X, ridge)
    bias = y.mean() if intercept else 0.0
    alpha = inverse(y - bias)
    if intercept:
        from_ones = inverse(np.ones(N))
        more = alpha.sum() / from_ones.sum()
        alpha, bias = alpha - more * from_ones, bias + more
    if not factor:
        return alpha, bias, partial(kernel_sum, kernel.matrix, X=X, alpha=alpha)
    return alpha, bias, LowRankSum(factor.anchors, times(factor.L.T, alpha), X, alpha)


def dual_loocv(X: Array, y: Array, kernel: GaussianKernel, ridges: Array, intercept: bool) -> Array:
    """Return the LOOCV error for each λ, from one eigendecomposition K = U diag(s) Uᵀ.

    With G = (K + λI)⁻¹, point i's leave-one-out residual is (Gy)ᵢ/Gᵢᵢ. A bias first takes
    G1(G1)ᵀ/1ᵀG1 from G. A λ that leaves K + λI singular gets infinity.
    """
    N = len(X)
    job = f"A kernel sweep on {N:,} rows"
    if factor := factorise(kernel.matrix, X):
        require_room(2 * factor.L.size, job, systems.TOO_LARGE)
        U, s, _ = svd(factor.L, full_matrices=False, overwrite_a=True, check_finite=False)
        s, smallest = s**2, 0.0
    else:
        require_room(3 * N * N, job, systems.TOO_LARGE)
        K = systems.lower_triangle(kernel.matrix, X)
        s, U = eigh(K, driver="evd", overwrite_a=True, check_finite=False)
        s, smallest = np.maximum(s, 0), s[0]
    sides = [y - y.mean(), np.ones(N)] if intercept else [y]
    along = [times(U.T, side) for side in sides]
    # What a thin U leaves out has eigenvalue 0, and G divides it by λ.
    across = [outside(U, side) for side in sides] + [slack(U)] if factor else []
    squares = np.square(U, out=factor.L if factor else None)

    errors = np.full(len(ridges), np.inf)
    solvable = np.flatnonzero(
        systems.outweighs_rounding(ridges, N) | (smallest + ridges > N / systems.WORST_CONDITION)
    )
    for part in blocks(len(solvable), N // 16):
        lam = ridges[solvable[part], None]
        gains = 1 / (s + lam)
        terms = [inner_products(gains * c, U) for c in along] + [inner_products(gains, squares)]
        for term, rest in zip(terms, across, strict=False):
            term += rest / lam
        alpha, diagonal = terms[0], terms[-1]
        if intercept:
            # Summing G1 would cancel. 1ᵀG1 and 1ᵀGy are taken in the eigenvectors instead.
            totals = [(gains * along[1] * c).sum(axis=1, keepdims=True) for c in along]
            for total, rest in zip(totals, across, strict=False):
                total += (across[1] * rest).sum() / lam
            alpha -= terms[1] * (totals[0] / totals[1])
            diagonal -= terms[1] * (terms[1] / totals[1])
        errors[solvable[part]] = np.mean((alpha / diagonal) ** 2, axis=1)
    return errors
