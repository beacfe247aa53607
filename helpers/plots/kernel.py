"""Lesson 5's figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter

from helpers.plots.common import draw_curve, draw_points, finish, span
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from helpers.selection import KernelSweep
from regression_kit.solvers.inputs import Array

SHADES = "Purples"  # of a kernel matrix
Labels = tuple[str, str]


def spread_out(x: Array, count: int) -> np.ndarray:
    """Return the positions of up to `count` points that are evenly spread over the range of x.

    A place with no point near it is skipped, so no two are closer than a third of a step.
    """
    places, step = np.linspace(x.min(), x.max(), count, retstep=True)
    nearest = np.abs(x - places[:, None]).argmin(axis=1)
    return nearest[np.abs(x[nearest] - places) <= step / 3]


def joined(x: Array, curves: Array) -> tuple[Array, Array]:
    """Return the columns of `curves` as one line, with a NaN between each and the next."""
    breaks = np.full((1, curves.shape[1]), np.nan)
    return np.tile(np.r_[x, np.nan], curves.shape[1]), np.vstack([curves, breaks]).T.ravel()


def draw_bumps(ax: Axes, x: Array, bumps: Array, alpha: Array) -> tuple[Line2D, Line2D]:
    """Draw the columns of `bumps`: one line for those with a positive α, one for the rest."""
    up, down = (
        ax.plot(*joined(x, bumps[:, side]), color=colour, linewidth=0.9, label=label)[0]
        for side, colour, label in ((alpha >= 0, OTHER, "αᵢ > 0"), (alpha < 0, MUTED, "αᵢ < 0"))
    )
    return up, down


def bumps(ax: Axes, x: Array, heights: Array, alpha: Array, labels: Labels) -> None:
    """Draw a fit's terms αᵢk(x, xᵢ), which are the columns of `heights`."""
    for line in draw_bumps(ax, x, heights, alpha):
        line.set(alpha=0.7, linewidth=0.7)
    finish(ax, "Put a bump on every training point…", labels[0], "height, αᵢk(x, xᵢ)")


def fits(
    ax: Axes,
    points: tuple[Array, Array],
    grid: Array,
    curves: Mapping[str, Array],
    title: str,
    labels: Labels,
    test: tuple[Array, Array] | None = None,
    margin: float = 0.15,
) -> None:
    """Draw training points and up to two named curves. The points set the frame."""
    draw_points(ax, *points, label="training")
    if test:
        draw_points(ax, *test, "test", "test")
    looks: list[dict[str, Any]] = [{"color": FIT}, {"color": OTHER, "linestyle": "--"}]
    for (name, curve), look in zip(curves.items(), looks, strict=False):
        draw_curve(ax, grid, curve, name, **look)
    ax.set_ylim(span(np.r_[points[1], test[1] if test else []], margin))
    ax.locator_params("x", nbins=6)
    finish(ax, title, *labels, legend_columns=4)


def interpolant(
    ax: Axes,
    points: tuple[Array, Array],
    grid: Array,
    curve: Array,
    y: Array,
    title: str,
    labels: Labels,
) -> None:
    """Draw α = K⁻¹y on some points, in a frame over twice as high as all of y."""
    draw_points(ax, *points, label="training", zorder=5)
    draw_curve(ax, grid, curve, "α = K⁻¹y", linewidth=1.3)
    ax.set_ylim(span(y, 0.7))
    ax.locator_params("x", nbins=4)
    finish(ax, title, *labels)
    ax.label_outer()


def gallery(axes: Sequence[Axes], x: Array, matrices: Mapping[str, Array]) -> None:
    """Draw each kernel matrix on the points x, and above it the row for one x′."""
    row, count = len(x) // 3, len(matrices)
    for top, bottom, (name, K) in zip(axes[:count], axes[count:], matrices.items(), strict=True):
        top.axvline(x[row], color=TEST, linestyle=":", linewidth=1.5)
        top.plot(x, K[row], color=OTHER)
        top.set(xlim=(x[0], x[-1]), ylim=span(np.r_[0, K[row]]))
        finish(top, name, "x", f"k(x, {x[row]:.2f})" if top is axes[0] else "")
        bottom.imshow(K, cmap=SHADES, extent=(x[0], x[-1], x[-1], x[0]), aspect="auto")
        bottom.axhline(x[row], color=TEST, linestyle=":", linewidth=1.5)
        bottom.grid(False)
        finish(bottom, "K: darker is larger", "x", "x′" if top is axes[0] else "")
        for ticks in top.set_xticks, bottom.set_xticks, bottom.set_yticks:
            ticks(np.linspace(x[0], x[-1], 3))


