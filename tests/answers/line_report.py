"""Lesson 1: `line_report`."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from helpers import data_path, load_xy  # noqa: F401 (an edit uses it)
from helpers.supplied import fit_line, mse, split
from tests.answers import right
from tests.answers.report_edits import Edits


@right("line_report")
def plain(path, rng):
    x, y = np.load(path)
    x_train, x_test, y_train, y_test = split(x, y, len(x) // 5, rng)
    w0, w1 = fit_line(x_train, y_train)
    test_mse = mse(y_test, w0 + w1 * x_test)
    fig, ax = plt.subplots()
    ax.scatter(x_train, y_train, label="training")
    ax.scatter(x_test, y_test, label="test")
    grid = np.linspace(x.min(), x.max(), 50)
    ax.plot(grid, w0 + w1 * grid, label="fit")
    ax.set(xlabel="x", ylabel="y")
    ax.legend()
    return w0, w1, test_mse, fig


@right("line_report")
def pyplot_in_japanese(path, rng):
    data = np.load(path)
    held = np.zeros(data.shape[1], bool)
    held[rng.choice(len(held), int(0.2 * len(held)), replace=False)] = True
    slope, intercept = np.polyfit(*data[:, ~held], 1)
    fig = plt.figure(figsize=(8, 5))
    plt.plot(*data[:, ~held], "b.")
    plt.plot(*data[:, held], "rx")
    plt.plot(data[0], intercept + slope * data[0], "k")
    plt.legend(["学習データ", "テストデータ", "回帰直線"])
    plt.xlabel("入力 x")
    plt.ylabel("出力 y")
    plt.tight_layout()
    plt.savefig("report.png")
    plt.show()
    return intercept, slope, np.mean((data[1, held] - intercept - slope * data[0, held]) ** 2), fig


@right("line_report")
def without_pyplot(path, rng):
    data = load_xy(path)
    rows = np.column_stack([data.one_input(), data.y])
    rng.shuffle(rows)
    train, test = rows[: int(0.8 * len(rows))], rows[int(0.8 * len(rows)) :]
    w0, w1 = fit_line(*train.T)
    ax = Figure().add_subplot(xlabel=r"$x$", ylabel=r"$\hat{y}$")
    ax.scatter(*rows.T, color="grey", label="all data")
    ax.scatter(*test.T, s=120, facecolors="none", edgecolors="red", label="held out")
    ax.axline((train[0, 0], w0 + w1 * train[0, 0]), slope=w1)
    ax.vlines(test[:, 0], test[:, 1], w0 + w1 * test[:, 0])
    ax.figure.legend()
    return [w0, w1, mse(test[:, 1], w0 + w1 * test[:, 0]), ax]


@right("line_report")
def a_panel_for_each_set(path, rng):
    x, y = np.load(path)
    order = rng.random(len(x)).argsort()
    test, train = order[: len(x) // 5], order[len(x) // 5 :]
    w0, w1 = fit_line(x[train], y[train])
    fig, axes = plt.subplots(1, 2, sharey=True)
    for ax, rows, title in zip(axes, (train, test), ("Training", "Test"), strict=True):
        ax.plot(x[rows], y[rows], "o", x, w0 + w1 * x, "-")
        ax.set(title=title, xlabel="x")
    axes[0].set_ylabel("y")
    return w0, w1, mse(y[test], w0 + w1 * x[test]), fig


TRAIN, TEST = (
    'ax.scatter(x_train, y_train, label="training")',
    'ax.scatter(x_test, y_test, label="test")',
)
GRID, LINE = "np.linspace(x.min(), x.max(), 50)", 'ax.plot(grid, w0 + w1 * grid, label="fit")'
SPLIT, SCORE = "split(x, y, len(x) // 5, rng)", "mse(y_test, w0 + w1 * x_test)"
answers = Edits("line_report", plain)

answers.right("shown", "    return", "    plt.show()\n    return")
answers.right("closed", "    return", "    plt.close(fig)\n    return")
answers.right("current_figure", "test_mse, fig", "test_mse, plt.gcf()")
answers.right("line_at_the_training_points", GRID, "x_train")
answers.right("line_at_the_test_points", GRID, "x_test")
answers.right("line_from_zero", GRID, "np.arange(min(0, x.min()), x.max(), 0.1)")
answers.right("line_of_many_dots", LINE, 'ax.scatter(grid, w0 + w1 * grid, s=2, c="k")')
answers.right("error_bars", TEST, 'ax.errorbar(x_test, y_test, 1, fmt="^", label="test")')
answers.right("one_call_a_point", TEST, '[ax.plot(a, b, "ro") for a, b in zip(x_test, y_test)]')
answers.right("named_in_the_title", "ax.legend()", 'ax.set_title("training: blue, test: orange")')
answers.right("seed_drawn_from_rng", "5, rng)", "5, np.random.default_rng(rng.integers(10**6)))")

answers.wrong("fits-all", "fit_line(x_train, y_train)", "fit_line(x, y)")
answers.wrong(
    "sets-swapped", "x_train, x_test, y_train, y_test =", "x_test, x_train, y_test, y_train ="
)
answers.wrong("training-mse", SCORE, "mse(y_train, w0 + w1 * x_train)")
answers.wrong("all-mse", SCORE, "mse(y, w0 + w1 * x)")
answers.wrong("rmse", SCORE, f"{SCORE} ** 0.5")
answers.wrong("sum", SCORE, "np.sum((y_test - w0 - w1 * x_test) ** 2)")
answers.wrong("test-mse", SCORE, "mse(y_test, w1 + w0 * x_test)")
answers.wrong("test-size", "// 5", "// 2")
answers.wrong("test-size", "// 5", "// 4", name="a_quarter")
answers.wrong("set-sizes", "len(x) // 5", "40")
answers.wrong(
    "set-sizes",
    "load(path)",
    "load(path).T[:2]",
    SCORE,
    "np.mean((y_test - w0 - w1 * x_test) ** 2)",
    name="columns",
)
answers.wrong("split-order", "x_test, y_train, y_test =", "y_train, x_test, y_test =")
answers.wrong("shadowed", "test_mse", "mse")
answers.wrong("not-squared", SCORE, "np.mean(y_test - w0 - w1 * x_test)")
answers.wrong("squared-mean", SCORE, "np.mean(y_test - w0 - w1 * x_test) ** 2")
answers.wrong(
    "replacement",
    SPLIT,
    "np.delete(x, i := rng.choice(len(x), len(x) // 5)), x[i], np.delete(y, i), y[i]",
)
answers.wrong("not-random", SPLIT, "x[(n := len(x) // 5) :], x[:n], y[n:], y[:n]")
answers.wrong("ignores-rng", "5, rng)", "5, np.random.default_rng(0))")
answers.wrong("ignores-rng", "5, rng)", "5, np.random.default_rng())", name="unseeded")
answers.wrong("ignores-path", "load(path)", 'load(data_path("data.npy"))')
answers.wrong("ignores-path", "load(path)", 'load("data.npy")', name="file_by_name")
answers.wrong("unpaired", "split(x, y,", "split(rng.permutation(x), y,")
answers.wrong("x-on-y", "x, y = np", "y, x = np")
answers.wrong("order", "return w0, w1", "return w1, w0")
answers.wrong("intercept", "    test_mse =", "    w0 = y.mean() - w1 * x.mean()\n    test_mse =")
answers.wrong("rounded", "return w0, w1", "return round(w0, 3), round(w1, 3)")
answers.wrong(
    "weights", "fit_line(x_train, y_train)", "0.1, x_train @ y_train / (x_train @ x_train)"
)
answers.wrong("rows", "load(path)", "load(path).T")
answers.wrong("no-figure", "test_mse, fig", "test_mse, plt.show()")
answers.wrong("no-figure", "test_mse, fig", "test_mse, plt", name="the_module")
answers.wrong(
    "empty-figure",
    "    return w0, w1, test_mse, fig",
    "    plt.show()\n    return w0, w1, test_mse, plt.gcf()",
)
answers.wrong("no-labels", ', ylabel="y"', "")
answers.wrong("swapped-labels", 'xlabel="x", ylabel="y"', 'xlabel="y", ylabel="x"')
answers.wrong("broken-text", '"fit"', r'"$\beta$"')
answers.wrong("axes-method", 'ax.set(xlabel="x", ylabel="y")', 'ax.xlabel("x")')
answers.wrong("not-an-axes", "fig, ax =", "ax, fig =")
answers.wrong("alike", TEST, 'ax.plot(x_test, y_test, "o", label="test")')
answers.wrong("alike", TRAIN, "ax.scatter(x, y, label='data')", TEST, "", name="one_set")
answers.wrong("no-legend", "ax.legend()", "")
answers.wrong("swapped-legend", "ax.legend()", 'ax.legend(["test", "train"])')
answers.wrong(
    "other-split", "    fig, ax", f"    x_train, x_test, y_train, y_test = {SPLIT}\n    fig, ax"
)
answers.wrong("no-test-points", TEST, "")
answers.wrong("no-training-points", TRAIN, "")
answers.wrong("joined-points", "ax.scatter", "ax.plot")
answers.wrong(
    "swapped-axes",
    "(x_train, y_train, l",
    "(y_train, x_train, l",
    "(x_test, y_test, l",
    "(y_test, x_test, l",
)
answers.wrong("out-of-view", "ax.legend()", "ax.legend(); ax.set_xlim(0, 10)")
answers.wrong("no-fit", LINE, "")
answers.wrong("wrong-fit", "w0 + w1 * grid", "w1 + w0 * grid")
answers.wrong("line-of-all", "w0 + w1 * grid", "np.polyval(np.polyfit(x, y, 1), grid)")
answers.wrong("short-fit", GRID, "np.linspace(0, 1, 50)")
answers.wrong("dotted-fit", LINE, "ax.scatter(x, w0 + w1 * x)")
answers.wrong("joined-points", "ax.scatter(x_train", "ax.plot(x_train", name="one_set_joined")
answers.wrong("swapped-axes", "(x_test, y_test, l", "(y_test, x_test, l", name="one_set_turned")
answers.wrong("order", "w0, w1, test_mse, fig", "fig, w0, w1, test_mse", name="figure_first")
answers.wrong("test-size+rmse", "// 5", "// 4", SCORE, f"{SCORE} ** 0.5", name="a_quarter_rmse")
answers.wrong(
    "fits-all+joined-points+no-legend",
    *("fit_line(x_train, y_train)", "fit_line(x, y)", "ax.scatter", "ax.plot", "ax.legend()", ""),
    name="numbers_and_figure",
)

LEAKS = "fit_line(x_train, y_train)", "fit_line(x, y)"
answers.wrong("fits-all+rmse", *LEAKS, "w1 * x_test)", "w1 * x_test) ** 0.5", name="leak_and_root")
answers.wrong("fits-all+short-fit", *LEAKS, "x.min(), x.max()", "0, 1", name="leak_and_unit_grid")
