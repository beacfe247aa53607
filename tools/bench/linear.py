"""The linear fits and LOOCV against their peers."""

from functools import partial

import numpy as np
import scipy.linalg
from numpy.polynomial import Polynomial, chebyshev
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from statsmodels.regression.linear_model import OLS
from statsmodels.regression.quantile_regression import QuantReg

import helpers
from helpers.bases import Basis
from regression_kit.solvers.inputs import Array
from tools.bench.timing import Job, race, races

rng = np.random.default_rng(0)


def table(rows: int, inputs: int) -> tuple[Array, Array]:
    X = rng.normal(3, 1, (rows, inputs))
    return X, X @ rng.normal(size=inputs) + rng.normal(size=rows)


def curve(rows: int) -> tuple[Array, Array]:
    x = rng.uniform(size=rows) if rows > 10 else np.linspace(0, 1, rows)
    return x, np.sin(6 * x) + rng.normal(0, 0.3, rows)


def even(rows: int) -> float | None:
    """Return the target of a row that has no higher one: not to lose where the wait is felt."""
    return 1 if rows >= 100_000 else None


def weights_of(model: LinearRegression | Ridge, X: Array, y: Array) -> Array:
    model.fit(X, y)
    return np.r_[model.intercept_, model.coef_]


def least_squares(rows: int, inputs: int, target: float | None = None, gap: float = 1) -> None:
    X, y = table(rows, inputs)
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    Phi = np.insert(X, 0, 1, axis=1)  # the peers that need it get it for nothing
    peers: dict[str, Job] = {
        "`lstsq`": lambda: np.linalg.lstsq(Phi, y)[0],
        "gelsy": lambda: scipy.linalg.lstsq(Phi, y, lapack_driver="gelsy")[0],
        "`LinearRegression`": partial(weights_of, LinearRegression(), X, y),
        "`Ridge`, Cholesky": partial(weights_of, Ridge(0, solver="cholesky"), X, y),
    }
    work = f"`fit_linear`, {rows:,} × {inputs}" + (", two inputs nearly equal" if gap < 1 else "")
    race(work, lambda: helpers.fit_linear(X, y).weights, peers, target)


def degree_sweep(rows: int, top: int, target: float | None = None) -> None:
    x, y = curve(rows)
    degrees = range(1, top + 1)
    Phi = chebyshev.chebvander(2 * x - 1, top)  # on plain powers the peers lose their digits

    def press(M: int) -> float:
        return OLS(y, Phi[:, : M + 1]).fit().get_influence().ess_press / rows

    def ridge_cv(M: int) -> float:
        return -RidgeCV([1e-9]).fit(Phi[:, 1 : M + 1], y).best_score_

    peers = {
        "statsmodels PRESS": lambda: list(map(press, degrees)),
        "`RidgeCV`": lambda: list(map(ridge_cv, degrees)),
    }
    work = f"`sweep_degree`, N = {rows:,}, M ≤ {top}"
    race(work, lambda: helpers.sweep_degree(x, y, degrees).loocv_error, peers, target, agree=1e-4)


def with_basis(rows: int, basis: Basis) -> None:
    x, y = curve(rows)
    placed = basis.placed(x)
    peers: dict[str, Job] = {
        "`lstsq`": lambda: np.linalg.lstsq(placed(x), y)[0],
        "`Ridge`, Cholesky": lambda: weights_of(Ridge(0, solver="cholesky"), placed(x)[:, 1:], y),
    }
    if isinstance(basis, helpers.PolynomialBasis):
        peers["`Polynomial.fit`"] = lambda: Polynomial.fit(x, y, basis.size - 1).convert().coef
    work = f"`fit_linear`, {type(basis).__name__}, {rows:,} × {basis.size}"
    race(work, lambda: helpers.fit_linear(x, y, basis).weights, peers, even(rows), agree=1e-4)


def the_rest(rows: int) -> None:
    X, y = table(rows, 12)
    Phi = np.insert(X, 0, 1, axis=1)
    fit, peer = helpers.fit_linear(X, y), LinearRegression().fit(X, y)
    size = f"{rows:,} × 12"
    race(f"`predict`, {size}", lambda: fit.predict(X), {"scikit-learn": lambda: peer.predict(X)})
    race(
        f"`loocv` with a ridge, {size}",
        lambda: helpers.loocv(X, y, ridge=1).loocv_error,
        {"`RidgeCV`": lambda: -RidgeCV([1.0]).fit(X, y).best_score_},
        even(rows),
    )
    race(
        f"`fit_l1`, {size}",
        lambda: np.abs(y - Phi @ helpers.fit_l1(X, y).weights).sum(),
        {"statsmodels `QuantReg`": lambda: np.abs(QuantReg(y, Phi).fit().resid).sum()},
    )

    def numpy_band() -> Array:
        covariance = np.linalg.inv(Phi.T @ Phi + np.diag([0] + [1] * 12))
        return np.r_[covariance @ (Phi.T @ y), np.sqrt(1 + np.sum(Phi @ covariance * Phi, axis=1))]

    def our_band() -> Array:
        posterior = helpers.fit_bayes(X, y, prior_sd=1, noise_sd=1)
        return np.r_[posterior.weights, posterior.predict_sd(X)]

    formula = {"the formula in NumPy": numpy_band}
    race(f"`fit_bayes` and its band, {size}", our_band, formula, even(rows))


def tied_l1(rows: int) -> float:
    """Race on ratings of 1 to 5, and return our time."""
    x = rng.integers(1, 6, rows).astype(float)
    y = np.clip(np.round(1.5 + x / 2 + rng.normal(0, 1.2, rows)), 1, 5)
    Phi = np.c_[np.ones(rows), x]
    return race(
        f"`fit_l1`, {rows:,} ratings",
        lambda: np.abs(y - Phi @ helpers.fit_l1(x, y).weights).sum(),
        {"statsmodels `QuantReg`": lambda: np.abs(QuantReg(y, Phi).fit().resid).sum()},
        even(rows),
    )


def run() -> None:
    races("Least squares and the degree sweep")
    least_squares(800, 12, 1)
    least_squares(10**6, 12, 2)
    least_squares(10**5, 200, 1.5)
    degree_sweep(10, 8, 3)
    degree_sweep(2000, 20, 10)
    degree_sweep(200_000, 20, 10)
    races("Other linear work")
    least_squares(300_000, 40)
    least_squares(10**6, 12, 1, gap=1e-3)
    bases = helpers.PolynomialBasis(5), helpers.GaussianBasis(9), helpers.FourierBasis(4)
    for basis in (*bases, helpers.HaarBasis(4)):
        for rows in (200, 500_000):
            with_basis(rows, basis)
    the_rest(800)
    the_rest(100_000)
    short, long = tied_l1(10_000), tied_l1(100_000)
    print(
        f"\nOn these tied values, 10 times the rows take `fit_l1` {long / short:.1f} times as long."
    )
