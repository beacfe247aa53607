"""Pieces that every lesson's figures are made of."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from helpers.plots.style import FIT, TEST, TRAIN
from regression_kit.solvers.inputs import Array

MOST_POINTS = 5000  # more would only darken the same pixels


def panels(columns: int = 1, rows: int = 1, height: float = 4.0, **options: Any) -> Any:
    """Start a figure. Return its one Axes, or a flat array of them."""
    import matplotlib.pyplot as plt  # the widgets draw without pyplot

    size = (6.4 if columns == 1 else 9.6, height)
    _, axes = plt.subplots(rows, columns, figsize=size, layout="constrained", **options)
    return axes if rows * columns == 1 else axes.ravel()


def span(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Return the range of the values, widened at each end by `margin` of its length."""
    low, high = float(np.min(values)), float(np.max(values))
    pad = margin * (high - low) if high > low else 0.1 * abs(low) or 1.0
    return low - pad, high + pad


def thinned(count: int, most: int = MOST_POINTS) -> np.ndarray:
    """Return the positions of at most `most` of `count` points, in order, the same each time."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def stems(x: ArrayLike, start: ArrayLike, end: ArrayLike) -> tuple[Array, Array]:
    """Return the path of one line that draws an upright stroke at each x."""
    x, start, end, gap = np.broadcast_arrays(x, start, end, np.nan)
    return np.column_stack([x, x, gap]).ravel(), np.column_stack([start, end, gap]).ravel()


def draw_points(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    role: Literal["train", "test"] = "train",
    label: str | None = None,
    **style: Any,
) -> Line2D:
    """Draw training points as blue dots, or held-out ones as orange diamonds."""
    x, y = np.atleast_1d(x), np.atleast_1d(y)
    some = thinned(len(x))
    size = 7 if len(x) <= 30 else 4.5 if len(x) <= 500 else 2.5
    look: dict[str, Any] = {
        "color": TRAIN if role == "train" else TEST,
        "marker": "o" if role == "train" else "D",
        "markersize": size,
        "markeredgecolor": "white",
        "markeredgewidth": 0.5 if size > 3 else 0,
        "alpha": 1 if size > 3 else 0.6,
        "linestyle": "none",
        "zorder": 3,
    }
    return ax.plot(x[some], y[some], label=label, **(look | style))[0]


def draw_curve(
    ax: Axes, x: ArrayLike, y: ArrayLike, label: str | None = None, **style: Any
) -> Line2D:
    """Draw a fit. If it is wild it leaves the frame: only x counts toward the limits."""
    look: dict[str, Any] = {"color": FIT, "zorder": 4} | style
    curve = Line2D(np.asarray(x), np.asarray(y), label=label, **look)
    ax.add_artist(curve)
    ax.update_datalim([(np.min(x), 0), (np.max(x), 0)], updatey=False)
    ax.autoscale_view()
    return curve


def finish(ax: Axes, title: str, xlabel: str, ylabel: str, legend_columns: int = 3) -> None:
    """Add the title and axis labels, and a legend below the axes, where it covers no data.

    Pass a user's column name through `plain` first.
    """
    ax.set(title=title, xlabel=xlabel, ylabel=ylabel)
    automatic = isinstance(ax.xaxis.get_major_locator(), AutoLocator)
    if automatic and any(len(f"{abs(tick):g}") > 4 for tick in ax.get_xticks()):
        ax.locator_params("x", nbins=5)  # long numbers, such as prices, would run together
    if legend_columns and ax.get_legend_handles_labels()[0]:
        below = offset_copy(ax.transAxes, ax.get_figure(root=True), y=-30, units="points")
        ax.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=below,
            ncols=legend_columns,
            columnspacing=1.2,
            handletextpad=0.5,
        )
