"""Lesson 3: `multiple_report`."""

import matplotlib.pyplot as plt
import numpy as np

from helpers import data_path, load_xy  # noqa: F401 (an edit uses it)
from helpers.supplied import design_matrix, mse, solve_normal, split_last
from tests.answers import right
from tests.answers.report_edits import Edits


@right("multiple_report")
def plain(path):
    table = np.load(path)
    X, y = table[:, :-1], table[:, -1]
    X_train, X_test, y_train, y_test = split_last(X, y, len(y) // 5)
    w = solve_normal(design_matrix(X_train), y_train)
    y_hat = design_matrix(X_test) @ w
    test_mse = mse(y_test, y_hat)
    fig, ax = plt.subplots()
    ax.scatter(y_test, y_hat)
    ax.set(xlabel="observed", ylabel="predicted")
    return w, test_mse, fig


@right("multiple_report")
def pyplot_and_the_inverse(path):
    table = np.load(path)
    Phi = np.hstack([np.ones((len(table), 1)), table[:, :-1]])
    k = int(len(table) * 0.8)
    w = np.linalg.inv(Phi[:k].T @ Phi[:k]) @ Phi[:k].T @ table[:k, -1]
    fig = plt.figure()
    plt.subplot(121, aspect="equal")
    plt.plot(table[k:, -1], Phi[k:] @ w, ".")
    plt.plot(table[k:, -1], table[k:, -1], "k--")
    plt.xlabel("実測値")
    plt.ylabel("予測値")
    plt.subplot(122)
    plt.hist(table[k:, -1] - Phi[k:] @ w)
    plt.show()
    return list(w), np.mean((table[k:, -1] - Phi[k:] @ w) ** 2), fig


@right("multiple_report")
def coloured_by_the_error(path):
    data = load_xy(path)
    n = len(data.y) // 5
    w = np.linalg.lstsq(design_matrix(data.X[:-n]), data.y[:-n], rcond=None)[0]
    errors = data.y[-n:] - (w[0] + data.X[-n:] @ w[1:])
    fig, ax = plt.subplots(layout="constrained")
    fig.colorbar(ax.scatter(data.y[-n:], data.y[-n:] - errors, c=errors))
    fig.supxlabel("y")
    fig.supylabel("ŷ")
    return w, errors @ errors / n, fig


DRAW, SCORE, FIT = (
    "ax.scatter(y_test, y_hat)",
    "mse(y_test, y_hat)",
    "design_matrix(X_train), y_train",
)
BOTH = f"ax.scatter(y_train, design_matrix(X_train) @ w); {DRAW}"
answers = Edits("multiple_report", plain)

answers.right("shown", "    return", "    fig.show()\n    return")
answers.right("closed", "    return", '    plt.close("all")\n    return')
answers.right("diagonal", DRAW, f"{DRAW}; ax.axline((0, 0), slope=1)")
answers.right("markers_by_plot", DRAW, 'ax.plot(y_test, y_hat, marker="+", linestyle="none")')
answers.right("one_call_a_point", DRAW, "[ax.scatter(a, b) for a, b in zip(y_test, y_hat)]")
answers.right("both_sets", DRAW, f'{BOTH}; ax.legend(["train", "test"])')
answers.right(
    "turned_and_labelled_so",
    DRAW,
    "ax.scatter(y_hat, y_test)",
    'xlabel="observed", ylabel=',
    'ylabel="observed", xlabel=',
)
answers.right("residuals_on_a_twin", DRAW, f"{DRAW}; ax.twinx().bar(y_test, y_test - y_hat)")

answers.wrong("fits-all", FIT, "design_matrix(X), y")
answers.wrong("training-mse", SCORE, "mse(y_train, design_matrix(X_train) @ w)")
answers.wrong("all-mse", SCORE, "mse(y, design_matrix(X) @ w)")
answers.wrong("half", SCORE, f"{SCORE} / 2")
answers.wrong("mae", SCORE, "np.abs(y_test - y_hat).mean()")
answers.wrong("first-rows", "split_last(X, y,", "split_last(X[::-1], y[::-1],")
answers.wrong("shuffled", "np.load(path)", "np.roll(np.load(path), 1, axis=0)")
answers.wrong("ones-last", "return w,", "return np.roll(w, -1),")
answers.wrong("set-sizes", "len(y) // 5", "40")
answers.wrong("test-size", "// 5", "// 4")
answers.wrong("fixed-size", "len(y) // 5", "200")
answers.wrong(
    "refits", "@ w\n", "@ np.linalg.lstsq(design_matrix(X_test), y_test, rcond=None)[0]\n"
)
answers.wrong("no-ones", "design_matrix(X_train)", "X_train", "design_matrix(X_test)", "X_test")
answers.wrong("no-w0", "return w,", "return w[1:],")
answers.wrong("y-as-input", "table[:, :-1],", "table,")
answers.wrong("y-first", "table[:, :-1], table[:, -1]", "table[:, 1:], table[:, 0]")
answers.wrong("standardised", "split_last(X,", "split_last((X - X.mean(0)) / X.std(0),")
answers.wrong("ignores-path", "load(path)", 'load(data_path("multiple_regression_data.npy"))')
answers.wrong("not-text", "np.load(", "np.loadtxt(")
answers.wrong("training-rows", DRAW, "ax.scatter(y_train, design_matrix(X_train) @ w)")
answers.wrong("all-rows", DRAW, "ax.scatter(y, design_matrix(X) @ w)")
answers.wrong("no-legend", DRAW, BOTH)
answers.wrong("swapped-axes", DRAW, "ax.scatter(y_hat, y_test)")
answers.wrong("swapped-labels", 'xlabel="observed", ylabel=', 'ylabel="observed", xlabel=')
answers.wrong("joined-points", DRAW, "ax.plot(y_test, y_hat)")
answers.wrong("no-points", DRAW, "ax.scatter(X_test[:, 0], y_hat)")
answers.wrong("no-points", DRAW, 'ax.plot(y_test, "o", y_hat, "x")', name="against_the_row")
answers.wrong("no-labels", 'ax.set(xlabel="observed", ylabel="predicted")', 'ax.set_title("fit")')
answers.wrong("empty-figure", DRAW, "")
answers.wrong("some-inputs", "table[:, :-1]", "table[:, :2]")
answers.wrong(
    "rmse+swapped-axes", SCORE, f"{SCORE} ** 0.5", DRAW, "ax.scatter(y_hat, y_test)", name="turned"
)
