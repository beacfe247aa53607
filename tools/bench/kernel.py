"""The kernel fits against their peers."""

import numpy as np
from himalaya.kernel_ridge import KernelRidgeCV
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV

from helpers import GaussianKernel, PolynomialKernel, fit_kernel, sweep_kernel
from regression_kit.solvers.inputs import Array
from tools.bench.timing import race, races

rng = np.random.default_rng(0)


def samples(rows: int, inputs: int) -> tuple[Array, Array]:
    X = rng.uniform(size=(rows, inputs))
    return X, np.sin(6 * X[:, 0]) + rng.normal(0, 0.3, rows)


def gaussian(rows: int, inputs: int, sigma: float, target: float) -> None:
    (X, y), kernel, size = samples(rows, inputs), GaussianKernel(sigma), f"{rows:,} × {inputs}"
    peer = KernelRidge(0.1, kernel="rbf", gamma=0.5 / sigma**2)
    peers = {"`KernelRidge`": lambda: peer.fit(X, y).dual_coef_}
    race(f"`fit_kernel`, {size}", lambda: fit_kernel(X, y, kernel, 0.1, False).alpha, peers, target)
    race("the same with a bias", lambda: fit_kernel(X, y, kernel, 0.1), peers, agree=None)
    fit, new = fit_kernel(X, y, kernel, 0.1, False), samples(rows, inputs)[0]
    race("its `predict`", lambda: fit.predict(new), {"`KernelRidge`": lambda: peer.predict(new)}, 1)


def polynomial(rows: int, inputs: int) -> None:
    X, y = samples(rows, inputs)
    peer = KernelRidge(0.1, kernel="poly", degree=3, gamma=1, coef0=1)
    race(
        f"`fit_kernel`, cubic, {rows:,} × {inputs}",
        lambda: fit_kernel(X, y, PolynomialKernel(3, 1), 0.1, False).alpha,
        {"`KernelRidge`": lambda: peer.fit(X, y).dual_coef_},
    )


def sweep(rows: int, inputs: int, target: float) -> None:
    X, y = samples(rows, inputs)
    sigmas, ridges = np.geomspace(0.3, 3, 5), np.geomspace(1e-3, 10, 20)
    gammas = 0.5 / sigmas**2
    grid = GridSearchCV(KernelRidge(kernel="rbf"), {"gamma": gammas, "alpha": ridges}, cv=5)
    models = [KernelRidgeCV(ridges, kernel="rbf", kernel_params={"gamma": g}, cv=5) for g in gammas]
    race(
        f"`sweep_kernel`, {rows:,} × {inputs}, 5 σ × 20 λ (exact LOOCV against 5-fold)",
        lambda: sweep_kernel(X, y, sigmas, ridges, intercept=False),
        {
            "himalaya": lambda: [model.fit(X, y[:, None]) for model in models],
            "`GridSearchCV`": lambda: grid.fit(X, y),
        },
        target,
        agree=None,
    )


def run() -> None:
    races("Kernels")
    gaussian(161, 1, 0.1, 2)
    gaussian(5000, 8, 0.7, 2)
    gaussian(5000, 1, 0.1, 50)
    polynomial(161, 8)
    polynomial(3000, 8)
    sweep(1500, 8, 5)
