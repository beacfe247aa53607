"""Leave-one-out cross-validation (LOOCV) without refitting.

Leaving point i out turns its residual eᵢ into eᵢ/(1 − hᵢ), where hᵢ is its leverage. Where the
other points do not determine the model, LOOCV is undefined, and its error is given as infinity.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.bases import Basis, PolynomialBasis
from helpers.kernels import GaussianKernel
from helpers.linear import fit_linear, orthonormal_design
from regression_kit.solvers.inputs import (
    Array,
    UnsolvableError,
    as_count,
    as_number,
    as_samples,
    as_vector,
    read_only,
)
from regression_kit.solvers.kernel_routes import dual_loocv
from regression_kit.solvers.leverages import SMALLEST_SLACK, nested_errors, outside, slack
from regression_kit.solvers.polynomials import count_distinct


@dataclass(frozen=True, eq=False)
class Loocv:
    """The leave-one-out `residuals` and the `leverages`, (N,), and two mean squared errors."""

    residuals: Array
    leverages: Array
    train_error: float
    loocv_error: float


@dataclass(frozen=True, eq=False)
class DegreeSweep:
    """Mean squared errors, one for each of `degrees`, and the `best` degree by LOOCV."""

    degrees: NDArray[np.int_]
    train_error: Array
    loocv_error: Array
    best: int


@dataclass(frozen=True, eq=False)
class KernelSweep:
    """`loocv_error`, (sigmas, ridges), and the `best` pair (σ, λ)."""

    sigmas: Array
    ridges: Array
    loocv_error: Array
    best: tuple[float, float]


def loocv(X: ArrayLike, y: ArrayLike, basis: Basis | None = None, ridge: float = 0.0) -> Loocv:
    """Return the LOOCV of `fit_linear`'s model. The basis is placed once, on all of X."""
    ridge = as_number(ridge, "ridge", zero=True)
    X, y = as_samples(X, y)
    N = len(y)
    Q = orthonormal_design(X, basis, ridge)
    e = outside(Q, np.r_[y - y.mean(), np.zeros(len(Q) - N)])[:N]
    one_minus_h = slack(Q)[:N]
    left_out = e / np.maximum(one_minus_h, SMALLEST_SLACK)
    hard = np.flatnonzero(one_minus_h <= SMALLEST_SLACK)  # too near 0 to divide by, so refit
    left_out[hard] = np.inf
    for i in hard if N > 1 else ():
        basis = basis and basis.placed(X)  # on all of X, and only the first time
        try:
            fit = fit_linear(np.delete(X, i, 0), np.delete(y, i), basis, ridge)
        except UnsolvableError:
            break
        left_out[i] = y[i] - fit.predict(X[i : i + 1])[0]
    return Loocv(read_only(left_out), read_only(1 - one_minus_h), _mse(e), _mse(left_out))


def sweep_degree(x: ArrayLike, y: ArrayLike, degrees: Iterable[int]) -> DegreeSweep:
    """Return the training and LOOCV errors of a polynomial of each degree. x and y are (N,)."""
    X, y = as_samples(as_vector(x, finite=False), y)
    wanted = np.array([as_count(degree, "a degree") for degree in _listed(degrees, "degrees")])
    top = count_distinct(X[:, 0], int(wanted.max()) + 1) - 1  # a higher degree fits no better
    Q, mean = orthonormal_design(X, PolynomialBasis(top), 0.0), y.sum() / len(y)
    train, left_out, doubtful = nested_errors(Q, y - mean, np.minimum(wanted, top))
    left_out[wanted > top] = np.inf
    for i in np.flatnonzero(doubtful & (wanted <= top)):
        left_out[i] = loocv(X, y, PolynomialBasis(wanted[i])).loocv_error
    if np.isinf(left_out).all():
        raise UnsolvableError(
            "LOOCV is undefined at every degree given: with one point left out, too few "
            "distinct points remain. Use lower degrees."
        )
    rounding = 1e-26 * _mse(y - mean) + (1e-15 * mean) ** 2  # all that exact data leave
    best = int(wanted[left_out <= left_out.min() + rounding].min())
    return DegreeSweep(wanted, read_only(train), read_only(left_out), best)


def sweep_kernel(
    X: ArrayLike,
    y: ArrayLike,
    sigmas: Iterable[float],
    ridges: Iterable[float],
    intercept: bool = True,
) -> KernelSweep:
    """Return the LOOCV error of `fit_kernel`'s Gaussian model for each σ and λ."""
    X, y = as_samples(X, y)
    if len(y) < 2:
        raise ValueError("LOOCV needs at least two rows: one to leave out and one to fit.")
    widths = np.array([as_number(sigma, "sigma") for sigma in _listed(sigmas, "sigmas")])
    lams = np.array([as_number(lam, "ridge", zero=True) for lam in _listed(ridges, "ridges")])
    errors = np.empty((len(widths), len(lams)))
    for i in widths.argsort():  # the narrowest is the largest job, so a refusal comes at once
        errors[i] = dual_loocv(X, y, GaussianKernel(widths[i]), lams, intercept)
    if np.isinf(errors).all():
        raise UnsolvableError("K + λI is singular for every σ and λ given. Use larger ridges.")
    row, column = np.unravel_index(errors.argmin(), errors.shape)
    best = float(widths[row]), float(lams[column])
    return KernelSweep(read_only(widths), read_only(lams), read_only(errors), best)


def _mse(residuals: Array) -> float:
    return float(np.einsum("i,i", residuals, residuals)) / len(residuals)


def _listed(values: Iterable[float], name: str) -> list[float]:
    listed = list(values) if np.iterable(values) else []
    if not listed:
        raise ValueError(f"{name} must be a list of one or more numbers, not {values!r}.")
    return listed
