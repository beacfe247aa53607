"""What lesson 4's two widgets share: the points that they fit, and the panel that shows them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.plots.common import draw_points, thinned
from helpers.plots.polynomial import Scene, frame_data
from helpers.plots.style import plain
from helpers.scaling import unit_range
from regression_kit.solvers.inputs import Array, as_samples, as_vector

# The present choice. It may sit on the edge of its panel, so it is not clipped.
MARK: dict[str, Any] = {"ms": 9, "mec": "#222", "zorder": 6, "clip_on": False, "in_layout": False}


@dataclass(frozen=True, eq=False)
class Sample:
    """The points in order of x. `t` is x rescaled to run from 0 to 1, and `note` says so."""

    scene: Scene
    t: Array
    note: str

    @property
    def y(self) -> Array:
        return self.scene.y

    @property
    def variance(self) -> float:
        """The scale of the errors, which is 1 for a constant y."""
        return float(self.y.var()) if np.ptp(self.y) else 1.0

    def draw(self, ax: Axes, title: str) -> None:
        draw_points(ax, self.scene.x, self.y, label="data")
        frame_data(ax, self.scene)
        ax.set(title=title, xlabel=self.scene.x_name, ylabel=self.scene.y_name)

    def near_frame(self, values: Array) -> Array:
        """Return values cut off far outside the frame, where drawing them only costs time."""
        reach = 20 * (np.ptp(self.y) or abs(self.y[0]) or 1.0)
        return np.clip(values, self.y.min() - reach, self.y.max() + reach)


def sample_of(x: ArrayLike, y: ArrayLike, x_name: str, y_name: str, most: int) -> Sample:
    """Check a user's points, and keep at most `most` of them, with both ends of their range."""
    X, outputs = as_samples(as_vector(x), y)
    inputs, note = X[:, 0], "The fits rescale x to run from 0 to 1."
    if not np.ptp(inputs):
        raise ValueError(f"Every x is {inputs[0]:g}. Give at least two distinct points.")
    order = np.argsort(inputs, kind="stable")
    if len(order) > most:
        order = order[np.r_[0, 1 + thinned(len(order) - 2, most - 2), -1]]
        note += f" They use a random {most:,} of the {len(inputs):,} points."
    scene = Scene(inputs[order], outputs[order], plain(x_name, "x"), plain(y_name, "y"))
    return Sample(scene, unit_range(scene.x)(scene.x), note)