def overlap(ax: Axes, r: Array, first: Array, second: Array) -> None:
    """Draw the features of two inputs against r, and shade their product."""
    ax.plot(r, first, color=TRAIN, label="features of a")
    ax.plot(r, second, color=TRUTH, linestyle="--", label="features of b")
    ax.fill_between(r, first * second, color=OTHER, alpha=0.45, linewidth=0, label="their product")
    finish(ax, "The shaded area is k(a, b)", "r: one feature for every real number", "φᵣ")


def spectrum(ax: Axes, eigenvalues: Array, rank: int, lam: float) -> None:
    """Draw the sizes of K's eigenvalues, largest first, and those of K + λI."""
    values = np.sort(eigenvalues)[::-1]
    place, sizes = np.arange(1, len(values) + 1), np.maximum(np.abs(values), 1e-19)
    dots: dict[str, Any] = {"marker": "o", "markersize": 3.5, "linestyle": "none"}
    ax.semilogy(place[:rank], sizes[:rank], color=TRAIN, label="K", **dots)
    if rank < len(values):
        ax.semilogy(place[rank:], sizes[rank:], color=MUTED, label="K, lost in rounding", **dots)
    ax.semilogy(place, np.abs(values + lam), color=FIT, label=f"K + {lam:g} I", zorder=1)
    title = f"{rank} of K's {len(values)} eigenvalues stand clear of rounding error"
    finish(ax, title, "place, from the highest eigenvalue to the lowest", "absolute value")


def heat_map(ax: Axes, sweep: KernelSweep) -> None:
    """Draw the LOOCV error for each σ and λ, both evenly spaced in the logarithm."""
    errors = sweep.loocv_error
    low = max(errors.min(), np.finfo(float).tiny)
    high = max(min(errors.max(), 4 * low), 1.1 * low)  # a few wild cells would hide the valley
    mesh = ax.pcolormesh(
        _edges(sweep.sigmas),
        _edges(sweep.ridges),
        np.clip(errors.T, low, high),
        norm=LogNorm(low, high),
        cmap="viridis_r",
    )
    bar = ax.figure.colorbar(mesh, ax=ax, label="LOOCV error", extend="max", format="%.3g")
    bar.set_ticks(np.geomspace(low, high, 5).tolist())
    bar.minorticks_off()
    ax.plot(*sweep.best, "*", color=FIT, markersize=16, markeredgecolor="white")
    ax.set(xscale="log", yscale="log")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_formatter(NullFormatter())
    ax.grid(False)
    title = "LOOCV is lowest at the star: σ = {:.2g}, λ = {:.2g}".format(*sweep.best)
    finish(ax, title, "width σ, as a share of the range of x", "ridge λ")


def _edges(centres: Array) -> Array:
    half_step = np.sqrt(centres[1] / centres[0])
    return np.r_[centres / half_step, centres[-1] * half_step]


def against_observed(
    axes: Sequence[Axes], y: Array, predictions: Mapping[str, Array], name: str
) -> None:
    """Draw each model's test predictions against y, in the same frame. The keys are titles."""
    limits = span(np.concatenate([y, *predictions.values()]))
    for ax, (title, y_hat) in zip(axes, predictions.items(), strict=True):
        ax.plot(limits, limits, color=MUTED, linewidth=1, label="a perfect prediction")
        draw_points(ax, y, y_hat, "test", "test")
        ax.set(xlim=limits, ylim=limits)
        finish(ax, title, f"observed {name}", f"predicted {name}")


def band(
    ax: Axes, points: tuple[Array, Array], grid: Array, mean: Array, sd: Array, labels: Labels
) -> None:
    """Draw a Gaussian process's mean, and two standard deviations either side of it."""
    low, high = mean - 2 * sd, mean + 2 * sd
    ax.fill_between(grid, low, high, color=FIT, alpha=0.18, linewidth=0, label="± 2 s.d.")
    title = "The band opens where the data end"
    fits(ax, points, grid, {"mean": mean}, title, labels, margin=0.7)


def tube(
    ax: Axes,
    points: tuple[Array, Array],
    grid: Array,
    curve: Array,
    epsilon: float,
    support: np.ndarray,
    labels: Labels,
) -> None:
    """Draw a support vector fit with its tube, and ring the points at the positions `support`."""
    x, y = points
    low, high = curve - epsilon, curve + epsilon
    ax.fill_between(grid, low, high, color=FIT, alpha=0.18, linewidth=0, label="± ε")
    ring = {"markerfacecolor": "none", "markeredgecolor": "black", "markeredgewidth": 0.9}
    draw_points(ax, x[support], y[support], "train", "support vector", markersize=9, **ring)
    title = f"Only the {len(support)} ringed points of {len(x)} have an α other than 0"
    fits(ax, points, grid, {"fit": curve}, title, labels)
