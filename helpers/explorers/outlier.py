"""Lesson 2's widget: move an outlier, and see the L2 line follow it while the L1 line stays."""

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.frame import Explorer, new_figure
from helpers.linear import fit_l1, fit_linear
from helpers.plots.common import draw_points, finish, span, thinned
from helpers.plots.style import FIT, MUTED, OTHER, plain
from regression_kit.display.sliders import round_slider
from regression_kit.display.text import number
from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import as_pairs, require_spread

MOST_FITTED = 2000  # the L1 fit of more would lag behind the slider
FIRST_SHARE = 0.07  # one outlier among 14 points


def explore_outlier(
    x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y"
) -> Explorer:
    """Add an outlier to x and y, both (N,), and fit a line by squared and by absolute error.

    The controls are "x" and "y", the outlier's place, and "copies", how many points lie there.
    One point among thousands moves nothing, so "copies" starts at about 7% of N.
    """
    x, y = as_pairs(x, y)
    total, some = len(y), thinned(len(y), MOST_FITTED)
    x, y = x[some], y[some]
    if total < 3:
        raise ValueError(tr("An outlier needs a line to stand out from. Give at least 3 points."))
    require_spread(x)
    clean_l2, clean_l1 = fit_linear(x, y), fit_l1(x, y)
    low, high = span(y, 1.0)
    height, ends = high - low, np.array(span(x, 0.05))
    # Points that lie exactly on a line have no typical residual to compare with.
    typical = max(float(np.mean(np.abs(y - clean_l2.predict(x)))), height / 1000)

    first = max(1, round(FIRST_SHARE * len(x)))
    x_start = x.min() + 0.9 * np.ptp(x)
    falls = clean_l2.predict([x_start])[0] < y.mean()
    y_start = low + height * (0.85 if falls else 0.15)
    controls = {
        "x": round_slider(tr("outlier's x"), x.min(), x.max(), x_start, steps=50),
        "y": round_slider(tr("outlier's y"), low, high, y_start, steps=50),
        "copies": widgets.IntSlider(first, min=1, max=len(x) // 2 + 1, description=tr("copies")),
    }

    with new_figure(width_ratios=(3, 2)) as (figure, (left, right)):
        draw_points(left, x, y, label=tr("data"))
        left.plot(ends, clean_l2.predict(ends), ":", color=MUTED, lw=1.5, label=tr("L2 before"))
        (l2_line,) = left.plot([], [], color=FIT, label=tr("L2 line"), zorder=4)
        (l1_line,) = left.plot([], [], color=OTHER, label=tr("L1 line"), zorder=4)
        (outlier,) = left.plot(
            [], [], "X", color="black", markersize=10, label=tr("outlier"), zorder=5
        )
        left.set(xlim=ends, ylim=span([low, high], 0.04))
        names = plain(x_name, "x"), plain(y_name, "y")
        finish(left, tr("The two lines, with an outlier"), *names, legend_columns=5)

        reach = 1.05 * np.abs(np.subtract.outer([low, high], clean_l2.predict(ends))).max()
        e = np.array([-reach, 0, 0, reach])
        right.plot(e, e / typical, color=FIT, label="L2")
        right.plot(e, [-1, -1, 1, 1], color=OTHER, label="L1")
        (pulls,) = right.plot([], [], "X", color="black", markersize=10, label=tr("outlier"))
        right.set(xlim=(-reach, reach), ylim=span([-1, 1, *e / typical], 0.03))
        finish(
            right,
            tr("L2's pull grows; L1's has a limit"),
            tr("residual"),
            tr("pull (typical point = 1)"),
        )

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
        a, b, c, d = (number(fit.weights[1]) for fit in (clean_l2, l2, clean_l1, l1))
        text = tr("Slope before → after.  L2: {a} → {b}.  L1: {c} → {d}.", a=a, b=b, c=c, d=d)
        return f"{text}  {tr('The L1 line passes through the outlier.')}" if captured else text

    notes = []
    if total > len(x):
        notes.append(tr("The lines fit {n:,} of the {total:,} points.", n=len(x), total=total))
    if first > 1:
        note = tr("One outlier among {n:,} points does little, so it starts as {copies} copies.")
        notes.append(note.format(n=len(x), copies=first))
    moving = [l2_line, l1_line, outlier, pulls]
    return Explorer(tr("an outlier, L2 and L1"), controls, figure, moving, update, as_prose(notes))
