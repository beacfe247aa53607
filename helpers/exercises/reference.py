"""The kit's version of each exercise: what checks compare with, and what stands in for a blank.

These go through the kit's careful solvers, so they are independent of the notebooks' solutions.
"""

import csv
import os
from collections.abc import Callable, Iterable

import numpy as np

from helpers.bases import GaussianBasis, PolynomialBasis
from helpers.kernels import GaussianKernel, PolynomialKernel
from helpers.linear import fit_linear
from helpers.selection import sweep_degree
from regression_kit.solvers.columns import solve_columns
from regression_kit.solvers.inputs import Array, as_samples, as_vector
from regression_kit.solvers.leverages import outside, slack

Split = tuple[Array, Array, Array, Array]


def split(x: Array, y: Array, n_test: int, rng: np.random.Generator) -> Split:
    """Return x_train, x_test, y_train, y_test, with n_test points drawn at random for testing."""
    test, train = np.split(rng.permutation(len(x)), [n_test])
    return x[train], x[test], y[train], y[test]


def fit_line(x: Array, y: Array) -> tuple[float, float]:
    """Return w0, w1 of the least-squares line through x and y, both (N,)."""
    w0, w1 = fit_linear(x, y).weights
    return w0, w1


def fit_line_moments(x: Array, y: Array) -> tuple[float, float]:
    """Return w0, w1 of the least-squares line."""
    return fit_line(x, y)


def fit_line_correlation(x: Array, y: Array) -> tuple[float, float]:
    """Return w0, w1 of the least-squares line."""
    return fit_line(x, y)


def mse(y: Array, y_hat: Array) -> float:
    """Return the mean squared error of the predictions y_hat, (N,)."""
    errors = as_vector(y, "y") - as_vector(y_hat, "y_hat", finite=False)
    return float(errors @ errors) / len(errors)


def read_stations(path: str | os.PathLike[str]) -> tuple[Array, Array]:
    """Return the altitudes and temperatures in a file of `name, altitude, temperature` lines."""
    with open(path, encoding="latin-1") as file:
        table = np.array([row[1:3] for row in csv.reader(file) if row], dtype=float)
    return table[:, 0], table[:, 1]


def predict_temperature(altitude: Array, temperature: Array, at: float) -> float:
    """Return the least-squares line's value at the altitude `at`."""
    w0, w1 = fit_line(altitude, temperature)
    return w0 + w1 * at


def gradient(w0: float, w1: float, x: Array, y: Array) -> tuple[float, float]:
    """Return ∂E/∂w0 and ∂E/∂w1 for E = ½Σe²."""
    return len(x) * w0 + w1 * x.sum() - y.sum(), w0 * x.sum() + w1 * (x @ x) - x @ y


def log_likelihood(residuals: Array, sigma: float) -> float:
    """Return the log-likelihood of residuals drawn from N(0, sigma²)."""
    return float(np.sum(-0.5 * (residuals / sigma) ** 2 - np.log(sigma * np.sqrt(2 * np.pi))))


def split_last(X: Array, y: Array, n_test: int) -> Split:
    """Return X_train, X_test, y_train, y_test, with the last n_test rows for testing."""
    X_train, X_test = np.split(X, [len(X) - n_test])
    y_train, y_test = np.split(y, [len(y) - n_test])
    return X_train, X_test, y_train, y_test


def design_matrix(X: Array) -> Array:
    """Return X, (N, D), with a column of ones before it: (N, D + 1)."""
    return np.insert(np.asarray(X, float), 0, 1.0, axis=1)


def solve_normal(Phi: Array, y: Array) -> Array:
    """Return the weights that minimise ‖y − Φw‖², for Phi (N, P) and y (N,)."""
    Phi, y = as_samples(Phi, y)
    return solve_columns(Phi, y, 0.0, intercept=False).weights[1:]


def solve_ridge(Phi: Array, y: Array, lam: float) -> Array:
    """Return the weights that minimise ‖y − Φw‖² + λ(w₁² + w₂² + …). w₀ is not penalised."""
    penalty = np.sqrt(lam) * np.eye(Phi.shape[1])[1:]
    return solve_normal(np.vstack([Phi, penalty]), np.r_[y, np.zeros(len(penalty))])


def polynomial_features(x: Array, degree: int) -> Array:
    """Return the columns 1, x, …, x^degree: (N, degree + 1)."""
    return PolynomialBasis(degree)(x)


def fit_polynomial(x: Array, y: Array, degree: int) -> Array:
    """Return the degree + 1 weights of the least-squares polynomial, w₀ first."""
    return fit_linear(x, y, PolynomialBasis(degree)).weights.copy()


def gaussian_features(x: Array, centers: Array, widths: Array) -> Array:
    """Return ones, then exp(−(x − μ)²/2σ²) for each centre: (N, len(centers) + 1)."""
    return GaussianBasis(centers=centers, widths=widths)(x)


def loocv_error(Phi: Array, y: Array) -> float:
    """Return the mean squared leave-one-out residual of least squares on Phi."""
    Q = np.linalg.qr(Phi)[0]
    return float(np.mean((outside(Q, y) / slack(Q)) ** 2))


def best_degree(x: Array, y: Array, degrees: Iterable[int]) -> int:
    """Return the entry of `degrees` whose polynomial has the lowest LOOCV error."""
    return sweep_degree(x, y, degrees).best


def polynomial_kernel(A: Array, B: Array, degree: int) -> Array:
    """Return (aᵀb)^degree for each row a of A and b of B."""
    return PolynomialKernel(degree)(A, B)


def gaussian_kernel(A: Array, B: Array, sigma: float) -> Array:
    """Return exp(−‖a − b‖²/2σ²) for each row a of A and b of B."""
    return GaussianKernel(sigma)(A, B)


def fit_dual(K: Array, y: Array, lam: float) -> Array:
    """Return α = (K + λI)⁻¹y."""
    return np.linalg.solve(K + np.diag(np.full(len(K), lam)), y).astype(float)


def predict_dual(
    X_new: Array, X_train: Array, alpha: Array, kernel: Callable[[Array, Array], Array]
) -> Array:
    """Return Σαᵢk(x, xᵢ) for each row x of X_new."""
    return np.einsum("ni,i->n", kernel(X_new, X_train), alpha)
