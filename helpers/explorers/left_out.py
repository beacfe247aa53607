"""Step through leave-one-out cross-validation, a point at a time."""

from functools import cache

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from helpers.bases import PolynomialBasis
from helpers.explorers.frame import Explorer, new_figure
from helpers.explorers.one_input import MARK, sample_of
from helpers.linear import fit_linear
from helpers.plots.common import stems
from helpers.plots.polynomial import TOP_DEGREE
from helpers.plots.style import FIT, MUTED, TEST
from helpers.selection import loocv
from regression_kit.display.drawing import log_errors
from regression_kit.display.text import number
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array, UnsolvableError

MOST_POINTS = 200  # one step of the slider each


def explore_left_out(
    x: ArrayLike, y: ArrayLike, *, x_name: str = "x", y_name: str = "y"
) -> Explorer:
    """Return the widget for x and y, both (N,). Its controls are "point" and "degree".

    Points count from 1, in order of x.
    """
    sample = sample_of(x, y, x_name, y_name, MOST_POINTS)
    t, N = sample.t, len(sample.t)
    grid, across = np.linspace(0, 1, 241), sample.across(241)

    @cache
    def squares(degree: int) -> Array:
        """Return the squared leave-one-out residuals: infinite if the degree is too high."""
        try:
            return loocv(t, sample.y, PolynomialBasis(degree)).residuals ** 2
        except UnsolvableError:
            return np.full(N, np.inf)

    @cache
    def whole_fit(degree: int) -> Array:
        return sample.near_frame(fit_linear(t, sample.y, PolynomialBasis(degree)).predict(grid))

    possible = [M for M in range(TOP_DEGREE + 1) if np.isfinite(squares(M)).all()]
    largest = max(squares(M).max() for M in possible) / sample.variance
    low, high = 3e-4 * sample.variance, 3 * np.clip(largest, 1, 1e4) * sample.variance

    with new_figure(2, width_ratios=(1.2, 1)) as (figure, (left, right)):
        sample.draw(left, tr("Fit without one point, then predict it"))
        (whole,) = left.plot([], [], "--", color=MUTED, lw=1.2, label=tr("fit to all"))
        (refit,) = left.plot([], [], color=FIT, lw=2.4, zorder=4, label=tr("fit to the rest"))
        (miss,) = left.plot([], [], color="black", linewidth=1.6, zorder=5, label=tr("miss"))
        (held,) = left.plot([], [], "D", color=TEST, label=tr("left out"), **MARK)
        right.set(xlim=left.get_xlim(), xlabel=tr("{x} of the left-out point", x=sample.x_name))
        right.set(title=tr("LOOCV averages the squared misses"), ylabel=tr("squared miss"))
        right.locator_params(axis="x", nbins=5)
        log_errors(right, low, high)
        (bars,) = right.plot([], [], color=TEST, linewidth=min(9, 130 / N), alpha=0.55)
        bars.set_solid_capstyle("butt")
        mean = right.axhline(high, color="#333", lw=1.4, ls=":", label=tr("LOOCV error"))
        (mark,) = right.plot([], [], "D", color=TEST, **MARK)
        figure.legend(loc="outside lower center", ncols=6, columnspacing=1.8, handletextpad=0.5)

    def update(point: int, degree: int) -> str:
        if degree not in possible:
            reason = tr(
                "LOOCV is undefined at degree {degree}: with one point left out, the rest cannot "
                "fix every weight. Lower the degree to {lower}.",
                degree=degree,
                lower=possible[-1],
            )
            raise UnsolvableError(reason)
        i, squared = point - 1, squares(degree)
        fit = fit_linear(np.delete(t, i), np.delete(sample.y, i), PolynomialBasis(degree))
        predicted = fit.predict(t[i:point])
        whole.set_data(across, whole_fit(degree))
        refit.set_data(across, sample.near_frame(fit.predict(grid)))
        miss.set_data(*stems(sample.x[i], sample.y[i], sample.near_frame(predicted)))
        held.set_data(sample.x[i:point], sample.y[i:point])
        heights = np.clip(squared, low, high)
        bars.set_data(*stems(sample.x, low, heights))
        mark.set_data(sample.x[i:point], heights[i:point])
        mean.set_ydata([max(squared.mean(), low)] * 2)
        return tr(
            "The fit misses point {point} by {miss}. Squared, that is {square}. "
            "The mean of all the squares, the LOOCV error, is {mean}.",
            point=point,
            miss=number(np.sqrt(squared[i])),
            square=number(squared[i]),
            mean=number(squared.mean()),
        )

    start = min(3, possible[-1])
    controls = {
        "point": widgets.IntSlider(1, min=1, max=N, description=tr("left-out point")),
        "degree": widgets.IntSlider(start, max=TOP_DEGREE, description=tr("degree")),
    }
    moving = [whole, refit, miss, held, bars, mean, mark]
    return Explorer(tr("the left-out point"), controls, figure, moving, update, sample.note)
