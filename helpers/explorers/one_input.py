"""What the widgets of lessons 4 and 5 share: their points, and the panel that shows them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.plots.common import draw_points
from helpers.plots.polynomial import Scene, frame_data
from helpers.plots.style import plain
from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import Array, as_pairs, require_spread

# The present choice. It may sit on the edge of its panel, so it is not clipped.
MARK: dict[str, Any] = {"ms": 9, "mec": "#222", "zorder": 6, "clip_on": False, "in_layout": False}


@dataclass(frozen=True, eq=False)
class Sample(Scene):
    """The points in order of x, and a `note` on what was done to them."""

    note: str = ""

    @property
    def variance(self) -> float:
        """The scale of the errors, which is 1 for a constant y."""
        return float(self.y.var()) if np.ptp(self.y) else 1.0

    def draw(self, ax: Axes, title: str) -> None:
        draw_points(ax, self.x, self.y, label=tr("data"))
        frame_data(ax, self)
        ax.set(title=title, xlabel=self.x_name, ylabel=self.y_name)

    def near_frame(self, values: Array) -> Array:
        """Return values cut off far outside the frame, where drawing them only costs time."""
        reach = 20 * (np.ptp(self.y) or abs(self.y[0]) or 1.0)
        return np.clip(values, self.y.min() - reach, self.y.max() + reach)


def sample_of(x: ArrayLike, y: ArrayLike, x_name: str, y_name: str, most: int) -> Sample:
    """Check a user's points, and keep at most `most` of them, with both ends of their range."""
    x, y = as_pairs(x, y)
    require_spread(x)
    note = tr("The fits rescale x to run from 0 to 1.")
    if len(x) > most:
        part = tr("They use a random {used:,} of the {all:,} points.", used=most, all=len(x))
        note = as_prose([note, part])
    labels = plain(x_name, "x"), plain(y_name, "y")
    return replace(Sample.in_order(x, y, labels, most), note=note)
