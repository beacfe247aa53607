"""Leave-one-out cross-validation (LOOCV) without refitting.

Leaving point i out turns its residual eᵢ into eᵢ/(1 − hᵢ), where hᵢ is its leverage. Where the
other points do not determine the model, LOOCV is undefined, and its error is given as infinity.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.bases import Basis, PolynomialBasis
from helpers.inputs import (
    Array,
    UnsolvableError,
    as_count,
    as_number,
    as_samples,
    as_vector,
    read_only,
)
from helpers.kernels import GaussianKernel
from helpers.linear import fit_linear, orthonormal_design
from helpers.solvers.kernel_routes import dual_loocv
from helpers.solvers.leverages import SMALLEST_SLACK, outside, slack
from helpers.solvers.products import times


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
    left_out = _left_out(e, one_minus_h, X, y, basis and basis.placed(X), ridge)
    return Loocv(read_only(left_out), read_only(1 - one_minus_h), _mse(e), _mse(left_out))


def sweep_degree(x: ArrayLike, y: ArrayLike, degrees: Iterable[int]) -> DegreeSweep:
    """Return the training and LOOCV errors of a polynomial of each degree. x and y are (N,)."""
    X, y = as_samples(as_vector(x), y)
    wanted = np.array([as_count(degree, "a degree") for degree in _listed(degrees, "degrees")])
    # The first M + 1 columns of Q serve degree M. Going down from the top, each column that is
    # dropped gives its part back to the residuals and to 1 − h, so nothing cancels.
    Q = orthonormal_design(X, PolynomialBasis(wanted.max()), 0.0)
    centred = y - y.mean()
    coefficients, e, one_minus_h = times(Q.T, centred), outside(Q, centred), slack(Q)
    train, left_out = np.empty(len(wanted)), np.empty(len(wanted))
    for M in range(wanted.max(), wanted.min() - 1, -1):
        if (here := wanted == M).any():
            train[here] = _mse(e)
            left_out[here] = _mse(_left_out(e, one_minus_h, X, y, PolynomialBasis(M), 0.0))
        e += coefficients[M] * Q[:, M]
        one_minus_h += Q[:, M] ** 2
    if np.isinf(left_out).all():
        raise UnsolvableError(
            "LOOCV is undefined at every degree given: with one point left out, too few "
            "distinct points remain. Use lower degrees."
        )
    best = int(wanted[left_out == left_out.min()].min())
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
    errors = np.array([dual_loocv(X, y, GaussianKernel(s), lams, intercept) for s in widths])
    if np.isinf(errors).all():
        raise UnsolvableError("K + λI is singular for every σ and λ given. Use larger ridges.")
    row, column = np.unravel_index(errors.argmin(), errors.shape)
    best = float(widths[row]), float(lams[column])
    return KernelSweep(read_only(widths), read_only(lams), read_only(errors), best)


def _left_out(
    e: Array, one_minus_h: Array, X: Array, y: Array, basis: Basis | None, ridge: float
) -> Array:
    """Return e/(1 − h), refitting the few points whose leverage is too near 1 for that."""
    if one_minus_h.min() > SMALLEST_SLACK:
        return e / one_minus_h
    hard = np.flatnonzero(one_minus_h <= SMALLEST_SLACK)
    residuals = e / np.maximum(one_minus_h, SMALLEST_SLACK)
    residuals[hard] = np.inf
    for i in hard if len(y) > 1 else ():
        try:
            fit = fit_linear(np.delete(X, i, axis=0), np.delete(y, i), basis, ridge)
        except UnsolvableError:
            break
        residuals[i] = y[i] - fit.predict(X[i : i + 1])[0]
    return residuals


def _mse(residuals: Array) -> float:
    return float(np.einsum("i,i", residuals, residuals)) / len(residuals)


def _listed(values: Iterable[float], name: str) -> list[float]:
    listed = list(values) if np.iterable(values) else []
    if not listed:
        raise ValueError(f"{name} must be a list of one or more numbers, not {values!r}.")
    return listed
