"""Figures of lesson 1: a line by least squares. `names` are the labels of x and y."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from helpers.linear import fit_linear
from helpers.plots.common import draw_curve, draw_points, finish, panels, span, stems, thinned
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from regression_kit.display.text import number
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array

Names = tuple[str, str]
Predict = Callable[[Array], Array]

MOST_RESIDUALS = 250  # more would merge into a grey band


def equation(w0: float, w1: float) -> str:
    """Return the line as text, such as "ŷ = 3.05 − 0.8x"."""
    return f"ŷ = {number(w0, 4)} {'−' if w1 < 0 else '+'} {number(abs(w1), 4)} x"


def draw_residuals(ax: Axes, x: Array, y: Array, y_hat: Array, label: str | None = None) -> Line2D:
    """Draw residuals as thin vertical lines; of very many, only a sample."""
    some = thinned(len(x))
    some = some[thinned(len(some), MOST_RESIDUALS)]  # only of points that are drawn
    path = stems(x[some], y[some], y_hat[some])
    return draw_curve(ax, *path, label, color=MUTED, linewidth=0.8, alpha=0.8, zorder=2)


def preview() -> None:
    """Draw the two phases on made-up data, so that the lesson's own test points stay unseen."""
    rng = np.random.default_rng(4)
    x = rng.uniform(0, 5, 50)
    y = 20 + 3 * x + rng.normal(0, 1.5, 50)
    parts, names = (x[10:], x[:10], y[10:], y[:10]), (tr("load (kg)"), tr("length (cm)"))
    two_phases(panels(2), parts, fit_linear(x[10:], y[10:]).predict, names)


def two_phases(
    axes: Sequence[Axes], parts: Sequence[Array], predict: Predict, names: Names
) -> None:
    """Draw a line on its training points, then on its test points. `parts` is a split."""
    x_train, x_test, y_train, y_test = parts
    ends = np.array(span(np.r_[x_train, x_test], 0.02))
    draw_points(axes[0], x_train, y_train, label=tr("training points"))
    draw_points(axes[1], x_test, y_test, "test", tr("test points"))
    draw_residuals(axes[1], x_test, y_test, predict(x_test), tr("residuals"))
    for ax, label in zip(axes, (tr("fitted line"), tr("the same line")), strict=True):
        draw_curve(ax, ends, predict(ends), label)
        ax.set_ylim(span(np.r_[y_train, y_test]))
    finish(axes[0], tr("Learn: {n:,} points choose the line", n=len(x_train)), *names)
    finish(axes[1], tr("Evaluate: {n:,} new points test it", n=len(x_test)), *names)


def held_out(ax: Axes, x_train: Array, y_train: Array, x_test: Array, names: Names) -> None:
    """Draw the training points, and along the floor only the x of each test point."""
    draw_points(ax, x_train, y_train, label=tr("training points"))
    low, high = span(y_train, 0.12)
    label = tr("x of the test points (y is hidden)")
    tick = {"marker": "|", "markersize": 12, "markeredgecolor": TEST, "markeredgewidth": 1.5}
    draw_points(ax, x_test, np.full(len(x_test), low), "test", label, **tick)
    ax.set_ylim(low - 0.04 * (high - low), high)
    title = tr("{n:,} points to learn from, {held:,} held out", n=len(x_train), held=len(x_test))
    finish(ax, title, *names)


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
    draw_points(axes[0], x, y, label=tr("training points"))
    draw_curve(axes[0], ends, w0 + w1 * ends, tr("fitted line"))
    centre = {"marker": "P", "markersize": 11, "markeredgewidth": 1, "color": "black", "zorder": 5}
    draw_points(axes[0], x.mean(), y.mean(), "train", tr("the two means"), **centre)
    finish(axes[0], tr("The fit: {equation}", equation=equation(w0, w1)), *names)
    draw_points(axes[1], x, residuals)
    draw_residuals(axes[1], x, residuals, np.zeros(len(x)))
    draw_curve(axes[1], ends, [0, 0])
    title = tr("{share:.0%} of the points lie above the line", share=np.mean(residuals > 0))
    finish(axes[1], title, names[0], tr("residual of {name}", name=names[1]))


