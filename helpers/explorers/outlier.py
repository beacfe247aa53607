"""Lesson 2's widget: move an outlier, and see the L2 line follow it while the L1 line stays."""

import ipywidgets as widgets
import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.explorers.frame import Explorer, new_figure
from helpers.linear import fit_l1, fit_linear
from helpers.plots.common import draw_points, finish, span, thinned
from helpers.plots.fuji import number
from helpers.plots.style import FIT, MUTED, OTHER, plain
from regression_kit.solvers.inputs import Array, as_samples, as_vector

MOST_FITTED = 2000  # the L1 fit of more would lag behind the slider
SHARES = (0.01, 0.03, 0.07, 0.15, 0.3, 0.5)  # copies of the outlier, for each point of the data
FIRST_SHARE = 0.07  # one outlier among 14 points


def explore_outlier(
    x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y"
) -> Explorer:
    """Add an outlier to x and y, both (N,), and fit a line by squared and by absolute error.

    The controls are "x" and "y", the outlier's place, and "copies", how many points lie there.
    One point among thousands moves nothing, so "copies" starts at about 7% of N.
    """
    X, y = as_samples(as_vector(x), y)
    total, some = len(y), thinned(len(y), MOST_FITTED)
    x, y = X[some, 0], y[some]
    if total < 3 or not np.ptp(x):
        raise ValueError(
            "An outlier needs a line to stand out from. Give at least 3 points, "
            "with at least two different values of x."
        )
    clean_l2, clean_l1 = fit_linear(x, y), fit_l1(x, y)
    low, high = span(y, 1.0)
    height, ends = high - low, np.array(span(x, 0.05))
    # Points that lie exactly on a line have no typical residual to compare with.
    typical = max(float(np.mean(np.abs(y - clean_l2.predict(x)))), height / 1000)

    first = max(1, round(FIRST_SHARE * len(x)))
    counts = sorted({1, *(max(1, round(share * len(x))) for share in SHARES)})
    x_start = x.min() + 0.9 * np.ptp(x)
    falls = clean_l2.predict([x_start])[0] < y.mean()
    controls = {
        "x": _slider("outlier's x", x.min(), x.max(), x_start),
        "y": _slider("outlier's y", low, high, low + height * (0.85 if falls else 0.15)),
        "copies": widgets.SelectionSlider(options=counts, value=first, description="copies"),
    }

    with new_figure(width_ratios=(3, 2)) as (figure, (left, right)):
        draw_points(left, x, y, label="data")
        left.plot(ends, clean_l2.predict(ends), ":", color=MUTED, lw=1.5, label="L2 before")
        (l2_line,) = left.plot([], [], color=FIT, label="L2 line", zorder=4)
        (l1_line,) = left.plot([], [], color=OTHER, label="L1 line", zorder=4)
        (outlier,) = left.plot([], [], "X", color="black", markersize=10, label="outlier", zorder=5)
        left.set(xlim=ends, ylim=span([low, high], 0.04))
        names = plain(x_name, "x"), plain(y_name, "y")
        finish(left, "An outlier drags the L2 line; the L1 line resists", *names, legend_columns=5)

        reach = 1.05 * np.abs(np.subtract.outer([low, high], clean_l2.predict(ends))).max()
        e = np.array([-reach, 0, 0, reach])
        right.plot(e, e / typical, color=FIT, label="L2")
        right.plot(e, [-1, -1, 1, 1], color=OTHER, label="L1")
        (pulls,) = right.plot([], [], "X", color="black", markersize=10, label="outlier")
        right.set(xlim=(-reach, reach), ylim=span([-1, 1, *e / typical], 0.03))
        finish(right, "L2's pull grows; L1's is capped", "residual", "pull (typical point = 1)")

    def update(**at: float) -> str:
        copies = int(at["copies"])
        x_all, y_all = np.append(x, [at["x"]] * copies), np.append(y, [at["y"]] * copies)
        l2, l1 = fit_linear(x_all, y_all), fit_l1(x_all, y_all)
        l2_line.set_data(ends, l2.predict(ends))
        l1_line.set_data(ends, l1.predict(ends))
        outlier.set_data([at["x"]], [at["y"]])
        e2, e1 = (at["y"] - fit.predict([at["x"]])[0] for fit in (l2, l1))
        captured = abs(e1) < 1e-6 * height
        pulls.set_data([e2, e1], [e2 / typical, 0 if captured else np.sign(e1)])
        return (
            f"Slope before → after.  L2: {_change(clean_l2.weights, l2.weights)}.  "
            f"L1: {_change(clean_l1.weights, l1.weights)}."
            + ("  The L1 line passes through the outlier." if captured else "")
        )

    notes = []
    if total > len(x):
        notes.append(f"The lines are fitted to {len(x):,} of the {total:,} points.")
    if first > 1:
        notes.append(
            f"One outlier among {len(x):,} points does little, so it starts as {first} copies."
        )
    moving = [l2_line, l1_line, outlier, pulls]
    return Explorer("an outlier, L2 and L1", controls, figure, moving, update, " ".join(notes))


def _slider(description: str, low: float, high: float, start: float) -> widgets.SelectionSlider:
    """Return a slider that steps through round numbers, in any units."""
    ticks = np.asarray(MaxNLocator(60, steps=[1, 2, 5, 10]).tick_values(low, high))
    step = ticks[1] - ticks[0]
    decimals = max(0, -int(np.floor(np.log10(step) + 0.01)))
    ticks = ticks[(low - step / 100 <= ticks) & (ticks <= high + step / 100)]
    options = [(number(tick, f".{decimals}f"), round(float(tick), decimals)) for tick in ticks]
    nearest = int(np.argmin(np.abs(ticks - start)))
    return widgets.SelectionSlider(
        options=options, value=options[nearest][1], description=description
    )


def _change(before: Array, after: Array) -> str:
    return " → ".join(number(w[1], "#.3g").rstrip(".") for w in (before, after))
