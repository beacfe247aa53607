"""Lesson 4's figures. A curve is given by its values at even steps over the range of the data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from numpy.typing import ArrayLike, NDArray

from helpers.plots.common import draw_curve, draw_points, finish, span, stems
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from regression_kit.solvers.inputs import Array

Mask = NDArray[np.bool_]

TRAINING_CURVE: dict[str, Any] = {"color": TRAIN, "marker": "o", "markersize": 4}
LOOCV_CURVE: dict[str, Any] = {"color": TEST, "marker": "D", "markersize": 4}


@dataclass(frozen=True, eq=False)
class Scene:
    """The points, in the user's units, and the labels of their axes."""

    x: Array
    y: Array
    x_name: str = "x"
    y_name: str = "y"

    def across(self, count: int) -> Array:
        """Return `count` even steps from the smallest x to the largest."""
        return np.linspace(self.x.min(), self.x.max(), count)


def shades(count: int) -> Array:
    """Return a colour for each of `count` basis functions, from the first to the last."""
    return colormaps["viridis"](np.linspace(0.05, 0.85, count))


def log_errors(ax: Axes, low: float, high: float) -> None:
    """Give the y axis a log scale from low to high, with plain numbers on it."""
    ax.set(yscale="log", ylim=(low, high))
    if high < 8 * low:
        ax.yaxis.set_major_locator(MaxNLocator(5))
    elif high < 100 * low:
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    ax.yaxis.set_minor_formatter(NullFormatter())
    ax.tick_params(axis="y", which="minor", left=False)


def frame_data(ax: Axes, scene: Scene, margin: float = 0.3) -> None:
    """Fix the limits on the data, so that a wild fit leaves the frame."""
    ax.set(xlim=span(scene.x, 0.04), ylim=span(scene.y, margin))
    ax.locator_params(axis="x", nbins=5)


def fits(ax: Axes, scene: Scene, curves: Mapping[str, Array], title: str) -> None:
    """Draw the points and up to two curves. A curve's key is its label; "" gives no legend."""
    draw_points(ax, scene.x, scene.y, label="data" if any(curves) else None)
    for (label, curve), colour in zip(curves.items(), (FIT, OTHER), strict=False):
        layer = 4 if colour == FIT else 3.5
        draw_curve(ax, scene.across(len(curve)), curve, label or None, color=colour, zorder=layer)
    frame_data(ax, scene)
    finish(ax, title, scene.x_name, scene.y_name)


def gallery(axes: Sequence[Axes], scene: Scene, curves: Mapping[str, Array]) -> None:
    """Draw one fit in each panel, under its key as the title."""
    for ax, (title, curve) in zip(axes, curves.items(), strict=False):
        fits(ax, scene, {"": curve}, title)
        ax.label_outer()
    for ax in axes[len(curves) :]:
        ax.set_visible(False)


def basis_functions(ax: Axes, scene: Scene, Phi: ArrayLike, title: str) -> None:
    """Draw each column of Φ as a curve: the ones dashed, the others from purple to green."""
    Phi = np.asarray(Phi)
    x = scene.across(len(Phi))
    ax.plot(x, Phi[:, 0], "--", color=MUTED, linewidth=1.5, label=r"$\phi_0$")
    for j, colour in enumerate(shades(Phi.shape[1] - 1), 1):
        ax.plot(x, Phi[:, j], color=colour, label=rf"$\phi_{{{j}}}$")
    ax.locator_params(axis="x", nbins=5)
    finish(ax, title, scene.x_name, "value of the basis function", legend_columns=6)


def stacked_functions(ax: Axes, t: Array, Phi: Array, title: str) -> None:
    """Draw each column of Φ but the ones on a line of its own, scaled to the same height."""
    rows = np.arange(1, Phi.shape[1])
    for j, colour in zip(rows, shades(len(rows)), strict=True):
        curve = 0.42 * Phi[:, j] / np.abs(Phi[:, j]).max() - j
        ax.fill_between(t, -j, curve, color=colour, alpha=0.18, linewidth=0)
        ax.plot(t, curve, color=colour, linewidth=1.5)
    ax.set_yticks(-rows, [rf"$\phi_{{{j}}}$" for j in rows])
    finish(ax, title, "time t", "basis function")


def weight_table(fitted: Sequence[Array]) -> str:
    """Return a table with a column for each polynomial's weights, to three significant digits."""
    lines = ["  " + "".join(f"{f'M = {len(w) - 1}':>12}" for w in fitted)]
    for j in range(max(map(len, fitted))):
        cells = (f"{float(f'{w[j]:.3g}') + 0:,g}" if j < len(w) else "" for w in fitted)
        lines.append(f"w{j}" + "".join(f"{cell:>12}" for cell in cells))
    return "\n".join(lines)


