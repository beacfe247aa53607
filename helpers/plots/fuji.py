"""Lesson 2's figures. A `line` is any function from altitudes to temperatures."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.common import draw_curve, draw_points, finish, panels, span
from helpers.plots.line import draw_residuals
from helpers.plots.style import FIT, MUTED, OTHER, TRAIN, TRUTH
from regression_kit.display import text
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array

Line = Callable[[Any], Any]
Point = tuple[float, float]

CURVE_COLOURS = (OTHER, FIT, MUTED)


def number(value: float, form: str = ".2f") -> str:
    """Return a number with a true minus sign. `form` is ".2f" for decimals, or ".4g" for digits."""
    places = int(form[1:-1])
    return text.number(value, places, decimals=places if form.endswith("f") else None)


def equation(w0: float, w1: float) -> str:
    """Return the line as it is written by hand, such as "T = 20.00 − 6.50 h"."""
    return f"T = {number(w0)} {'−' if round(w1, 2) < 0 else '+'} {abs(w1):.2f} h"


def forecast(ax: Axes, altitude: Array, temperature: Array, line: Line, summit: Point) -> None:
    """Draw the line, dashed where it leaves the stations, with its error at the summit."""
    height, measured = summit
    predicted = float(line(np.array([height]))[0])
    _stations_and_summit(ax, altitude, temperature, summit)
    among = np.array([altitude.min(), altitude.max()])
    beyond = np.array([np.clip(height, *among), height])
    draw_curve(ax, among, line(among), tr("least-squares line"))
    draw_curve(ax, beyond, line(beyond), linestyle="--")
    ax.plot(height, predicted, "o", color=FIT, markerfacecolor="white", markersize=7, zorder=5)
    side = 1 if measured >= predicted else -1
    _tag(ax, tr("measured\n{t} °C", t=number(measured, ".1f")), summit, (34, 13 * side))
    words = tr("predicted\n{t} °C", t=number(predicted, ".1f"))
    _tag(ax, words, (height, predicted), (34, -13 * side))
    low, high = span([*among, height], 0.05)
    ax.set_xlim(low, high + 0.1 * (high - low))
    ax.margins(y=0.2)
    title = tr("A line through {n:,} stations misses the summit by {miss:,.1f} °C")
    _finish(ax, title.format(n=len(altitude), miss=abs(predicted - measured)))


def stations(ax: Axes, altitude: Array, temperature: Array, line: Line) -> None:
    """Draw the stations close up, with the line and the residuals."""
    ends, slope = np.array(span(altitude, 0.04)), line(1) - line(0)
    draw_points(ax, altitude, temperature, label=tr("stations"))
    draw_curve(ax, ends, line(ends), tr("least-squares line"))
    draw_residuals(ax, altitude, temperature, line(altitude), tr("residuals"))
    ax.margins(y=0.12)
    _finish(ax, tr("Each kilometre up changes the temperature by {slope} °C", slope=number(slope)))


def interval(
    ax: Axes, altitude: Array, temperature: Array, line: Line, half_width: Line, summit: Point
) -> None:
    """Draw the band `line` ± `half_width`, from the stations to the summit."""
    height = summit[0]
    grid = _grid(altitude, height)
    centre, half = line(grid), half_width(grid)
    _stations_and_summit(ax, altitude, temperature, summit)
    draw_curve(ax, grid, centre, tr("line"))
    label = tr("95% prediction interval")
    ax.fill_between(grid, centre - half, centre + half, color=FIT, alpha=0.15, lw=0, label=label)
    ax.errorbar(height, line(height), half_width(height), color=FIT, linewidth=1.2, capsize=4)
    ratio = half_width(height) / half_width(altitude.mean())
    title = tr("At the summit the interval is {ratio:,.1f} times its least width", ratio=ratio)
    _finish(ax, title, legend_columns=4)


def descent(paths: Mapping[float, Array], best: Array, hessian: Array, close: float) -> None:
    """Print when each rate's path comes within `close` of the weights `best`, and draw them."""
    distances = {rate: np.linalg.norm(path - best, axis=1) for rate, path in paths.items()}
    rows = []
    for rate, distance in distances.items():
        if distance[-1] < close:
            rows.append([rate, equation(*paths[rate][-1]), np.argmax(distance < close)])
        else:
            lost = distance[-1] > 2 * distance[0]
            rows.append([rate, tr("moves away") if lost else tr("has not arrived yet"), ""])
    text.table([tr("rate η"), tr("result"), tr("steps")], rows)
    left, right = panels(2)
    descent_paths(left, dict(list(paths.items())[:2]), best, hessian)
    descent_distances(right, distances, close)


