"""Pick a basis, its size and λ: see the fit, the terms that add up to it, and both errors."""

from collections.abc import Callable
from itertools import product

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.bases import Basis, FourierBasis, GaussianBasis, HaarBasis, PolynomialBasis
from helpers.explorers.frame import RIDGES, Explorer, new_figure, ridge_slider
from helpers.explorers.one_input import MARK, Sample, sample_of
from helpers.linear import fit_linear
from helpers.plots.common import span, stems
from helpers.plots.polynomial import LOOCV_CURVE, TRAINING_CURVE, shades
from helpers.plots.style import FIT, MUTED, TEST, TRAIN
from helpers.selection import loocv
from regression_kit.display.drawing import log_errors, support
from regression_kit.display.text import number
from regression_kit.language import as_prose, later, tr, tr_count
from regression_kit.solvers.inputs import Array, UnsolvableError

SIZES = np.arange(16)  # the slider's values
MOST_FUNCTIONS = 64
MOST_POINTS = 2500
FEW_POINTS = 60  # up to here residuals are drawn, and all error curves are made in advance
ROUNDING = 1e-20  # an error below this share of y's variance is zero

_SMOOTH = np.linspace(0, 1, 241)
# A point just inside each end of the finest steps keeps their edges upright.
_STEPS = (np.arange(MOST_FUNCTIONS)[:, None] + [1e-4, 1 - 1e-4]).ravel() / MOST_FUNCTIONS
# Each kind of basis, its name, and what its size is called.
FAMILIES: dict[str, tuple[Callable[[int], Basis], str, str]] = {
    "Polynomial": (PolynomialBasis, later("Polynomial"), later("degree")),
    "Gaussian": (GaussianBasis, later("Gaussian"), later("count")),
    "Fourier": (FourierBasis, later("Fourier"), later("harmonics")),
    "Haar": (HaarBasis, later("Haar"), later("levels")),
}


class Models:
    """The models that one widget can show, and their errors, each worked out once."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._bases = {
            name: [make(int(size)).placed(sample.t) for size in SIZES]
            for name, (make, _, _) in FAMILIES.items()
        }
        self._errors: dict[tuple[str, float], Array] = {}
        for name, ridge in product(FAMILIES, RIDGES if len(sample.t) <= FEW_POINTS else [0.0]):
            self.errors(name, ridge)

    def errors(self, name: str, ridge: float) -> Array:
        """Return the training and LOOCV errors, (2, sizes): NaN where there is no fit."""
        if (name, ridge) not in self._errors:
            table = self._errors[name, ridge] = np.full((2, len(SIZES)), np.nan)
            for size, basis in enumerate(self._bases[name]):
                if basis.size > MOST_FUNCTIONS:
                    break
                try:
                    result = loocv(self.sample.t, self.sample.y, basis, ridge)
                except UnsolvableError:
                    continue
                table[:, size] = result.train_error, result.loocv_error
            table[table < ROUNDING * self.sample.variance] = 0.0
        return self._errors[name, ridge]

    def basis(self, name: str, size: int, ridge: float) -> Basis:
        """Return the placed basis, or raise the reason why it cannot be fitted."""
        basis, N = self._bases[name][size], len(self.sample.t)
        possible = ~np.isnan(self.errors(name, ridge)[0])
        if possible[size]:
            return basis
        if basis.size > MOST_FUNCTIONS:
            reason = later("{size:,} functions are too many. Lower the {slider} to {lower}.")
        else:
            reason = later(
                "{size} weights cannot be found from these {count} points. "
                "Lower the {slider} to {lower}, or raise the ridge λ."
            )
        slider, lower = tr(FAMILIES[name][2]), SIZES[:size][possible[:size]].max()
        raise UnsolvableError(tr(reason, size=basis.size, count=N, slider=slider, lower=lower))

    def error_limits(self) -> tuple[float, float]:
        """Return limits that hold the useful part of every basis's curves at λ = 0."""
        train, left_out = np.hstack([self.errors(name, 0.0) for name in FAMILIES])
        variance = self.sample.variance
        low = np.clip(train[train > 0].min(initial=variance), 1e-3 * variance, variance)
        high = min(left_out[np.isfinite(left_out)].max(initial=variance), 500 * variance)
        limits = np.exp(span(np.log([low, high]), 0.1))
        return limits[0], limits[1]


