"""Lesson 4's figures. A curve is given by its values at even steps over the range of the data."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from helpers.bases import PolynomialBasis
from helpers.linear import fit_linear
from helpers.plots import loading
from helpers.plots.common import draw_curve, draw_points, finish, span, stems, thinned
from helpers.plots.style import FIT, MUTED, OTHER, TEST, TRAIN, TRUTH
from helpers.selection import loocv, sweep_degree
from regression_kit.display.drawing import joined, log_errors
from regression_kit.display.text import number, table
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array
from regression_kit.tables import Data

Mask = NDArray[np.bool_]
Named = Sequence[tuple[str, Any]] | Mapping[str, Any]  # things to draw, each with its label

MOST_ROWS = 200  # the lesson refits once for each
TOP_DEGREE = 9
WORST_CONDITION = 1e6  # of Φ. A student's ΦᵀΦ squares it, which leaves about four digits.
BUNDLED = "c0d9b97a"  # a digest of the one y whose source we know. A lab may replace the file.
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
TRAINING_CURVE: dict[str, Any] = {"color": TRAIN, "marker": "o", "markersize": 4}
LOOCV_CURVE: dict[str, Any] = {"color": TEST, "marker": "D", "markersize": 4}


@dataclass(frozen=True, eq=False)
class Scene:
    """The points, in the user's units, and the labels of their axes."""

    x: Array
    y: Array
    x_name: str = "x"
    y_name: str = "y"

    @classmethod
    def in_order(cls, x: Array, y: Array, labels: tuple[str, str], most: int) -> Self:
        """Return at most `most` of the points, sorted by x, with both ends of their range."""
        order = np.argsort(x, kind="stable")
        order = order[np.r_[0, 1 + thinned(len(order) - 2, most - 2), -1]]
        return cls(x[order], y[order], *labels)

    @cached_property
    def t(self) -> Array:
        """x, rescaled to run from 0 to 1."""
        return (self.x - self.x.min()) / np.ptp(self.x)

    def across(self, count: int) -> Array:
        """Return `count` even steps from the smallest x to the largest."""
        return np.linspace(self.x.min(), self.x.max(), count)


def prepare(data: Data) -> tuple[Array, Array, Scene]:
    """Return x, sorted and rescaled to run from 0 to 1, then y, and the Scene for the figures."""
    scene = Scene.in_order(*loading.one_input(data, "polynomial_data.npy", rows=4), MOST_ROWS)
    if len(data.y) > MOST_ROWS:
        print(tr("This lesson uses {used} of the rows, chosen at random.", used=MOST_ROWS))
    return scene.t, scene.y, scene


def degree_range(x: Array) -> tuple[range, int]:
    """Return the degrees that LOOCV can score on x (0 to 1), and the highest that can be fitted."""

    def highest(sets: Array) -> int:
        powers = (2 * sets[..., None] - 1) ** np.arange(min(TOP_DEGREE + 1, sets.shape[1]))
        worst = [np.linalg.cond(powers[..., : M + 1]).max() for M in range(powers.shape[2])]
        return int(np.sum(np.less(worst, WORST_CONDITION))) - 1

    return range(highest(np.array([np.delete(x, i) for i in range(len(x))])) + 1), highest(x[None])


def _polynomial(scene: Scene, degree: int) -> Array:
    """Return the kit's own fit, as a curve."""
    return fit_linear(scene.t, scene.y, PolynomialBasis(degree)).predict(np.linspace(0, 1, 400))


def preview(axes: Sequence[Axes], scene: Scene) -> None:
    """Draw a line, LOOCV's choice and the highest degree, all fitted by the kit."""
    degrees, top = degree_range(scene.t)
    best = sweep_degree(scene.t, scene.y, degrees).best
    titles = tr("A straight line"), tr("LOOCV's choice"), tr("The most flexible curve")
    curves = (_polynomial(scene, degree) for degree in (1, best, top))
    gallery(axes, scene, dict(zip(titles, curves, strict=True)))


def loocv_against_truth(scene: Scene, degrees: Sequence[int]) -> None:
    """Print each degree's LOOCV error, the end points' share of it, and the error on new points."""
    known = hashlib.sha256(scene.y.tobytes()).hexdigest().startswith(BUNDLED)
    truth, rows = np.sin(2 * np.pi * np.linspace(0, 1, 400)), []
    for M in degrees:
        squares = loocv(scene.t, scene.y, PolynomialBasis(M)).residuals ** 2
        share = squares[[0, -1]].sum() / (squares.sum() or 1)
        true = number(0.3**2 + np.mean((_polynomial(scene, M) - truth) ** 2), decimals=2)
        rows.append([M, number(squares.mean()), f"{share:.0%}", true if known else tr("unknown")])
    table(["M", tr("LOOCV error"), tr("share from the two ends"), tr("true error")], rows)


