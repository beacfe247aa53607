import itertools

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.polynomial import Polynomial
from scipy import stats

from helpers import data_path, explore_outlier, fit_l1, fit_linear
from helpers.plots import fuji as figures
from tests.kit import stored

H, T = np.loadtxt(data_path("data.csv"), delimiter=",", usecols=(1, 2), unpack=True)
LINE = Polynomial([26.0, -5.0])
SUMMIT = (4.0, 7.5)


@pytest.fixture
def ax():
    return Figure().subplots()


def drawn(ax, label):
    return next(artist for artist in ax.get_children() if artist.get_label() == label)


def title(ax):
    return ax.get_title("left") or ax.get_title()


def test_numbers_have_a_true_minus_and_no_negative_zero():
    assert [figures.number(value) for value in (-0.1, -0.001, 3)] == ["−0.10", "0.00", "3.00"]
    assert figures.equation(26.514, -5.836) == "T = 26.51 − 5.84 h"
    assert figures.equation(-1, 2) == "T = −1.00 + 2.00 h"
    assert figures.equation(1, -0.001) == "T = 1.00 + 0.00 h"


def test_forecast_is_dashed_beyond_the_stations_and_states_its_miss(ax):
    figures.forecast(ax, H, T, LINE, SUMMIT)
    (dashed,) = (line for line in ax.lines if line.get_linestyle() == "--")
    np.testing.assert_allclose(dashed.get_xydata(), [[1.35, 19.25], [4, 6]])
    np.testing.assert_allclose(drawn(ax, "Mt Fuji (test)").get_xydata(), [SUMMIT])
    assert title(ax) == "A line through 14 stations misses the summit by 1.5 °C"


@pytest.mark.parametrize(("slope", "words"), [(-5, "by −5.00 °C"), (2, "by 2.00 °C")])
def test_residuals_join_each_station_to_the_line(ax, slope, words):
    figures.stations(ax, H, T, Polynomial([26, slope]))
    strokes = np.reshape(drawn(ax, "residuals").get_ydata(), (-1, 3))
    np.testing.assert_allclose(strokes[:, :2], np.c_[T, 26 + slope * H])
    assert title(ax).endswith(words)


def test_interval_is_the_line_plus_and_minus_the_half_width(ax):
    figures.interval(ax, H, T, LINE, lambda h: 1 + (h - H.mean()) ** 2, SUMMIT)
    h, edge = drawn(ax, "95% prediction interval").get_paths()[0].vertices.T
    np.testing.assert_allclose(abs(edge - LINE(h)), 1 + (h - H.mean()) ** 2)
    assert h.min() < H.min() and h.max() > 4
    assert f"{1 + (4 - H.mean()) ** 2:.1f} times" in title(ax)


def test_a_path_that_blows_up_leaves_the_frame(ax):
    good, wild = np.array([[0, 0], [3, 2], [4, -1.0]]), np.array([[0, 0], [1e9, -1e9]])
    figures.descent_paths(ax, {0.1: good, 5.0: wild}, good[-1], np.eye(2))
    np.testing.assert_array_equal(drawn(ax, "η = 0.1").get_xydata(), good)
    assert 4 < ax.get_xlim()[1] < 6


@pytest.mark.parametrize(("close", "words"), [(0.01, "at step 7"), (1e-9, "No rate arrives")])
def test_distances_name_the_quickest_arrival(ax, close, words):
    steps = np.arange(20)
    figures.descent_distances(ax, {0.1: 0.7**steps, 0.2: 0.5**steps, 0.3: 2.0**steps}, close)
    assert words in title(ax)
    assert ax.get_yscale() == "log"


def test_bells_are_centred_on_the_line(ax):
    figures.noise_model(ax, H, T, LINE, 0.5)
    assert len(ax.collections) == 3
    for bell in ax.collections:
        h, t = bell.get_paths()[0].vertices.T
        assert t[h.argmax()] == pytest.approx(LINE(h.min()))
        assert np.ptp(t) == pytest.approx(6.4 * 0.5)


