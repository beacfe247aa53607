"""Wrong answers that are right on most inputs, or that fail with a puzzling error."""

import numpy as np

from helpers.supplied import solve_normal, solve_ridge
from tests.answers import wrong


def score(x, y, degree):
    Phi = np.vander(x, degree + 1)
    H = Phi @ np.linalg.pinv(Phi)
    return np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2)


@wrong("solve_normal", "small-ridge")
def with_jitter(Phi, y):
    return np.linalg.solve(Phi.T @ Phi + 1e-6 * np.eye(Phi.shape[1]), Phi.T @ y)


@wrong("fit_polynomial", "small-ridge")
def fits_with_a_ridge(x, y, degree):
    return solve_ridge(np.vander(x, degree + 1, increasing=True), y, 1e-7)


@wrong("loocv_error", "small-ridge")
def refits_with_a_ridge(Phi, y):
    masks = ~np.eye(len(y), dtype=bool)
    fits = [solve_ridge(Phi[mask], y[mask], 1e-6) for mask in masks]
    return np.mean([(y[i] - Phi[i] @ w) ** 2 for i, w in enumerate(fits)])


@wrong("loocv_error", "shrinking")
def deletes_for_good(Phi, y):
    total = 0
    for i in range(len(y)):
        row, target = Phi[i], y[i]
        Phi, y = np.delete(Phi, i, 0), np.delete(y, i)
        total += (target - row @ np.linalg.lstsq(Phi, y)[0]) ** 2
    return total


@wrong("loocv_error", "plus")
def joins_like_lists(Phi, y):
    fits = [solve_normal(Phi[:i] + Phi[i + 1 :], y[:i] + y[i + 1 :]) for i in range(len(y))]
    return np.mean((y - np.sum(Phi * fits, axis=1)) ** 2)


@wrong("best_degree", "first-skipped")
def starts_at_the_second(x, y, degrees):
    return min(degrees[1:], key=lambda degree: score(x, y, degree))


@wrong("best_degree", "zero-skipped")
def takes_zero_for_nothing(x, y, degrees):
    return min(filter(None, degrees), key=lambda degree: score(x, y, degree))


@wrong("best_degree", "rounded")
def compares_rounded_errors(x, y, degrees):
    return min(degrees, key=lambda degree: round(score(x, y, degree), 2))


@wrong("best_degree", "unset")
def starts_from_a_thousand(x, y, degrees):
    best, lowest = None, 1000
    for degree in degrees:
        if score(x, y, degree) < lowest:
            best, lowest = degree, score(x, y, degree)
    return best


@wrong("read_stations", "long-delimiter")
def comma_and_space(path):
    return np.loadtxt(path, delimiter=", ", usecols=(1, 2), unpack=True)


@wrong("split", "fraction")
def size_through_a_fraction(x, y, n_test, rng):
    order, cut = rng.permutation(len(x)), int(len(x) * (1 - n_test / len(x)))
    return x[order[:cut]], x[order[cut:]], y[order[:cut]], y[order[cut:]]


@wrong("split_last", "fraction")
def last_through_a_fraction(X, y, n_test):
    cut = len(y) - int(len(y) * (n_test / len(y)))
    return X[:cut], X[cut:], y[:cut], y[cut:]


def densities(residuals, sigma):
    return np.exp(-(residuals**2) / (2 * sigma**2)) / np.sqrt(2 * np.pi * sigma**2)


@wrong("log_likelihood", "floor")
def guards_the_logarithm(residuals, sigma):
    return np.log(densities(residuals, sigma) + 1e-10).sum()


@wrong("log_likelihood", "floor")
def clips_the_density(residuals, sigma):
    return np.log(np.maximum(densities(residuals, sigma), 1e-15)).sum()


@wrong("log_likelihood", "never-positive")
def forces_the_sign(residuals, sigma):
    return -abs(np.log(densities(residuals, sigma)).sum())


@wrong("fit_line", "rounded")
def guards_the_division(x, y):
    w1 = (x - x.mean()) @ y / (np.sum((x - x.mean()) ** 2) + 1e-10)
    return y.mean() - w1 * x.mean(), w1
