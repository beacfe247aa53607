"""Models that are linear in their weights: ŷ = Φw (lessons 1 to 4).

X is (N,) or (N, D), and y is (N,). The design matrix Φ is [1, X], or else `basis`, placed on X
and applied to it. I₀ is the identity with its first 1 set to 0, so the bias w₀ is not penalised.
`names` are what a refusal calls the columns of X, such as `load_xy`'s `x_keys`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.solvers.design import Model, design, least_absolute, least_squares
from regression_kit.solvers.families import Basis
from regression_kit.solvers.inputs import Array, as_number
from regression_kit.solvers.results import Result

Names = Iterable[str | int] | None


@dataclass(frozen=True, eq=False)
class LinearFit(Result):
    """`weights`, bias first, and the placed `basis` that they belong to."""

    weights: Array
    basis: Basis | None
    _model: Model = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Return ŷ = Φw, (N,)."""
        return self._model.predict(X)


@dataclass(frozen=True, eq=False)
class BayesFit(LinearFit):
    """The posterior mean as `weights`, and how far a new y may fall from its prediction."""

    noise_sd: float

    def predict_sd(self, X: ArrayLike) -> Array:
        """Return √(σ² + φᵀCφ) for each row φ of Φ, where C = σ²(ΦᵀΦ + λI₀)⁻¹."""
        h = self._model.leverage(X)  # φᵀ(ΦᵀΦ + λI₀)⁻¹φ
        return self.noise_sd * np.sqrt(1 + h)


def fit_linear(
    X: ArrayLike,
    y: ArrayLike,
    basis: Basis | None = None,
    ridge: float = 0.0,
    *,
    names: Names = None,
) -> LinearFit:
    """Least squares, or ridge regression with λ = `ridge` (lessons 3 and 4).

    Minimises  E = ½‖y − Φw‖² + ½λ(w₁² + w₂² + …)
    by solving (ΦᵀΦ + λI₀)w = Φᵀy.
    """
    Phi, y = design(X, y, basis, names)
    model = least_squares(Phi, y, ridge)
    return LinearFit(model.weights, Phi.basis, model)


def fit_l1(
    X: ArrayLike, y: ArrayLike, basis: Basis | None = None, *, names: Names = None
) -> LinearFit:
    """Least absolute error, which an outlier in y hardly moves (lesson 2).

    Minimises  E = Σ|yᵢ − ŷᵢ|.
    No formula gives w, so it is searched for. Where several are equally good, this is one of them.
    """
    Phi, y = design(X, y, basis, names)
    model = least_absolute(Phi, y)
    return LinearFit(model.weights, Phi.basis, model)


def fit_bayes(
    X: ArrayLike,
    y: ArrayLike,
    basis: Basis | None = None,
    *,
    prior_sd: float,
    noise_sd: float,
    names: Names = None,
) -> BayesFit:
    """The posterior for noise from N(0, σ²) and weights from N(0, τ²) (lesson 4).

    Minimises  −log p(w | y) = ‖y − Φw‖²/2σ² + (w₁² + w₂² + …)/2τ² + constant,
    which is ridge regression with λ = σ²/τ². σ is `noise_sd`, and τ is `prior_sd`.
    """
    sigma, tau = as_number(noise_sd, "noise_sd"), as_number(prior_sd, "prior_sd")
    Phi, y = design(X, y, basis, names)
    model = least_squares(Phi, y, ridge=(sigma / tau) * (sigma / tau))
    return BayesFit(model.weights, Phi.basis, model, sigma)