@pytest.mark.parametrize(("peak", "words"), [(1, "Every σ peaks at"), (2, "differ")])
def test_likelihood_title_says_whether_the_peaks_agree(ax, peak, words):
    slopes = np.linspace(-1, 3, 41)
    figures.likelihoods(ax, slopes, {1.0: -((slopes - 1) ** 2), 2.0: -abs(slopes - peak)}, 1.0)
    assert words in title(ax)


@pytest.mark.parametrize("draw", [figures.densities, figures.losses])
def test_each_noise_keeps_its_own_curve(ax, draw):
    e = np.linspace(-5, 5, 11)
    draw(ax, e, e**2, abs(e))
    curves = {line.get_label().split(":")[0]: line.get_ydata().tolist() for line in ax.lines}
    assert curves == {"Gaussian": list(e**2), "Laplace": list(abs(e))}


def test_rivals_both_reach_the_summit_in_the_frame(ax):
    figures.rivals(ax, H, T, {"line": LINE, "parabola": Polynomial([26, -5, -1])}, SUMMIT)
    assert "16.0 °C apart" in title(ax)
    assert ax.get_ylim()[0] < -10


def test_two_lines_states_their_largest_gap(ax):
    x = np.array([0.0, 5, 10])
    figures.two_lines(ax, x, 2 * x, Polynomial([0, 2]), Polynomial([0, 2.1]), "dose", "response")
    assert "5.0%" in title(ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("dose", "response")


def least_absolute_error(x, y):
    """Some best L1 line passes through two of the points, so try every pair."""
    pairs = (list(pair) for pair in itertools.combinations(range(len(x)), 2))
    lines = (np.polyfit(x[pair], y[pair], 1) for pair in pairs if np.ptp(x[pair]))
    return min(abs(y - np.polyval(line, x)).sum() for line in lines)


def widget_line(widget, label):
    return Polynomial.fit(*drawn(widget.figure.axes[0], label).get_data(), 1)


@pytest.mark.parametrize(
    "setting", [(1.24, 27.5, 1), (0.4, 14.0, 1), (0.74, 20.0, 2), (1.3, 29.0, 7)]
)
def test_widget_draws_both_best_lines(setting):
    widget = explore_outlier(H, T)
    for key, value in zip(("x", "y", "copies"), setting, strict=True):
        widget.controls[key].value = value
    at_x, at_y, copies = setting
    x, y = np.r_[H, [at_x] * copies], np.r_[T, [at_y] * copies]
    l2, l1 = np.polyfit(x, y, 1), widget_line(widget, "L1 line")
    np.testing.assert_allclose(widget_line(widget, "L2 line")(x), np.polyval(l2, x))
    assert abs(y - l1(x)).sum() == pytest.approx(least_absolute_error(x, y))
    residuals = drawn(widget.figure.axes[1], "outlier").get_xdata()
    np.testing.assert_allclose(residuals, at_y - np.r_[np.polyval(l2, at_x), l1(at_x)], atol=1e-8)
    assert f"L2: −5.84 → {l2[0]:.3g}".replace("-", "−") in widget.message
    assert ("passes through the outlier" in widget.message) == (copies == 7)


def test_l2_follows_the_outlier_and_l1_stays():
    widget, heights = explore_outlier(H, T), []
    for y in (22.0, 29.0):
        widget.controls["y"].value = y
        heights.append([widget_line(widget, name)(1.3) for name in ("L2 line", "L1 line")])
    l2_rise, l1_rise = np.diff(heights, axis=0)[0]
    assert l2_rise > 1
    assert l1_rise == pytest.approx(0, abs=1e-9)


def test_among_many_points_the_outlier_starts_as_many_copies():
    rng = np.random.default_rng(0)
    x = rng.uniform(1.6e9, 1.7e9, 100_000)
    widget = explore_outlier(x, 0.01 * x + rng.normal(0, 1e5, len(x)))
    l2, l1 = (widget_line(widget, name).deriv()(0) for name in ("L2 line", "L1 line"))
    assert abs(l2 - 0.01) > 5 * abs(l1 - 0.01)
    footer = widget.widget.children[-1].value
    assert "2,000 of the 100,000 points" in footer and "140 copies" in footer


def test_widget_takes_points_that_lie_exactly_on_a_level_line():
    widget = explore_outlier([1, 2, 3, 4, 5, 6], [7] * 6)
    np.testing.assert_allclose(widget_line(widget, "L1 line")([1, 6]), 7)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2], [1, 2], "at least 3 points"),
        ([1, 1, 1], [1, 2, 3], "Every x is 1"),
        ([1, 2, 3], [1, 2], "lengths differ"),
        ([1, 2, 3], [1, np.nan, 3], "NaN"),
        (np.eye(3), [1, 2, 3], "one column"),
    ],
)
def test_widget_refuses_bad_input(x, y, words):
    with pytest.raises(ValueError, match=words):
        explore_outlier(x, y)


