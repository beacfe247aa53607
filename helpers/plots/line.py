"""Figures of lesson 1: a line by least squares. `names` are the labels of x and y."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from helpers.plots.common import draw_curve, draw_points, finish, span, stems, thinned
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from regression_kit.solvers.inputs import Array

Names = tuple[str, str]
Predict = Callable[[Array], Array]

MOST_RESIDUALS = 250  # more would merge into a grey band


def number(value: float, digits: int = 3) -> str:
    """Return a short number for a title, with a true minus sign."""
    text = f"{value:,.0f}" if 10**digits <= abs(value) < 1e6 else f"{value:z.{digits}g}"
    return text.replace("-", "−")


def equation(w0: float, w1: float) -> str:
    """Return the line as text, such as "ŷ = 3.05 − 0.8x"."""
    return f"ŷ = {number(w0, 4)} {'−' if w1 < 0 else '+'} {number(abs(w1), 4)} x"


def draw_residuals(ax: Axes, x: Array, y: Array, y_hat: Array, label: str | None = None) -> Line2D:
    """Draw residuals as thin vertical lines; of very many, only a sample."""
    some = thinned(len(x))
    some = some[thinned(len(some), MOST_RESIDUALS)]  # only of points that are drawn
    path = stems(x[some], y[some], y_hat[some])
    return draw_curve(ax, *path, label, color=MUTED, linewidth=0.8, alpha=0.8, zorder=2)


def two_phases(
    axes: Sequence[Axes], parts: Sequence[Array], predict: Predict, names: Names
) -> None:
    """Draw a line on its training points, then on its test points. `parts` is a split."""
    x_train, x_test, y_train, y_test = parts
    ends = np.array(span(np.r_[x_train, x_test], 0.02))
    draw_points(axes[0], x_train, y_train, label="training points")
    draw_points(axes[1], x_test, y_test, "test", "test points")
    draw_residuals(axes[1], x_test, y_test, predict(x_test), "misses")
    for ax, label in zip(axes, ("fitted line", "the same line"), strict=True):
        draw_curve(ax, ends, predict(ends), label)
        ax.set_ylim(span(np.r_[y_train, y_test]))
    finish(axes[0], f"Learn: {len(x_train):,} points choose the line", *names)
    finish(axes[1], f"Evaluate: {len(x_test):,} unseen points judge it", *names)


def held_out(ax: Axes, x_train: Array, y_train: Array, x_test: Array, names: Names) -> None:
    """Draw the training points, and along the floor only the x of each test point."""
    draw_points(ax, x_train, y_train, label="training points")
    low, high = span(y_train, 0.12)
    label = "x of the test points (y is hidden)"
    tick = {"marker": "|", "markersize": 12, "markeredgecolor": TEST, "markeredgewidth": 1.5}
    draw_points(ax, x_test, np.full(len(x_test), low), "test", label, **tick)
    ax.set_ylim(low - 0.04 * (high - low), high)
    finish(ax, f"{len(x_train):,} points to learn from, {len(x_test):,} put away", *names)


def trial_line(ax: Axes, x: Array, y: Array, y_hat: Array, title: str, names: Names) -> None:
    """Draw one candidate line, given by its predictions, with its residuals."""
    ends = [x.argmin(), x.argmax()]
    draw_points(ax, x, y, markersize=6 if len(x) <= 30 else 3.5 if len(x) <= 500 else 2)
    draw_residuals(ax, x, y, y_hat)
    draw_curve(ax, x[ends], y_hat[ends])
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    finish(ax, title, *names)
    ax.label_outer()


def fit_and_residuals(
    axes: Sequence[Axes], x: Array, y: Array, w0: float, w1: float, names: Names
) -> None:
    """Draw a line on its training points with their centre, then the residuals on their own."""
    ends, residuals = np.array(span(x, 0.02)), y - (w0 + w1 * x)
    draw_points(axes[0], x, y, label="training points")
    draw_curve(axes[0], ends, w0 + w1 * ends, "fitted line")
    centre = {"marker": "P", "markersize": 11, "markeredgewidth": 1, "color": "black", "zorder": 5}
    draw_points(axes[0], x.mean(), y.mean(), "train", "the two means", **centre)
    finish(axes[0], f"The fit: {equation(w0, w1)}", *names)
    draw_points(axes[1], x, residuals)
    draw_residuals(axes[1], x, residuals, np.zeros(len(x)))
    draw_curve(axes[1], ends, [0, 0])
    title = f"What is left: {np.mean(residuals > 0):.0%} of the points lie above the line"
    finish(axes[1], title, names[0], f"residual of {names[1]}")


def contest(axes: Sequence[Axes], scores: Sequence[Array], picks: Sequence[int]) -> None:
    """Draw all models' test scores with the picked model's: leaked, then chosen on validation."""
    every = np.concatenate(scores)
    marked = [1.0, *(values[pick] for values, pick in zip(scores, picks, strict=True))]
    # The few worst models would squeeze the rest into a corner, so the frame leaves them out.
    limits = span([every.min(), np.quantile(every, 0.99), *marked])
    bins = _bins(every, 100)
    titles = ("Chosen by its test score", "Chosen on validation data")
    for ax, title, values, pick in zip(axes, titles, scores, picks, strict=True):
        ax.hist(values, bins, color=TEST, alpha=0.75, label="all the models")
        ax.axvline(values[pick], color=FIT, label="the chosen one")
        ax.set_xlim(limits)
        ax.axvline(1, color=TRUTH, linestyle="--", label="long-run best")
        finish(ax, f"{title}: reports {values[pick]:.2f}", "test MSE", "number of models")


def rounding(ax: Axes, shifts: Array, errors: Mapping[str, Array]) -> None:
    """Draw each form's relative error against the shift. Errors beyond 1 are drawn at 1."""
    for (label, values), colour, marker in zip(errors.items(), (FIT, OTHER), "os", strict=True):
        ax.loglog(shifts, np.clip(values, 1e-16, 1), marker=marker, color=colour, label=label)
    ax.axhline(1, color=MUTED, linewidth=1, linestyle="--", label="no correct digit", zorder=1)
    ax.set(ylim=(2e-17, 10), yticks=10.0 ** np.arange(-16, 1, 4))
    title = "The further x is from zero, the more digits raw moments lose"
    finish(ax, title, "number added to x", "relative error of the slope")


def many_splits(axes: Sequence[Axes], train: Array, test: Array) -> None:
    """Draw the training and test MSEs of many splits, then the gap between them in each."""
    bins = _bins(np.r_[train, test], 60)
    axes[0].hist(train, bins, color=TRAIN, alpha=0.85, label="training MSE")
    axes[0].hist(test, bins, color=TEST, alpha=0.7, label="test MSE")
    title = f"The test MSE runs from {number(test.min())} to {number(test.max())}"
    finish(axes[0], title, "MSE", "number of splits")

    gap = test - train
    width = np.diff(_bins(np.r_[gap, 0], 40))[0]
    edges = width * np.arange(np.floor(gap.min() / width), np.floor(gap.max() / width) + 2)
    axes[1].hist(gap[gap < 0], edges, color=OTHER, label="test MSE is lower")
    axes[1].hist(gap[gap >= 0], edges, color=MUTED, alpha=0.5, label="test MSE is higher")
    axes[1].axvline(0, color="black", linewidth=1)
    title = f"It is below the training MSE in {np.mean(gap < 0):.0%} of splits"
    finish(axes[1], title, "test MSE − training MSE", "number of splits")


def _bins(values: Array, count: int) -> list[float]:
    return np.linspace(*span(values, 0.02), count + 1).tolist()
