"""Pick a kernel, its σ or degree, and λ. See the fit, the terms that add up to it, and K."""

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from helpers.bases import PolynomialBasis
from helpers.dual import fit_kernel
from helpers.explorers.frame import Explorer, new_figure, ridge_slider
from helpers.explorers.one_input import sample_of
from helpers.kernels import BasisKernel, GaussianKernel, Kernel, PolynomialKernel
from helpers.plots.common import draw_curve, finish
from helpers.plots.kernel import SHADES, draw_bumps
from regression_kit.display.drawing import MatrixPicture, joined
from regression_kit.display.text import number
from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import UnsolvableError

SIGMAS = (0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1.0, 2.0)
MOST_ROWS = 1000  # that are fitted
FEW_ROWS = 30  # up to here every bump is drawn
MOST_BUMPS = 16  # that are drawn beyond that
MOST_CELLS = 200  # along a side of the picture of K


def _kernel(kind: str, sigma: float, degree: int) -> tuple[Kernel, str]:
    """Return the kernel, and a sentence on its features."""
    if kind == "gaussian":
        return GaussianKernel(sigma), tr("This kernel has infinitely many features.")
    if kind == "polynomial":
        return PolynomialKernel(degree), tr("The only feature is x^{s}. No ȳ is added.", s=degree)
    features = tr("This kernel has {count} features.", count=degree + 1)
    if kind == "offset":
        return PolynomialKernel(degree, offset=1), features
    return BasisKernel(PolynomialBasis(degree)), features


def _evenly(count: int, most: int) -> np.ndarray:
    """Return at most `most` evenly spread positions among `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _controls() -> dict[str, widgets.Widget]:
    kinds = [
        (tr("Gaussian"), "gaussian"),
        (tr("Polynomial (xx′)^s"), "polynomial"),
        (tr("Polynomial (xx′ + 1)^s"), "offset"),
        (tr("Basis 1, x, …, x^s"), "basis"),
    ]
    sigmas = [(f"{sigma:g}", sigma) for sigma in SIGMAS]
    return {
        "kernel": widgets.Dropdown(options=kinds, description=tr("kernel")),
        "sigma": widgets.SelectionSlider(options=sigmas, value=0.1, description=tr("width σ")),
        "degree": widgets.IntSlider(value=3, min=1, max=12, description=tr("degree s")),
        "ridge": ridge_slider(0.1),
    }


def explore_kernel(x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y") -> Explorer:
    """Return the widget for x and y, both (N,).

    Its controls are "kernel", "sigma", "degree" and "ridge". Its model is ȳ + Σαᵢk(x, xᵢ), with
    α = (K + λI)⁻¹(y − ȳ) and x rescaled to run from 0 to 1. (xx′)^s is fitted to y itself, so
    that its one shape shows: it can follow almost nothing of a centred y.
    """
    sample = sample_of(x, y, x_name, y_name, MOST_ROWS)
    t, N = sample.t, len(sample.t)
    drawn, cells = _evenly(N, N if N <= FEW_ROWS else MOST_BUMPS), t[_evenly(N, MOST_CELLS)]
    grid = np.unique(np.r_[np.linspace(-0.04, 1.04, 321), cells, t[drawn]])  # the spikes' tips too
    across = sample.x[0] + grid * np.ptp(sample.x)

    with new_figure(3, width_ratios=(1.45, 1.15, 1)) as (figure, (left, middle, right)):
        sample.draw(left, "")
        curve = draw_curve(left, across, np.full(len(grid), sample.y[0]), tr("fit"), linewidth=1.5)
        finish(left, tr("The fit"), sample.x_name, sample.y_name)
        up, down = draw_bumps(middle, across, np.zeros((len(grid), 1)), np.ones(1))
        middle.set(xlim=left.get_xlim(), ylim=(-1.08, 1.08), yticks=(-1, 0, 1))
        middle.locator_params("x", nbins=4)
        finish(middle, tr("The bumps αᵢk(x, xᵢ)"), sample.x_name, tr("height ÷ the tallest drawn"))
        picture = MatrixPicture(right, SHADES)
        right.set(xlim=(0.5, N + 0.5), ylim=(N + 0.5, 0.5), xticks=(1, N), yticks=(1, N))
        right.set(box_aspect=1, anchor="N")
        finish(right, tr("K: darker is larger"), tr("point j, in order of x"), tr("point i"))
        right.yaxis.set_label_coords(-0.04, 0.5)

    def update(kernel: str, sigma: float, degree: int, ridge: float) -> str:
        k, features = _kernel(kernel, sigma, degree)
        level = 0.0 if kernel == "polynomial" else sample.y.mean()
        try:
            fit = fit_kernel(t, sample.y - level, k, ridge, intercept=False)
        except UnsolvableError:
            reason = tr("K + λI is singular at this λ, so α cannot be computed. Raise λ.")
            raise UnsolvableError(reason) from None
        curve.set_ydata(sample.near_frame(level + fit.predict(grid)))
        alpha, K = fit.alpha[drawn], k(cells, cells)
        bumps = k(grid, t[drawn]) * alpha
        tallest = np.abs(bumps).max()
        for line, side in (up, alpha >= 0), (down, alpha < 0):
            line.set_data(*joined(across, bumps[:, side] / (tallest or 1)))
        picture.values = K / (K.max() or 1)
        error = number(((sample.y - level - fit.predict(t)) ** 2).mean())
        height = tr("The tallest bump drawn has height {height}.", height=number(tallest))
        return as_prose([tr("Training MSE {error}.", error=error), height, features])

    def applies(kernel: str, **_: float) -> list[str]:
        return ["kernel", "ridge", "sigma" if kernel == "gaussian" else "degree"]

    note = as_prose([sample.note, tr("Bumps drawn: {drawn} of {all:,}.", drawn=len(drawn), all=N)])
    moving = [curve, up, down, picture]
    return Explorer(tr("kernel regression"), _controls(), figure, moving, update, note, applies)