def left_out_fits(axes: Sequence[Axes], scene: Scene, curves: Mapping[int, Array]) -> None:
    """Draw, for each point i, the curve that was fitted without it and how far it misses."""
    for ax, (i, curve) in zip(axes, curves.items(), strict=False):
        x, others = scene.across(len(curve)), np.arange(len(scene.x)) != i
        miss = stems(scene.x[i], scene.y[i], np.interp(scene.x[i], x, curve))
        size = 5 if len(scene.x) <= 30 else 2
        draw_points(ax, scene.x[others], scene.y[others], markersize=size, markeredgewidth=0)
        draw_curve(ax, x, curve, linewidth=1.5)
        ax.plot(*miss, color="black", linewidth=1.5, zorder=5)
        draw_points(ax, scene.x[i], scene.y[i], "test", zorder=6)
        frame_data(ax, scene)
        ax.locator_params(axis="x", nbins=3)
        finish(ax, f"without point {i + 1}", scene.x_name, scene.y_name)
        ax.label_outer()
    for ax in axes[len(curves) :]:
        ax.set_visible(False)


def error_curves(
    ax: Axes, settings: ArrayLike, train: ArrayLike, loocv: ArrayLike, chosen: float, name: str
) -> None:
    """Draw both errors against a setting called `name`, and ring the LOOCV error at `chosen`."""
    settings, train, loocv = np.asarray(settings), np.asarray(train), np.asarray(loocv)
    ax.plot(settings, train, label="training error", **TRAINING_CURVE)
    ax.plot(settings, loocv, label="LOOCV error", **LOOCV_CURVE)
    here = settings == chosen
    ring: dict[str, Any] = {"markersize": 13, "markerfacecolor": "none", "markeredgewidth": 1.5}
    ax.plot(settings[here], loocv[here], "o", color="black", label="chosen", **ring)
    both = np.r_[train, loocv]
    drawn = np.log(both[np.isfinite(both) & (both > 0)])
    log_errors(ax, *np.exp(span(drawn if len(drawn) else 0.0)))
    if settings.dtype.kind == "f":
        ax.set_xscale("log")
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    finish(ax, f"LOOCV chooses {name} = {chosen:g}", name, "mean squared error")


def winners(ax: Axes, degrees: ArrayLike, chosen: Mapping[str, Sequence[int]]) -> None:
    """Draw how often each degree was chosen, for two kinds of data set."""
    degrees = np.asarray(degrees)
    for (label, picks), shift, colour in zip(
        chosen.items(), (-0.2, 0.2), (TRAIN, OTHER), strict=True
    ):
        shares = 100 * np.mean(np.equal.outer(degrees, picks), axis=1)
        ax.bar(degrees + shift, shares, 0.38, color=colour, label=label)
    ax.set_xticks(degrees)
    ax.grid(axis="x", visible=False)
    distinct = len({pick for picks in chosen.values() for pick in picks})
    title = f"One true curve, fresh noise: LOOCV chose {distinct} different degree"
    finish(ax, title + "s" * (distinct > 1), "degree chosen", "share of data sets (%)")


def approximation(ax: Axes, t: Array, signal: Array, fitted: Array, title: str) -> None:
    """Draw a clean signal and an approximation to it."""
    ax.plot(t, signal, color=TRUTH, linewidth=4, alpha=0.45, label="signal")
    ax.plot(t, fitted, color=FIT, linewidth=1.4, label="fit")
    last_row = (place := ax.get_subplotspec()) is None or place.is_last_row()
    finish(ax, title, "time t" * last_row, "value", legend_columns=2 * last_row)


def band(ax: Axes, scene: Scene, used: Mask, mean: Array, sd: Array, title: str) -> None:
    """Draw a predictive mean ± 2 sd. `used` is true for the points that it was fitted on."""
    x = scene.across(len(mean))
    draw_points(ax, scene.x[used], scene.y[used], label="used")
    if not used.all():
        draw_points(ax, scene.x[~used], scene.y[~used], "test", label="hidden")
    draw_curve(ax, x, mean, "mean")
    ax.fill_between(x, mean - 2 * sd, mean + 2 * sd, color=FIT, alpha=0.16, lw=0, label="± 2 sd")
    frame_data(ax, scene, margin=0.5)
    finish(ax, title, scene.x_name, scene.y_name, legend_columns=4)


def forecast(ax: Axes, year: Array, co2: Array, past: Mask, fitted: Array) -> None:
    """Draw the CO₂ record, split into the `past` and the test years, and the model."""
    dots: dict[str, Any] = {"markersize": 2.5, "markeredgewidth": 0, "alpha": 0.8}
    draw_points(ax, year[past], co2[past], label="training", **dots)
    draw_points(ax, year[~past], co2[~past], "test", label="test", **dots)
    draw_curve(ax, year, fitted, "trend + seasons", linewidth=0.8)
    ax.set_ylim(span(np.r_[co2, fitted], 0.04))
    drift = np.mean(fitted[~past] - co2[~past])
    title = f"The forecast runs {abs(drift):.1f} ppm too {'high' if drift > 0 else 'low'}"
    finish(ax, title, "year", "CO₂ (ppm)")


def seasons(ax: Axes, year: Array, detrended: Array, cycle: Array) -> None:
    """Fold the years on to one: what the trend leaves, and the Fourier terms' sum."""
    month = 12 * (year % 1)
    order = np.argsort(month)
    draw_points(ax, month, detrended, label="training − trend", alpha=0.3)
    draw_curve(ax, month[order], cycle[order], "Fourier terms")
    ax.set_xticks([0, 3, 6, 9, 12], ["Jan", "Apr", "Jul", "Oct", "Jan"])
    title = f"Each year swings by {np.ptp(cycle):.1f} ppm"
    finish(ax, title, "time of year", "CO₂ above the trend (ppm)")