def descent_paths(ax: Axes, paths: Mapping[float, Array], best: Array, hessian: Array) -> None:
    """Draw each rate's path, (steps, 2), on the contours of E round its minimum `best`."""
    reach = 3 * np.linalg.norm(best)  # a path that blows up leaves the frame
    seen = np.vstack([best, *(path[np.abs(path).max(axis=1) <= reach] for path in paths.values())])
    xlim, ylim = span(seen[:, 0], 0.12), span(seen[:, 1], 0.12)
    grid = np.stack(np.meshgrid(np.linspace(*xlim, 150), np.linspace(*ylim, 150)), axis=-1)
    rise = np.sqrt(np.abs(np.sum((grid - best) @ hessian * (grid - best), axis=-1)))
    levels = rise.max() * np.linspace(0.15, 1, 10) ** 2
    ax.contour(grid[..., 0], grid[..., 1], rise, levels, colors="#CCCCCC", linewidths=0.8)
    for (rate, path), colour in zip(paths.items(), CURVE_COLOURS, strict=False):
        ax.plot(*path.T, ".-", color=colour, linewidth=1, markersize=4, label=f"η = {rate:.3g}")
    ax.plot(*best, "*", color="black", markersize=12, label=tr("closed form"))
    _tag(ax, tr("start"), next(iter(paths.values()))[0], (0, -14))
    ax.set(xlim=xlim, ylim=ylim)
    ax.grid(False)
    ax.locator_params(nbins=6)
    finish(ax, tr("Two paths down the contours of E"), tr("w₀ (°C)"), tr("w₁ (°C per km)"))


def descent_distances(ax: Axes, distances: Mapping[float, Array], close: float) -> None:
    """Draw each rate's distance from the closed-form weights, from step 0 on."""
    for (rate, distance), colour in zip(distances.items(), CURVE_COLOURS, strict=False):
        ax.plot(np.arange(1, len(distance)), distance[1:], color=colour, label=f"η = {rate:.3g}")
    ax.axhline(close, color="black", linewidth=1, linestyle=":", label=tr("arrived"))
    start = max(close, *(distance[0] for distance in distances.values()))
    ax.set_ylim(close / 10, start * 300)
    ax.set(xscale="log", yscale="log")
    steps = [np.argmax(d < close) for d in distances.values() if d.min() < close]
    title = (
        tr("The best rate arrives at step {n:,}", n=min(steps)) if steps else tr("No rate arrives")
    )
    finish(ax, title, tr("step"), tr("distance from the closed-form weights"), legend_columns=2)


def noise_model(ax: Axes, altitude: Array, temperature: Array, line: Line, sigma: float) -> None:
    """Draw the line with a Gaussian bell lying on its side at three altitudes."""
    low, width = altitude.min(), np.ptp(altitude)
    ends, z = np.array(span(altitude, 0.05)), np.linspace(-3.2, 3.2, 81)
    draw_points(ax, altitude, temperature, label=tr("stations"))
    draw_curve(ax, ends, line(ends), tr("line"))
    for i, h in enumerate(low + width * np.array([0.05, 0.42, 0.79])):
        bell = h + 0.15 * width * np.exp(-(z**2) / 2)
        label = None if i else tr("density of T")
        ax.fill_betweenx(
            line(h) + sigma * z, h, bell, color=TRUTH, alpha=0.35, label=label, zorder=3.5
        )
    _finish(ax, tr("The model: the same bell at every altitude"))


def likelihoods(ax: Axes, slopes: Array, curves: Mapping[float, Array], best: float) -> None:
    """Draw the log-likelihood against the slope for each σ, and the least-squares slope `best`."""
    peaks = [int(np.argmax(curve)) for curve in curves.values()]
    for (sigma, curve), peak, colour in zip(curves.items(), peaks, CURVE_COLOURS, strict=False):
        ax.plot(slopes, curve, "o-", color=colour, markevery=[peak], label=f"σ = {sigma:,.2f}")
    ax.axvline(best, color="black", linewidth=1, linestyle=":", label=tr("least squares"), zorder=1)
    ax.set_ylim(span([np.quantile(list(curves.values()), 0.15), np.max(list(curves.values()))]))
    agree = set(peaks) == {np.argmin(np.abs(slopes - best))}
    title = tr("Every σ peaks at the least-squares slope") if agree else tr("The peaks differ")
    finish(ax, title, tr("slope w₁ (°C per km)"), tr("log-likelihood ℓ"), 2)


