import re
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import check, data_path, explore_line, supplied
from helpers.plots import TEST, TRAIN
from helpers.plots import line as figures
from helpers.textbook import centred_slope, moment_slope
from tests.kit import run_lesson, stored

NAMES = ("weight (kg)", "price")
X, Y = np.array([4.0, 1.0, 5.0, 2.0]), np.array([7.0, 3.0, 8.0, 2.0])  # fitted by 0.5 + 1.5x


def panels(count):
    return Figure().subplots(1, count)


def labelled(ax, label):
    return next(line for line in ax.lines if line.get_label() == label)


def title(ax):
    return ax.get_title("left") or ax.get_title()


def stick_ends(line):
    """Return rows of x, the point's height and the prediction."""
    x, y = (np.reshape(values, (-1, 3)) for values in line.get_data())
    assert np.isnan(y[:, 2]).all()
    return np.column_stack([x[:, 0], y[:, :2]])


def noisy_line(n, x_from=0.0, x_range=10.0, y_scale=1.0, y_from=0.0):
    rng = np.random.default_rng(n)
    u = rng.uniform(0, 1, n)
    return x_from + x_range * u, y_from + y_scale * (3 - 8 * u + rng.normal(0, 1, n))


def reported(explorer):
    """Return Σe, E and the lowest E."""
    text = explorer.message.replace("−", "-").replace(",", "")
    return [float(value) for value in re.findall(r"-?\d+(?:\.\d+)?(?:e[+-]\d+)?", text)]


@pytest.mark.parametrize(
    ("w0", "w1", "text"),
    [(3.0, -0.25, "ŷ = 3 − 0.25 x"), (-12345.6, 2e7, "ŷ = −12,346 + 2e+07 x")],
)
def test_equation(w0, w1, text):
    assert figures.equation(w0, w1) == text


def test_two_phases_draws_one_line_and_only_the_test_misses():
    left, right = axes = panels(2)
    figures.two_phases(axes, (X[:3], X[3:], Y[:3], Y[3:]), lambda x: 1 + 2 * x, NAMES)
    assert labelled(left, "training points").get_color() == TRAIN
    assert labelled(right, "test points").get_color() == TEST
    line = labelled(left, "fitted line").get_xydata()
    assert line[:, 1] == pytest.approx(1 + 2 * line[:, 0])
    assert np.array_equal(line, labelled(right, "the same line").get_xydata())
    assert stick_ends(labelled(right, "residuals")).tolist() == [[2, 2, 5]]
    assert (left.get_xlabel(), left.get_ylabel()) == NAMES
    assert (left.get_xlim(), left.get_ylim()) == (right.get_xlim(), right.get_ylim())


def test_held_out_marks_the_test_inputs_below_the_data():
    ax = panels(1)
    figures.held_out(ax, X, Y, np.array([1.5, 3.0]), NAMES)
    x, height = ax.lines[1].get_data()
    assert x.tolist() == [1.5, 3.0]
    assert ax.get_ylim()[0] < height[0] == height[1] < Y.min()
    assert title(ax) == "4 points to learn from, 2 held out"


def test_trial_line_joins_the_ends_of_unsorted_data():
    ax = panels(1)
    figures.trial_line(ax, X, Y, 10 - X, "Falling", NAMES)
    _, residuals, line = ax.lines
    assert line.get_xydata().tolist() == [[1, 9], [5, 5]]
    assert np.array_equal(stick_ends(residuals), np.column_stack([X, Y, 10 - X]))


def test_fit_and_residuals():
    left, right = axes = panels(2)
    figures.fit_and_residuals(axes, X, Y, 0.5, 1.5, NAMES)
    assert labelled(left, "the two means").get_xydata().tolist() == [[3, 5]]
    assert right.lines[0].get_ydata().tolist() == [0.5, 1, 0, -1.5]
    assert "0.5 + 1.5 x" in title(left)
    assert "50%" in title(right)


def test_of_many_residuals_only_some_are_drawn_and_each_has_its_point():
    x, y = noisy_line(20_000)
    ax = panels(1)
    figures.trial_line(ax, x, y, np.zeros(len(x)), "Flat", NAMES)
    drawn = stick_ends(ax.lines[1])
    assert len(drawn) == figures.MOST_RESIDUALS
    assert np.isin(drawn[:, 1], ax.lines[0].get_ydata()).all()


def test_contest_marks_each_pick_among_all_the_scores():
    axes, scores = panels(2), [np.array([0.5, 1.2, 1.4]), np.array([1.3, 0.9, 1.1])]
    figures.contest(axes, scores, [0, 2])
    for ax, score in zip(axes, (0.5, 1.1), strict=True):
        assert labelled(ax, "the chosen one").get_xdata()[0] == score
        assert sum(bar.get_height() for bar in ax.patches) == 3
        assert title(ax).endswith(f"{score:.2f}")


