"""What every widget is made from: a figure, controls, and a function that moves the picture."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers.plots.style import settings
from regression_kit.display.pictures import DENSITY
from regression_kit.display.widget import LivePicture
from regression_kit.language import tr

RIDGES = (0.0, *(10.0**power for power in range(-9, 3)))


class Explorer(LivePicture):
    """A live picture in the kit's style. Leave it as the last line of a cell to show it."""

    style = staticmethod(settings)


@contextmanager
def new_figure(columns: int = 2, **options: Any) -> Iterator[tuple[Figure, Any]]:
    """Give a 9 × 3.6 inch figure and its Axes, in the kit's style and unknown to pyplot."""
    with mpl.rc_context(settings()):
        figure = Figure(figsize=(9, 3.6), dpi=100 * DENSITY, layout="constrained")
        FigureCanvasAgg(figure)
        yield figure, figure.subplots(1, columns, **options)


def ridge_slider(value: float = 0.0, ridges: Sequence[float] = RIDGES) -> widgets.SelectionSlider:
    """Return a slider for λ that steps by powers of ten."""
    options = [(f"{ridge:g}", ridge) for ridge in ridges]
    return widgets.SelectionSlider(options=options, value=value, description=tr("ridge λ"))