def contest(axes: Sequence[Axes], scores: Sequence[Array], picks: Sequence[int]) -> None:
    """Draw all models' test scores with the picked model's: leaked, then chosen on validation."""
    every = np.concatenate(scores)
    marked = [1.0, *(values[pick] for values, pick in zip(scores, picks, strict=True))]
    # The few worst models would squeeze the rest into a corner, so the frame leaves them out.
    limits = span([every.min(), np.quantile(every, 0.99), *marked])
    bins = _bins(every, 40)
    titles = (
        tr("Chosen on the test data: we report {score:.2f}", score=marked[1]),
        tr("Chosen on validation data: we report {score:.2f}", score=marked[2]),
    )
    for ax, title, values, pick in zip(axes, titles, scores, picks, strict=True):
        ax.hist(values, bins, color=TEST, alpha=0.75, label=tr("all the models"))
        ax.axvline(values[pick], color=FIT, label=tr("the chosen one"))
        ax.set_xlim(limits)
        ax.axvline(1, color=TRUTH, linestyle="--", label=tr("best true MSE"))
        finish(ax, title, tr("test MSE"), tr("number of models"))


def repeated_contest(ax: Axes, leaked: Array, honest: Array) -> None:
    """Draw the test MSE that each way of choosing reports, over many runs."""
    bins = _bins(np.r_[leaked, honest], 30)
    ax.hist(leaked, bins, color=OTHER, alpha=0.7, label=tr("chosen on the test data"))
    ax.hist(honest, bins, color=TEST, alpha=0.6, label=tr("chosen on validation data"))
    ax.axvline(1, color=TRUTH, linestyle="--", label=tr("best true MSE"))
    title = tr("On average we report {a:.2f} with leakage, and {b:.2f} without")
    title = title.format(a=leaked.mean(), b=honest.mean())
    finish(ax, title, tr("test MSE"), tr("number of runs"))


def rounding(ax: Axes, shifts: Array, errors: Mapping[str, Array]) -> None:
    """Draw each form's relative error against the shift. Errors beyond 1 are drawn at 1."""
    for (label, values), colour, marker in zip(errors.items(), (FIT, OTHER), "os", strict=True):
        ax.loglog(shifts, np.clip(values, 1e-16, 1), marker=marker, color=colour, label=label)
    ax.axhline(1, color=MUTED, linewidth=1, linestyle="--", label=tr("no correct digit"), zorder=1)
    ax.set(ylim=(2e-17, 10), yticks=10.0 ** np.arange(-16, 1, 4))
    title = tr("Rounding error, as x moves away from zero")
    finish(ax, title, tr("number added to x"), tr("relative error of the slope"))


def many_splits(axes: Sequence[Axes], train: Array, test: Array) -> None:
    """Draw the training and test MSEs of many splits, then the gap between them in each."""
    bins = _bins(np.r_[train, test], 60)
    axes[0].hist(train, bins, color=TRAIN, alpha=0.85, label=tr("training MSE"))
    axes[0].hist(test, bins, color=TEST, alpha=0.7, label=tr("test MSE"))
    title = tr("The test MSE runs from {a} to {b}", a=number(test.min()), b=number(test.max()))
    finish(axes[0], title, "MSE", tr("number of splits"))

    gap = test - train
    width = np.diff(_bins(np.r_[gap, 0], 40))[0]
    edges = width * np.arange(np.floor(gap.min() / width), np.floor(gap.max() / width) + 2)
    axes[1].hist(gap[gap < 0], edges, color=OTHER, label=tr("test MSE is lower"))
    axes[1].hist(gap[gap >= 0], edges, color=MUTED, alpha=0.5, label=tr("test MSE is higher"))
    axes[1].axvline(0, color="black", linewidth=1)
    title = tr("It is below the training MSE in {share:.0%} of splits", share=np.mean(gap < 0))
    finish(axes[1], title, tr("test MSE − training MSE"), tr("number of splits"))


def _bins(values: Array, count: int) -> list[float]:
    return np.linspace(*span(values, 0.02), count + 1).tolist()
