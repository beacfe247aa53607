"""Choosing a model by leave-one-out cross-validation, LOOCV (lessons 4 and 5).

    LOOCV = (1/N) Σ(yᵢ − ŷᵢ⁽⁻ⁱ⁾)²,  where ŷᵢ⁽⁻ⁱ⁾ is predicted by a fit to all the other points.

One fit is enough to find it. Where the other points do not determine the model, LOOCV is
undefined, and is given as infinity, so that setting is never the best.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.kernels import GaussianKernel
from helpers.linear import Names
from regression_kit.solvers.design import design
from regression_kit.solvers.families import Basis
from regression_kit.solvers.inputs import Array, as_pairs
from regression_kit.solvers.kernel_routes import as_grid, kernel_errors
from regression_kit.solvers.leave_one_out import (
    as_degrees,
    degree_errors,
    leave_one_out,
    mean_square,
)
from regression_kit.solvers.results import Result


@dataclass(frozen=True, eq=False)
class Loocv(Result):
    """The leave-one-out `residuals` and the `leverages`, (N,), and two mean squared errors."""

    residuals: Array
    leverages: Array
    train_error: float
    loocv_error: float


def loocv(
    X: ArrayLike,
    y: ArrayLike,
    basis: Basis | None = None,
    ridge: float = 0.0,
    *,
    names: Names = None,
) -> Loocv:
    """The LOOCV of `fit_linear`'s model. The basis is placed once, on all of X.

    ŷ = Hy, where H = Φ(ΦᵀΦ + λI₀)⁻¹Φᵀ has the leverages hᵢ on its diagonal, and
    yᵢ − ŷᵢ⁽⁻ⁱ⁾ = eᵢ/(1 − hᵢ), where eᵢ = yᵢ − ŷᵢ.
    """
    Phi, y = design(X, y, basis, names)
    e, h, left_out = leave_one_out(Phi, y, ridge)
    return Loocv(left_out, h, train_error=mean_square(e), loocv_error=mean_square(left_out))


@dataclass(frozen=True, eq=False)
class DegreeSweep(Result):
    """Mean squared errors, one for each of `degrees`, and the `best` degree by LOOCV."""

    degrees: NDArray[np.int_]
    train_error: Array
    loocv_error: Array
    best: int


def sweep_degree(x: ArrayLike, y: ArrayLike, degrees: Iterable[int]) -> DegreeSweep:
    """`loocv` of ŷ = w₀ + w₁x + … + w_M x^M for each degree M. x and y are (N,).

    The best M has the lowest LOOCV. Of degrees that tie, it is the lowest.
    """
    x, y = as_pairs(x, y)
    Ms = as_degrees(degrees)
    train_error, loocv_error, best = degree_errors(x, y, Ms)
    return DegreeSweep(Ms, train_error, loocv_error, best)


@dataclass(frozen=True, eq=False)
class KernelSweep(Result):
    """`loocv_error`, (sigmas, ridges), and the `best` pair (σ, λ)."""

    sigmas: Array
    ridges: Array
    loocv_error: Array
    best: tuple[float, float]


def sweep_kernel(
    X: ArrayLike,
    y: ArrayLike,
    sigmas: Iterable[float],
    ridges: Iterable[float],
    intercept: bool = True,
) -> KernelSweep:
    """The LOOCV of `fit_kernel`'s Gaussian model for each σ and λ.

    With `intercept=False`, α = Gy for G = (K + λI)⁻¹, and yᵢ − ŷᵢ⁽⁻ⁱ⁾ = αᵢ/Gᵢᵢ.
    A bias is fitted afresh without each point.
    """
    sigmas, lams = as_grid(sigmas, ridges)
    errors = kernel_errors(X, y, [GaussianKernel(sigma) for sigma in sigmas], lams, intercept)
    row, column = np.unravel_index(errors.argmin(), errors.shape)
    return KernelSweep(sigmas, lams, errors, best=(float(sigmas[row]), float(lams[column])))
