"""Lesson 3's figures. Names of columns must have been through `plain`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from helpers.linear import fit_linear
from helpers.plots.common import draw_curve, draw_points, finish, panels, span
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from regression_kit.display.text import number
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array

MOST_NAMES = 20  # more would overlap on an axis
GROUPS = 5  # for the trend of the residuals
PATH_COLOURS = (FIT, OTHER, TRUTH, TRAIN, "#56B4E9", "#333333")


def preview(X: Array, y: Array, names: Sequence[str], y_name: str) -> None:
    """Draw the kit's fit on the best single input, then its fit on all of them."""
    lines = [fit_linear(x, y).predict(x) for x in X.T]
    best = int(np.argmax([_r_squared(y, line) for line in lines]))
    full = fit_linear(X, y).predict(X)
    one_against_all(panels(2), X[:, best], y, lines[best], full, names[best], y_name)


def one_against_all(
    axes: Sequence[Axes], x: Array, y: Array, line: Array, full: Array, x_name: str, y_name: str
) -> None:
    """Draw y against one input with the `line`'s predictions, then against the `full` model's."""
    ends = [x.argmin(), x.argmax()]
    draw_points(axes[0], x, y, label=tr("training rows"))
    draw_curve(axes[0], x[ends], line[ends], tr("least-squares line"))
    axes[0].locator_params(axis="x", nbins=6)
    title = tr("The best single input: R² = {r2:.2f}", r2=_r_squared(y, line))
    finish(axes[0], title, x_name, y_name)
    draw_points(axes[1], full, y, label=tr("the same rows"))
    draw_curve(axes[1], span(full, 0), span(full, 0), tr("perfect prediction"))
    title = tr("All the inputs together: R² = {r2:.2f}", r2=_r_squared(y, full))
    finish(axes[1], title, tr("predicted {name}", name=y_name), y_name)
    for ax in axes:
        ax.set_ylim(span(np.r_[y, full]))


def _r_squared(y: Array, y_hat: Array) -> float:
    return float(1 - np.mean((y - y_hat) ** 2) / np.var(y))


def example_plane() -> None:
    """Draw the plane that fits 20 made-up samples of two inputs."""
    rng = np.random.default_rng(5)
    X = rng.uniform(0, 4, size=(20, 2))
    y = 2 + X @ [1.0, 0.5] + rng.normal(0, 1, size=20)
    plane(panels(height=4.4, subplot_kw={"projection": "3d"}), X, y, fit_linear(X, y).weights)


def plane(ax: Any, X: Array, y: Array, w: Array) -> None:
    """Draw samples of two inputs, the plane with weights w and the residuals, on 3-D Axes."""
    x1, x2 = np.meshgrid(*(np.linspace(*span(column), 7) for column in X.T))
    heights = w[0] + w[1] * x1 + w[2] * x2
    ax.computed_zorder = False
    ax.plot_surface(x1, x2, heights, color=FIT, alpha=0.15, shade=False)
    ax.plot_wireframe(x1, x2, heights, color=FIT, linewidth=0.6, label=tr("the model"))
    feet, gaps = w[0] + X @ w[1:], np.full(len(y), np.nan)
    sticks = (np.c_[a, b, gaps].ravel() for a, b in [(X[:, 0],) * 2, (X[:, 1],) * 2, (y, feet)])
    ax.plot(*sticks, color=MUTED, linewidth=1.3, marker=".", markersize=4, label=tr("residuals"))
    ax.plot(*X.T, y, "o", color=TRAIN, markeredgecolor="white", markersize=7, label=tr("samples"))
    ax.view_init(elev=18, azim=-62)
    ax.set_box_aspect((4, 4, 3))
    for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
        axis.set_major_locator(MaxNLocator(3))
        axis.set_pane_color("white")
    ax.set(xlabel=tr("input x₁"), ylabel=tr("input x₂"), zlabel=tr("output y"))
    ax.set_title(tr("With two inputs, the model is a plane"))
    ax.legend(loc="center right", bbox_to_anchor=(-0.02, 0.5))


def weights(ax: Axes, names: Sequence[str], w: Array, y_name: str, se: Array | None = None) -> None:
    """Draw the weight of each standardised input, and its standard error. w has no bias."""
    ax.barh(np.arange(len(w)), w, height=0.65, color=FIT)
    _error_bars(ax, np.arange(len(w)), w, se)
    _name_rows(ax, names)
    title = tr("The prediction depends most on {name}", name=names[int(np.abs(w).argmax())])
    finish(ax, title, tr("change in predicted {name} per SD", name=y_name), tr("input"))


def alone_and_together(
    ax: Axes,
    names: Sequence[str],
    alone: Array,
    together: Array,
    y_name: str,
    se: Array | None = None,
) -> None:
    """Draw each standardised input's slope on its own beside its weight in the full model."""
    rows = np.arange(len(names))
    ax.barh(rows - 0.19, alone, height=0.36, color=OTHER, label=tr("fitted alone"))
    ax.barh(rows + 0.19, together, height=0.36, color=FIT, label=tr("fitted together"))
    _error_bars(ax, rows + 0.19, together, se)
    _name_rows(ax, names)
    title = tr("Weights that change sign: {n} of {of}", n=sum(alone * together < 0), of=len(rows))
    finish(ax, title, tr("change in predicted {name} per SD", name=y_name), "", 2)


def _error_bars(ax: Axes, rows: np.ndarray, w: Array, se: Array | None) -> None:
    if se is not None:
        label = tr("± 2 standard errors")
        ax.errorbar(w, rows, xerr=2 * se, fmt="none", c="black", lw=1, capsize=2, label=label)