def shades(count: int) -> Array:
    """Return a colour for each of `count` basis functions, from the first to the last."""
    return colormaps["viridis"](np.linspace(0.05, 0.85, count))


def frame_data(ax: Axes, scene: Scene, margin: float = 0.3) -> None:
    """Fix the limits on the data, so that a wild fit leaves the frame."""
    ax.set(xlim=span(scene.x, 0.04), ylim=span(scene.y, margin))
    ax.locator_params(axis="x", nbins=5)


def fits(ax: Axes, scene: Scene, curves: Named, title: str) -> None:
    """Draw the points and up to two curves. The label "" gives no legend."""
    curves = dict(curves)
    draw_points(ax, scene.x, scene.y, label=tr("data") if any(curves) else None)
    for (label, curve), colour in zip(curves.items(), (FIT, OTHER), strict=False):
        layer = 4 if colour == FIT else 3.5
        draw_curve(ax, scene.across(len(curve)), curve, label or None, color=colour, zorder=layer)
    frame_data(ax, scene)
    finish(ax, title, scene.x_name, scene.y_name)


def gallery(axes: Sequence[Axes], scene: Scene, curves: Named) -> None:
    """Draw one fit in each panel, with its label as the title."""
    for ax, (title, curve) in zip(axes, dict(curves).items(), strict=False):
        fits(ax, scene, {"": curve}, title)
        ax.label_outer()
    for ax in axes[len(curves) :]:
        ax.set_visible(False)


def basis_functions(ax: Axes, scene: Scene, Phi: ArrayLike, title: str) -> None:
    """Draw each column of Φ as a curve: the ones dashed, the others from purple to green."""
    Phi = np.asarray(Phi)
    x = scene.across(len(Phi))
    ax.plot(x, Phi[:, 0], "--", color=MUTED, linewidth=1.5, label="φ₀")
    for j, colour in enumerate(shades(Phi.shape[1] - 1), 1):
        ax.plot(x, Phi[:, j], color=colour, label=f"φ{j}".translate(SUBSCRIPTS))
    ax.locator_params(axis="x", nbins=5)
    finish(ax, title, scene.x_name, tr("value of the basis function"), legend_columns=6)


def stacked_functions(ax: Axes, t: Array, Phi: Array, title: str) -> None:
    """Draw each column of Φ but the ones on a line of its own, scaled to the same height."""
    rows = np.arange(1, Phi.shape[1])
    for j, colour in zip(rows, shades(len(rows)), strict=True):
        curve = 0.42 * Phi[:, j] / np.abs(Phi[:, j]).max() - j
        ax.fill_between(t, -j, curve, color=colour, alpha=0.18, linewidth=0)
        ax.plot(t, curve, color=colour, linewidth=1.5)
    ax.set_yticks(-rows, [f"φ{j}".translate(SUBSCRIPTS) for j in rows])
    finish(ax, title, tr("time t"), tr("basis function"))


def weight_table(fitted: Sequence[Array]) -> str:
    """Return a table with a column for each polynomial's weights, to three significant digits."""
    lines = ["  " + "".join(f"{f'M = {len(w) - 1}':>12}" for w in fitted)]
    for j in range(max(map(len, fitted))):
        cells = (number(float(f"{w[j]:.3g}")) if j < len(w) else "" for w in fitted)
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
        finish(ax, tr("without point {point}", point=i + 1), scene.x_name, scene.y_name)
        ax.label_outer()
    for ax in axes[len(curves) :]:
        ax.set_visible(False)


def error_curves(
    ax: Axes, settings: ArrayLike, train: ArrayLike, loocv: ArrayLike, chosen: float, name: str
) -> None:
    """Draw both errors against a setting called `name`, and ring the LOOCV error at `chosen`."""
    settings, train, loocv = np.asarray(settings), np.asarray(train), np.asarray(loocv)
    ax.plot(settings, train, label=tr("training error"), **TRAINING_CURVE)
    ax.plot(settings, loocv, label=tr("LOOCV error"), **LOOCV_CURVE)
    here = settings == chosen
    ring: dict[str, Any] = {"markersize": 13, "markerfacecolor": "none", "markeredgewidth": 1.5}
    ax.plot(settings[here], loocv[here], "o", color="black", label=tr("chosen"), **ring)
    both = np.r_[train, loocv]
    drawn = np.log(both[np.isfinite(both) & (both > 0)])
    log_errors(ax, *np.exp(span(drawn if len(drawn) else 0.0)))
    if settings.dtype.kind == "f":
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")  # as the widget's slider writes them
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    title = tr("LOOCV chooses {name} = {value:g}", name=name, value=chosen)
    finish(ax, title, name, tr("mean squared error"))