def two_noises() -> None:
    """Draw Gaussian and Laplace noise of standard deviation 1, and the loss that each implies."""
    e, (left, right) = np.linspace(-5, 5, 401), panels(2, height=3.6)
    l2, l1 = e**2 / 2, np.sqrt(2) * np.abs(e)
    densities(left, e, np.exp(-l2) / np.sqrt(2 * np.pi), np.exp(-l1) / np.sqrt(2))
    losses(right, e, l2, l1)


def densities(ax: Axes, e: Array, gaussian: Array, laplace: Array) -> None:
    """Draw the two noise densities, with their tails from e = 3 magnified."""
    inset, tail = ax.inset_axes((0.73, 0.5, 0.26, 0.36)), e >= 3
    for density, colour, label in (gaussian, FIT, tr("Gaussian")), (laplace, OTHER, tr("Laplace")):
        ax.plot(e, density, color=colour, label=label)
        inset.plot(e[tail], density[tail], color=colour)
    inset.set_title(tr("the tail, magnified"), size=8)
    inset.tick_params(labelsize=8)
    inset.set_yticks([0, 0.01], ["0", "0.01"])
    title = tr("Laplace noise has a sharper peak and heavier tails")
    finish(ax, title, tr("residual e (standard deviations)"), tr("density p(e)"))


def losses(ax: Axes, e: Array, gaussian: Array, laplace: Array) -> None:
    """Draw the loss that each density implies."""
    ax.plot(e, gaussian, color=FIT, label=tr("Gaussian: squared (L2)"))
    ax.plot(e, laplace, color=OTHER, label=tr("Laplace: absolute (L1)"))
    title = tr("So its loss is lower for a large residual")
    finish(ax, title, tr("residual e (standard deviations)"), tr("loss, ln p(0) − ln p(e)"))


def rivals(
    ax: Axes, altitude: Array, temperature: Array, models: Mapping[str, Line], summit: Point
) -> None:
    """Draw two models that were fitted to the same stations, as far as the summit."""
    grid = _grid(altitude, summit[0])
    _stations_and_summit(ax, altitude, temperature, summit)
    for (name, model), colour in zip(models.items(), (FIT, OTHER), strict=True):
        draw_curve(ax, grid, model(grid), name, color=colour)
    ends = [model(np.array([summit[0]]))[0] for model in models.values()]
    ax.set_ylim(span([*span(temperature), *ends, summit[1]]))
    title = tr("The two models are {gap:,.1f} °C apart at the summit", gap=np.ptp(ends))
    _finish(ax, title, legend_columns=4)


def two_lines(ax: Axes, x: Array, y: Array, l2: Line, l1: Line, x_name: str, y_name: str) -> None:
    """Draw any data with its L2 and L1 lines. Pass the names through `plain` first."""
    ends = np.array([x.min(), x.max()])
    draw_points(ax, x, y, label=tr("data"))
    draw_curve(ax, ends, l2(ends), tr("L2 line"))
    draw_curve(ax, ends, l1(ends), tr("L1 line"), color=OTHER, linestyle="--")
    share = np.abs(l2(ends) - l1(ends)).max() / np.ptp(span(y, 0))
    title = tr("The two lines differ by at most {share:.1%} of the range of y", share=share)
    finish(ax, title, x_name, y_name)


def _finish(ax: Axes, title: str, legend_columns: int = 3) -> None:
    finish(ax, title, tr("altitude h (km)"), tr("temperature T (°C)"), legend_columns)


def _grid(altitude: Array, height: float) -> Array:
    return np.linspace(*span([altitude.min(), altitude.max(), height], 0.04), 200)


def _stations_and_summit(ax: Axes, altitude: Array, temperature: Array, summit: Point) -> None:
    ax.axvspan(altitude.min(), altitude.max(), color=TRAIN, alpha=0.07, linewidth=0)
    draw_points(ax, altitude, temperature, label=tr("stations"))
    draw_points(ax, *summit, "test", tr("Mt Fuji (test)"), markersize=8, zorder=6)


def _tag(ax: Axes, words: str, point: Point, offset: Point) -> None:
    """Write a word or two beside a point, at an offset in typographic points."""
    tag = ax.annotate(words, point, offset, textcoords="offset points", size=9, zorder=7)
    tag.set(ha="center", va="center", bbox={"color": "white", "alpha": 0.8, "pad": 1})
