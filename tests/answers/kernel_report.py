"""Lesson 5: `kernel_report`."""

from itertools import product

import matplotlib.pyplot as plt
import numpy as np

from helpers import GaussianKernel
from helpers.supplied import mse, split_last
from tests.answers import right
from tests.answers.report_edits import Edits


def kernel(a, b, sigma):
    return np.exp(-((a[:, None] - b) ** 2) / (2 * sigma**2))


def gaussian_kernel(A, B, sigma):
    return np.prod([kernel(a, b, sigma) for a, b in zip(A.T, B.T, strict=True)], axis=0)


def predict(new, x, y, sigma, lam):
    return kernel(new, x, sigma) @ np.linalg.solve(kernel(x, x, sigma) + lam * np.eye(len(x)), y)


@right("kernel_report")
def plain(path, sigmas, lams):
    x, y = np.load(path)
    n = len(x) // 5
    train, valid, test = slice(-2 * n), slice(-2 * n, -n), slice(-n, None)
    lowest = np.inf
    for s, strength in product(sigmas, lams):
        error = mse(y[valid], predict(x[valid], x[train], y[train], s, strength))
        if error < lowest:
            lowest, sigma, lam = error, s, strength
    test_mse = mse(y[test], predict(x[test], x[train], y[train], sigma, lam))
    fig, ax = plt.subplots()
    ax.scatter(x, y)
    grid = np.linspace(x.min(), x.max(), 200)
    ax.plot(grid, predict(grid, x[train], y[train], sigma, lam))
    ax.set(xlabel="x", ylabel="y")
    return sigma, lam, test_mse, fig


@right("kernel_report")
def a_table_and_its_heat_map(path, sigmas, lams):
    x, y = np.load(path)
    X, X_test, y, y_test = split_last(x[:, None], y, len(x) // 5)
    X, X_valid, y, y_valid = split_last(X, y, len(X_test))

    def model(sigma, lam):
        k = GaussianKernel(sigma)
        alpha = np.linalg.inv(k(X, X) + lam * np.eye(len(X))) @ y
        return lambda new: k(new, X) @ alpha

    table = np.array([[mse(y_valid, model(s, lam)(X_valid)) for lam in lams] for s in sigmas])
    i, j = np.unravel_index(table.argmin(), table.shape)
    best = model(sigmas[i], lams[j])
    fig = plt.figure()
    plt.subplot(121)
    plt.colorbar(plt.imshow(table))
    plt.subplot(122)
    plt.plot(X, y, ".", X_valid, y_valid, "^", X_test, y_test, "s")
    plt.plot(np.sort(X, axis=0), best(np.sort(X, axis=0)))
    plt.title(rf"$\sigma$ = {sigmas[i]}")
    plt.xlabel("入力")
    plt.ylabel("出力")
    plt.show()
    return sigmas[i], lams[j], mse(y_test, best(X_test)), fig


GRID, DATA = "np.linspace(x.min(), x.max(), 200)", "ax.scatter(x, y)"
CHOOSE, SCORE = "y[valid], predict(x[valid]", "y[test], predict(x[test]"
TESTED, DRAWN = "x[test], x[train], y[train], sigma, lam", "grid, x[train], y[train], sigma, lam"
answers = Edits("kernel_report", plain)

answers.right("shown", "    return", "    plt.show()\n    return")
answers.right("current_figure", "test_mse, fig", "test_mse, plt.gcf()")
answers.right(
    "lambda_outside", "s, strength in product(sigmas, lams)", "strength, s in product(lams, sigmas)"
)
answers.right("training_points_only", DATA, 'ax.plot(x[train], y[train], "k+")')
answers.right("three_sets", DATA, "[ax.scatter(x[rows], y[rows]) for rows in (train, valid, test)]")
answers.right("coloured_by_set", DATA, "ax.scatter(x, y, c=np.arange(len(x)) // n)")
answers.right("sorted_x", GRID, "np.sort(x)")
answers.right("sorted_test_x", GRID, "np.sort(x[test])")
answers.right("right_to_left", GRID, "np.linspace(x.max() + 1, x.min() - 1, 60)")
answers.right("curve_of_many_dots", "ax.plot(grid", "ax.scatter(grid")

answers.wrong("by-test", CHOOSE, SCORE)
answers.wrong("by-training", CHOOSE, "y[train], predict(x[train]")
answers.wrong("maximum", "np.inf", "0", "error < lowest", "error > lowest")
answers.wrong("last-pair", "lowest, sigma, lam = error, s", "sigma, lam = s")
answers.wrong("last-model", TESTED, "x[test], x[train], y[train], s, strength")
answers.wrong("validation-mse", "lam, test_mse, fig", "lam, lowest, fig")
answers.wrong("training-mse", SCORE, "y[train], predict(x[train]")
answers.wrong("refits", TESTED, "x[test], x[:-n], y[:-n], sigma, lam")
answers.wrong("fits-all", "x[train], y[train]", "x, y")
answers.wrong("validation-leak", "slice(-2 * n),", "slice(-n),")
answers.wrong("sets-swapped", "train, valid, test =", "train, test, valid =")
answers.wrong("validation-size", "-2 * n", "-n - (len(x) - n) // 5")
answers.wrong("sorted", "    n = ", "    x, y = np.sort(x), y[x.argsort()]\n    n = ")
answers.wrong("in-step", "product(", "zip(")
answers.wrong("positions", "return sigma, lam", "return sigmas.index(sigma), lams.index(lam)")
answers.wrong("order", "return sigma, lam", "return lam, sigma")
answers.wrong(
    "kernel",
    ", s, strength))",
    ", s / 2**0.5, strength))",
    "], sigma, lam))",
    "], sigma / 2**0.5, lam))",
)
answers.wrong("centred", "    lowest = np", "    y = y - y[train].mean()\n    lowest = np")
answers.wrong("rmse", "lam, test_mse, fig", "lam, test_mse**0.5, fig")
answers.wrong(
    "choice", "if error < lowest", "if error < lowest and s == sigmas[-1] and strength > 0.1"
)
answers.wrong("test-mse", "np.load(path)", "np.load(path)[:, ::-1]")
answers.wrong("never-chosen", "np.inf", "0")
answers.wrong("one-dimensional", "    lowest = np", "    x[:, None, :] - x\n    lowest = np")
answers.wrong("unsorted", GRID, "x")
answers.wrong("short-fit", GRID, "np.linspace(0, 1, 200)")
answers.wrong("other-setting", DRAWN, "grid, x[train], y[train], s, strength")
answers.wrong("curve-refitted", DRAWN, "grid, x, y, sigma, lam")
answers.wrong("dotted-fit", GRID, "x", "ax.plot(grid", "ax.scatter(grid")
answers.wrong("joined-points", DATA, 'ax.plot(x, y, "o-")')
answers.wrong("no-points", DATA, "ax.scatter(x[test], y[test])")
answers.wrong("no-labels", 'ax.set(xlabel="x", ylabel="y")', "")
answers.wrong("no-figure", "test_mse, fig", "test_mse, None")
answers.wrong("kernel-width", "    lowest = np.inf", "    gaussian_kernel(x[:, None], x[:, None])")
answers.wrong(
    "centred",
    "predict(x[valid], x[train], y[train], s, strength)",
    "(m := y[train].mean()) + predict(x[valid], x[train], y[train] - m, s, strength)",
    name="centred_while_choosing",
)
