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


@wrong("split", "order+not-random")
def pairs_returned_and_the_draw_unused(x, y, n_test, rng):
    rng.permutation(len(x))
    return x[n_test:], y[n_test:], x[:n_test], y[:n_test]


@wrong("split", "sizes-swapped+own-seed")
def seeded_and_test_first(x, y, n_test, rng):
    test, train = np.split(np.random.default_rng(0).permutation(len(x)), [n_test])
    return x[test], x[train], y[test], y[train]


@wrong("split_last", "off-by-one+order")
def pairs_returned_and_a_row_lost(X, y, n_test):
    cut = len(X) - n_test
    return X[:cut], y[:cut], X[cut + 1 :], y[cut + 1 :]


@wrong("fit_line", "divisors+rounded")
def covariance_and_three_decimals(x, y):
    w1 = np.cov(x, y)[0, 1] / np.var(x)
    return round(y.mean() - w1 * x.mean(), 3), round(w1, 3)


@wrong("fit_line_correlation", "intercept-sign")
def an_odd_slope_and_a_plus(x, y):
    w1 = np.corrcoef(x, y)[0, 1] + y.std() / x.std()
    return y.mean() + w1 * x.mean(), w1


@wrong("fit_line", "zero-slope")
def deviations_added(x, y):
    w1 = np.sum((x - x.mean()) + (y - y.mean())) / np.sum((x - x.mean()) ** 2)
    return y.mean() - w1 * x.mean(), w1


@wrong("mse", "skips-a-sample")
def from_position_one(y, y_hat):
    return np.sum((y[1:] - y_hat[1:]) ** 2) / len(y)


@wrong("gradient", "sign+one-sample")
def downhill_and_one_total_overwritten(w0, w1, x, y):
    d0 = 0
    for xi, yi in zip(x, y, strict=True):
        d0 += yi - w0 - w1 * xi
        d1 = (yi - w0 - w1 * xi) * xi
    return d0, d1


@wrong("solve_normal", "shape+no-bias")
def column_without_the_bias(Phi, y):
    return np.linalg.lstsq(Phi[:, 1:], y[:, None])[0]


@wrong("polynomial_features", "no-ones+shape")
def rows_from_the_first_power(x, degree):
    return np.array([x**k for k in range(1, degree + 1)])


@wrong("polynomial_features", "one-short")
def range_of_the_degree(x, degree):
    return np.array([x**k for k in range(degree)]).T


@wrong("polynomial_features", "reshaped")
def reshaped_for_transposed(x, degree):
    return np.array([x**k for k in range(degree + 1)]).reshape(len(x), -1)


@wrong("fit_polynomial", "descending+sorted")
def sorted_apart_and_highest_first(x, y, degree):
    return np.polyfit(np.sort(x), np.sort(y), degree)


@wrong("gaussian_kernel", "no-two+flattened")
def one_comprehension(A, B, sigma):
    return np.array([np.exp(-np.sum((a - b) ** 2) / sigma**2) for a in A for b in B])


@wrong("gaussian_kernel", "row-by-row")
def zipped(A, B, sigma):
    return [np.exp(-np.sum((a - b) ** 2) / sigma**2) for a, b in zip(A, B, strict=False)]


@wrong("mse", "absolute+sum")
def total_of_the_sizes(y, y_hat):
    return sum(abs(a - b) for a, b in zip(y, y_hat, strict=True))


@wrong("log_likelihood", "variance-for-sigma+shape")
def variance_as_the_scale_and_no_sum(residuals, sigma):
    return -((residuals / sigma**2) ** 2) / 2 - np.log(np.sqrt(2 * np.pi) * sigma**2)


@wrong("solve_normal", "predictions")
def predictions_without_the_ones(Phi, y):
    return Phi[:, 1:] @ np.linalg.lstsq(Phi[:, 1:], y)[0]


@wrong("best_degree", "constant")
def never_moves_from_zero(x, y, degrees):
    best, lowest = 0, 0
    for degree in degrees:
        if (error := np.var(y - np.polyval(np.polyfit(x, y, degree), x))) < lowest:
            best, lowest = degree, error
    return best


@wrong("mse", "constant")
def always_zero(y, y_hat):
    return 0


@wrong("fit_line", "constant")
def always_the_diagonal(x, y):
    return 0, 1