class TermsPanel:
    """Each wⱼφⱼ and their sum. The terms' sizes vary a millionfold, so they are scaled to fit."""

    def __init__(self, ax: Axes, sample: Sample) -> None:
        ax.axhline(0, color=MUTED, linewidth=0.8)
        ax.set(xlim=span(sample.x, 0.04), ylim=(-1.08, 1.08), yticks=[-1, 0, 1])
        ax.set(title=tr("The terms that add up to it"), xlabel=sample.x_name)
        ax.set_ylabel(tr("weight × function (largest = 1)"))
        ax.locator_params(axis="x", nbins=4)
        self.areas = PolyCollection([], alpha=0.13, linewidths=0, antialiaseds=False, zorder=2)
        self.lines = LineCollection([], linewidths=1.4, zorder=3)
        for collection in (self.areas, self.lines):
            ax.add_collection(collection, autolim=False)
        ax.plot([], [], color=shades(3)[1], linewidth=1.4, label=tr("one term"))
        (self.total,) = ax.plot([], [], color=FIT, linewidth=2.4, zorder=4)
        self.moving = [self.areas, self.lines, self.total]

    def show(self, x: Array, terms: Array, total: Array, floor: float) -> None:
        """`terms` is (functions, len(x)). Heights below `floor` are rounding errors."""
        height = max(np.abs(terms).max(initial=0), np.abs(total).max(), floor)
        outlines = np.zeros((len(terms), len(x) + 2, 2))
        outlines[..., 0], outlines[:, 1:-1, 1] = np.r_[x[0], x, x[-1]], terms / height
        # A term that is under a pixel high costs as much to draw as any other.
        seen = np.abs(terms).max(axis=1, initial=0) > 0.005 * height
        outlines, colours = outlines[seen], shades(len(terms))[seen]
        self.areas.set(verts=outlines, facecolor=colours)
        self.lines.set(segments=[support(line[1:-1]) for line in outlines], color=colours)
        self.total.set_data(x, total / height)


class ErrorPanel:
    """Both errors against the size of the basis, with the present size marked."""

    def __init__(self, ax: Axes, limits: tuple[float, float]) -> None:
        self.limits = limits
        ax.set(xlim=(-0.7, SIZES[-1] + 0.7), xticks=SIZES[::3])
        ax.set_title(tr("Which size predicts best?"))
        ax.set(xlabel=tr("size of the basis (the slider)"), ylabel=tr("mean squared error"))
        log_errors(ax, *limits)
        self.choice = ax.axvline(0, color="#333333", linewidth=1, linestyle=(0, (3, 2)), zorder=2)
        self.curves = [
            ax.plot([], [], label=tr("training error"), lw=1.8, zorder=3, **TRAINING_CURVE)[0],
            ax.plot([], [], label=tr("LOOCV error"), lw=1.8, zorder=3, **LOOCV_CURVE)[0],
        ]
        self.marks = [
            ax.plot([], [], marker, color=colour, **MARK)[0]
            for marker, colour in (("o", TRAIN), ("D", TEST))
        ]
        self.undefined = Line2D([], [], color=MUTED, marker="x", ms=4.5, linestyle="none")
        self.undefined.set(transform=ax.get_xaxis_transform(), label=tr("no LOOCV error"))
        ax.add_line(self.undefined)
        self.moving = [self.choice, *self.curves, *self.marks, self.undefined]

    def show(self, errors: Array, size: int) -> None:
        self.choice.set_xdata([size, size])
        for curve, mark, values in zip(self.curves, self.marks, errors, strict=True):
            values = np.where(np.isinf(values), np.nan, np.maximum(values, self.limits[0] / 1e3))
            curve.set_data(SIZES, values)
            mark.set_data([size], [np.clip(values[size], *self.limits)])
        missing = SIZES[~np.isfinite(errors[1])]
        self.undefined.set_data(missing, np.full(len(missing), 0.975))


