"""Answers that follow another course's convention, or hold two slips at once."""

import numpy as np

from helpers.supplied import solve_normal
from tests.answers import wrong


@wrong("gradient", "mean+weights-swapped")
def mse_convention_and_slope_first(w0, w1, x, y):
    e = y - (w0 * x + w1)
    return -2 * np.mean(e), -2 * np.mean(e * x)


@wrong("gradient", "mean+weights-swapped+order")
def slope_first_throughout(m, b, x, y):
    e = y - (m * x + b)
    return -2 * np.mean(e * x), -2 * np.mean(e)


@wrong("gradient", "one-sample+factor")
def overwrites_its_totals(w0, w1, x, y):
    for xi, yi in zip(x, y, strict=True):
        d0, d1 = w0 + w1 * xi - yi, (w0 + w1 * xi - yi) * xi
    return d0 / len(x), d1 / len(x)


@wrong("solve_ridge", "half+sum-and-mean")
def two_n_lambda(Phi, y, lam):
    penalty = np.diag(np.arange(Phi.shape[1]) > 0)
    return np.linalg.solve(Phi.T @ Phi + 2 * len(y) * lam * penalty, Phi.T @ y)


@wrong("fit_line", "same-mean")
def mean_of_x_twice(x, y):
    x_mean, y_mean = x.mean(), x.mean()
    w1 = np.sum((x - x_mean) * (y - y_mean)) / np.sum((x - x_mean) ** 2)
    return y_mean - w1 * x_mean, w1


@wrong("fit_line", "divisors+order")
def covariance_and_slope_first(x, y):
    w1 = np.cov(x, y)[0, 1] / np.var(x)
    return w1, y.mean() - w1 * x.mean()


@wrong("fit_line", "no-centring")
def raw_slope_and_an_odd_intercept(x, y):
    return y[0], x @ y / (x @ x)


@wrong("fit_polynomial", "star")
def star_for_at(x, y, degree):
    Phi = np.vander(x, degree + 1, increasing=True)
    return np.linalg.inv(Phi.T * Phi) * Phi.T * y


@wrong("fit_polynomial", "product-shapes")
def transpose_left_out(x, y, degree):
    Phi = np.vander(x, degree + 1, increasing=True)
    return np.linalg.solve(Phi.T @ Phi, Phi @ y)


@wrong("loocv_error", "star")
def predicts_with_a_star(Phi, y):
    fits = [solve_normal(np.delete(Phi, i, 0), np.delete(y, i)) for i in range(len(y))]
    return np.mean([(y[i] - Phi[i] * w) ** 2 for i, w in enumerate(fits)])


@wrong("gaussian_features", "no-ones+no-two")
def bare_narrow_bumps(x, centers, widths):
    return np.exp(-(((x[:, None] - centers) / widths) ** 2))


@wrong("log_likelihood", "sigma-for-variance+constant-once")
def one_constant_and_no_square(residuals, sigma):
    return -0.5 * np.log(2 * np.pi * sigma) - residuals @ residuals / (2 * sigma)


@wrong("predict_dual", "product-shapes")
def first_training_point_dropped(X_new, X_train, alpha, kernel):
    return kernel(X_new, X_train[1:]) @ alpha
