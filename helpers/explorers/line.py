"""Lesson 1's widget: move a line by hand, and see its place on the contours of E."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from helpers.explorers.frame import Explorer, new_figure
from helpers.linear import fit_linear
from helpers.plots.common import draw_curve, draw_points, finish, span, stems, thinned
from helpers.plots.line import MOST_RESIDUALS, draw_residuals
from helpers.plots.style import FIT, TRAIN, plain
from regression_kit.display.sliders import round_slider
from regression_kit.display.text import number
from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import Array, as_pairs, require_spread

CLOSE = 0.001  # E has arrived within this share of the lowest E, or of its whole fall


def explore_line(x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y") -> Explorer:
    """Return a widget with the controls "w0" and "w1". x and y are (N,).

    It starts at a flat line near the mean of y.
    """
    x, y = as_pairs(x, y)
    require_spread(x)
    origin = _origin(x)
    u = x - origin
    fit = fit_linear(u, y)
    best, lowest = fit.weights, np.sum((y - fit.predict(u)) ** 2) / 2
    u_mean, u_sd = u.mean(), u.std()

    def mean_residual(w0: Any, w1: Any) -> Any:
        return (best[0] - w0) + (best[1] - w1) * u_mean

    def error(w0: Any, w1: Any) -> Any:  # a quadratic round the minimum, at no cost in N
        return lowest + len(y) * (mean_residual(w0, w1) ** 2 + ((best[1] - w1) * u_sd) ** 2) / 2

    y_sd = float(y.std()) if np.ptp(y) else abs(y[0]) or 1.0
    tilt = y_sd / u_sd  # no least-squares slope is steeper than this
    controls = {
        "w0": _slider(tr("intercept w₀"), y.mean(), best[0], y_sd + tilt * abs(u_mean)),
        "w1": _slider(tr("slope w₁"), 0.0, best[1], tilt),
    }

    some = thinned(len(x), MOST_RESIDUALS)
    x_shown, y_shown, ends = x[some], y[some], np.array(span(x, 0.04))
    with new_figure() as (figure, (left, right)):
        draw_points(left, x_shown, y_shown, label=tr("data"))
        line = draw_curve(left, ends, np.zeros(2), tr("your line"))
        residuals = draw_residuals(left, x_shown, y_shown, y_shown, tr("residuals"))
        residuals.set_alpha(0.55)
        left.locator_params("x", nbins=6)
        left.set(xlim=ends, ylim=span(y, 0.15))
        finish(left, tr("A line and its residuals"), plain(x_name, "x"), plain(y_name, "y"))
        (place,) = right.plot([], [], "o", color=FIT, ms=10, mec="white", label=tr("your line"))
        _draw_bowl(right, error, best, controls["w0"], controls["w1"])

    def update(w0: float, w1: float) -> str:
        line.set_ydata(w0 + w1 * (ends - origin))
        residuals.set_data(*stems(x_shown, y_shown, w0 + w1 * (x_shown - origin)))
        place.set_data([w0], [w1])
        total, E = len(y) * mean_residual(w0, w1), error(w0, w1)
        values = {"total": number(total, 4), "E": number(E, 4), "lowest": number(lowest, 4)}
        text = tr("Sum of residuals Σe = {total}.  E = {E}; the lowest is {lowest}.", **values)
        fall = error(y.mean(), 0) - lowest
        arrived = E - lowest <= CLOSE * max(min(lowest, fall), CLOSE * len(y) * y_sd**2)
        return f"{text}  {tr('You have reached the bottom.')}" if arrived else text

    notes = []
    if origin:
        notes.append(tr("x is far from 0, so here w₀ is the height at x = {x:.15g}.", x=origin))
    if len(some) < len(x):
        note = tr("{some} of the {count:,} points are drawn; Σe and E use them all.")
        notes.append(note.format(some=len(some), count=len(x)))
    title = tr("a line and the contours of E")
    return Explorer(title, controls, figure, [line, residuals, place], update, as_prose(notes))


def _origin(x: np.ndarray) -> float:
    """Return 0, or a round number amid x if the bowl would otherwise be too narrow to steer in."""
    if abs(x.mean()) <= 2.5 * x.std():
        return 0.0
    return round(float(x.mean()), -math.floor(math.log10(x.std())))


def _slider(description: str, start: float, best: float, reach: float) -> widgets.FloatSlider:
    """Return a slider in round steps that covers `start` and `best`, which is not its middle."""
    low, high = min(start, best - 0.6 * reach), max(start, best + 0.6 * reach)
    # With coarser steps, moving one slider at a time stops short of the bottom of the valley.
    return round_slider(description, low - 0.1 * reach, high + 0.2 * reach, start, steps=2000)


def _draw_bowl(ax: Axes, error: Callable[..., Array], best: Array, across: Any, up: Any) -> None:
    """Draw E's contours over the two sliders' ranges, at levels that rise by a constant factor."""
    w0, w1 = np.linspace(across.min, across.max, 150), np.linspace(up.min, up.max, 150)
    E = error(w0, w1[:, None])
    steps = np.geomspace(max(error(*best), E.max() / 300), E.max(), 22)[1::3]
    levels = np.unique([float(f"{level:.2g}") for level in steps])
    shades = [to_rgba(TRAIN, alpha) for alpha in np.linspace(0.42, 0, len(levels) + 1)]
    ax.contourf(w0, w1, E, [-1, *levels, 2 * E.max()], colors=shades)
    contours = ax.contour(w0, w1, E, levels, colors=TRAIN, linewidths=0.7)
    ax.clabel(contours, levels[1:], fmt="%g", fontsize=8, colors="#222222")
    ax.plot(*best, "+", color="black", ms=10, mew=1.5, label=tr("lowest E"))
    ax.set(xlim=span(w0, 0.02), ylim=span(w1, 0.03))
    ax.grid(False)
    finish(ax, tr("E is a bowl, with one lowest point"), tr("intercept w₀"), tr("slope w₁"))
