import io
import warnings

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import plots
from helpers.plots import style


@pytest.mark.parametrize(
    "name", ["$x^2$", r"$\nonsense$ per $", "cost_$", "気温(℃)", "😀\0", "a\nb"]
)
def test_any_column_name_can_be_drawn(name):
    with mpl.rc_context(style.settings()), warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph is a warning
        figure = Figure()
        figure.text(0, 0, plots.plain(name, "x"))
        figure.savefig(io.BytesIO())


def test_without_a_japanese_font_the_label_is_replaced(monkeypatch):
    monkeypatch.setattr(style, "fonts", lambda: ("DejaVu Sans",))
    assert plots.plain("気温", "y") == "y"
    assert plots.plain("Höhe in $", "y") == r"Höhe in \$"


def test_a_wild_fit_leaves_the_frame_without_squashing_the_data():
    ax = Figure().subplots()
    plots.draw_points(ax, [0, 1], [2, 3])
    plots.draw_curve(ax, [-1, 2], [-1e9, 1e9])
    assert 1.5 < ax.get_ylim()[0] < ax.get_ylim()[1] < 3.5
    assert ax.get_xlim()[0] <= -1


def test_many_points_are_thinned_in_pairs():
    x = np.arange(100_000.0)
    dots = plots.draw_points(Figure().subplots(), x, 2 * x)
    assert len(dots.get_xdata()) == 5000
    assert (dots.get_ydata() == 2 * dots.get_xdata()).all()