def _summary(errors: Array, size: int, slider: str, weights: Array) -> str:
    train, left_out = errors[:, size]
    parts = [tr_count("{count} weight.", "{count} weights.", len(weights))]
    if len(weights) > 1:
        parts.append(tr("The largest after w₀ is {size}.", size=number(abs(weights[1:]).max())))
    parts.append(tr("Training error {error}.", error=number(train)))
    if not train:
        parts.append(tr("The fit passes through every point."))
    if np.isinf(left_out):
        parts.append(tr("LOOCV is undefined: without one point, the rest cannot fix every weight."))
    else:
        parts.append(tr("LOOCV error {error}.", error=number(left_out)))
    best = tr("LOOCV is lowest at {slider} = {size}.", slider=slider, size=np.nanargmin(errors[1]))
    return as_prose([*parts, best])


def explore_basis(x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y") -> Explorer:
    """Return the widget for x and y, both (N,). Its controls are "basis", "degree" and "ridge".

    "degree" is the size of any basis: its degree, count, harmonics or levels.
    """
    sample = sample_of(x, y, x_name, y_name, MOST_POINTS)
    models = Models(sample)
    with new_figure(3, width_ratios=(1.15, 1, 1)) as (figure, axes):
        sample.draw(axes[0], tr("The fit"))
        (residuals,) = axes[0].plot([], [], color=MUTED, linewidth=1, zorder=2)
        (fitted,) = axes[0].plot([], [], color=FIT, linewidth=2.4, zorder=4, label=tr("fit"))
        terms_panel = TermsPanel(axes[1], sample)
        error_panel = ErrorPanel(axes[2], models.error_limits())
        figure.legend(loc="outside lower center", ncols=6, columnspacing=1.8, handletextpad=0.5)
    start = min(3, len(np.unique(sample.t)) - 1)
    names = [(tr(name), key) for key, (_, name, _) in FAMILIES.items()]
    controls = {
        "basis": widgets.Dropdown(options=names, description=tr("basis"), layout={"width": "13em"}),
        "degree": widgets.IntSlider(start, min=0, max=int(SIZES[-1])),
        "ridge": ridge_slider(),
    }

    def update(basis: str, degree: int, ridge: float) -> str:
        controls["degree"].description = tr(FAMILIES[basis][2])
        grid = _STEPS if basis == "Haar" else _SMOOTH
        placed = models.basis(basis, degree, ridge)
        fit, errors = fit_linear(sample.t, sample.y, placed, ridge), models.errors(basis, ridge)
        across = sample.x[0] + grid * np.ptp(sample.x)
        curve, terms = fit.predict(grid), (placed(grid) * fit.weights).T[1:]
        fitted.set_data(across, sample.near_frame(curve))
        if len(sample.t) <= FEW_POINTS:
            residuals.set_data(*stems(sample.x, sample.y, fit.predict(sample.t)))
        terms_panel.show(across, terms, curve - fit.weights[0], 1e-9 * sample.variance**0.5)
        error_panel.show(errors, degree)
        return _summary(errors, degree, controls["degree"].description, fit.weights)

    def applies(basis: str, degree: int, ridge: float) -> list[str]:
        return list(controls) if degree else ["basis", "degree"]  # λ never acts on w₀

    moving = [residuals, fitted, *terms_panel.moving, *error_panel.moving]
    note = as_prose([sample.note, tr("The middle panel leaves out w₀.")])
    return Explorer(tr("basis, size and ridge"), controls, figure, moving, update, note, applies)
