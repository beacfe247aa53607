"""Matplotlib machinery for error axes, bundles of curves and kernel matrices."""

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from regression_kit.solvers.inputs import Array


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


def log_edges(centres: Array) -> Array:
    """Return the edges of cells whose centres are evenly spaced in the logarithm."""
    half_step = np.sqrt(centres[1] / centres[0])
    return np.r_[centres / half_step, centres[-1] * half_step]


def joined(x: Array, curves: Array) -> tuple[Array, Array]:
    """Return the columns of `curves` as one line, with a NaN between each and the next."""
    breaks = np.full((1, curves.shape[1]), np.nan)
    return np.tile(np.r_[x, np.nan], curves.shape[1]), np.vstack([curves, breaks]).T.ravel()


def support(line: Array) -> Array:
    """Return the stretch of a line, (points, 2), that is off zero, so that it hides no other."""
    away = np.flatnonzero(np.abs(line[:, 1]) > 1e-3)
    return line[max(away[0] - 1, 0) : away[-1] + 2]


class MatrixPicture(Artist):
    """Fills an Axes with a matrix of values from 0 to 1, several times faster than `imshow`."""

    def __init__(self, ax: Axes, shades: str) -> None:
        super().__init__()
        self.values = np.zeros((1, 1))
        self._ax, self._colours = ax, colormaps[shades](np.linspace(0, 1, 32), bytes=True)
        ax.add_artist(self)
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        left, bottom, width, height = (round(number) for number in self._ax.bbox.bounds)
        shades = np.rint(self.values * (len(self._colours) - 1)).astype(int)
        rows, columns = (np.arange(pixels) * len(shades) // pixels for pixels in (height, width))
        image = self._colours.take(shades[rows[::-1]][:, columns], axis=0, mode="clip")
        renderer.draw_image(renderer.new_gc(), left + 1, bottom + 1, image[:-1, 1:].copy())