def test_rounding_keeps_exact_and_infinite_errors_in_the_frame():
    ax = panels(1)
    figures.rounding(ax, np.array([1, 1e8]), {"a": [0, 1e-9], "b": [1e-15, np.inf]})
    assert labelled(ax, "a").get_ydata().tolist() == [1e-16, 1e-9]
    assert labelled(ax, "b").get_ydata().tolist() == [1e-15, 1]
    assert ax.get_yscale() == "log"


@pytest.mark.parametrize(("test", "lower"), [([0.5, 0.99, 0.9, 3.0], 3), ([1.0] * 4, 0)])
def test_many_splits_counts_those_with_a_lower_test_error(test, lower):
    _, right = axes = panels(2)
    figures.many_splits(axes, np.ones(4), np.array(test))
    counts = [sum(bar.get_height() for bar in bars) for bars in right.containers]
    assert counts == [lower, 4 - lower]
    assert f" {25 * lower}% " in title(right)


@pytest.mark.parametrize("seed", range(5))
def test_only_raw_moments_fail_at_1e8_in_whatever_order_they_are_added(seed):
    x, y = np.random.default_rng(seed).permutation(np.load(data_path("data.npy")), axis=1)
    xs, ys = [list(map(Fraction, values)) for values in (x, y)]
    mean = sum(xs) / len(xs)
    top = sum((a - mean) * b for a, b in zip(xs, ys, strict=True))
    exact = float(top / sum((a - mean) ** 2 for a in xs))
    assert moment_slope(x + 1e4, y) == pytest.approx(exact, rel=1e-7)
    assert centred_slope(x + 1e8, y) == pytest.approx(exact, rel=1e-7)
    assert moment_slope(x + 1e8, y) != pytest.approx(exact, rel=1e-2)
    assert moment_slope(x + 1e8, y) == pytest.approx(exact, rel=0.6)  # about one digit is left


def test_moment_slope_gives_infinity_when_every_digit_cancels():
    assert moment_slope(2.0**40 + np.array([0.0, 1.0]), np.array([0.0, 1.0])) == np.inf


def test_a_right_split_is_accepted_whatever_it_does_with_the_generator():
    for skipped in range(20):

        def split(x, y, n_test, rng, skipped=skipped):
            rng.random(skipped)
            test, train = np.split(rng.permutation(len(x)), [n_test])
            return x[train], x[test], y[train], y[test]

        assert check(split).status == "correct"


def test_repeated_contest_counts_every_run_and_gives_both_means():
    ax = panels(1)
    figures.repeated_contest(ax, np.array([0.6, 0.8, 1.0]), np.array([0.9, 1.2, 1.5]))
    assert [sum(bar.get_height() for bar in bars) for bars in ax.containers] == [3, 3]
    assert "0.80 with leakage, and 1.20 without" in title(ax)


def test_no_test_output_is_drawn_before_the_line_is_evaluated():
    spy = (
        "drawn = [line.get_ydata() for f in opened for ax in f.axes for line in ax.lines]\n"
        "print(np.isin(y_train, np.concatenate(drawn)).all(), "
        "np.isin(y_test, np.concatenate(drawn)).any())"
    )
    keep = (
        "opened, make = [], plt.figure\n"
        "plt.figure = lambda *a, **k: opened.append(make(*a, **k)) or opened[-1]\n"
        "figures.preview()"
    )
    done = run_lesson(1, replace={"figures.preview()": keep}, through="check(mse)", then=[spy])
    assert not done.errors
    assert done.cells[-1].text.split() == ["True", "False"]


def test_leakage_flatters_on_other_seeds_and_the_honest_score_is_right_but_rough():
    again = (
        "runs = [useless_scores(np.random.default_rng(seed)) for seed in range(1000, 1100)]\n"
        "pairs = np.array([(a.min(), b[a.argmin()]) for a, b in runs])\n"
        "print(*pairs.mean(axis=0), *np.mean(pairs < 1, axis=0))"
    )
    done = run_lesson(1, through="def useless_scores", then=[again])
    leaked, honest, leaked_below, honest_below = map(float, done.cells[-1].text.split())
    assert leaked < 0.9 < 1.05 < honest
    assert leaked_below > 0.85 and 0.1 < honest_below < 0.35
    assert re.search(r"Honestly: mean 1\.\d\d, below 1 in [12]\d%", stored(1).text)


def test_the_texts_claims_hold_for_any_correct_split():
    x, y = np.load(data_path("data.npy"))
    scores = []
    for seed in range(300):
        x_train, x_test, y_train, y_test = supplied.split(x, y, 40, np.random.default_rng(seed))
        line = np.polynomial.Polynomial.fit(x_train, y_train, 1)
        misses = y_train - line(x_train), y_test - line(x_test), y_test - y_train.mean()
        scores.append([np.mean(e**2) for e in misses])
    train, test, baseline = np.transpose(scores)
    assert (baseline > 2.5 * test).all()
    assert 0.2 < np.mean(test < 1) < 0.8
    assert 0.4 < np.mean(test < train) < 0.55


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_moving_one_slider_at_a_time_reaches_the_lowest_e(seed):
    x, _, y, _ = supplied.split(*np.load(data_path("data.npy")), 40, np.random.default_rng(seed))
    explorer = explore_line(x, y)
    w0, w1 = explorer.controls["w0"], explorer.controls["w1"]

    def nearest(slider, value):
        return slider.min + slider.step * round((value - slider.min) / slider.step)

    a = w0.value
    w1.value = nearest(w1, x @ (y - a) / (x @ x))
    assert "reached" not in explorer.message
    for _ in range(50):
        b = nearest(w1, x @ (y - a) / (x @ x))
        a = nearest(w0, np.mean(y - b * x))
    w0.value, w1.value = a, b
    _, error, lowest = reported(explorer)
    assert error == pytest.approx(lowest, abs=0.0101 * (seed != 1))  # the lesson's split is seed 1
    assert "reached" in explorer.message


