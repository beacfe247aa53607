"""Models that are linear in their weights: ŷ = Φw, where Φ has the ones first."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from helpers.bases import Basis, PolynomialBasis
from regression_kit.solvers.columns import (
    ColumnSolution,
    orthonormal_columns,
    solve_columns,
    solve_wide,
)
from regression_kit.solvers.inputs import (
    Array,
    as_new_inputs,
    as_number,
    as_samples,
    as_vector,
    blocks,
    read_only,
    require_finite,
    require_room,
)
from regression_kit.solvers.polynomials import (
    PolynomialSolution,
    orthonormal_polynomials,
    ridge_tames_powers,
    solve_polynomial,
)


@dataclass(frozen=True, eq=False)
class LinearFit:
    """`weights`, bias first, and the placed `basis` that they belong to."""

    weights: Array
    basis: Basis | None
    solution: ColumnSolution | PolynomialSolution = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Return ŷ = Φw, (N,)."""
        return self._evaluate(self.solution.predict, X)

    def _evaluate(self, formula: Callable[[Array], Array], X: ArrayLike) -> Array:
        X = as_new_inputs(X, 1 if self.basis else len(self.weights) - 1, finite=bool(self.basis))
        with np.errstate(all="ignore"):
            if self.basis is None:
                result = formula(X)
            else:
                parts = blocks(len(X), min(self.basis.size, 64) // 2)
                result = np.concatenate([formula(self._columns(X[part])) for part in parts])
        if not np.isfinite(result).all():  # a NaN in X shows here, in far fewer numbers
            require_finite(X, "X")
            raise ValueError("A prediction overflows. Predict nearer to the training data.")
        return result

    def _columns(self, X: Array) -> Array:
        """Return what the solver takes: Φ without its ones, or x itself."""
        if self.basis is None or isinstance(self.solution, PolynomialSolution):
            return X
        return self.basis(X)[:, 1:]


@dataclass(frozen=True, eq=False)
class BayesFit(LinearFit):
    """The posterior mean as `weights`, and how far a new y may fall from its prediction."""

    noise_sd: float

    def predict_sd(self, X: ArrayLike) -> Array:
        """Return the predictive standard deviation σ√(1 + φᵀ(ΦᵀΦ + λI)⁻¹φ), (N,)."""
        return self.noise_sd * np.sqrt(1 + self._evaluate(self.solution.leverage, X))


def fit_linear(
    X: ArrayLike, y: ArrayLike, basis: Basis | None = None, ridge: float = 0.0
) -> LinearFit:
    """Return the w that minimises ‖y − Φw‖² + λ(w₁² + w₂² + …), where λ is `ridge`.

    X is (N,) or (N, D), and y is (N,). Φ is [1, X], or `basis` placed on X and applied to it.
    """
    ridge = as_number(ridge, "ridge", zero=True)
    X, y = as_samples(X, y, finite=basis is not None)
    if basis is None and ridge > 0 and X.shape[1] > max(2 * len(X), 500):
        solution = solve_wide(X, y, ridge)
        return LinearFit(read_only(solution.weights), None, solution)
    return _fit(X, y, basis, ridge)


def fit_bayes(
    X: ArrayLike, y: ArrayLike, basis: Basis | None = None, *, prior_sd: float, noise_sd: float
) -> BayesFit:
    """Return the posterior for weights drawn from N(0, prior_sd²) and noise from N(0, noise_sd²).

    The bias has a flat prior. The mean is the ridge fit with λ = (noise_sd / prior_sd)².
    """
    ratio = as_number(noise_sd, "noise_sd") / as_number(prior_sd, "prior_sd")
    ridge = as_number(ratio * ratio, "(noise_sd / prior_sd)²", zero=True)
    mean = _fit(*as_samples(X, y), basis, ridge)
    return BayesFit(mean.weights, mean.basis, mean.solution, noise_sd)


def fit_l1(X: ArrayLike, y: ArrayLike, basis: Basis | None = None) -> LinearFit:
    """Return a w that minimises Σ|y − Φw|, which an outlier in y hardly moves."""
    from regression_kit.solvers.absolute import (
        least_absolute,  # SciPy's optimisers are slow to import
    )

    X, y = as_samples(X, y)
    Q = orthonormal_design(X, basis, 0.0)[: len(y)] * np.sqrt(len(y))
    middle = np.median(y)
    y_hat = middle + Q @ least_absolute(Q, y - middle)
    return _fit(X, y_hat, basis, 0.0)  # y_hat lies on the model: this only finds its weights


def orthonormal_design(X: Array, basis: Basis | None, ridge: float) -> Array:
    """Return Q in [Φ; √λ I] = QR. Its first N rows give the hat matrix: ŷ = QQᵀy."""
    if isinstance(basis, PolynomialBasis) and not ridge_tames_powers(X, basis.degree, ridge):
        return orthonormal_polynomials(as_vector(X), basis.degree, ridge)
    fit = _fit(X, np.zeros(len(X)), basis, ridge)
    assert isinstance(fit.solution, ColumnSolution)
    return orthonormal_columns(fit._columns(X), ridge, fit.solution)


def _fit(X: Array, y: Array, basis: Basis | None, ridge: float) -> LinearFit:
    solution: ColumnSolution | PolynomialSolution
    if basis is None:
        solution = solve_columns(X, y, ridge)
    elif isinstance(basis, PolynomialBasis) and not ridge_tames_powers(X, basis.degree, ridge):
        solution = solve_polynomial(as_vector(X, finite=False), y, basis.degree, ridge)
    elif isinstance(basis, Basis):
        require_room(3 * basis.size**2, f"A fit of {basis.size:,} functions", "Use fewer.")
        basis = basis.placed(X)
        solution = solve_columns(basis(X)[:, 1:], y, ridge, noun="basis function", first=1)
    else:
        raise ValueError(f"basis must be a basis such as PolynomialBasis(3), not {basis!r}.")
    return LinearFit(read_only(solution.weights), basis, solution)