def winners(ax: Axes, degrees: ArrayLike, chosen: Named) -> None:
    """Draw how often each degree was chosen, for two kinds of data set."""
    degrees = np.asarray(degrees)
    for (label, picks), shift, colour in zip(
        dict(chosen).items(), (-0.2, 0.2), (TRAIN, OTHER), strict=True
    ):
        shares = 100 * np.mean(np.equal.outer(degrees, picks), axis=1)
        ax.bar(degrees + shift, shares, 0.38, color=colour, label=label)
    ax.set_xticks(degrees)
    ax.grid(axis="x", visible=False)
    title = tr("One true curve, new noise each time")
    finish(ax, title, tr("degree chosen"), tr("share of data sets (%)"))


def many_fits(ax: Axes, x: Array, truth: Array, fitted: Array, title: str) -> None:
    """Draw the true curve, the first 20 columns of `fitted`, and the mean of all its columns."""
    draw_curve(ax, *joined(x, fitted[:, :20]), tr("fits"), linewidth=0.6, alpha=0.5)
    draw_curve(ax, x, truth, tr("truth"), color=TRUTH, linewidth=3)
    draw_curve(ax, x, fitted.mean(axis=1), tr("mean fit"), color="black", linestyle="--")
    ax.set(xlim=span(x, 0.04), ylim=span(truth, 0.6))
    finish(ax, title, "x", "y")


def approximation(ax: Axes, t: Array, signal: Array, fitted: Array, title: str) -> None:
    """Draw a clean signal and an approximation to it."""
    ax.plot(t, signal, color=TRUTH, linewidth=4, alpha=0.45, label=tr("signal"))
    ax.plot(t, fitted, color=FIT, linewidth=1.4, label=tr("fit"))
    last_row = (place := ax.get_subplotspec()) is None or place.is_last_row()
    finish(ax, title, tr("time t") * last_row, tr("value"), legend_columns=2 * last_row)


def draw_band(ax: Axes, x: Array, middle: Array, half: Array | float, label: str) -> None:
    ax.fill_between(x, middle - half, middle + half, color=FIT, alpha=0.17, lw=0, label=label)


def band(ax: Axes, scene: Scene, used: Mask, mean: Array, sd: Array, title: str) -> None:
    """Draw a predictive mean ± 2 sd. `used` is true for the points that it was fitted on."""
    x = scene.across(len(mean))
    draw_points(ax, scene.x[used], scene.y[used], label=tr("used"))
    if not used.all():
        draw_points(ax, scene.x[~used], scene.y[~used], "test", label=tr("hidden"))
    draw_curve(ax, x, mean, tr("mean"))
    draw_band(ax, x, mean, 2 * sd, tr("± 2 sd"))
    frame_data(ax, scene, margin=0.5)
    finish(ax, title, scene.x_name, scene.y_name, legend_columns=4)


def forecast(ax: Axes, year: Array, co2: Array, past: Mask, fitted: Array) -> None:
    """Draw the CO₂ record, split into the `past` and the test years, and the model."""
    dots: dict[str, Any] = {"markersize": 2.5, "markeredgewidth": 0, "alpha": 0.8}
    draw_points(ax, year[past], co2[past], label=tr("training"), **dots)
    draw_points(ax, year[~past], co2[~past], "test", label=tr("test"), **dots)
    draw_curve(ax, year, fitted, tr("trend + seasons"), linewidth=0.8)
    ax.set_ylim(span(np.r_[co2, fitted], 0.04))
    drift = np.mean(fitted[~past] - co2[~past])
    title = tr("Forecast − record: {drift:+.1f} ppm on average", drift=drift)
    finish(ax, title, tr("year"), tr("CO₂ (ppm)"))


def seasons(ax: Axes, year: Array, detrended: Array, cycle: Array) -> None:
    """Fold the years on to one: what the trend leaves, and the Fourier terms' sum."""
    month = 12 * (year % 1)
    order = np.argsort(month)
    draw_points(ax, month, detrended, label=tr("training − trend"), alpha=0.3)
    draw_curve(ax, month[order], cycle[order], tr("Fourier terms"))
    ax.set_xticks([0, 3, 6, 9, 12], [tr("Jan"), tr("Apr"), tr("Jul"), tr("Oct"), tr("Jan")])
    title = tr("Each year swings by {swing:.1f} ppm", swing=np.ptp(cycle))
    finish(ax, title, tr("time of year"), tr("CO₂ above the trend (ppm)"))
