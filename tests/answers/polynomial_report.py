"""Lesson 4: `polynomial_report`."""

import matplotlib.pyplot as plt
import numpy as np

from helpers import data_path  # noqa: F401 (an edit uses it)
from helpers.supplied import mse, solve_normal
from tests.answers import right
from tests.answers.report_edits import Edits


def features(x, degree):
    return np.vander(x, degree + 1, increasing=True)


def loocv(Phi, y):
    hat = Phi @ np.linalg.inv(Phi.T @ Phi) @ Phi.T
    return np.mean(((y - hat @ y) / (1 - np.diag(hat))) ** 2)


@right("polynomial_report")
def plain(path, degrees):
    x, y = np.load(path)
    training, errors = [], []
    for degree in degrees:
        Phi = features(x, degree)
        training.append(mse(y, Phi @ solve_normal(Phi, y)))
        errors.append(loocv(Phi, y))
    best = degrees[np.argmin(errors)]
    fig, (left, right) = plt.subplots(1, 2)
    left.plot(degrees, training, label="training")
    left.plot(degrees, errors, label="LOOCV")
    left.set(xlabel="degree", ylabel="MSE")
    left.legend()
    grid = np.linspace(x.min(), x.max(), 100)
    right.scatter(x, y)
    right.plot(grid, features(grid, best) @ solve_normal(features(x, best), y))
    right.set(xlabel="x", ylabel="y")
    return errors, best, fig


@right("polynomial_report")
def pyplot_and_a_loop(path, degrees):
    x, y = np.load(path)
    errors = np.zeros(len(degrees))
    for k, degree in enumerate(degrees):
        for i in range(len(x)):
            w = np.polyfit(np.delete(x, i), np.delete(y, i), degree)
            errors[k] += (y[i] - np.polyval(w, x[i])) ** 2 / len(x)
    fits = {degree: np.poly1d(np.polyfit(x, y, degree)) for degree in degrees}
    best = min(zip(errors, degrees, strict=True))[1]
    fig = plt.figure()
    plt.subplot(2, 1, 1)
    plt.plot(x, y, "ko", sorted(x), fits[best](sorted(x)), "r")
    plt.xlabel("x")
    plt.ylabel("y")
    plt.subplot(2, 1, 2)
    plt.semilogy(degrees, [mse(y, fit(x)) for fit in fits.values()], "k.-", label="訓練誤差")
    plt.semilogy(degrees, errors, "k.--", label="交差検証誤差")
    plt.axvline(best)
    plt.xlabel("次数")
    plt.ylabel("誤差")
    plt.legend()
    plt.show()
    return errors, best, fig


TRAINING, LOOCV = (
    'left.plot(degrees, training, label="training")',
    'left.plot(degrees, errors, label="LOOCV")',
)
GRID, BEST = "np.linspace(x.min(), x.max(), 100)", "degrees[np.argmin(errors)]"
answers = Edits("polynomial_report", plain)

answers.right("scattered_errors", "left.plot", "left.scatter")
answers.right(
    "logarithms", "s, training,", "s, np.log10(training),", "s, errors,", "s, np.log10(errors),"
)
answers.right(
    "root_mean_squares",
    "s, training,",
    "s, np.sqrt(training),",
    "s, errors,",
    "s, np.sqrt(errors),",
    '"MSE"',
    '"RMSE"',
)
answers.right(
    "bars",
    TRAINING,
    'left.bar(np.array(degrees) - 0.2, training, 0.4, label="training")',
    LOOCV,
    'left.bar(np.array(degrees) + 0.2, errors, 0.4, label="LOOCV")',
)
answers.right("degrees_as_words", "plot(degrees,", 'plot([f"M={M}" for M in degrees],')
answers.right(
    "named_ticks",
    "plot(degrees, ",
    "plot(",
    "left.legend()",
    "left.legend(); left.set_xticks(range(len(degrees)), degrees)",
)
answers.right(
    "twin_axes",
    LOOCV,
    '(twin := left.twinx()).plot(degrees, errors, "r"); twin.set_ylabel("LOOCV")',
    "left.legend()",
    "",
)
answers.right(
    "best_marked_and_top_cut",
    "left.legend()",
    "left.legend(); left.plot(best, min(errors), '*'); left.set_ylim(0, 1)",
)
answers.right("wider_grid", GRID, "np.linspace(x.min() - 1, x.max() + 1, 5000)")
answers.right("returns_both_axes", "best, fig", "best, np.array([left, right])")

