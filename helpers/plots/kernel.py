"""Lesson 5's figures."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter

from helpers.dual import fit_kernel
from helpers.kernels import GaussianKernel
from helpers.plots.common import draw_curve, draw_points, finish, span
from helpers.plots.polynomial import Named, draw_band
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from helpers.scaling import unit_range
from helpers.selection import KernelSweep
from regression_kit.display.drawing import joined, log_edges
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array

SHADES = "Purples"  # of a kernel matrix
Labels = tuple[str, str]
Points = tuple[Array, Array]


def spread_out(x: Array, count: int) -> np.ndarray:
    """Return the positions of up to `count` points that are evenly spread over the range of x.

    A place with no point near it is skipped, so no two are closer than a third of a step.
    """
    places, step = np.linspace(x.min(), x.max(), count, retstep=True)
    nearest = np.abs(x - places[:, None]).argmin(axis=1)
    return nearest[np.abs(x[nearest] - places) <= step / 3]


def draw_bumps(ax: Axes, x: Array, bumps: Array, alpha: Array) -> tuple[Line2D, Line2D]:
    """Draw the columns of `bumps`: one line for those with a positive α, one for the rest."""
    (up,) = ax.plot(*joined(x, bumps[:, alpha >= 0]), "-", c=OTHER, lw=0.9, label="α > 0")
    (down,) = ax.plot(*joined(x, bumps[:, alpha < 0]), "--", c="#333333", lw=0.7, label="α < 0")
    return up, down


def bumps(ax: Axes, x: Array, heights: Array, alpha: Array, labels: Labels) -> None:
    """Draw a fit's terms αᵢk(x, xᵢ), which are the columns of `heights`."""
    draw_bumps(ax, x, heights, alpha)
    finish(ax, tr("One bump on each training point"), labels[0], tr("height, αᵢk(x, xᵢ)"))


def preview(axes: Sequence[Axes], points: Points, grid: Array, labels: Labels) -> None:
    """Draw the bumps of the kit's own fit, and their sum."""
    scale = unit_range(points[0])
    fit = fit_kernel(scale(points[0]), points[1], GaussianKernel(0.05), ridge=0.5)
    bumps(axes[0], grid, fit.alpha * fit.kernel(scale(grid), fit.X_train), fit.alpha, labels)
    total = {tr("a constant + all the bumps"): fit.predict(scale(grid))}
    fits(axes[1], points, grid, total, tr("The bumps add up to a fit"), labels)


def fits(
    ax: Axes,
    points: Points,
    grid: Array,
    curves: Named,
    title: str,
    labels: Labels,
    test: Points | None = None,
    margin: float = 0.15,
) -> None:
    """Draw training points and up to two named curves. The points set the frame."""
    draw_points(ax, *points, label=tr("training"))
    if test:
        draw_points(ax, *test, "test", tr("test"))
    looks: list[dict[str, Any]] = [{"color": FIT}, {"color": OTHER, "linestyle": "--"}]
    for (name, curve), look in zip(dict(curves).items(), looks, strict=False):
        draw_curve(ax, grid, curve, name, **look)
    ax.set_ylim(span(np.r_[points[1], test[1] if test else []], margin))
    ax.locator_params("x", nbins=6)
    finish(ax, title, *labels, legend_columns=4)


def interpolant(
    ax: Axes, points: Points, grid: Array, curve: Array, y: Array, title: str, labels: Labels
) -> None:
    """Draw α = K⁻¹y on some points, in a frame over twice as high as all of y."""
    draw_points(ax, *points, label=tr("training"), zorder=5)
    draw_curve(ax, grid, curve, "α = K⁻¹y", linewidth=1.3)
    ax.set_ylim(span(y, 0.7))
    ax.locator_params("x", nbins=4)
    finish(ax, title, *labels)
    ax.label_outer()


def exact_fits(axes: Sequence[Axes], points: Points, grid: Array, labels: Labels) -> None:
    """Draw α = K⁻¹y, with σ = 0.1, on a few of the points, on more and on all. Print each title."""
    (x, y), scale, kernel = points, unit_range(points[0]), GaussianKernel(0.1)
    subsets = spread_out(x, 7), spread_out(x, 27), np.arange(len(x))
    for ax, rows in zip(axes, subsets, strict=True):
        t = scale(x[rows])
        # rcond=0 inverts K whatever state it is in, where a careful solver would refuse.
        alpha = np.linalg.pinv(kernel(t, t), rcond=0, hermitian=True) @ y[rows]
        if np.abs(y[rows] - kernel(t, t) @ alpha).max() < 0.02 * y.std():
            title = tr("{count} points: the curve hits them all", count=len(t))
        else:
            title = tr("{count} points: the curve misses", count=len(t))
        interpolant(ax, (x[rows], y[rows]), grid, kernel(scale(grid), t) @ alpha, y, title, labels)
        print(title)