@pytest.mark.parametrize(
    "data",
    [
        (X, Y),
        noisy_line(161),
        noisy_line(50, -3, 1e-3, 1e-6),
        noisy_line(30, 1990, 30, 1e6),
        noisy_line(3000, 1.7e9, 1e5, 1, 1e6),
    ],
    ids=["tiny", "lesson", "small units", "years and millions", "unix time"],
)
def test_widget_reports_the_errors_of_the_line_that_it_draws(data):
    x, y = data
    explorer = explore_line(x, y)
    w0, w1 = explorer.controls["w0"], explorer.controls["w1"]
    left, right = explorer.figure.axes
    lowest = np.sum((y - np.polynomial.Polynomial.fit(x, y, 1)(x)) ** 2) / 2
    for a, b in ((w0.min, w1.min), (w0.max, w1.min), (w0.max, w1.max)):
        before = explorer.png
        w0.value, w1.value = a, b
        line = labelled(left, "your line").get_data()
        e = y - np.interp(x, *line)
        assert reported(explorer) == pytest.approx([e.sum(), e @ e / 2, lowest], rel=1e-3, abs=0)
        assert np.diff(line[1]) / np.diff(line[0]) == pytest.approx(b, rel=1e-6)
        at, height, predicted = stick_ends(labelled(left, "residuals")).T
        assert np.isin(height, y).all()
        assert predicted == pytest.approx(np.interp(at, *line), rel=1e-9)
        assert labelled(right, "your line").get_xydata().tolist() == [[a, b]]
        assert explorer.png != before

    # The marked minimum is within the sliders' reach, and their steps come close to it.
    for slider, best in zip((w0, w1), labelled(right, "lowest E").get_xydata()[0], strict=True):
        slider.value = slider.min + slider.step * round((best - slider.min) / slider.step)
    assert reported(explorer)[1] == pytest.approx(lowest, rel=0.01, abs=0)


def test_a_flat_line_is_not_the_bottom_when_the_slope_is_small():
    x = np.linspace(-1, 1, 401)
    explorer = explore_line(x, np.cos(40 * x) + 0.02 * x)
    assert "reached" not in explorer.message
    explorer.controls["w1"].value = 0.02
    assert "reached" in explorer.message


def test_widget_contours_are_level_curves_of_e():
    x, y = noisy_line(40)
    right = explore_line(x, y).figure.axes[1]
    assert labelled(right, "lowest E").get_xydata()[0] == pytest.approx(np.polyfit(x, y, 1)[::-1])
    contours = right.collections[1]
    for level, path in zip(contours.levels, contours.get_paths(), strict=True):
        errors = [np.sum((y - w0 - w1 * x) ** 2) / 2 for w0, w1 in path.vertices]
        assert errors == pytest.approx([level] * len(errors), rel=0.03)


def test_widget_says_when_it_moves_the_origin_or_draws_a_sample():
    def note(x, y):
        return explore_line(x, y).widget.children[-1].value

    assert "x = 2005." in note(np.arange(1990.0, 2021), noisy_line(31)[1])
    assert "of the 100,000 points" in note(*noisy_line(100_000))
    x, _, y, _ = supplied.split(*np.load(data_path("data.npy")), 40, np.random.default_rng(1))
    assert not re.search("far from 0|are drawn", note(x, y))


@pytest.mark.parametrize("y", [2 * X - 1, np.full(4, 5.0), np.zeros(4)])
def test_widget_takes_points_that_lie_exactly_on_a_line(y):
    assert reported(explore_line(X, y))[2] == pytest.approx(0, abs=1e-20)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([2, 2, 2], [1, 2, 3], "Every x is 2"),
        ([1, 2, 3], [1, 2], "lengths differ"),
        ([1, 2, np.nan], [1, 2, 3], "NaN"),
        (np.ones((3, 2)), [1, 2, 3], "one column"),
    ],
)
def test_widget_refuses_bad_data(x, y, reason):
    with pytest.raises(ValueError, match=reason):
        explore_line(x, y)


def test_widget_labels_are_plain_text():
    left = explore_line(X, Y, x_name="cost ($)", y_name="mass").figure.axes[0]
    assert (left.get_xlabel(), left.get_ylabel()) == (r"cost (\$)", "mass")
