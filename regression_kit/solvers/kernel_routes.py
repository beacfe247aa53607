"""Choose the cheapest exact route for a kernel fit, or for its leave-one-out residuals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh, svd

from regression_kit.language import later, tr
from regression_kit.solvers import kernel_systems as systems
from regression_kit.solvers.blocks import blocks
from regression_kit.solvers.columns import solve_columns
from regression_kit.solvers.design import checked_prediction
from regression_kit.solvers.families import FiniteKernel, Kernel
from regression_kit.solvers.inputs import (
    Array,
    Layout,
    UnsolvableError,
    as_number,
    as_samples,
)
from regression_kit.solvers.kernel_sums import FeatureSum, PlainSum
from regression_kit.solvers.leverages import outside, slack
from regression_kit.solvers.limits import as_settings, require_room
from regression_kit.solvers.low_rank import LowRankSum, factorise
from regression_kit.solvers.products import inner_products, times


@dataclass(frozen=True)
class DualModel:
    """α and the bias for the training inputs X, and the quickest exact way to predict."""

    alpha: Array
    bias: float
    route: Callable[[Array], Array]
    X: Array
    layout: Layout

    def weighted_sum(self, X_new: ArrayLike) -> Array:
        """Return Σαᵢk(x, xᵢ) for each row x."""
        X_new = self.layout.rows(X_new)
        with np.errstate(all="ignore"):
            return checked_prediction(self.route(X_new), X_new, self.layout)


def solve_dual(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, ridge: float, intercept: bool
) -> DualModel:
    """Solve (K + λI)α = y − b, where Σα = 0 if there is an intercept, and b = 0 if not."""
    if not isinstance(kernel, Kernel):
        raise ValueError(
            tr("kernel must be a kernel such as GaussianKernel(0.1), not {given!r}.", given=kernel)
        )
    ridge = as_number(ridge, "ridge", zero=True)
    inputs, y = as_samples(X, y)
    inputs = inputs.copy()  # predictions need it, and the caller may change theirs
    alpha, bias, route = _solve(inputs, y, kernel, ridge, bool(intercept))
    return DualModel(alpha, float(bias), route, inputs, Layout.of(X, inputs))


def _solve(
    X: Array, y: Array, kernel: Kernel, ridge: float, intercept: bool
) -> tuple[Array, float, Callable[[Array], Array]]:
    """Return α, the bias and the function x ↦ Σαᵢk(x, xᵢ)."""
    N, D = X.shape
    if isinstance(kernel, FiniteKernel) and (count := kernel.feature_count(D)) < N:
        if ridge == 0:
            raise systems.singular(ridge)
        if count <= max(N // 3, 100):
            require_room(N * count, systems.TOO_LARGE, systems.USE_A_SUBSET, rows=N)
            with np.errstate(all="ignore"):
                systems.require_no_overflow(F := kernel.features(X))
            try:
                primal = solve_columns(F, y, ridge, intercept=intercept)
            except UnsolvableError:
                raise systems.singular(ridge) from None
            alpha = (y - primal.predict(F)) / ridge
            return alpha, primal.weights[0], FeatureSum(kernel, primal.weights[1:])

    factor = factorise(kernel.matrix, X) if kernel.gaussian_width else None
    if factor:
        inverse = systems.low_rank_inverse(factor.L, ridge)
    elif kernel.gaussian_width and N >= 1500 and ridge > 1e-5 * N**0.5:
        inverse = systems.refined_inverse(kernel.matrix, X, ridge)
    else:
        inverse = systems.dense_inverse(kernel.matrix, X, ridge)
    bias = y.mean() if intercept else 0.0
    alpha = inverse(y - bias)
    if intercept:
        from_ones = inverse(np.ones(N))
        more = alpha.sum() / from_ones.sum()
        alpha, bias = alpha - more * from_ones, bias + more
    plain = PlainSum(kernel, X, alpha)
    if not factor:
        return alpha, bias, plain
    return alpha, bias, LowRankSum(factor.anchors, times(factor.L.T, alpha), plain)


def as_grid(sigmas: Iterable[float], ridges: Iterable[float]) -> tuple[Array, Array]:
    """Return the σ and the λ to try."""
    return (
        np.array([as_number(sigma, "sigma") for sigma in as_settings(sigmas, "sigmas")]),
        np.array([as_number(lam, "ridge", zero=True) for lam in as_settings(ridges, "ridges")]),
    )


def kernel_errors(
    X: ArrayLike, y: ArrayLike, kernels: list[Kernel], ridges: Array, intercept: bool
) -> Array:
    """Return the LOOCV error of each Gaussian kernel with each λ."""
    X, y = as_samples(X, y)
    if len(y) < 2:
        raise ValueError(tr("LOOCV needs at least two rows: one to leave out and one to fit."))
    errors = np.empty((len(kernels), len(ridges)))
    # The narrowest is the largest job, so a refusal comes at once.
    for i in np.argsort([kernel.gaussian_width or 0.0 for kernel in kernels]):
        errors[i] = _dual_loocv(X, y, kernels[i], ridges, intercept)
    if np.isinf(errors).all():
        raise UnsolvableError(tr("K + λI is singular for every σ and λ given. Use larger ridges."))
    return errors


def _dual_loocv(X: Array, y: Array, kernel: Kernel, ridges: Array, intercept: bool) -> Array:
    """Return the LOOCV error for each λ, from one eigendecomposition K = U diag(s) Uᵀ.

    With G = (K + λI)⁻¹, point i's leave-one-out residual is (Gy)ᵢ/Gᵢᵢ. A bias first takes
    G1(G1)ᵀ/1ᵀG1 from G. A λ that leaves K + λI singular gets infinity.
    """
    N = len(X)
    job = later("A kernel sweep on {rows:,} rows is too large.")
    if factor := factorise(kernel.matrix, X):
        require_room(2 * factor.L.size, job, systems.USE_A_SUBSET, rows=N)
        U, s, _ = svd(factor.L, full_matrices=False, overwrite_a=True, check_finite=False)
        s, smallest = s**2, 0.0
    else:
        require_room(3 * N * N, job, systems.USE_A_SUBSET, rows=N)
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