def gallery(axes: Sequence[Axes], x: Array, matrices: Named) -> None:
    """Draw each kernel matrix on the points x, and above it the row for one x′."""
    row, count, matrices = len(x) // 3, len(matrices), dict(matrices)
    for top, bottom, (name, K) in zip(axes[:count], axes[count:], matrices.items(), strict=True):
        top.axvline(x[row], color=TEST, linestyle=":", linewidth=1.5)
        top.plot(x, K[row], color=OTHER)
        top.set(xlim=(x[0], x[-1]), ylim=span(np.r_[0, K[row]]))
        finish(top, name, "x", f"k(x, {x[row]:.2f})" if top is axes[0] else "")
        bottom.imshow(K, cmap=SHADES, extent=(x[0], x[-1], x[-1], x[0]), aspect="auto")
        bottom.axhline(x[row], color=TEST, linestyle=":", linewidth=1.5)
        bottom.grid(False)
        finish(bottom, tr("K: darker is larger"), "x", "x′" if top is axes[0] else "")
        for ticks in top.set_xticks, bottom.set_xticks, bottom.set_yticks:
            ticks(np.linspace(x[0], x[-1], 3))


def overlap(ax: Axes, r: Array, first: Array, second: Array) -> None:
    """Draw the features of two inputs against r, and shade their product."""
    ax.plot(r, first, color=TRAIN, label=tr("features of a"))
    ax.plot(r, second, color=TRUTH, linestyle="--", label=tr("features of b"))
    ax.fill_between(r, first * second, color=OTHER, alpha=0.45, lw=0, label=tr("their product"))
    finish(ax, tr("The shaded area is k(a, b)"), tr("centre r"), "φᵣ")


def spectrum(ax: Axes, eigenvalues: Array, rank: int, lam: float) -> None:
    """Draw the sizes of K's eigenvalues, largest first, and those of K + λI."""
    values = np.sort(eigenvalues)[::-1]
    place, sizes = np.arange(1, len(values) + 1), np.maximum(np.abs(values), 1e-19)
    dots: dict[str, Any] = {"marker": "o", "markersize": 3.5, "linestyle": "none"}
    ax.semilogy(place[:rank], sizes[:rank], color=TRAIN, label="K", **dots)
    if rank < len(values):
        ax.semilogy(place[rank:], sizes[rank:], c=MUTED, label=tr("K, lost in rounding"), **dots)
    ax.semilogy(place, np.abs(values + lam), color=FIT, label=f"K + {lam:g} I", zorder=1)
    title = tr("K has numerical rank {rank} of {count}", rank=rank, count=len(values))
    finish(ax, title, tr("eigenvalues, from highest to lowest"), tr("absolute value"))


def heat_map(ax: Axes, sweep: KernelSweep) -> None:
    """Draw the LOOCV error for each σ and λ, both evenly spaced in the logarithm."""
    errors = sweep.loocv_error
    low = max(errors.min(), np.finfo(float).tiny)
    high = max(min(errors.max(), 4 * low), 1.1 * low)  # a few wild cells would hide the valley
    edges = log_edges(sweep.sigmas), log_edges(sweep.ridges)
    shown = np.clip(errors.T, low, high)
    mesh = ax.pcolormesh(*edges, shown, norm=LogNorm(low, high), cmap="viridis_r")
    bar = ax.figure.colorbar(mesh, ax=ax, label=tr("LOOCV error"), extend="max", format="%.3g")
    bar.set_ticks(np.geomspace(low, high, 5).tolist())
    bar.minorticks_off()
    ax.plot(*sweep.best, "*", color=FIT, markersize=16, markeredgecolor="white")
    ax.set(xscale="log", yscale="log")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_formatter(NullFormatter())
    ax.grid(False)
    sigma, lam = sweep.best
    title = tr("LOOCV is lowest at the star: σ = {sigma:.2g}, λ = {lam:.2g}", sigma=sigma, lam=lam)
    finish(ax, title, tr("width σ, as a share of the range of x"), tr("ridge λ"))


def against_observed(axes: Sequence[Axes], y: Array, predictions: Named, name: str) -> None:
    """Draw each model's test predictions against y, in the same frame. Labels are titles."""
    limits = span(np.concatenate([y, *dict(predictions).values()]))
    for ax, (title, y_hat) in zip(axes, dict(predictions).items(), strict=True):
        ax.plot(limits, limits, color=MUTED, linewidth=1, label=tr("a perfect prediction"))
        draw_points(ax, y, y_hat, "test", tr("test"))
        ax.set(xlim=limits, ylim=limits)
        finish(ax, title, tr("observed {name}", name=name), tr("predicted {name}", name=name))


def band(ax: Axes, points: Points, grid: Array, mean: Array, sd: Array, labels: Labels) -> None:
    """Draw a Gaussian process's mean, and two standard deviations either side of it."""
    draw_band(ax, grid, mean, 2 * sd, tr("± 2 sd"))
    fits(ax, points, grid, {tr("mean"): mean}, tr("A Gaussian process"), labels, margin=0.7)


def tube(
    ax: Axes,
    points: Points,
    grid: Array,
    curve: Array,
    epsilon: float,
    support: np.ndarray,
    labels: Labels,
) -> None:
    """Draw a support vector fit with its tube, and ring the points at the positions `support`."""
    x, y = points
    draw_band(ax, grid, curve, epsilon, "± ε")
    ax.plot(x[support], y[support], "ko", ms=9, mfc="none", mew=0.9, label=tr("support vector"))
    title = tr("Points whose α is not 0: {used} of {count}", used=len(support), count=len(x))
    fits(ax, points, grid, {tr("fit"): curve}, title, labels)
