"""Lesson 2: `fuji_report`."""

import matplotlib.pyplot as plt
import numpy as np

from helpers import data_path, load_xy  # noqa: F401 (an edit uses it)
from helpers.supplied import fit_line
from tests.answers import right
from tests.answers.report_edits import Edits


@right("fuji_report")
def plain(path, at):
    h, t = np.loadtxt(path, delimiter=",", usecols=(1, 2), unpack=True)
    w0, w1 = fit_line(h, t)
    forecast = w0 + w1 * at
    fig, ax = plt.subplots()
    ax.scatter(h, t)
    grid = np.linspace(0, at, 60)
    ax.plot(grid, w0 + w1 * grid)
    ax.scatter(at, forecast)
    ax.set(xlabel="altitude", ylabel="temperature")
    return forecast, fig


@right("fuji_report")
def pyplot_in_metres(path, at):
    table = np.genfromtxt(path, delimiter=",")
    line = np.poly1d(np.polyfit(table[:, 1], table[:, 2], 1))
    plt.plot(1000 * table[:, 1], table[:, 2], "o")
    plt.plot([0, 1000 * at], line([0, at]))
    plt.plot([1000 * at], [line(at)], "r*")
    plt.xlabel("標高 [m]")
    plt.ylabel("気温 [℃]")
    fig = plt.gcf()
    plt.show()
    return line(at), fig


@right("fuji_report")
def dashed_beyond_the_stations(path, at):
    data = load_xy(path)
    h, t = data.one_input(), data.y
    w0, w1 = fit_line(h, t)
    fig, (ax, below) = plt.subplots(2)
    for a, b in zip(h, t, strict=True):
        ax.plot(a, b, "ko")
        ax.text(a, b, "station")
    for ends, style in ([h.min(), h.max()], "-"), ([h.max(), at], "--"):
        ax.plot(ends, w0 + w1 * np.array(ends), style)
    ax.errorbar(at, w0 + w1 * at, yerr=4, fmt="D", capsize=3)
    ax.set_xlabel("h")
    ax.set_ylabel("T")
    below.stem(h, t - w0 - w1 * h)
    return w0 + w1 * at, fig


GRID, LINE, MARK = (
    "np.linspace(0, at, 60)",
    "ax.plot(grid, w0 + w1 * grid)",
    "ax.scatter(at, forecast)",
)
answers = Edits("fuji_report", plain)

answers.right("shown", "    return", "    plt.show()\n    return")
answers.right("returns_the_axes", "forecast, fig", "forecast, ax")
answers.right("endless_line", LINE, "ax.axline((0, w0), slope=w1)")
answers.right("stepped_grid", GRID, "np.arange(0, at, 0.1)")
answers.right("stations_and_then_at", GRID, "np.append(h, at)")
answers.right("arrow", MARK, 'ax.annotate("Fuji", (at, forecast), (1, 0), arrowprops={})')
answers.right("crossed_guides", MARK, "ax.axvline(at); ax.axhline(forecast)")
answers.right("named_marker", MARK, 'ax.plot(at, forecast, "C0o"); ax.text(at, forecast, "Fuji")')
answers.right(
    "band_and_real_value",
    MARK,
    f"{MARK}; ax.fill_between(grid, 0, 30, alpha=0.1); ax.plot(3.7751, 5.3, 'x')",
)

answers.wrong("skips-first", "unpack=True", "unpack=True, skiprows=1")
answers.wrong("drops-last", "fit_line(h, t)", "fit_line(h[:-1], t[:-1])")
answers.wrong("x-on-y", "fit_line(h, t)", "fit_line(t, h)")
answers.wrong("weights-swapped", "fit_line(h, t)", "np.polyfit(h, t, 1)")
answers.wrong("no-intercept", "= w0 + w1 * at", "= w1 * at")
answers.wrong("slope-sign", "= w0 + w1 * at", "= w0 - w1 * at")
answers.wrong("units", "w1 * at", "w1 * at / 1000")
answers.wrong("fixed-altitude", "w1 * at", "w1 * 3.7751")
answers.wrong("ignores-path", "loadtxt(path", 'loadtxt(data_path("data.csv")')
answers.wrong("reading", " usecols=(1, 2),", "")
answers.wrong("stops-short", GRID, "h")
answers.wrong("stops-short", GRID, "np.linspace(0, 4, 60)", name="line_to_fuji_only")
answers.wrong("short-fit", GRID, "np.linspace(h.max(), at, 60)")
answers.wrong("no-forecast", MARK, "")
answers.wrong("no-forecast", MARK, "ax.plot(at, forecast)", name="no_marker")
answers.wrong("alike", MARK, 'ax.plot(at, forecast, "C0o")')
answers.wrong("out-of-view", MARK, f"{MARK}; ax.set_xlim(0, 4)")
answers.wrong("no-points", "ax.scatter(h, t)", "")
answers.wrong("joined-points", "ax.scatter(h, t)", 'ax.plot(h, t, "ks-")')
answers.wrong("swapped-axes", "ax.scatter(h, t)", "ax.scatter(t, h)")
answers.wrong("no-x", "ax.scatter(h, t)", 'ax.plot(t, "o")')
answers.wrong("swapped-labels", 'xlabel="altitude", ylabel=', 'ylabel="altitude", xlabel=')
answers.wrong("no-labels", 'xlabel="altitude", ', "")
answers.wrong("no-fit", LINE, "")
answers.wrong("wrong-fit", LINE, "ax.plot([h[0], at], [t[0], forecast])")
answers.wrong("plot-lengths", "w1 * grid", "w1 * h")
answers.wrong("empty-figure", "forecast, fig", "forecast, plt.figure()")

SKIPS = "unpack=True", "unpack=True, skiprows=1"
answers.wrong("order+skips-first", *SKIPS, "forecast, fig", "fig, forecast", name="figure_first")
DROPS = "fit_line(h, t)", "fit_line(h[:-1], t[:-1])"
answers.wrong("drops-last+stops-short", *DROPS, GRID, "h", name="drops_and_stops")
answers.wrong("drops-last+no-forecast", *DROPS, MARK, "", name="drops_and_no_mark")
