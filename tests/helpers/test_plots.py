import numpy as np
from matplotlib.figure import Figure

from helpers import plots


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
