"""Pick a kernel, its σ or degree, and λ. See the fit, the terms that add up to it, and K."""

import ipywidgets as widgets
import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from numpy.typing import ArrayLike

from helpers.bases import PolynomialBasis
from helpers.dual import fit_kernel
from helpers.explorers.frame import Explorer, new_figure, ridge_slider
from helpers.kernels import BasisKernel, GaussianKernel, Kernel, PolynomialKernel
from helpers.plots.common import draw_curve, draw_points, finish, span, thinned
from helpers.plots.kernel import SHADES, draw_bumps, joined
from helpers.plots.style import plain
from helpers.scaling import unit_range
from regression_kit.solvers.inputs import Array, UnsolvableError, as_samples, as_vector

KINDS = {"Gaussian": "gaussian", "Polynomial (xx′)^s": "polynomial", "Basis 1, x, …, x^s": "basis"}
SIGMAS = (0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1.0, 2.0)
MOST_ROWS = 1000  # that are fitted
MOST_BUMPS = 16  # that are drawn
MOST_CELLS = 200  # along a side of the picture of K: about one a pixel


class MatrixPicture(Artist):
    """Fills an Axes with a matrix of values from 0 to 1, several times faster than `imshow`."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.values = np.zeros((1, 1))
        self._ax, self._colours = ax, colormaps[SHADES](np.linspace(0, 1, 32), bytes=True)
        ax.add_artist(self)
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        left, bottom, width, height = (round(number) for number in self._ax.bbox.bounds)
        shades = np.rint(self.values * (len(self._colours) - 1)).astype(int)
        rows, columns = (np.arange(pixels) * len(shades) // pixels for pixels in (height, width))
        image = self._colours.take(shades[rows[::-1]][:, columns], axis=0, mode="clip")
        renderer.draw_image(renderer.new_gc(), left + 1, bottom + 1, image[:-1, 1:].copy())


def _kernel(kind: str, sigma: float, degree: int) -> tuple[Kernel, str]:
    """Return the kernel, and what its features are."""
    if kind == "gaussian":
        return GaussianKernel(sigma), "infinitely many features"
    if kind == "polynomial":
        return PolynomialKernel(degree), f"the one feature x^{degree}, so K has rank 1"
    return BasisKernel(PolynomialBasis(degree)), f"{degree + 1} features"


def _evenly(count: int, most: int) -> np.ndarray:
    """Return at most `most` evenly spread positions among `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _note(rows: int, fitted: int) -> str:
    note = "x is rescaled to run from 0 to 1, so σ is a share of its range, and y is centred."
    if fitted < rows:
        note += f" The fit uses {fitted:,} of the {rows:,} points, drawn at random."
    if fitted > MOST_BUMPS:
        note += f" {MOST_BUMPS} of the {fitted:,} bumps are drawn."
    return note


def _controls() -> dict[str, widgets.Widget]:
    sigmas = [(f"{sigma:g}", sigma) for sigma in SIGMAS]
    return {
        "kernel": widgets.Dropdown(options=list(KINDS.items()), description="kernel"),
        "sigma": widgets.SelectionSlider(options=sigmas, value=0.1, description="width σ"),
        "degree": widgets.IntSlider(value=3, min=1, max=12, description="degree s"),
        "ridge": ridge_slider(0.1),
    }


def explore_kernel(x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y") -> Explorer:
    """Return the widget for x and y, both (N,).

    Its controls are "kernel", "sigma", "degree" and "ridge". Its model is ȳ + Σαᵢk(x, xᵢ), with
    α = (K + λI)⁻¹(y − ȳ) and x rescaled to run from 0 to 1.
    """
    all_X, all_y = as_samples(as_vector(x), y)
    all_x = all_X[:, 0]
    if np.ptp(all_x) == 0:
        raise ValueError(f"Every x is {all_x[0]:g}. Give at least two distinct points.")
    used = thinned(len(all_x), MOST_ROWS)
    used = used[np.argsort(all_x[used], kind="stable")]
    scale, mean = unit_range(all_x), all_y[used].mean()
    X, centred = scale(all_X[used]), all_y[used] - mean
    grid = np.linspace(*span(all_x, 0.04), 321)
    X_grid = scale(grid)[:, None]
    drawn, X_cells = _evenly(len(X), MOST_BUMPS), X[_evenly(len(X), MOST_CELLS)]
    x_label = plain(x_name, "x")

    with new_figure(3, width_ratios=(1.45, 1.15, 1)) as (figure, (left, middle, right)):
        draw_points(left, all_x, all_y, label="data")
        curve = draw_curve(left, grid, np.full(len(grid), mean), "ȳ + all the bumps")
        left.set(xlim=(grid[0], grid[-1]), ylim=span(all_y, 0.15))
        finish(left, "The fit", x_label, plain(y_name, "y"))
        up, down = draw_bumps(middle, grid, np.zeros((len(grid), 1)), np.ones(1))
        middle.set(xlim=(grid[0], grid[-1]), ylim=(-1.08, 1.08), yticks=(-1, 0, 1))
        finish(middle, "The bumps αᵢk(x, xᵢ)", x_label, "height ÷ the tallest drawn")
        for ax in left, middle:
            ax.locator_params("x", nbins=4)
        picture, ends = MatrixPicture(right), (1, len(X))
        right.set(xlim=(0.5, len(X) + 0.5), ylim=(len(X) + 0.5, 0.5), xticks=ends, yticks=ends)
        right.set_box_aspect(1)
        right.set_anchor("N")
        finish(right, "K: darker is larger", "point j, in order of x", "point i")
        right.yaxis.set_label_coords(-0.04, 0.5)

    def update(kernel: str, sigma: float, degree: int, ridge: float) -> str:
        k, features = _kernel(kernel, sigma, degree)
        try:
            fit = fit_kernel(X, centred, k, ridge, intercept=False)
        except UnsolvableError:
            raise ValueError(
                f"K + λI is singular at λ = {ridge:g}, so α cannot be computed. Raise λ."
            ) from None
        curve.set_ydata(mean + fit.predict(X_grid))
        alpha: Array = fit.alpha[drawn]
        bumps = k.matrix(X_grid, X[drawn]) * alpha
        tallest = np.abs(bumps).max()
        for line, side in (up, alpha >= 0), (down, alpha < 0):
            line.set_data(*joined(grid, bumps[:, side] / (tallest or 1)))
        K = k.matrix(X_cells, X_cells)
        picture.values = K / (K.max() or 1)
        error = np.mean((centred - fit.predict(X)) ** 2)
        return (
            f"Training MSE {error:.3g}. The tallest bump drawn has height {tallest:.3g}. "
            f"This kernel has {features}."
        )

    return Explorer(
        "kernel regression",
        _controls(),
        figure,
        [curve, up, down, picture],
        update,
        note=_note(len(all_x), len(X)),
        applies=lambda kernel, **_: [
            "kernel",
            "ridge",
            "sigma" if kernel == "gaussian" else "degree",
        ],
    )