def test_descent_reports_each_rates_fate(capsys):
    steps, best = np.arange(30)[:, None], np.array([4.0, -1])
    paths = {rate: best * (1 - factor**steps) for rate, factor in [(1, 0.99), (2, 0.5), (3, -1.1)]}
    figures.descent(paths, best, np.eye(2), close=0.001)
    plt.close()
    _, slow, good, wild = capsys.readouterr().out.splitlines()
    assert "not arrived" in slow and "moves away" in wild
    assert good.split()[1:] == ["T", "=", "4.00", "−", "1.00", "h", "13"]


def test_both_noises_have_standard_deviation_one_and_their_own_loss():
    figures.two_noises()
    left, right = plt.gcf().axes
    plt.close()
    noises = stats.norm(), stats.laplace(scale=0.5**0.5)
    for noise, density, loss in zip(noises, left.lines, right.lines, strict=True):
        e = density.get_xdata()
        assert noise.std() == pytest.approx(1)
        np.testing.assert_allclose(density.get_ydata(), noise.pdf(e))
        np.testing.assert_allclose(loss.get_ydata(), noise.logpdf(0) - noise.logpdf(e), atol=1e-12)


def test_the_lesson_shows_what_a_mistake_at_any_station_does():
    _, l2, l1 = stored(2).after("mistyped =").replace("−", "-").splitlines()
    for row, fit, least, most in [(l2, fit_linear, 14, 15), (l1, fit_l1, 1.5, 2)]:
        right, *wrong = (fit(H, t).predict([3.7751])[0] for t in [T, *(T + 10 * np.eye(14))])
        shown = [float(word) for word in row.split()[1:]]
        assert shown == pytest.approx([right, min(wrong), max(wrong)], abs=0.005)
        assert least < np.abs(np.subtract(wrong, right)).max() < most


def test_the_widgets_instructions_show_what_they_say():
    widget = explore_outlier(H, T)

    def slopes(**setting):
        for key, value in setting.items():
            widget.controls[key].value = value
        return [widget_line(widget, name).deriv()(0) for name in ("L2 line", "L1 line")]

    top = widget.controls["y"].max
    heights = []
    for y in widget.controls["y"].min, top:
        assert slopes(x=0.74, y=y)[0] == pytest.approx(-5.84, abs=0.1)
        heights.append(widget_line(widget, "L2 line")(0.74))
    assert heights[1] > heights[0] + 1
    assert slopes(x=widget.controls["x"].max)[1] == pytest.approx(-5.9, abs=0.6)
    assert slopes(copies=widget.controls["copies"].max)[1] > 0


def test_a_typed_place_applies_even_between_the_sliders_steps():
    widget = explore_outlier(H, T)
    widget.controls["x"].value, widget.controls["y"].value = 1.111, 25.55
    assert drawn(widget.figure.axes[0], "outlier").get_xydata().tolist() == [[1.111, 25.55]]


def test_the_printed_interval_is_the_known_one():
    assert "−0.10 to 9.06 °C" in stored(2).text


def test_the_model_answers_numbers(rng):
    assert 15 * np.var([*H, 2.5]) / (14 * H.var()) == pytest.approx(3, abs=0.25)
    samples = rng.normal(size=(4000, 201))  # an L1 fit of a level line is the median
    assert np.median(samples, axis=1).var() / samples.mean(axis=1).var() == pytest.approx(1.6, 0.08)
    low, high = np.linalg.eigvalsh([[14, 1e3 * H.sum()], [1e3 * H.sum(), 1e6 * H @ H]])
    assert high / low > 1e6