answers.wrong("training-errors", "return errors", "return training")
answers.wrong("by-training", "argmin(errors)", "argmin(training)")
answers.wrong("position", BEST, "np.argmin(errors)")
answers.wrong("maximum", "argmin", "argmax")
answers.wrong("error-for-degree", "errors, best, fig", "errors, min(errors), fig")
answers.wrong(
    "own-degrees",
    "    training, errors =",
    "    degrees = range(max(degrees) + 1)\n    training, errors =",
)
answers.wrong("sum", "loocv(Phi, y)", "loocv(Phi, y) * len(y)")
answers.wrong("rmse", "return errors", "return np.sqrt(errors)")
answers.wrong("one-error", "return errors", "return min(errors)")
answers.wrong("errors", "loocv(Phi, y)", "loocv(Phi, np.sort(y))")
answers.wrong(
    "last-fold", "loocv(Phi, y)", "(y[-1] - Phi[-1] @ solve_normal(Phi[:-1], y[:-1])) ** 2"
)
answers.wrong("too-few-points", "in degrees:", "in range(9):")
answers.wrong("x-on-y+swapped-axes", "x, y = np", "y, x = np", name="x_on_y")
answers.wrong("ignores-path", "load(path)", 'load(data_path("polynomial_data.npy"))')
answers.wrong("unsorted", GRID, "x")
answers.wrong("short-fit", GRID, "np.linspace(0, 1, 100)")
answers.wrong("coarse-fit", GRID, "np.array([x.min(), x.max()])")
answers.wrong(
    "other-degree",
    "features(grid, best) @ solve_normal(features(x, best), y)",
    "features(grid, degree) @ solve_normal(Phi, y)",
)
answers.wrong("wrong-fit", GRID, "x", "right.plot(grid,", "right.plot(np.sort(x),")
answers.wrong("joined-points", "right.scatter", "right.plot")
answers.wrong("by-position", "plot(degrees, ", "plot(")
answers.wrong("by-position", "plot(degrees, errors", "plot(errors", name="one_by_position")
answers.wrong(
    "swapped-axes",
    "degrees, training,",
    "training, degrees,",
    "degrees, errors,",
    "errors, degrees,",
)
answers.wrong("no-training-error", TRAINING, "")
answers.wrong(
    "no-training-error", "training.append(", "training.append(len(y) * ", name="training_sum"
)
answers.wrong("no-loocv-error", LOOCV, "")
answers.wrong("no-errors", TRAINING, "left.plot(degrees, degrees)", LOOCV, "")
answers.wrong(
    "one-panel",
    "fig, (left, right) = plt.subplots(1, 2)",
    "left = plt.figure().gca(); fig, right = plt.subplots()",
)
answers.wrong("no-legend", "left.legend()", "")
answers.wrong("swapped-legend", "left.legend()", 'left.legend(["LOOCV", "training"])')
answers.wrong("alike", ", label=", ', "k", label=')
answers.wrong(
    "no-labels",
    'left.set(xlabel="degree", ylabel="MSE")',
    'plt.xlabel("degree"); plt.ylabel("MSE")',
)
answers.wrong("not-an-axes", "fig, (left, right) =", "fig, right = fig, left =")

RETURNS_TRAINING = "return errors", "return training"
answers.wrong(
    "training-errors+unsorted",
    *(*RETURNS_TRAINING, "np.linspace(x.min(), x.max(), 100)", "x"),
    name="training_errors_and_a_zigzag",
)
answers.wrong(
    "training-errors+no-labels",
    *(*RETURNS_TRAINING, 'right.set(xlabel="x", ylabel="y")', ""),
    name="training_errors_and_a_bare_panel",
)