def _name_rows(ax: Axes, names: Sequence[str]) -> None:
    step = -(-len(names) // MOST_NAMES)
    ax.set_yticks(range(0, len(names), step), names[::step])
    pad = 0.6 + max(0, 4 - len(names)) / 2  # so that a lone bar does not fill the panel
    ax.set_ylim(len(names) - 1 + pad, -pad)
    ax.grid(False, axis="y")
    ax.axvline(0, color=MUTED, linewidth=1)


def predictions_and_residuals(axes: Sequence[Axes], y: Array, y_hat: Array, y_name: str) -> None:
    """Draw test rows: predicted against observed, and the residuals against the predictions."""
    residuals = y - y_hat
    typical = np.sqrt(np.mean(residuals**2))
    draw_points(axes[0], y, y_hat, "test", tr("test rows"))
    ends = span(np.r_[y, y_hat], 0.03)
    axes[0].plot(ends, ends, color=MUTED, linewidth=1, label=tr("perfect prediction"))
    title = tr("Predictions miss by about {size} (√MSE)", size=number(typical))
    finish(axes[0], title, tr("observed {name}", name=y_name), tr("predicted {name}", name=y_name))
    draw_points(axes[1], y_hat, residuals, "test", tr("test rows"))
    axes[1].axhline(0, color=MUTED, linewidth=1)
    title = tr("Too few residuals to show a pattern")
    if len(y) >= 4 * GROUPS:
        title = _trend(axes[1], y_hat, residuals)
    finish(
        axes[1], title, tr("predicted {name}", name=y_name), tr("residual: observed − predicted")
    )


def _trend(ax: Axes, y_hat: Array, residuals: Array) -> str:
    """Draw the mean residual of each group of like predictions, and say if it stays near zero."""
    groups = np.array_split(np.argsort(y_hat), GROUPS)
    means = np.array([residuals[rows].mean() for rows in groups])
    centres = [y_hat[rows].mean() for rows in groups]
    ax.plot(centres, means, "o-", color=OTHER, markersize=5, zorder=4, label=tr("group means"))
    chance = np.mean([residuals[rows].var(ddof=1) / len(rows) for rows in groups])
    if np.mean(means**2) > 4 * chance:  # noise alone seldom moves the means so far
        return tr("The residuals show a pattern")
    return tr("The residuals show no clear trend")


def correlations(ax: Axes, names: Sequence[str], r: Array) -> None:
    """Draw the correlation of each pair of inputs once, from their (D, D) matrix, D ≥ 2."""
    pairs = np.ma.masked_array(r, ~np.tri(len(r), k=-1, dtype=bool))[1:, :-1]
    ax.imshow(pairs, cmap="PuOr_r", vmin=-1, vmax=1, aspect="auto")
    for row, column in np.argwhere(~pairs.mask):
        value = pairs[row, column]
        colour = "white" if abs(value) > 0.6 else "black"
        ax.text(column, row, number(value, decimals=2), ha="center", va="center", c=colour)
    ax.set_xticks(range(len(r) - 1), names[:-1], rotation=30, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(r) - 1), names[1:])
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.set_title(tr("Correlations reach {r:.2f}", r=np.abs(pairs).max()))


def ridge_path(ax: Axes, lams: Array, w: Array, names: Sequence[str], title: str = "") -> None:
    """Draw each input's weight against λ. w is (len(lams), D), with no bias."""
    if len(names) <= len(PATH_COLOURS):
        for path, name, colour in zip(w.T, names, PATH_COLOURS, strict=False):
            ax.plot(lams, path, color=colour, label=name)
    else:
        ax.plot(lams, w, color=FIT, linewidth=1.2, alpha=0.8)[0].set_label(tr("one input's weight"))
    ax.axhline(0, color=MUTED, linewidth=1)
    ax.set_xscale("log")
    title = title or tr("Ridge: a large λ pulls the weights towards zero")
    finish(
        ax, title, tr("penalty strength λ"), tr("weight of a standardised input"), legend_columns=2
    )


def ridge_errors(ax: Axes, lams: Array, train: Sequence[float], valid: Sequence[float]) -> None:
    """Draw the training and validation MSE against λ, and mark the least of the second."""
    best = int(np.argmin(valid))
    ax.plot(lams, train, color=TRAIN, label=tr("training"))
    ax.plot(lams, valid, color=TEST, label=tr("validation"))
    ax.plot(lams[best], valid[best], "D", color=TEST, ms=9, mec="black", label=tr("chosen λ"))
    ax.set(xscale="log", yscale="log")
    # With as many weights as rows the training error falls without limit, and may leave the frame.
    ax.set_ylim(bottom=max(ax.get_ylim()[0], valid[best] / 1000))
    finish(
        ax,
        tr("Validation chooses λ = {lam}", lam=number(lams[best])),
        tr("penalty strength λ"),
        "MSE",
    )


def rounding_errors(
    axes: Sequence[Axes], conditions: Sequence[float], errors: Mapping[str, Array]
) -> None:
    """Draw each solver's errors, (len(conditions), 2): in the weights, then in the predictions."""
    labels = tr("rounding error in the weights"), tr("rounding error in the predictions")
    for column, (ax, label) in enumerate(zip(axes, labels, strict=True)):
        looks = zip(errors.items(), (FIT, OTHER, TRUTH), ("o-", "x--", "^-"), strict=False)
        for (name, error), colour, style in looks:
            ax.loglog(conditions, error[:, column], style, color=colour, label=name)
        ax.set_ylim(1e-17, 1e1)
        worst = {name: error[-1, column] for name, error in errors.items()}
        digits = (f"{name} {max(0, -np.log10(error)):.0f}" for name, error in worst.items())
        title = tr("Digits left at the far right: {digits}", digits=", ".join(digits))
        finish(ax, title, tr("condition number κ of Φ"), label)
