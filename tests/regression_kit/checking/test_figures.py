"""Reading a figure, and drawing without a trace."""

import json

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from regression_kit.checking.figures import drawing, read_figure

X, Y = np.array([1.0, 2.0, 4.0]), np.array([3.0, 5.0, 9.0])


def read(draw):
    ax = Figure().subplots()
    draw(ax)
    shown = read_figure(ax)
    assert json.loads(json.dumps(shown, allow_nan=False)) == shown
    (panel,) = shown["panels"]
    return panel


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.plot(X, Y, "o"),
        lambda ax: ax.loglog(X, Y, "o"),
        lambda ax: ax.errorbar(X, Y, yerr=1, fmt="o"),
        lambda ax: ax.scatter(X[:, None], Y[:, None]),
        lambda ax: ax.scatter(X, Y, c=["C0"] * 3),
        lambda ax: ax.scatter([*X, np.nan], [*Y, 1]),
        lambda ax: ax.twinx().scatter(X, Y),
        lambda ax: [ax.plot(x, y, "C0o") for x, y in zip(X, Y, strict=True)],
    ],
)
def test_points_read_the_same_however_they_were_drawn(draw):
    (points,), (plain,) = read(draw)["points"], read(lambda ax: ax.scatter(X, Y))["points"]
    assert (points["x"], points["y"], points["look"]) == ([1, 2, 4], [3, 5, 9], plain["look"])


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.plot(X, Y),
        lambda ax: ax.semilogy(X, Y),
        lambda ax: (ax.scatter(X, Y), ax.axline((0, 1), slope=2)),
        lambda ax: ax.add_collection(LineCollection([np.column_stack([X, Y])])),
        lambda ax: [ax.plot(X[i : i + 2], Y[i : i + 2]) for i in range(2)],
    ],
)
def test_a_line_is_read_in_data_coordinates(draw):
    (line,) = read(draw)["lines"]
    assert line["y"] == pytest.approx(1 + 2 * np.array(line["x"]))
    assert line["x"][0] <= 1 and line["x"][-1] >= 4


def test_what_cannot_be_seen_is_not_read():
    def draw(ax):
        ax.plot(X, Y, "o-", alpha=0)
        ax.plot(X, Y, "o-", visible=False)
        ax.plot(X, Y, linestyle="")
        ax.plot(1, 3)
        ax.plot([], [], "o-")
        ax.scatter([], [])
        ax.scatter(X, Y, s=0)

    panel = read(draw)
    assert panel["points"] == panel["lines"] == []


def test_labels_may_be_shared_and_in_any_language():
    figure = Figure()
    top, bottom = figure.subplots(2, sharex=True)
    bottom.set_xlabel("標高")
    figure.supylabel("気温")
    top.scatter(X, Y, color="red")
    top.legend(["観測点"])
    panel = read_figure(figure)["panels"][0]
    assert (panel["xlabel"], panel["ylabel"]) == ("標高", "気温")
    assert panel["legend"] == [{"text": "観測点", "colour": "#ff0000"}]


def test_mathematics_that_cannot_be_drawn_is_listed():
    ax = Figure().subplots()
    ax.set(xlabel="$\alpha$", ylabel=r"$\hat{y}$")
    assert read_figure(ax)["broken"] == ["$\alpha$"]


def test_a_huge_figure_is_read_in_bounded_size():
    x = np.linspace(0, 1, 20_000)
    panel = read(lambda ax: ax.plot(x, np.tile(x, (40, 1)).T))
    assert sum(len(line["x"]) for line in panel["lines"]) <= 50_000
    assert (panel["lines"][0]["x"][0], panel["lines"][0]["x"][-1]) == (0, 1)


@pytest.mark.parametrize("value", [None, 1.0, plt, X, np.array([None]), [Figure()]])
def test_other_values_are_not_figures(value):
    assert read_figure(value) is None


def test_show_closes_figures_as_a_notebook_does():
    with drawing():
        plt.plot(X, Y)
        figure = plt.gcf()
        figure.show()
        plt.show()
        assert read_figure(plt.gcf())["panels"] == []
    assert read_figure(figure)["panels"][0]["lines"]


def test_drawing_leaves_no_trace_even_after_an_error(tmp_path):
    mine = [plt.figure(), plt.figure()]
    plt.figure(mine[0].number)
    before = plt.get_fignums(), dict(mpl.rcParams), plt.get_backend()
    with pytest.raises(ZeroDivisionError), drawing():
        plt.plot(X, Y)
        plt.savefig(tmp_path / "report.png")
        plt.close("all")
        plt.style.use("ggplot")
        plt.ion()
        mpl.use("svg")
        plt.figure()
        raise ZeroDivisionError
    assert (plt.get_fignums(), dict(mpl.rcParams), plt.get_backend()) == before
    assert plt.gcf() is mine[0] and not mine[0].axes
    assert not list(tmp_path.iterdir())
    for figure in mine:
        plt.close(figure)
